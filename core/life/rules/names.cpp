// The rules that go by a name.
#include <array>

#include "core/base/text.hpp"
#include "core/life/rules/notations.hpp"
#include "core/life/rules/text.hpp"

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
    // Names that LifeViewer accepts, and so forum posts use.
    {"Amoeba", "B357/S1358"},
    {"Assimilation", "B345/S4567"},
    {"Bacteria", "B34/S456"},
    {"Blinkers", "B345/S2"},
    {"Coagulations", "B378/S235678"},
    {"Corrosion of Conformity", "B3/S124"},
    {"DotLife", "B3/S023"},
    {"DrighLife", "B367/S23"},
    {"DryFlock", "B37/S12"},
    {"EightLife", "B3/S238"},
    {"Electrified Maze", "B45/S12345"},
    {"Flock", "B3/S12"},
    {"Gems", "B3457/S4568"},
    {"Gems Minor", "B34578/S456"},
    {"Geology", "B3578/S24678"},
    {"Gnarl", "B1/S1"},
    {"Grounded Life", "B35/S23"},
    {"H-Trees", "B1/S012345678"},
    {"HighFlock", "B36/S12"},
    {"Holstein", "B35678/S4678"},
    {"HoneyLife", "B38/S238"},
    {"Iceballs", "B25678/S5678"},
    {"IronLife", "B36/S238"},
    {"Live Free or Die", "B2/S0"},
    {"Long Life", "B345/S5"},
    {"LowDeath", "B368/S238"},
    {"LowLife", "B3/S13"},
    {"Maze with Mice", "B37/S12345"},
    {"Mazectric with Mice", "B37/S1234"},
    {"Persian Rug", "B234/S"},
    {"Plow World", "B378/S012345678"},
    {"Pseudo Life", "B357/S238"},
    {"Pulsar Life", "B3/S238"},
    {"Replicator 2", "B1357/S02468"},
    {"Serviettes", "B234/S"},
    {"Slow Blob", "B367/S125678"},
    {"SnowLife", "B3/S1237"},
    {"Stains", "B3678/S235678"},
    {"Star Trek", "B3/S0248"},
    {"Vote", "B5678/S45678"},
    {"Vote 4/5", "B4678/S35678"},
    {"Walled Cities", "B45678/S2345"},
    {"15Life", "B34r/S23-q4et"},
    {"Conway++", "B3/S234c"},
    {"GlideLife", "B34ek5ak/S2-c34z"},
    {"Goat Flock", "B2in3/S123a"},
    {"klife", "B34n/S23"},
    {"LeapLife", "B2n3/S23-q"},
    {"LoafLife", "B2n3-q/S23"},
    {"Movostill", "B2i3acijk6i/S23-a4"},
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
