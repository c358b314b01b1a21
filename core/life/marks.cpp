#include "core/life/marks.hpp"

#include <fmt/format.h>

#include "core/life/rules/text.hpp"
#include "core/life/states.hpp"

namespace warplife {

std::optional<std::string> drop_marks_for(const EngineInfo& engine, Start& start) {
  constexpr size_t boundary = 6;
  auto* pattern = std::get_if<Pattern>(&start);
  const Rule rule =
      pattern != nullptr ? pattern->spec().rule : std::get<SoupBoard>(start).spec.rule;
  if (!rule.marks() || engine.rules.runs(rule) || !engine.rules.runs(rule.base())) {
    return std::nullopt;
  }
  std::string warning =
      fmt::format("{} has only two states, so it runs {} and the marks are dropped", engine.name,
                  to_string(rule.base()));
  if (pattern == nullptr) {
    std::get<SoupBoard>(start).spec.rule = rule.base();
    return warning;
  }
  if (const std::vector<Int> counts = state_counts(pattern->cells);
      counts.size() > boundary && counts[boundary] > 0) {
    warning += "; cells in state 6 kill their neighbours, so the pattern may run differently";
  }
  pattern->cells = converted(pattern->cells, rule, rule.base()).trimmed();
  pattern->rule = rule.base();
  return warning;
}

}  // namespace warplife
