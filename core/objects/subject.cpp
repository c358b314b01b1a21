#include "core/objects/subject.hpp"

#include <algorithm>

#include "core/life/rule_tree.hpp"
#include "core/life/states.hpp"

namespace warplife::objects {
namespace {

// The one mark that acts: it never changes, and kills the live cells beside it.
constexpr int boundary = 6;

// The same rule, but every other mark fades at once.
Rule with_only_boundaries(const Rule& marked) {
  const std::shared_ptr<const RuleTree> tree = tree_of(Rule::history(marked.base()));
  const Fold fold{[](uint64_t seen, int place, int state) {
                    const uint64_t plain = state == boundary ? boundary : state % 2;
                    return seen | plain << (3 * place);
                  },
                  [&](uint64_t seen, int centre) {
                    Neighbourhood cells;
                    for (size_t place = 0; place < cells.size(); ++place) {
                      cells[place] = seen >> (3 * place) & 7;
                    }
                    cells[4] = centre;
                    const int next = tree->next(cells);
                    return next == boundary ? boundary : next % 2;
                  }};
  return Rule(RuleFile{.tree = build_tree(boundary + 1, 8, fold)});
}

void drop_marks(Subject& subject) {
  const Cells live = converted(subject.cells, subject.rule, subject.rule.base());
  const std::vector<Int> counts = state_counts(subject.cells);
  if (counts.size() <= boundary || counts[boundary] == 0) {
    subject.rule = subject.rule.base();
    subject.cells = live;
    return;
  }
  // Beside a boundary, Super's further marks hold up a birth.
  if (std::any_of(counts.begin() + boundary + 1, counts.end(),
                  [](const Int& n) { return n > 0; })) {
    return;
  }
  const Cells twos = subject.cells.plane(1);
  const Cells walls =
      twos.blended(twos.blended(subject.cells.plane(2), Blend::erase), Blend::erase);
  subject.rule = with_only_boundaries(subject.rule);
  subject.cells = Cells::from_planes({live, walls, walls});
}

}  // namespace

Field Subject::field(Inquiry& inquiry) const {
  Field field(inquiry, odd, grid);
  field.add(cells);
  return field;
}

std::optional<Subject> subject_of(const Pattern& pattern, const std::optional<Place>& origin) {
  const BoardSpec spec = pattern.spec();
  Subject subject{.rule = spec.rule,
                  .cells = pattern.cells,
                  .grid = grid_of(spec),
                  .odd = bit_of(pattern.generation, 0)};
  if (subject.rule.marks()) drop_marks(subject);
  const Box bounds = subject.cells.bounds();
  subject.origin = origin.value_or(Place{spec.edges.x.edges == Edges::open ? bounds.x : 0,
                                         spec.edges.y.edges == Edges::open ? bounds.y : 0});
  if (!bounds.empty() && !Box(Rect{}.grown(field_radius)).moved(subject.origin).contains(bounds)) {
    return std::nullopt;
  }
  if (!limits_of(spec).contains(bounds)) subject.cells = subject.cells.crop(limits_of(spec));
  subject.cells = subject.cells.moved(-subject.origin);
  return subject;
}

}  // namespace warplife::objects
