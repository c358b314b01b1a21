// Run-length encoding: the format of Golly, LifeWiki and the clipboard.
#pragma once

#include "core/formats/format.hpp"

namespace warplife::formats::rle {

Losses write(const Pattern& pattern, const ByteSink& sink);

// `cells` stand in for the outline's own.
void write_bands(const Pattern& outline, const CellBands& cells, const ByteSink& sink);

}  // namespace warplife::formats::rle
