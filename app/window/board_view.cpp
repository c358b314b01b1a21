#include "app/window/board_view.hpp"

#include <cstdlib>
#include <string_view>
#include <utility>

#include "core/base/error.hpp"

namespace warplife {

BoardView::BoardView(Size capacity) : capacity_(capacity), texture_(capacity) {
  const char* forbidden = std::getenv("WARPLIFE_NO_INTEROP");
  if (forbidden != nullptr && std::string_view(forbidden) == "1") {
    interop_failure_ = "WARPLIFE_NO_INTEROP is set";
  }
}

void BoardView::write(const ViewImage& image) {
  const bool on_host = dynamic_cast<const HostViewImage*>(&image) != nullptr;
  if (!on_host && interop_failure_.empty()) {
    try {
      if (!writer_) writer_ = gpu::share_texture(texture_.shades().name());
      writer_->write(image);
      if (image.coloured()) {
        if (!states_writer_) states_writer_ = gpu::share_texture(texture_.states().name());
        states_writer_->write_colours(image);
      }
      path_ = {.interop = true};
      return;
    } catch (const Error& error) {
      interop_failure_ = error.what();
      writer_.reset();
      states_writer_.reset();
    }
  }
  texture_.shades().upload(image.size(), image.shades());
  if (image.coloured()) texture_.states().upload(image.size(), image.colours());
  path_ = {.why_not = on_host ? "" : interop_failure_};
}

void BoardView::show(render::Passes& passes, const View& view, const Int& generation,
                     const render::Palette& palette, bool trails) {
  if (view.image == image_ && palette == palette_ && trails == trails_ && !forgotten_) return;
  const Size size = view.image ? view.image->size() : Size{};
  if (!whole(capacity_).contains(whole(size))) return;  // It was asked for before a resize.
  try {
    if (view.image) write(*view.image);
  } catch (const Error&) {
    return;  // The GPU is lost. The simulation finds that too, says so, and moves to the CPU.
  }

  if (std::exchange(forgotten_, false) || !trails) texture_.forget();
  texture_.colour(passes.colour, {view.origin, size, view.level}, generation, palette,
                  view.image && view.image->coloured());
  image_ = view.image;
  palette_ = palette;
  trails_ = trails;
}

}  // namespace warplife
