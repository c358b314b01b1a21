#include "core/life/cells.hpp"

#include <mutex>
#include <optional>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/life/tree/arrays.hpp"
#include "core/life/tree/edit.hpp"
#include "core/life/tree/survey.hpp"

namespace warplife {

using tree::Square;

struct Cells::Content {
  std::optional<Bitmap> bitmap;  // If there is none, the tree holds the cells.
  Planes planes;

  // A bitmap gets these two when it is first viewed.
  mutable std::once_flag planted;
  mutable std::unique_ptr<tree::Arrays> nodes;
  mutable Square live;  // Wherever any plane is set.

  // Counting a large board takes a while, and many are never asked.
  mutable std::once_flag counted;
  mutable Extent extent;
};

namespace {

Square moved_square(const Square& square, const Place& by) {
  return {square.id, square.level, square.corner + by};
}

Square any_of(tree::Builder& nodes, const std::vector<Square>& planes) {
  Square live;
  for (const Square& plane : planes) live = tree::blended(nodes, live, plane, Blend::add);
  return live;
}

}  // namespace

Int bitmap_bytes(const Box& box) { return ((box.width + 63) >> 6) * 8 * box.height; }

void require_room_for_bitmap(const Box& box, int planes) {
  if (over_max_side(box)) {
    throw OutOfMemory(fmt::format("{} cells are too many to hold one by one: a side is at most {}",
                                  format_size(box), max_side));
  }
  require_host_bytes(Bitmap::bytes_for(size_of(box)) * planes,
                     fmt::format("a copy of {} cells", format_size(box)));
}

Cells::Cells(Bitmap bitmap, const Place& corner)
    : origin_(corner), frame_(box_at(corner, bitmap.size())) {
  const auto content = std::make_shared<Content>();
  content->bitmap = std::move(bitmap);
  content_ = content;
}

Cells::Cells(const tree::Nodes& nodes, const Square& square, const Box& frame) : frame_(frame) {
  const auto content = std::make_shared<Content>();
  content->nodes = std::make_unique<tree::Arrays>();
  content->live = tree::copy(*content->nodes, nodes, square, frame);
  content->planes = {content->live};
  content_ = content;
}

// Copies, to leave behind the draft's memos and the nodes that were only steps on the way.
Cells::Cells(tree::Builder& draft, const Planes& planes, const Box& frame) : frame_(frame) {
  const auto content = std::make_shared<Content>();
  content->nodes = std::make_unique<tree::Arrays>();
  const auto keep = [&](const Square& square) {
    return tree::copy(*content->nodes, draft, square, frame);
  };
  for (const Square& plane : planes) content->planes.push_back(keep(plane));
  content->live = planes.size() == 1 ? content->planes[0] : keep(any_of(draft, planes));
  content_ = content;
}

Cells Cells::alive(const Box& frame) {
  tree::Draft draft;
  return {draft, tree::filled(draft, frame), frame};
}

Cells Cells::from_planes(const std::vector<Cells>& planes) {
  if (planes.size() == 1) return planes[0];
  Box frame;
  Box held;
  uint64_t bytes = 0;
  for (const Cells& plane : planes) {
    frame = enclosing(frame, plane.frame_);
    held = enclosing(held, plane.content_box());
    bytes += plane.bytes();
  }
  if (held.empty()) return dead(frame);
  if (bitmap_bytes(held) <= 2 * bytes) {
    require_room_for_bitmap(held, static_cast<int>(planes.size()));
    Bitmap all(size_of(held), static_cast<int>(planes.size()));
    auto next = all.words().begin();
    for (const Cells& plane : planes)
      next = std::ranges::copy(plane.bitmap(held).words(), next).out;
    return Cells(std::move(all), held.corner()).crop(frame);
  }
  tree::Draft draft;
  Planes planted;
  for (const Cells& plane : planes) planted.push_back(plane.plant(draft));
  return {draft, planted, frame};
}

Box Cells::content_box() const {
  if (!content_) return {};
  return content_->bitmap ? box_at(origin_, content_->bitmap->size()) : bounds();
}

const Extent& Cells::content_extent() const {
  const Content& content = *content_;
  std::call_once(content.counted, [&] {
    if (content.bitmap) {
      const LiveCells live = content.bitmap->live_cells();
      content.extent = {live.population, live.bounds};
    } else {
      content.extent = {tree::population(*content.nodes, content.live),
                        tree::bounds(*content.nodes, content.live)};
    }
  });
  return content.extent;
}

Int Cells::population() const { return content_ ? content_extent().population : 0; }

Box Cells::bounds() const {
  return population() == 0 ? Box{} : content_extent().bounds.moved(origin_);
}

int Cells::planes() const {
  if (!content_) return 1;
  return content_->bitmap ? content_->bitmap->planes() : static_cast<int>(content_->planes.size());
}

uint64_t Cells::bytes() const {
  if (!content_) return sizeof(Cells);
  return sizeof(Cells) + sizeof(Content) +
         (content_->bitmap ? content_->bitmap->words().size_bytes() : content_->nodes->bytes());
}

const Bitmap* Cells::dense() const {
  return content_ && content_->bitmap && content_box() == frame_ ? &*content_->bitmap : nullptr;
}

Square Cells::plant(tree::Builder& nodes, int plane) const {
  if (!content_ || plane >= planes()) return {};
  if (content_->bitmap) return tree::from_bitmap(nodes, *content_->bitmap, origin_, plane);
  const Square square = moved_square(content_->planes[plane], origin_);
  return tree::copy(nodes, *content_->nodes, square, square.box());
}

Cells::Planes Cells::plant_all(tree::Builder& nodes) const {
  Planes all;
  all.reserve(planes());
  for (int plane = 0; plane < planes(); ++plane) all.push_back(plant(nodes, plane));
  return all;
}

Cells Cells::plane(int index) const {
  if (index >= planes()) return dead(frame_);
  if (planes() == 1) return *this;
  if (content_->bitmap) return Cells(content_->bitmap->plane(index), origin_).crop(frame_);
  return {*content_->nodes, moved_square(content_->planes[index], origin_), frame_};
}

Cells Cells::occupied() const {
  if (planes() == 1) return *this;
  if (content_->bitmap) return Cells(content_->bitmap->occupied(), origin_).crop(frame_);
  return {*content_->nodes, moved_square(content_->live, origin_), frame_};
}

Cells Cells::moved(const Place& by) const {
  Cells result = *this;
  result.origin_ = origin_ + by;
  result.frame_ = frame_.moved(by);
  return result;
}

Cells Cells::crop(const Box& frame) const {
  const Box kept = intersection(frame, content_box());
  Cells result;
  if (frame.contains(content_box())) {
    result = *this;
  } else if (content_->bitmap && !kept.empty()) {
    result = Cells(bitmap(kept), kept.corner());
  } else if (!kept.empty()) {
    tree::Draft draft;
    Planes cropped;
    for (const Square& plane : content_->planes) {
      cropped.push_back(tree::copy(draft, *content_->nodes, moved_square(plane, origin_), kept));
    }
    result = Cells(draft, cropped, kept);
  }
  result.frame_ = frame;
  return result;
}

Cells Cells::turned(Turn turn) const {
  const Box frame = turned_in_place(frame_, turn);
  const auto corner_of = [&](const Box& part) {
    return frame.corner() + turned_within(frame_, part, turn).corner();
  };
  if (!content_) return dead(frame);
  if (content_->bitmap) {
    return Cells(content_->bitmap->turned(turn), corner_of(content_box())).crop(frame);
  }
  tree::Draft draft;
  Planes after;
  for (const Square& plane : content_->planes) {
    after.push_back({tree::turned(draft, *content_->nodes, plane.id, turn), plane.level,
                     corner_of(plane.box().moved(origin_))});
  }
  return {draft, after, frame};
}

Cells Cells::blended(const Cells& added, Blend blend) const {
  const Box frame = enclosing(frame_, added.frame_);
  const int most_planes = std::max(planes(), added.planes());
  const Box both = enclosing(content_box(), added.content_box());
  if (bitmap_bytes(both) <= 2 * (bytes() + added.bytes())) {
    Bitmap result(size_of(both), most_planes);
    const auto lay = [&](const Cells& cells, Blend how) {
      const Box part = intersection(cells.frame_, both);
      if (!part.empty())
        result.paste(to_point(part.corner() - both.corner()), cells.bitmap(part), how);
    };
    lay(*this, Blend::copy);
    lay(added, blend);
    return Cells(std::move(result), both.corner()).crop(frame);
  }

  tree::Draft draft;
  Planes result = plant_all(draft);
  Planes theirs = added.plant_all(draft);
  const Square their_cells = any_of(draft, theirs);
  result.resize(most_planes);
  theirs.resize(most_planes);
  for (int plane = 0; plane < most_planes; ++plane) {
    Square& square = result[plane];
    if (blend == Blend::copy) square = tree::without(draft, square, added.frame_);
    if (blend == Blend::erase || (blend == Blend::add && most_planes > 1)) {
      square = tree::blended(draft, square, their_cells, Blend::erase);
    }
    if (blend == Blend::erase) continue;
    square =
        tree::blended(draft, square, theirs[plane], blend == Blend::toggle ? blend : Blend::add);
  }
  return {draft, result, frame};
}

Bitmap Cells::bitmap(const Box& area) const {
  if (area.empty()) return {};
  require_room_for_bitmap(area, planes());
  Bitmap result(size_of(area), planes());
  if (intersection(area, content_box()).empty()) return result;
  if (content_->bitmap) {
    result.paste(to_point(origin_ - area.corner()), *content_->bitmap);
    return result;
  }
  for (int plane = 0; plane < planes(); ++plane) {
    tree::draw(*content_->nodes, content_->planes[plane], area.corner() - origin_, result, plane);
  }
  return result;
}

View Cells::view(const Box& area, int level) const {
  if (!content_) return {.origin = area.corner(), .level = level};
  const Content& content = *content_;
  std::call_once(content.planted, [&] {
    if (!content.bitmap) return;
    tree::Draft draft;
    const Square live = any_of(draft, moved(-origin_).plant_all(draft));
    content.nodes = std::make_unique<tree::Arrays>();
    content.live = tree::copy(*content.nodes, draft, live, live.box());
  });
  return tree::view(*content.nodes, moved_square(content.live, origin_), area, level);
}

bool Cells::operator==(const Cells& other) const {
  if (frame_ != other.frame_) return false;
  if (dense() != nullptr && other.dense() != nullptr && planes() == other.planes()) {
    return *dense() == *other.dense();
  }
  return population() == other.population() && bounds() == other.bounds() &&
         blended(other, Blend::toggle).population() == 0;
}

}  // namespace warplife
