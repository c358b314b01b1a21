// The run-length data of RLE and MCell files: 3o is three live cells, and 2$ is two rows down.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <utility>

#include "core/formats/canvas.hpp"
#include "core/formats/reading.hpp"

namespace warplife::formats {

class RunDecoder {
 public:
  explicit RunDecoder(Reading& reading) : reading_(reading) {}

  // Takes the data on one line. If a '!' ends the pattern, returns what follows it.
  std::optional<std::string_view> decode(std::string_view data);

  // A run of the count so far, for a state that the format spells in its own way.
  void add_state(std::string_view item, int state);

  Cells finish();  // In the frame of their bounds.

 private:
  // Two-state patterns have only the lowest plane, which is decoded apart, and faster.
  struct UpperPlane {
    Canvas canvas;
    Point start;  // Of `word`.
    uint64_t word = 0;

    void add(Point from, int64_t count);
    void flush() { canvas.add_word(start, std::exchange(word, 0)); }
  };

  void decode_short_runs(std::string_view& data);
  void decode_item(std::string_view& data);
  void add_digit(std::string_view item);
  void add_rows(std::string_view item);
  void add_run(std::string_view item, int state);
  void move_origin(const Place& by, std::string_view item);
  int64_t take_count(std::string_view item);
  void add_cells(int64_t count, bool alive);
  void flush();

  Reading& reading_;
  Canvas canvas_;
  std::deque<UpperPlane> upper_;  // They all share the canvas's origin.
  Point start_;  // Of word_, from the canvas's origin. Its lowest used_ bits are decoded.
  uint64_t word_ = 0;
  int64_t used_ = 0;
  int64_t count_ = 0;          // The digits so far, which may continue on the next line.
  Int long_count_;             // Stands in for a count_ over max_run.
  bool leading_zero_ = false;  // There were digits, though count_ is 0.
  TextPlace line_end_;
};

}  // namespace warplife::formats
