// Cells anywhere on the plane, as a value: what files, edits, the clipboard and the history hold.
//
// It never changes, so copies share their content and any thread may read it. The content is one
// Bitmap where cells are dense, and otherwise a quadtree, which costs nothing for empty space and
// little for what repeats.
#pragma once

#include <memory>
#include <vector>

#include "core/base/plane.hpp"
#include "core/life/bitmap.hpp"
#include "core/life/plane_view.hpp"
#include "core/life/tree/nodes.hpp"

namespace warplife {

class Cells {
 public:
  Cells() = default;
  explicit Cells(Bitmap bitmap, const Place& corner = {});

  // A copy of the part of a tree that lies within `frame`.
  Cells(const tree::Nodes& nodes, const tree::Square& square, const Box& frame);

  static Cells dead(const Box& frame) { return Cells().crop(frame); }
  static Cells alive(const Box& frame);
  // From one or more that have a plane each, the lowest first. The frame holds all of theirs.
  static Cells from_planes(const std::vector<Cells>& planes);

  // The rectangle that it stands for, dead margins included. No live cell is outside it.
  const Box& frame() const { return frame_; }
  Int population() const;  // Cells in any state but 0.
  Box bounds() const;
  int planes() const;  // As Bitmap has them.
  uint64_t bytes() const;

  Cells plane(int index) const;  // As Bitmap's namesakes. A plane past the last is dead.
  Cells occupied() const;

  Cells moved(const Place& by) const;
  Cells crop(const Box& frame) const;  // The new frame may reach beyond the old.
  Cells trimmed() const { return crop(bounds()); }
  Cells turned(Turn turn) const;                         // To turned_in_place(frame()).
  Cells blended(const Cells& added, Blend blend) const;  // In a frame that holds both.

  // Throws OutOfMemory if the area is too large to hold at a bit a cell.
  Bitmap bitmap(const Box& area) const;
  Bitmap bitmap() const { return bitmap(frame_); }

  // The content, if it is a bitmap of exactly the frame. Else null.
  const Bitmap* dense() const;

  // Copies one plane into other nodes.
  tree::Square plant(tree::Builder& nodes, int plane = 0) const;

  View view(const Box& area, int level) const;

  // The same frame and cells, however they are held.
  bool operator==(const Cells& other) const;

 private:
  struct Content;
  using Planes = std::vector<tree::Square>;

  Cells(tree::Builder& draft, const Planes& planes, const Box& frame);
  Planes plant_all(tree::Builder& nodes) const;
  Box content_box() const;
  const Extent& content_extent() const;

  std::shared_ptr<const Content> content_;  // Null if every cell is dead.
  Place origin_;                            // Of the content's own coordinates.
  Box frame_;
};

Int bitmap_bytes(const Box& box);  // Of one plane, however large.

// Throws OutOfMemory, with the figures, unless a Bitmap of this box can be made.
void require_room_for_bitmap(const Box& box, int planes = 1);

}  // namespace warplife
