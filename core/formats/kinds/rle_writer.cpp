#include <fmt/format.h>

#include "core/formats/kinds/rle.hpp"
#include "core/formats/run_encoder.hpp"
#include "core/life/rules/text.hpp"

namespace warplife::formats::rle {
namespace {

std::string head_of(const Pattern& outline, const Box& frame) {
  std::string head;
  if (outline.positioned) head += fmt::format(" Pos={},{}", frame.x, frame.y);
  if (outline.generation != 0) head += fmt::format(" Gen={}", outline.generation);
  if (!head.empty()) head = "#CXRLE" + head + "\n";
  head += hash_lines(outline);
  head += fmt::format("x = {}, y = {}", frame.width, frame.height);
  if (outline.rule || outline.grid) {
    head += ", rule = " + to_string(outline.rule.value_or(Rule()), outline.grid);
  }
  return head + "\n";
}

}  // namespace

Losses write(const Pattern& pattern, const ByteSink& sink) {
  sink(head_of(pattern, pattern.cells.frame()));
  encode_runs(pattern.cells, has_states(pattern), sink);
  sink(rule_file_lines(pattern, ""));
  return {};
}

void write_bands(const Pattern& outline, const CellBands& cells, const ByteSink& sink) {
  sink(head_of(outline, cells.area));
  encode_runs(cells, has_states(outline), sink);
  sink(rule_file_lines(outline, ""));
}

}  // namespace warplife::formats::rle
