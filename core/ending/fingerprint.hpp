// Hashes of a board. They suggest which generations to compare, and prove nothing.
#pragma once

#include <cstddef>

#include "core/life/cells.hpp"

namespace warplife {

// Of every cell and its place. Equal cells that one engine has read get the same.
size_t fingerprint(const Cells& cells);

size_t fingerprint(const Extent& extent, const View& view);

}  // namespace warplife
