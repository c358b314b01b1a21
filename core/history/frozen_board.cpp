#include "core/history/frozen_board.hpp"

#include <utility>

namespace warplife {
namespace {

constexpr uint64_t quick_to_read = uint64_t{2} << 20;

}  // namespace

FrozenBoard::FrozenBoard(const World& world, Rect live) : pattern_(world.outline()) {
  pattern_.corner = live.corner();
  const EngineInfo& info = world.engine_info();
  if (info.processor.is_gpu && Bitmap::bytes_for(live.size()) > quick_to_read &&
      info.bytes_needed(live.size()) <= info.processor.free_bytes() / 2) {
    copy_ = make_engine(info, {live.size(), Edges::dead, world.spec().rule});
    copy_->copy_from(world.engine(), live.moved(-world.area().corner()), {});
  } else {
    pattern_.cells = world.read(live);
  }
}

Pattern FrozenBoard::take(const std::stop_token& stop) {
  if (const std::unique_ptr<Engine> copy = std::move(copy_)) {
    pattern_.cells = Bitmap(copy->spec().size);
    for_each_band(whole(copy->spec().size), [&](Rect band) {
      if (stop.stop_requested()) return;
      std::ranges::copy(copy->read(band).words(), pattern_.cells.row(band.y).data());
    });
  }
  return std::move(pattern_);
}

}  // namespace warplife
