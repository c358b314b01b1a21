// The run-length data of RLE and MCell files: 3o is three live cells, and 2$ is two rows down.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/formats/canvas.hpp"
#include "core/formats/reading.hpp"

namespace warplife::formats {

class RunDecoder {
 public:
  explicit RunDecoder(Reading& reading) : reading_(reading) {}

  // Takes the data on one line. If a '!' ends the pattern, returns what follows it.
  std::optional<std::string_view> decode(std::string_view data);

  const Canvas& finish();

 private:
  void decode_short_runs(std::string_view& data);
  void decode_item(std::string_view& data);
  void add_digit(std::string_view item);
  void add_rows(std::string_view item);
  void add_run(std::string_view item, bool alive);
  void move_origin(const Place& by, std::string_view item);
  int64_t take_count(std::string_view item);
  void add_cells(int64_t count, bool alive);
  void flush();

  Reading& reading_;
  Canvas canvas_;
  Point start_;  // Of word_, from the canvas's origin. Its lowest used_ bits are decoded.
  uint64_t word_ = 0;
  int64_t used_ = 0;
  int64_t count_ = 0;          // The digits so far, which may continue on the next line.
  Int long_count_;             // Stands in for a count_ over max_run.
  bool leading_zero_ = false;  // There were digits, though count_ is 0.
  TextPlace line_end_;
};

}  // namespace warplife::formats
