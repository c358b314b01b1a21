// What a cell becomes. docs/rules.md has the families.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

namespace warplife {

// A rule that only counts neighbours. Bit n is set if n live neighbours give birth, or survival.
struct LifeLike {
  uint16_t birth = 0;
  uint16_t survival = 0;

  bool operator==(const LifeLike&) const = default;
};

inline constexpr LifeLike conway{.birth = 0b1000, .survival = 0b1100};

enum class Family {
  two_state,    // On the 3x3 neighbourhood.
  generations,  // The same, but a cell that does not survive ages through further states.
  ranged,       // Larger than Life and HROT, which may age cells too.
  history,      // These two follow a two-state rule in their odd states, and mark cells.
  super,
  table,  // Any function of the 3x3 states: a rule file, or one of von Neumann's.
};

// Under B0 empty space comes alive. As in Golly, a board holds each cell's difference from that
// background, so that what engines run never has B0.
enum class Background {
  off,
  on,        // From the start, and for ever.
  flashing,  // In odd generations. The step from those differs from the step from even ones.
};

struct Ranged;    // ranged.hpp
struct RuleFile;  // rule_tree.hpp

class Rule {
 public:
  // Bit i % 64 of word i / 64 is the next state of neighbourhood i, whose bits, from the highest,
  // are NW N NE W C E SW S SE.
  using Table = std::array<uint64_t, 8>;
  static constexpr unsigned neighbourhoods = 512;
  static constexpr unsigned centre = 1U << 4;
  static constexpr int most_states = 256;

  // A neighbourhood with left and right swapped. In octal, a digit is a row.
  static constexpr unsigned mirrored(unsigned cells) {
    return (cells & 0444) >> 2 | (cells & 0222) | (cells & 0111) << 2;
  }

  // These take a rule as it is written, B0 and all.
  Rule() : Rule(conway) {}
  explicit Rule(LifeLike counts);
  explicit Rule(const Table& table);
  explicit Rule(Ranged ranged);
  explicit Rule(RuleFile file);

  template <typename NextState>
  static Rule from_function(NextState next_state) {
    return Rule(table_of(next_state));
  }

  // Each takes a two-state rule, and throws Error if its B0 does not suit the family.
  static Rule generations(Rule base, int states);  // With two states it is `base`.
  static Rule history(Rule base);
  static Rule super(Rule base);

  Family family() const { return family_; }
  int states() const { return states_; }
  int planes() const;  // Of a Bitmap of its cells.
  int range() const;   // The most cells that a change spreads in a generation.
  bool hexagonal() const;
  bool marks() const { return family_ == Family::history || family_ == Family::super; }
  // The cells of a soup are in the states from 1 to just below this.
  int soup_states() const { return family_ == Family::table ? states_ : 2; }

  Background background() const { return background_; }
  // The step from even or odd generations, as a rule with no B0.
  Rule at_parity(bool odd) const;
  // Whether next() is all there is to it: two states, 3x3, and the same in every generation.
  bool plain() const { return family_ == Family::two_state && background_ != Background::flashing; }

  // The step of a board's live cells, from an even generation. For all but ranged rules and tables.
  bool next(unsigned cells) const { return (table_[cells / 64] >> (cells % 64) & 1) != 0; }
  const Table& table() const { return table_; }
  std::optional<LifeLike> life_like() const;  // None unless it is plain.

  // The same families' two-state rule, and that rule as it is written.
  Rule base() const;
  bool written_next(unsigned cells) const;
  std::optional<LifeLike> written_counts() const;

  // Whether a pattern's mirror images, in either axis, evolve by next() as it does.
  bool mirror_symmetric() const;

  // Null for other families. The counts are those of the step from an even generation.
  const Ranged* ranged() const { return ranged_.get(); }
  const std::shared_ptr<const RuleFile>& file() const { return file_; }

  bool operator==(const Rule& other) const;

 private:
  template <typename NextState>
  static Table table_of(NextState next_state) {
    Table table{};
    for (unsigned cells = 0; cells < neighbourhoods; ++cells) {
      if (next_state(cells)) table[cells / 64] |= uint64_t{1} << (cells % 64);
    }
    return table;
  }

  static Rule marked(Rule base, Family family, int states);

  Family family_ = Family::two_state;
  int states_ = 2;
  Background background_ = Background::off;
  Table table_{};
  std::shared_ptr<const Ranged> ranged_;
  std::shared_ptr<const RuleFile> file_;
};

}  // namespace warplife
