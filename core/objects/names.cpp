#include "core/objects/names.hpp"

#include <algorithm>
#include <vector>

#include "core/formats/library.hpp"

namespace warplife::objects {
namespace {

constexpr int64_t longest_period = 200;
constexpr int64_t warm_up = 512;

// It is two objects, so no census has it.
constexpr CommonName bi_block{"xs8_rr", "Bi-block"};

struct Known {
  std::string name;
  std::string behaviour;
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
    Known known{entry.name(), entry.behaviour(), rule, shape_of(entry.pattern.cells.bitmap())};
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
  if (apgcode == bi_block.apgcode) return std::string(bi_block.name);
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

bool holds_somewhere(const Shape& whole, const Shape& part) {
  return std::ranges::any_of(whole, [&](const Cell& anchor) {
    const Point shift = anchor.at - part.front().at;
    auto next = whole.begin() + (&anchor - whole.data());
    return std::ranges::all_of(part, [&](const Cell& cell) {
      const Cell wanted{cell.at + shift, cell.state};
      while (next != whole.end() && cell_order(*next, wanted)) ++next;
      return next != whole.end() && *next == wanted;
    });
  });
}

// An engine may have with it what it lately emitted, so the known one first runs for a while.
bool comes_to_hold(const Known& known, const Cycle& engine) {
  Inquiry inquiry(known.rule);
  const std::vector<Shape> turns = Canon(inquiry).turns_of(engine.phases.front());
  Field field(inquiry, /*odd=*/false);
  field.add(known.start);
  field.advance(warm_up);
  for (int64_t phase = 0; phase < engine.period(); ++phase, field.step()) {
    const Shape cells = field.shape();
    const auto is_there = [&](const Shape& turn) { return holds_somewhere(cells, turn); };
    if (std::ranges::any_of(turns, is_there)) return true;
  }
  return false;
}

// It holds the engine, or is the known pattern while that is still warming up.
bool is_already(const Known& known, const Cycle& engine, const Shape& start) {
  const auto is_there = [&](const Shape& phase) { return holds_somewhere(start, phase); };
  if (std::ranges::any_of(engine.phases, is_there)) return true;
  Inquiry inquiry(known.rule);
  const Canon canon(inquiry);
  Field field(inquiry, /*odd=*/false);
  field.add(known.start);
  for (int64_t time = 0; time < warm_up + engine.period(); ++time, field.step()) {
    if (field.population() != std::ssize(start)) continue;
    if (canon.least_turn(field.shape()) == canon.least_turn(start)) return true;
  }
  return false;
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

std::optional<EngineName> name_of_engine(const Cycle& engine, const Rule& rule,
                                         std::string_view behaviour, const Field& start) {
  for (const Known& known : known_patterns()) {
    if (known.behaviour == behaviour && known.rule == rule && comes_to_hold(known, engine)) {
      return EngineName{known.name, is_already(known, engine, start.shape())};
    }
  }
  return std::nullopt;
}

}  // namespace warplife::objects
