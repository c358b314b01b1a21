#include "core/life/rules/names.hpp"

#include <array>

#include "core/base/text.hpp"
#include "core/life/rules/text.hpp"

namespace warplife {
namespace {

constexpr auto presets = std::to_array<NamedRule>({
    {"Life", "B3/S23", "Conway's rule: soups settle into still lifes, oscillators and gliders"},
    {"HighLife", "B36/S23", "Close to Life, with a small replicator"},
    {"Day & Night", "B3678/S34678", "Live and dead regions behave alike", Family::two_state, 0.5},
    {"Seeds", "B2/S", "Every cell dies at once, yet most patterns explode", Family::two_state,
     0.02},
    {"Life without Death", "B3/S012345678", "Blots of ink that send out ladders", Family::two_state,
     0.02},
    {"2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them"},
    {"Maze", "B3/S12345", "Grows corridors", Family::two_state, 0.05},
    {"Mazectric", "B3/S1234", "Grows longer, straighter corridors", Family::two_state, 0.05},
    {"Morley", "B368/S245", "Settles fast, with many slow spaceships"},
    {"Replicator", "B1357/S1357", "Every pattern makes copies of itself"},
    {"Fredkin", "B1357/S02468", "Every pattern makes copies of itself, and stays"},
    {"Diamoeba", "B35678/S5678", "Solid diamonds with restless borders", Family::two_state, 0.5},
    {"Anneal", "B4678/S35678", "A vote that smooths the borders between regions", Family::two_state,
     0.5},
    {"Coral", "B3/S45678", "Slow, branching growth"},
    {"34 Life", "B34/S34", "Many small oscillators; large soups explode"},
    {"DryLife", "B37/S23", "Close to Life, but large soups keep growing"},
    {"Pedestrian Life", "B38/S23", "Close to Life, with natural guns"},
    {"tlife", "B3/S2-i34q", "Isotropic, where the T-tetromino is a spaceship"},
    {"Just Friends", "B2-a/S12", "Isotropic: two parents give birth unless they are adjacent"},
    {"Oils", "B014/S2", "Drifting slicks, under B0: empty space flashes, but is shown dark",
     Family::two_state, 0.15},
    {"Hexagonal Life", "B2/S34H", "Six neighbours, on a hexagonal grid"},
    {"Brian's Brain", "/2/3", "Nothing rests: a sky full of spaceships", Family::generations, 0.25},
    {"Star Wars", "345/2/4", "Fortresses that fire at one another", Family::generations, 0.25},
    {"Fireworks", "2/13/21", "Bursts that fade slowly", Family::generations, 0.01},
    {"Spirals", "2/234/5", "Waves that curl into spirals", Family::generations, 0.25},
    {"Belzhab", "23/23/8", "Fronts like those of a chemical oscillator", Family::generations, 0.02},
    {"Bloomerang", "234/34678/24", "Soft shapes that bloom and fold back", Family::generations,
     0.35},
    {"Lava", "12345/45678/8", "Flows that harden into crust", Family::generations, 0.14},
    {"Burst", "0235678/3468/9", "Blocks that flare and settle", Family::generations, 0.6},
    {"Caterpillars", "124567/378/4", "Long ships that crawl", Family::generations, 0.25},
    {"Frogs", "12/34/3", "Small ships that hop", Family::generations, 0.25},
    {"Prairie on Fire", "345/34/6", "Fronts of flame that leave embers", Family::generations, 0.25},
    {"Sticks", "3456/2/6", "Builds a lattice of straight rods", Family::generations, 0.1},
    {"Transers", "345/26/5", "Ships, puffers and rakes", Family::generations, 0.25},
    {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", "Life writ large, with hollow bugs for gliders",
     Family::ranged, 0.5},
    {"Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", "Larger bugs, of which a soup leaves a few",
     Family::ranged, 0.4},
    {"Majority", "R4,C0,M1,S41..81,B41..81,NM", "A vote that rounds a soup into continents",
     Family::ranged, 0.5},
    {"Waffle", "R7,C0,M1,S100..200,B75..170,NM",
     "A soup becomes a seething sponge, and a blob a fine weave", Family::ranged, 0.33},
    {"Globe", "R8,C0,M0,S163..223,B74..252,NM", "Rippling shells within shells", Family::ranged,
     0.5},
    {"Minibugs", "R2,C0,S6-9,B7-8", "HROT, where a soup settles much as in Life", Family::ranged,
     0.3},
    {"Modern Art", "R10,C255,M1,S2..3,B3..3,NM", "A few cells paint overlapping rectangles",
     Family::ranged, 0.002},
    {"LifeHistory", "LifeHistory", "Life that shows where it has been", Family::history, 0.25},
    {"LifeSuper", "LifeSuper", "LifeHistory with inherited colours, and labels", Family::super,
     0.25},
    {"WireWorld", "WireWorld", "Electrons on copper wires, for building circuits", Family::table,
     0},
    {"Cyclic Spirals", "CyclicSpirals", "Fourteen states chase each other into spirals",
     Family::table, 0.93},
    {"Rock Paper Scissors", "RockPaperScissors", "Three kinds, each of which eats the next",
     Family::table, 1},
    {"Immigration", "Immigration", "Life in two colours that are inherited", Family::table, 0.25},
    {"Langton's Ant", "Langtons-Ant", "Ants that wander, then build highways", Family::table,
     0.001},
    {"Von Neumann", "JvN29", "The 29 states of the first self-replicating machine", Family::table,
     0},
    {"Nobili", "Nobili32", "Von Neumann's, with wires that can cross", Family::table, 0},
    {"Hutton", "Hutton32", "Nobili's, where a single wire can build", Family::table, 0},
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
    {"AntiLife", "B0123478/S01234678"},
    {"InverseLife", "B0123478/S34678"},
    // Names from MCell.
    {"Banners", "2367/3457/5"},
    {"Bombers", "345/24/25"},
    {"Brain", "/2/3"},
    {"Brain 6", "6/246/3"},
    {"Faders", "2/2/25"},
    {"Nova", "45678/2478/25"},
    {"RainZha", "2/23/8"},
    {"Rake", "3467/2678/6"},
    {"SediMental", "45678/25678/4"},
    {"Swirl", "23/34/8"},
    {"Worms", "3467/25/6"},
    {"Bosco", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Bugs", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Majorly", "R7,C0,M1,S113..225,B113..225,NM"},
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
