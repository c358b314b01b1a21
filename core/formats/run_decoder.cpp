#include "core/formats/run_decoder.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>
#include <vector>

#include "core/base/bits.hpp"
#include "core/base/text.hpp"
#include "core/formats/limits.hpp"

namespace warplife::formats {
namespace {

// What a character does, as arithmetic. In a soup the next character is unpredictable, and a
// mispredicted branch costs more than all of this.
struct Effect {
  int64_t scale = 0;  // The count becomes count * scale + digit.
  int64_t digit = 0;
  int64_t ends_run = 0;  // These two are masks: 0 or -1.
  int64_t alive = 0;
};

constexpr std::array<Effect, 256> effects = [] {
  std::array<Effect, 256> table{};
  table.fill({.digit = 64});  // Too much for a word, which leaves the character to decode_item.
  for (int digit = 1; digit <= 9; ++digit) table['0' + digit] = {.scale = 10, .digit = digit};
  table['b'] = table['.'] = {.ends_run = -1};
  table['o'] = table['A'] = {.ends_run = -1, .alive = -1};
  return table;
}();

bool is_state_letter(char c) { return c >= 'A' && c <= 'X'; }

}  // namespace

std::optional<std::string_view> RunDecoder::decode(std::string_view data) {
  while (true) {
    if (!leading_zero_) decode_short_runs(data);
    if (data.empty()) break;
    if (data[0] == '!') {
      count_ = 0;
      leading_zero_ = false;
      return data.substr(1);
    }
    decode_item(data);
    if (data.empty()) break;
  }
  line_end_ = reading_.lines.place(data);
  return std::nullopt;
}

// Takes two-state runs shorter than a word, and their digits.
void RunDecoder::decode_short_runs(std::string_view& data) {
  uint64_t word = word_;
  int64_t used = used_;
  int64_t count = count_;
  size_t taken = 0;
  for (; taken < data.size(); ++taken) {
    const Effect& effect = effects[static_cast<unsigned char>(data[taken])];
    const int64_t run = (count + (count == 0 ? 1 : 0)) & effect.ends_run;
    const int64_t next_count = count * effect.scale + effect.digit;
    if ((run | next_count) >= 64) break;
    word |= (((uint64_t{1} << run) - 1) & effect.alive) << used;
    used += run;
    if (used >= 64) [[unlikely]] {
      canvas_.add_word(start_, word);
      start_.x += 64;
      used -= 64;
      word = ((uint64_t{1} << used) - 1) & effect.alive;
    }
    count = next_count;
  }
  word_ = word;
  used_ = used;
  count_ = count;
  data.remove_prefix(taken);
}

void RunDecoder::decode_item(std::string_view& data) {
  const std::string_view item = data;
  const char c = item[0];
  data.remove_prefix(1);
  if (is_digit(c)) {
    add_digit(item);
  } else if (is_blank(c)) {
    if (count_ > 0 || leading_zero_) {
      reading_.lines.fail(item, "a blank separates a count from what it repeats");
    }
  } else if (c == '$') {
    add_rows(item);
  } else if (c == 'b' || c == '.') {
    add_run(item, 0);
  } else if (is_state_letter(c)) {
    add_state(item, c - 'A' + 1);
  } else if (c >= 'p' && c <= 'y' && !data.empty() && is_state_letter(data[0])) {
    const int state = states_per_prefix * (c - 'p' + 1) + (data[0] - 'A' + 1);
    data.remove_prefix(1);
    add_state(item, state);
  } else if (c >= 'o' && c <= 'z') {
    add_run(item, 1);
  } else {
    reading_.lines.fail(item, fmt::format("expected a count, a cell (b or o), $ or !, not {}",
                                          excerpt(item.substr(0, 1))));
  }
  if (std::max(start_.x, start_.y) > max_run) move_origin({}, item);
}

void RunDecoder::add_state(std::string_view item, int state) {
  if (start_.x > max_run) move_origin({}, item);
  state = reading_.rule.take_state(state, item);
  while (state >> upper_.size() > 1) upper_.emplace_back().canvas.set_origin(canvas_.origin());
  add_run(item, state);
}

void RunDecoder::UpperPlane::add(Point from, int64_t count) {
  if (count > 64) return canvas.add_run(from, count);
  for (const int64_t end = from.x + count; from.x < end; from.x = start.x + 64) {
    if (const Point next{from.x / 64 * 64, from.y}; next != start) {
      flush();
      start = next;
    }
    word |= bit_range<uint64_t>(from.x - start.x, end - start.x);
  }
}

void RunDecoder::add_digit(std::string_view item) {
  const int digit = item[0] - '0';
  if (count_ <= max_run) {
    count_ = 10 * count_ + digit;
    leading_zero_ = count_ == 0;
    if (count_ > max_run) long_count_ = std::exchange(count_, max_run + 1);
    return;
  }
  long_count_ = 10 * long_count_ + digit;
  if (long_count_ > whole_plane().width) {
    reading_.lines.fail(
        item, fmt::format("the count is too large: coordinates end at 2^{}", limit_exponent));
  }
}

void RunDecoder::add_rows(std::string_view item) {
  const int64_t count = take_count(item);
  flush();
  start_.x = 0;
  if (count <= max_run) start_.y += count;
  if (count > max_run || canvas_.origin().x != 0) {
    move_origin({-canvas_.origin().x, count > max_run ? long_count_ : 0}, item);
  }
}

void RunDecoder::add_run(std::string_view item, int state) {
  const int64_t count = take_count(item);
  const bool is_long = count > max_run;
  if (is_long) move_origin({}, item);
  for (int plane = 1; state >> plane != 0; ++plane) {
    if ((state >> plane & 1) == 0) continue;
    if (is_long) {
      upper_[plane - 1].canvas.add_long_run(long_count_);
    } else {
      upper_[plane - 1].add(start_ + Point{used_, 0}, count);
    }
  }
  if (!is_long) return add_cells(count, state % 2 != 0);
  if (state % 2 != 0) canvas_.add_long_run(long_count_);
  move_origin({long_count_, 0}, item);
}

// To the next cell, and then further.
void RunDecoder::move_origin(const Place& by, std::string_view item) {
  const Place next = canvas_.origin() + (start_ + Point{used_, 0}) + by;
  if (std::max(next.x, next.y) > whole_plane().width) {
    reading_.lines.fail(
        item, fmt::format("the pattern is too large: coordinates end at 2^{}", limit_exponent));
  }
  flush();
  canvas_.set_origin(next);
  for (UpperPlane& plane : upper_) {
    plane.flush();
    plane.canvas.set_origin(next);
  }
  start_ = {};
}

int64_t RunDecoder::take_count(std::string_view item) {
  if (leading_zero_) reading_.lines.fail(item, "a count cannot be 0");
  return std::max<int64_t>(std::exchange(count_, 0), 1);
}

void RunDecoder::add_cells(int64_t count, bool alive) {
  if (alive) word_ |= bit_range<uint64_t>(used_, used_ + count);
  used_ += count;
  if (used_ < 64) return;
  const int64_t whole_words = used_ / 64 * 64;
  canvas_.add_word(start_, word_);
  if (alive) canvas_.add_run(start_ + Point{64, 0}, whole_words - 64);
  start_.x += whole_words;
  used_ -= whole_words;
  word_ = alive ? low_bits<uint64_t>(used_) : 0;
}

void RunDecoder::flush() {
  canvas_.add_word(start_, std::exchange(word_, 0));
  used_ = 0;
}

Cells RunDecoder::finish() {
  if (count_ > 0 || leading_zero_) fail(line_end_, "the data ends in the middle of a run");
  flush();
  std::vector<Cells> planes = {canvas_.cells()};
  for (UpperPlane& plane : upper_) {
    plane.flush();
    planes.push_back(plane.canvas.cells());
  }
  return Cells::from_planes(planes);
}

}  // namespace warplife::formats
