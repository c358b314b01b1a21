// Drawing the board and what floats over it.
#pragma once

#include <memory>
#include <optional>

#include "core/life/cells.hpp"
#include "core/life/rule.hpp"
#include "render/board_texture.hpp"
#include "render/camera.hpp"
#include "render/gl_objects.hpp"

namespace warplife::render {

struct Passes {
  ColourPasses colour;
  Pass board{"shaders/board.frag", "shaders/lattice.glsl"};
  Pass floating{"shaders/floating.frag", "shaders/lattice.glsl", "shaders/states.glsl"};
  Pass veil{"shaders/veil.frag"};
};

struct BoardStyle {
  Palette palette;
  Box border;
  bool grid = true;
  double line_pixels = 1;
};

void draw_board(Passes& passes, const Target& target, const Camera& camera,
                const BoardTexture& view, const BoardStyle& style);

// Dims a board that is drawn already, in squares, and tints the tiles of `awake`, which may be
// null.
void draw_veil(Passes& passes, const Target& target, const Camera& camera, const Box& border,
               const BoardTexture* awake);

// Moved by less than a pixel, so that cells begin on whole ones, as the board's are drawn.
Camera on_whole_pixels(const Camera& camera);

// Cells that float over the board, as one camera sees them. It holds only the part in view.
class PatternTexture {
 public:
  // Draws cells->moved(shift). Their dead cells hide the board if they are `opaque`.
  void draw(Passes& passes, const Target& target, const Camera& camera,
            const std::shared_ptr<const Cells>& cells, const Place& shift, const Rule& rule,
            const Palette& palette, bool opaque);

 private:
  void cover(const std::shared_ptr<const Cells>& cells, const Rule& rule, const Box& seen,
             int level);

  std::shared_ptr<const Cells> cells_;
  Rule rule_;
  Box covered_;
  Placement placement_;
  std::optional<Texture> shades_;
  std::optional<Texture> states_;
};

}  // namespace warplife::render
