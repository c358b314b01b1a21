#include "core/life/rule.hpp"

#include <bit>
#include <utility>

#include "core/base/error.hpp"
#include "core/life/ranged.hpp"
#include "core/life/rule_tree.hpp"

namespace warplife {
namespace {

constexpr unsigned all_alive = Rule::neighbourhoods - 1;

Background background_of(bool empty_comes_alive, bool full_survives) {
  if (!empty_comes_alive) return Background::off;
  return full_survives ? Background::on : Background::flashing;
}

bool counted(LifeLike counts, unsigned cells) {
  const unsigned allowed = (cells & Rule::centre) != 0 ? counts.survival : counts.birth;
  return (allowed >> std::popcount(cells & ~Rule::centre) & 1) != 0;
}

template <typename NextState>
std::optional<LifeLike> counts_of(NextState next_state) {
  LifeLike counts;
  for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
    uint16_t& allowed = (cells & Rule::centre) != 0 ? counts.survival : counts.birth;
    if (next_state(cells)) allowed |= 1U << std::popcount(cells & ~Rule::centre);
  }
  for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
    if (counted(counts, cells) != next_state(cells)) return std::nullopt;
  }
  return counts;
}

void invert_results(Ranged& rule) {
  rule.birth.flip();
  rule.survival.flip();
}

// The same rule, with the parts of life and death exchanged.
void exchange_states(Ranged& rule) {
  std::vector<bool> birth(rule.survival.rbegin(), rule.survival.rend());
  rule.survival.assign(rule.birth.rbegin(), rule.birth.rend());
  rule.birth = std::move(birth);
  invert_results(rule);
}

template <typename Part>
bool same(const std::shared_ptr<const Part>& a, const std::shared_ptr<const Part>& b) {
  return a == b || (a && b && *a == *b);
}

}  // namespace

Rule::Rule(LifeLike counts)
    : Rule(table_of([counts](unsigned cells) { return counted(counts, cells); })) {}

Rule::Rule(const Table& table) : table_(table) {
  background_ = background_of(next(0), next(all_alive));
  // Either change of a B0 rule undoes itself.
  table_ = table_of([this](unsigned cells) { return written_next(cells); });
}

Rule::Rule(Ranged ranged)
    : family_(Family::ranged),
      states_(ranged.states),
      background_(background_of(ranged.birth.front(), ranged.survival.back())) {
  if (background_ != Background::off && states_ > 2) {
    throw Error("B0, where empty space comes alive, needs two states");
  }
  if (background_ == Background::on) exchange_states(ranged);
  if (background_ == Background::flashing) invert_results(ranged);
  ranged_ = std::make_shared<const Ranged>(std::move(ranged));
}

Rule::Rule(RuleFile file) : family_(Family::table), states_(file.tree.states) {
  if (file.tree.next({}) != 0) throw Error("empty space comes alive, and a table must leave it be");
  file_ = std::make_shared<const RuleFile>(std::move(file));
}

Rule Rule::generations(Rule base, int states) {
  if (base.background_ != Background::off) {
    throw Error("Generations rules cannot have B0, where empty space comes alive");
  }
  if (states > 2) base.family_ = Family::generations;
  base.states_ = states;
  return base;
}

Rule Rule::marked(Rule base, Family family, int states) {
  if (base.background_ == Background::flashing) {
    throw Error("History and Super rules can have B0 only if a cell survives among live ones");
  }
  base.family_ = family;
  base.states_ = states;
  return base;
}

Rule Rule::history(Rule base) { return marked(std::move(base), Family::history, 7); }

Rule Rule::super(Rule base) { return marked(std::move(base), Family::super, 26); }

int Rule::planes() const { return std::bit_width(static_cast<unsigned>(states_ - 1)); }

int Rule::range() const { return ranged_ ? ranged_->range : 1; }

bool Rule::hexagonal() const {
  if (ranged_) return ranged_->hexagonal;
  if (file_) return file_->hexagonal;
  constexpr unsigned all_but_north_east_and_south_west = 0673;
  unsigned heeded = centre;
  for (unsigned cells = 0; cells < neighbourhoods; ++cells) {
    for (unsigned cell = 1; cell < neighbourhoods; cell *= 2) {
      if (next(cells) != next(cells ^ cell)) heeded |= cell;
    }
  }
  return heeded == all_but_north_east_and_south_west;
}

Rule Rule::at_parity(bool odd) const {
  Rule step = *this;
  step.background_ = Background::off;
  if (!odd || background_ != Background::flashing) return step;
  if (ranged_) {
    Ranged exchanged = *ranged_;
    exchange_states(exchanged);
    return Rule(std::move(exchanged));
  }
  step.table_ = table_of([this](unsigned cells) { return !next(cells ^ all_alive); });
  return step;
}

std::optional<LifeLike> Rule::life_like() const {
  if (!plain()) return std::nullopt;
  return counts_of([this](unsigned cells) { return next(cells); });
}

Rule Rule::base() const {
  return from_function([this](unsigned cells) { return written_next(cells); });
}

bool Rule::written_next(unsigned cells) const {
  if (background_ == Background::off) return next(cells);
  return !next(background_ == Background::on ? cells ^ all_alive : cells);
}

std::optional<LifeLike> Rule::written_counts() const {
  if (ranged_ || file_) return std::nullopt;
  return counts_of([this](unsigned cells) { return written_next(cells); });
}

bool Rule::mirror_symmetric() const {
  for (unsigned cells = 0; cells < neighbourhoods; ++cells) {
    const unsigned upside_down = (cells & 0700) >> 6 | (cells & 0070) | (cells & 0007) << 6;
    if (next(cells) != next(mirrored(cells)) || next(cells) != next(upside_down)) return false;
  }
  return true;
}

bool Rule::operator==(const Rule& other) const {
  return family_ == other.family_ && states_ == other.states_ && background_ == other.background_ &&
         table_ == other.table_ && same(ranged_, other.ranged_) && same(file_, other.file_);
}

}  // namespace warplife
