#pragma once

#include "core/base/atomic_file.hpp"
#include "core/formats/formats.hpp"

namespace warplife::formats {

// These write RLE's data, in lines of 70 columns, and the closing '!'. The second costs by the
// runs, and not by the frame. With `lettered`, cells are . and A to yO, and otherwise b and o.
void encode_runs(const CellBands& cells, bool lettered, const ByteSink& sink);
void encode_runs(const Cells& cells, bool lettered, const ByteSink& sink);

}  // namespace warplife::formats
