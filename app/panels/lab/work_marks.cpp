#include "app/panels/lab/work_marks.hpp"

#include <algorithm>
#include <cmath>

#include "app/panels/parts.hpp"
#include "app/ui/charts.hpp"
#include "render/passes.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// Outlines that lie closer than this, in pixels at 96 dpi, would only be a haze.
constexpr float least_side = 7;
constexpr float least_area = 400;
constexpr size_t most_outlines = 6000;

// The least distance between two rows of a load, or 0 if it has only one.
double rows_apart(std::span<const LaneLoad> load) {
  int64_t least = 0;
  for (size_t i = 1; i < load.size(); ++i) {
    const int64_t apart = std::abs(load[i].cells.y - load[i - 1].cells.y);
    if (apart > 0 && (least == 0 || apart < least)) least = apart;
  }
  return static_cast<double>(least);
}

class WorkMarker {
 public:
  WorkMarker(const PointedWork& work, const render::Camera& camera)
      : work_(work),
        viewport_(camera.viewport),
        zoom_(camera.zoom),
        seen_(to_rect(intersection(camera.visible().moved(-work.origin), work.map.board))),
        corner_(render::on_whole_pixels(camera).corner_of(work.origin + seen_.corner())),
        draw_(*ImGui::GetBackgroundDrawList()) {
    if (seen_.empty()) return;
    blocks_ = legible(WorkUnit::block, seen_);
    warps_ = legible(WorkUnit::warp, seen_);
    threads_ = legible(WorkUnit::thread, intersection(seen_, work.map.share_of(work.cell).warp));
  }

  void draw(Rect clip) const {
    if (seen_.empty()) return;
    draw_.PushClipRect(point_in(clip, 0, 0), point_in(clip, 1, 1));
    rule(warps_, faded(work_colour::warp, 0.34F), 1);
    rule(blocks_, faded(work_colour::block, 0.7F), px(blocks_.size() > 400 ? 1 : 2));
    draw_units();
    draw_load();
    draw_.PopClipRect();
  }

 private:
  std::vector<Rect> legible(WorkUnit unit, Rect area) const {
    if (area.empty()) return {};
    // Those at an edge may be cut short, so the largest of a few stands for all.
    const Rect board = work_.map.board;
    const Point middle = board.corner() + Point{board.width / 2, board.height / 2};
    Size size;
    for (const Point cell : {board.corner(), middle, work_.cell}) {
      const Rect piece = work_.map.share_of(cell).of(unit);
      size = {std::max(size.width, piece.width), std::max(size.height, piece.height)};
    }
    const render::Pixel pixels = render::to_vector(size) * zoom_ / double{px(1)};
    if (std::min(pixels.x, pixels.y) < least_side || pixels.x * pixels.y < least_area) return {};
    return pieces_over(work_.map, unit, area, most_outlines);
  }

  ImVec2 pixel_of(Point cell) const {
    const Rect near = viewport_.grown(64);
    const render::Pixel pixel = corner_ + render::to_vector(cell - seen_.corner()) * zoom_;
    return ImVec2(std::round(std::clamp<double>(pixel.x, near.x, near.right())),
                  std::round(std::clamp<double>(pixel.y, near.y, near.bottom())));
  }

  // At least `least` pixels each way, so that nothing is lost from afar.
  Area on_screen(Rect cells, float least = 0) const {
    const ImVec2 low = pixel_of(cells.corner());
    const ImVec2 high = pixel_of({cells.right(), cells.bottom()});
    return {low, {std::max(high.x, low.x + least), std::max(high.y, low.y + least)}};
  }

  void fill(Area box, ImU32 ink) const { draw_.AddRectFilled(box.low, box.high, ink); }

  void frame(Area outer, Area inner, ImU32 ink) const {
    fill({outer.low, {outer.high.x, inner.low.y}}, ink);
    fill({{outer.low.x, inner.high.y}, outer.high}, ink);
    fill({{outer.low.x, inner.low.y}, {inner.low.x, inner.high.y}}, ink);
    fill({{inner.high.x, inner.low.y}, {outer.high.x, inner.high.y}}, ink);
  }

  void outline(Area box, ImU32 ink, float width) const {
    frame({box.low - ImVec2(width, width), box.high + ImVec2(width, width)}, box, ink);
  }

  // Pieces cover the board, so the top and the left of each are enough.
  void rule(std::span<const Rect> pieces, ImU32 ink, float width) const {
    for (const Rect piece : pieces) {
      const auto [low, high] = on_screen(piece);
      fill({low, {high.x, low.y + width}}, ink);
      fill({{low.x, low.y + width}, {low.x + width, high.y}}, ink);
    }
  }

  void draw_units() const {
    const WorkMap& map = work_.map;
    for (const Rect own : map.pieces_of(map.halo_unit, work_.cell)) {
      frame(on_screen(map.with_halo(own), 1), on_screen(own, 1), faded(work_colour::halo, 0.36F));
    }
    const auto mark = [&](WorkUnit unit, ImU32 ink, float tint, float width) {
      for (const Rect piece : map.pieces_of(unit, work_.cell)) {
        if (piece.empty()) continue;
        fill(on_screen(piece, 1), faded(ink, tint));
        outline(on_screen(piece, 1), ink, width);
      }
    };
    mark(WorkUnit::block, work_colour::block, 0.13F, px(2));
    mark(WorkUnit::warp, work_colour::warp, 0.16F, px(2));
    rule(threads_, faded(work_colour::warp, 0.3F), 1);
    mark(WorkUnit::thread, work_colour::thread, 0.16F, px(1));
  }

  // Where there is room, a gap sets each sector and each lane's cells apart.
  void draw_load() const {
    const auto apart = [](Area box) {
      const ImVec2 gap(box.size().x >= px(5) ? 1 : 0, box.size().y >= px(5) ? 1 : 0);
      return Area{box.low + gap, box.high};
    };
    const std::vector<LaneLoad> load = work_.map.load_of(work_.cell);
    // Rows with others between them would run together from afar, and hide all that is under them.
    const double spacing = zoom_ * rows_apart(load);
    if (spacing > zoom_ && spacing < px(3)) return;
    const float least = spacing > zoom_ && spacing < px(8) ? px(1) : px(2);
    for (const Sector& sector : traffic_of(load).sectors) {
      const LaneLoad& lane = *std::ranges::find(
          load, sector.index, [](const LaneLoad& each) { return each.address / sector_bytes; });
      if (sector.used.all() || lane.fetched.empty()) continue;
      fill(apart(on_screen(lane.fetched, least)), faded(work_colour::wasted, 0.5F));
    }
    for (const LaneLoad& lane : load) {
      if (!lane.cells.empty()) fill(apart(on_screen(lane.cells, least)), work_colour::used);
    }
  }

  const PointedWork& work_;
  Rect viewport_;
  double zoom_;
  Rect seen_;
  render::Pixel corner_;  // Of that.
  ImDrawList& draw_;
  std::vector<Rect> blocks_;
  std::vector<Rect> warps_;
  std::vector<Rect> threads_;
};

}  // namespace

void mark_work(const PointedWork& work, const render::Camera& camera, std::span<const Rect> parts) {
  const WorkMarker marker(work, camera);
  for (const Rect part : parts) {
    if (!part.empty()) marker.draw(part);
  }
}

}  // namespace warplife::panels
