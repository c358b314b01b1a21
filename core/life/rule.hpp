// Two-state rules on the 3x3 neighbourhood.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace warplife {

// A rule that only counts neighbours. Bit n is set if n live neighbours give birth, or survival.
struct LifeLike {
  uint16_t birth = 0;
  uint16_t survival = 0;

  bool operator==(const LifeLike&) const = default;
};

inline constexpr LifeLike conway{.birth = 0b1000, .survival = 0b1100};

// Which rules an engine runs.
enum class RuleSupport { life_like, any };

class Rule {
 public:
  // Bit i % 64 of word i / 64 is the next state of neighbourhood i, whose bits, from the highest,
  // are NW N NE W C E SW S SE.
  using Table = std::array<uint64_t, 8>;
  static constexpr unsigned neighbourhoods = 512;
  static constexpr unsigned centre = 1U << 4;

  // A neighbourhood with left and right swapped. In octal, a digit is a row.
  static constexpr unsigned mirrored(unsigned cells) {
    return (cells & 0444) >> 2 | (cells & 0222) | (cells & 0111) << 2;
  }

  Rule() : Rule(conway) {}
  explicit Rule(LifeLike counts);
  explicit Rule(const Table& table) : table_(table) {}

  template <typename NextState>
  static Rule from_function(NextState next_state) {
    Table table{};
    for (unsigned cells = 0; cells < neighbourhoods; ++cells) {
      if (next_state(cells)) table[cells / 64] |= uint64_t{1} << (cells % 64);
    }
    return Rule(table);
  }

  bool next(unsigned cells) const { return (table_[cells / 64] >> (cells % 64) & 1) != 0; }
  const Table& table() const { return table_; }
  std::optional<LifeLike> life_like() const;

  // Whether a pattern's mirror images, in either axis, evolve as it does.
  bool mirror_symmetric() const;

  bool operator==(const Rule&) const = default;

 private:
  Table table_{};
};

}  // namespace warplife
