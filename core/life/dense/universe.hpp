// An Engine's board, placed on the plane. It builds `open` edges out of closed ones, by moving to a
// larger board before life can reach the border.
#pragma once

#include <memory>

#include "core/life/dense/slicer.hpp"
#include "core/life/universe.hpp"

namespace warplife {

class DenseUniverse final : public Universe {
 public:
  DenseUniverse(EngineInfo info, const BoardSpec& spec, const Box& coming, EngineOptions options);

  Box area() const override { return box_at(corner_, engine_->spec().size); }
  const Engine* engine() const override { return engine_.get(); }

  void advance(const Int& at_most, Seconds budget, const std::stop_token& stop,
               Progress& done) override;

  Extent extent() const override;
  View view(const Box& cells, int level) const override;
  Cells read(const Box& cells) const override;
  Snapshot snapshot(const Box& cells) const override;

  void paste(const Cells& cells, Blend blend) override;
  void fill(const Box& cells, Soup soup) override;
  void clear(const Box& coming) override;
  void make_room(const Box& cells) override;
  void copy_from(const Universe& source, const Box& cells, const Place& shift) override;
  bool try_turn(Turn turn) override;

 private:
  Rect on_board(const Box& cells) const;  // The part that is, counted from the board's corner.
  std::unique_ptr<Engine> new_engine(Size size, const Topology& edges) const;
  void move_to(const Box& board);
  int64_t generations_with_room(int64_t wanted);

  EngineInfo info_;
  EngineOptions options_;
  BoardSpec spec_;
  bool grows_;
  std::unique_ptr<Engine> engine_;
  Place corner_;
  Box reach_;  // While it grows, no live cell is outside it: it spares most counts.
  Slicer slicer_;
};

}  // namespace warplife
