#pragma once

#include "core/base/atomic_file.hpp"
#include "core/formats/formats.hpp"

namespace warplife::formats {

// These write RLE's data, in lines of 70 columns, and the closing '!'. The second costs by the
// runs, and not by the frame.
void encode_runs(const CellBands& cells, const ByteSink& sink);
void encode_runs(const Cells& cells, const ByteSink& sink);

}  // namespace warplife::formats
