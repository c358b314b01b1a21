// A board at a byte a cell, and all that an engine does with one but the step.
#pragma once

#include <span>
#include <vector>

#include "core/life/engine_info.hpp"
#include "cpu/workers.hpp"

namespace warplife::cpu {

class ByteEngine : public Engine {
 public:
  ByteEngine(const BoardSpec& spec, const EngineOptions& options);

  static uint64_t bytes_needed(Size size, const Rule& /*rule*/) { return 2 * size.cells(); }

  Advanced advance(int64_t generations, const std::stop_token& stop) final;
  Bitmap read(Rect area) const final;
  void write(Point corner, const Bitmap& cells) final;
  void fill(Rect area, Soup soup) final;
  LiveCells live_cells() const final;
  std::shared_ptr<const ViewImage> reduce(ViewRegion region) const final;

 protected:
  // Writes the next generation of an area. Several threads call it at once. After a stop request it
  // may return early.
  virtual void step(Rect area, const std::stop_token& stop) = 0;

  std::span<const uint8_t> row(int64_t y) const {
    return std::span(cells_).subspan(y * spec().size.width, spec().size.width);
  }
  std::span<uint8_t> next_row(int64_t y) {
    return std::span(next_).subspan(y * spec().size.width, spec().size.width);
  }

  // Fills `cells` with the row that runs right from `start`. Any of it may be off the board.
  void read_row(Point start, std::span<uint8_t> cells) const;

 private:
  std::span<uint8_t> part_of_row(Rect area, int64_t y);
  void step_in_bands(const std::stop_token& stop);
  Rect live_bounds() const;

  int threads_;
  std::vector<uint8_t> cells_;
  std::vector<uint8_t> next_;
  mutable Workers workers_;
};

}  // namespace warplife::cpu
