#include "core/life/state_looks.hpp"

#include <algorithm>
#include <string_view>

#include "core/life/rule_tree.hpp"

namespace warplife {
namespace {

struct Look {
  uint32_t colour;
  std::string_view name;
};

// The hues are those that Life's engineers know from Golly.
constexpr auto marks = std::to_array<Look>({
    {0x000000, "dead"},
    {0x4ADE80, "alive"},
    {0x1E3A8A, "was alive"},
    {0xD9FBE3, "marked, alive"},
    {0xEF4444, "marked, dead"},
    {0xFACC15, "alive from the start"},
    {0x6B7280, "boundary"},
});

}  // namespace

std::vector<uint32_t> gradient(int states, const std::vector<uint32_t>& stops) {
  std::vector<uint32_t> colours(states);
  const size_t steps = std::max(states - 2, 1);
  for (int state = 1; state < states; ++state) {
    const size_t place = (state - 1) * (stops.size() - 1);
    ColourMix mix;
    mix.add(stops[place / steps], steps - place % steps);
    mix.add(stops[std::min(place / steps + 1, stops.size() - 1)], place % steps);
    colours[state] = mix.mean();
  }
  return colours;
}

std::vector<uint32_t> state_colours(const Rule& rule) {
  if (rule.file()) {
    if (!rule.file()->colours.empty()) return rule.file()->colours;
    return gradient(rule.states(), {0xF87171, 0xFACC15, 0x4ADE80, 0x38BDF8, 0xC084FC});
  }
  std::vector<uint32_t> colours =
      rule.states() <= 3 ? gradient(rule.states(), {0xFFF3C4, 0xE2553D})
                         : gradient(rule.states(), {0xFFF3C4, 0xF98E3C, 0xC2356B, 0x46228C});
  for (size_t state = 0; rule.marks() && state < marks.size(); ++state) {
    colours[state] = marks[state].colour;
  }
  return colours;
}

std::string state_name(const Rule& rule, int state) {
  if (const auto& file = rule.file()) {
    return state < std::ssize(file->names) ? file->names[state] : "";
  }
  if (state > 1 && !rule.marks()) return "dying";
  return state < std::ssize(marks) ? std::string(marks[state].name) : "";
}

}  // namespace warplife
