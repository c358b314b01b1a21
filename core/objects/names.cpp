#include "core/objects/names.hpp"

#include <algorithm>
#include <vector>

#include "core/formats/library.hpp"

namespace warplife::objects {
namespace {

constexpr int64_t longest_period = 200;

struct Known {
  std::string name;
  Rule rule;
  Shape start;
  Form form;  // Empty unless it repeats.
};

// Those on grids, or with marks, are others of the library's under another name.
std::vector<Known> study_library() {
  std::vector<Known> all;
  for (const LibraryEntry& entry : library()) {
    const Rule rule = entry.pattern.spec().rule;
    if (entry.pattern.grid || rule.marks()) continue;
    Known known{entry.name(), rule, shape_of(entry.pattern.cells.bitmap())};
    Inquiry inquiry(rule);
    if (const std::optional<Cycle> cycle =
            find_cycle(inquiry, known.start, false, longest_period)) {
      known.form = Canon(inquiry).form_of(*cycle);
    }
    all.push_back(std::move(known));
  }
  return all;
}

const std::vector<Known>& known_patterns() {
  static const std::vector<Known> all = study_library();
  return all;
}

template <typename Matches>
std::optional<std::string> library_name(const Rule& rule, Matches matches) {
  for (const Known& known : known_patterns()) {
    if (matches(known) && known.rule == rule) return known.name;
  }
  return std::nullopt;
}

std::optional<std::string> library_name_of_code(std::string_view apgcode, const Rule& rule) {
  return library_name(rule, [&](const Known& known) { return known.form.apgcode == apgcode; });
}

std::optional<std::string> name_in_life(std::string_view apgcode) {
  const auto common = std::ranges::find(common_names(), apgcode, &CommonName::apgcode);
  if (common != common_names().end()) return std::string(common->name);
  return library_name_of_code(apgcode, Rule());
}

bool runs_as_in_life(std::string_view apgcode, const Rule& rule) {
  if (!rule.plain() || rule.background() != Background::off || rule.hexagonal()) return false;
  const Shape shape = shape_of(cells_of_apgcode(apgcode));
  Inquiry life((Rule()));
  Inquiry other(rule);
  const Cycle expected = find_cycle(life, shape, false, longest_period).value();
  const std::optional<Cycle> found = find_cycle(other, shape, false, expected.period());
  return found && found->phases == expected.phases && found->shift == expected.shift;
}

}  // namespace

std::optional<std::string> name_of(std::string_view apgcode, const Rule& rule) {
  static const Rule life;
  if (!apgcode.starts_with('x')) return std::nullopt;
  if (rule.marks()) return name_of(apgcode, rule.base());
  std::optional<std::string> name = name_in_life(apgcode);
  if (rule == life || (name && runs_as_in_life(apgcode, rule))) return name;
  return library_name_of_code(apgcode, rule);
}

std::optional<std::string> name_of(const Form& form, const Rule& rule) {
  if (form.apgcode && form.apgcode->starts_with('x')) return name_of(*form.apgcode, rule);
  return library_name(rule, [&](const Known& known) { return known.form.shape == form.shape; });
}

std::optional<std::string> name_of_start(const Shape& cells, const Rule& rule) {
  return library_name(rule, [&](const Known& known) {
    if (known.start.size() != cells.size() || known.rule != rule) return false;
    Inquiry inquiry(rule);
    const Canon canon(inquiry);
    return canon.least_turn(known.start) == canon.least_turn(cells);
  });
}

}  // namespace warplife::objects
