// Drawing the board and what floats over it.
#pragma once

#include <optional>

#include "core/life/bitmap.hpp"
#include "render/board_texture.hpp"
#include "render/camera.hpp"
#include "render/gl_objects.hpp"

namespace warplife::render {

struct Passes {
  Pass colour{"shaders/colour.frag"};
  Pass board{"shaders/board.frag"};
  Pass floating{"shaders/floating.frag"};
};

struct BoardStyle {
  Palette palette;
  std::optional<Rect> border;  // None for the infinite plane.
  bool grid = true;
  double line_pixels = 1;
};

void draw_board(Passes& passes, const Target& target, const Camera& camera,
                const BoardTexture& view, const BoardStyle& style);

// A pattern on the host, reduced to a size that every OpenGL can hold.
class PatternTexture {
 public:
  explicit PatternTexture(const Bitmap& cells);

  // Its dead cells hide the board if it is `opaque`.
  void draw(Passes& passes, const Target& target, const Camera& camera, Point corner,
            const Palette& palette, bool opaque) const;

 private:
  int level_;
  Texture shades_;
};

}  // namespace warplife::render
