// Everything a GPU engine does except compute generations: it owns the two boards that passes take
// turns to write, and fills, counts and views them where they are.
#pragma once

#include "core/life/engine.hpp"
#include "gpu/device_rule.hpp"
#include "gpu/kernels/board.hpp"
#include "gpu/resources.hpp"

namespace warplife::gpu {

uint64_t board_bytes(Size size, Layout layout, int planes = 1);

class DeviceEngine : public Engine {
 public:
  DeviceEngine(const BoardSpec& spec, Layout layout);

  Advanced advance(int64_t generations, const std::stop_token& stop) final;
  std::optional<Seconds> time_queued() final;
  Bitmap read(Rect area) const final;
  void write(Point corner, const Bitmap& cells) final;
  void fill(Rect area, Soup soup) final;
  void copy_from(const Engine& source, Rect area, Point corner) final;
  bool try_turn(Turn turn) final;
  LiveCells live_cells() const final;
  std::shared_ptr<const ViewImage> reduce(ViewRegion region) const final;

  Board board() const { return board_in(current_, spec().size); }

  // For cells that are on the GPU already: write(board, stream) queues the kernels.
  template <typename Write>
  void write_with(Write write) {
    unfinished_ = {};
    write(board(), stream());
    stream_.wait();
  }

 protected:
  DeviceRule rule() const { return rule_.get(); }
  cudaStream_t stream() const { return stream_.get(); }

  // A pass that is split into long launches asks before each, and leaves it out if not. So a stop
  // is heard between them, and the next advance takes the pass up where it was left.
  bool wants_launch();

 private:
  // The launches of a stopped pass, whose cells are in the spare board. Any change voids them.
  struct Unfinished {
    int generations = 0;
    bool odd = false;
    int launches = 0;
    Seconds elapsed{};
  };
  struct PassUnderWay {
    std::stop_token stop;
    int done_before = 0;  // Launches, as are the next two.
    int offered = 0;
    std::optional<int> stopped_after;
  };

  // Queues one pass, of generations_per_pass() or fewer. odd() is the parity of `from`.
  virtual void launch_pass(const Board& from, const Board& to, int generations) = 0;

  // How many of the generations left over from full passes the next pass does.
  virtual int short_pass(int left_over) const { return left_over; }

  // For work that must stay out of the timing, before a pass of this length.
  virtual void prepare_pass(int /*generations*/) {}

  // Before the board takes this size. If it throws, the size stays.
  virtual void prepare_for(Size /*size*/) {}

  Board board_in(const DeviceBuffer& buffer, Size size) const;
  void transpose(Turn turn);

  Layout layout_;
  Stream stream_;
  Stopwatch stopwatch_;
  DeviceBuffer current_;
  DeviceBuffer spare_;
  RuleOnDevice rule_;
  DeviceBuffer palette_;  // Empty with two states.
  Unfinished unfinished_;
  std::optional<PassUnderWay> pass_;
  mutable DeviceBuffer staging_;
};

}  // namespace warplife::gpu
