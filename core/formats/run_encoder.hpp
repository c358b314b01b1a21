#pragma once

#include "core/base/atomic_file.hpp"
#include "core/formats/formats.hpp"

namespace warplife::formats {

// Writes RLE's data, in lines of at most 70 columns, and the closing '!'.
void encode_runs(const CellBands& cells, const ByteSink& sink);

}  // namespace warplife::formats
