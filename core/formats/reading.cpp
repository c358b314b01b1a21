#include "core/formats/reading.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/units.hpp"
#include "core/formats/limits.hpp"
#include "core/formats/posts.hpp"

namespace warplife::formats {

void Reading::warn(const std::string& warning) {
  if (std::ranges::find(warnings_, warning) == warnings_.end()) warnings_.push_back(warning);
}

const std::optional<Grid>& Reading::grid() {
  rule.settle(pattern);
  return pattern.grid;
}

void Reading::set_generation(std::string_view& text) {
  const std::string_view number = text;
  pattern.generation = lines.take_int(text, "a generation");
  if (pattern.generation < 0) lines.fail(number, "a generation cannot be negative");
}

std::optional<std::string_view> Reading::within_comment_limit(std::string_view text) {
  const size_t room = max_comment_bytes - std::min(comment_bytes_, max_comment_bytes);
  comment_bytes_ += text.size() + sizeof(std::string);
  if (room > 0 && text.size() <= room) return text;
  warn(fmt::format("comments beyond {} were dropped", format_bytes(max_comment_bytes)));
  if (room == 0) return std::nullopt;
  size_t cut = room;
  while (cut > 0 && (text[cut] & 0xC0) == 0x80) --cut;  // Not within a character of UTF-8.
  return text.substr(0, cut);
}

void Reading::set_name(std::string_view text) {
  pattern.description.name = within_comment_limit(text).value_or("");
}

void Reading::set_author(std::string_view text) {
  pattern.description.author = within_comment_limit(text).value_or("");
}

void Reading::add_comment(std::string_view text) {
  text = trimmed_end(text);
  if (text == clamp_comment) {
    clamped_ = true;
  } else if (const std::optional<std::string_view> kept = within_comment_limit(text)) {
    pattern.description.comments.emplace_back(*kept);
  }
}

void Reading::warn_of_further_patterns() {
  warn("the text holds several patterns, and only the first was read");
}

void Reading::skip_further_patterns() {
  warn_of_further_patterns();
  // Damage to a compressed file shows only at its end.
  while (lines.next([](std::string_view) { return size_t{0}; })) {
  }
}

Reading::Described Reading::described() const {
  const auto& [name, author, comments] = pattern.description;
  return {!name.empty(), !author.empty(), clamped_, comments.size()};
}

void Reading::forget_since(Described earlier) {
  auto& [name, author, comments] = pattern.description;
  if (!earlier.name) name.clear();
  if (!earlier.author) author.clear();
  clamped_ = earlier.clamped;
  comments.resize(earlier.comments);
}

void Reading::add_hash_line(std::string_view line) {
  const bool tagged = line.size() == 2 || (line.size() > 2 && is_blank(line[2]));
  const char tag = tagged ? line[1] : ' ';
  const Description& description = pattern.description;
  if (tag == 'N' && description.name.empty()) {
    set_name(trimmed(line.substr(2)));
  } else if (tag == 'O' && description.author.empty()) {
    set_author(trimmed(line.substr(2)));
  } else {
    line.remove_prefix(is_one_of(tag, "CcDNO") ? 2 : 1);
    add_comment(line.substr(line.starts_with(' ') ? 1 : 0));
  }
}

void Reading::place(const Cells& cells, const Place& origin) {
  if (cells.frame().empty()) return;
  pattern.cells = cells.moved(origin);
  require_on_plane(pattern.cells.frame());
}

void Reading::centre(const Cells& cells, const Place& end) {
  place(cells, centred(Box{0, 0, end.x, end.y}).corner());
  pattern.positioned = false;
}

void Reading::centre(const Cells& cells) {
  centre(cells, {cells.frame().right(), cells.frame().bottom()});
}

LoadedPattern Reading::finish() && {
  rule.settle(pattern);
  if (const std::optional<std::string> warning = rule.outdated_copy(pattern)) warn(*warning);
  if (const std::optional<std::string> warning = rule.fit_cells(pattern)) warn(*warning);
  // The reader worked in small blocks, which the allocator would keep while a board is made.
  constexpr uint64_t large_pattern = uint64_t{4} << 20;
  if (pattern.cells.bytes() > large_pattern) malloc_trim(0);
  if (clamped_ && pattern.grid && pattern.grid->edges == Edges::dead) {
    pattern.grid->edges = Edges::clamp;
  }
  if (viewer_script_adds_cells(pattern.description.comments)) {
    warn("its LifeViewer script adds cells, and scripts are not run, so those cells are missing");
  }
  return {std::move(pattern), std::move(warnings_)};
}

}  // namespace warplife::formats
