// From cells to the pictures of a recording, on the CPU.
#pragma once

#include <optional>

#include "core/images/image.hpp"
#include "core/life/plane_view.hpp"
#include "render/palette.hpp"

namespace warplife {

// A texel is a square of 2^level cells a side. At most one of `level` and `scale` does anything.
struct Framing {
  Size texels;
  int level = 0;
  int64_t scale = 1;  // Pixels a texel.

  Size pixels() const { return {texels.width * scale, texels.height * scale}; }
};

// Holds a box of this size and a margin. With no scale, it zooms out as far as that takes. Throws
// Error if the scale makes too large a picture.
Framing framing_for(const Box& cells, std::optional<int64_t> scale);

// The cells that it shows when centred on these.
Box area_round(const Framing& framing, const Box& cells);

// `view` is of `area`, at the framing's level. If it has the colours of states, they replace the
// palette's for live cells.
Image paint(const View& view, const Box& area, const Framing& framing,
            const render::Palette& palette);

}  // namespace warplife
