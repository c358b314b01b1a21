// The rules that go by a name.
#include <array>

#include "core/rules/notations.hpp"
#include "core/rules/text.hpp"
#include "core/text.hpp"

namespace warplife {
namespace {

constexpr auto presets = std::to_array<NamedRule>({
    {"Life", "B3/S23", "Conway's rule: soups settle into still lifes, oscillators and gliders"},
    {"HighLife", "B36/S23", "Close to Life, with a small replicator"},
    {"Day & Night", "B3678/S34678", "Live and dead regions behave alike"},
    {"Seeds", "B2/S", "Every cell dies at once, yet most patterns explode"},
    {"Life without Death", "B3/S012345678", "Blots of ink that send out ladders"},
    {"2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them"},
    {"Maze", "B3/S12345", "Grows corridors"},
    {"Mazectric", "B3/S1234", "Grows longer, straighter corridors"},
    {"Morley", "B368/S245", "Settles fast, with many slow spaceships"},
    {"Replicator", "B1357/S1357", "Every pattern makes copies of itself"},
    {"Fredkin", "B1357/S02468", "Every pattern makes copies of itself, and stays"},
    {"Diamoeba", "B35678/S5678", "Solid diamonds with restless borders"},
    {"Anneal", "B4678/S35678", "A vote that smooths the borders between regions"},
    {"Coral", "B3/S45678", "Slow, branching growth"},
    {"34 Life", "B34/S34", "Many small oscillators; large soups explode"},
    {"DryLife", "B37/S23", "Close to Life, but large soups keep growing"},
    {"Pedestrian Life", "B38/S23", "Close to Life, with natural guns"},
    {"tlife", "B3/S2-i34q", "Isotropic, where the T-tetromino is a spaceship"},
    {"Just Friends", "B2-a/S12", "Isotropic: two parents give birth unless they are adjacent"},
    {"Hexagonal Life", "B2/S34H", "Six neighbours, on a sheared hexagonal grid"},
});

struct Alias {
  std::string_view name;
  std::string_view text;
};

constexpr auto aliases = std::to_array<Alias>({
    {"Conway", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"Conway's Game of Life", "B3/S23"},
    {"Game of Life", "B3/S23"},
    {"Day and Night", "B3678/S34678"},
    {"Move", "B368/S245"},
    {"Flakes", "B3/S012345678"},
    {"LwoD", "B3/S012345678"},
});

// Names match whatever their case, blanks and punctuation.
std::string name_key(std::string_view name) {
  std::string key = lowered(name);
  std::erase_if(key, [](char c) { return is_one_of(c, " &'-_"); });
  return key;
}

}  // namespace

std::span<const NamedRule> named_rules() { return presets; }

std::optional<std::string_view> rules::look_up(std::string_view name) {
  const std::string key = name_key(name);
  for (const NamedRule& preset : presets) {
    if (name_key(preset.name) == key) return preset.text;
  }
  for (const Alias& alias : aliases) {
    if (name_key(alias.name) == key) return alias.text;
  }
  return std::nullopt;
}

}  // namespace warplife
