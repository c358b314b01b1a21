#pragma once

#include "core/base/atomic_file.hpp"
#include "core/formats/formats.hpp"

namespace warplife::formats {

// `cells` stand in for the outline's own.
void write_rle(const Pattern& outline, const CellBands& cells, const ByteSink& sink);

}  // namespace warplife::formats
