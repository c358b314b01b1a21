#pragma once

#include "core/bitmap.hpp"
#include "core/formats/atomic_file.hpp"

namespace warplife::formats {

// Writes RLE's data, in lines of at most 70 columns, and the closing '!'.
void encode_runs(const Bitmap& cells, const ByteSink& sink);

}  // namespace warplife::formats
