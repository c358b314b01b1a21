#include "core/life/state_looks.hpp"

#include <algorithm>
#include <string_view>

#include "core/life/rule_tree.hpp"
#include "core/life/rules/files/rule_file.hpp"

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
    // Super's.
    {0xF472B6, "pink, alive"},
    {0x701A75, "pink, was alive"},
    {0x38BDF8, "blue, alive"},
    {0x0C4A6E, "blue, was alive"},
    {0x5EEAD4, "turquoise, alive"},
    {0x14603F, "turquoise, was alive"},
    {0xFFFFFF, "white, no trail"},
    {0xFF6B4A, "label, vanishing"},
    {0xFA8F80, "salmon, no trail"},
    {0xD9779A, "label, vanishes when touched"},
    {0xFFA524, "orange, no trail"},
    {0xF1DDB5, "label, cycling 1"},
    {0x22E6F2, "cyan, no trail"},
    {0xC0C4CC, "label, cycling 2"},
    {0xC4F584, "lime, no trail"},
    {0xFBB9C4, "label, cycling 3"},
    {0x1FF58C, "mint, no trail"},
    {0x26262B, "label, cycles when touched"},
    {0xFF2E88, "rose, no trail"},
});

bool is_dark(uint32_t colour) { return (colour & 0xE0E0E0) == 0; }

// A file may draw in black on a ground of its own. On ours, black takes a light ground's colour,
// or else turns grey.
std::vector<uint32_t> on_dark_ground(std::vector<uint32_t> colours) {
  const uint32_t ground = colours[0];
  constexpr uint32_t grey = 0x40444C;
  std::replace_if(colours.begin() + 1, colours.end(), is_dark,
                  (ground & 0x808080) != 0 ? ground : grey);
  return colours;
}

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
    const std::vector<uint32_t>& own = rule.file()->colours;
    return own.empty() ? rules::default_colours(rule.states()) : on_dark_ground(own);
  }
  std::vector<uint32_t> colours =
      rule.states() <= 3 ? gradient(rule.states(), {0xFFF3C4, 0xE2553D})
                         : gradient(rule.states(), {0xFFF3C4, 0xF98E3C, 0xC2356B, 0x46228C});
  for (size_t state = 0; rule.marks() && state < colours.size(); ++state) {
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
