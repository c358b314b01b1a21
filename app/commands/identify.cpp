#include "app/commands/identify.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/options/starting_board.hpp"
#include "app/process/interruption.hpp"
#include "app/process/terminal.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/digits.hpp"
#include "core/measure/json.hpp"
#include "core/objects/wording.hpp"

namespace warplife {
namespace {

using measure::Json;
using measure::json_of;
using objects::Identity;
using objects::Kind;
using objects::Tally;

Pattern load(const BoardOptions& options, const EngineTable& engines) {
  StartingBoard loaded = starting_board(options);
  for (const std::string& warning : loaded.warnings) print_warning(warning);
  auto& pattern = std::get<Pattern>(loaded.start);
  const BoardSpec spec = pattern.spec();
  if (!misfit(spec) && limits_of(spec).contains(pattern.cells.bounds())) return std::move(pattern);
  // A world moves it onto its grid, or says why it does not fit.
  return World(engines, {}, loaded.start, Int(0)).pattern();
}

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  if constexpr (std::is_same_v<Value, Int>) {
    return value ? json_of(*value) : Json();
  } else {
    return value ? Json(*value) : Json();
  }
}

Json as_json(const std::vector<Tally>& tallies) {
  Json list = Json::array();
  for (const auto& [object, count, sightings] : tallies) {
    const bool known = object.kind != Kind::unknown;
    const auto [shift, period] = object.velocity;
    list.push_back({{"apgcode", or_null(object.apgcode)},
                    {"name", or_null(object.name)},
                    {"count", count},
                    {"kind", to_string(object.kind)},
                    {"period", known ? Json(period) : Json()},
                    {"speed", or_null(objects::speed_text(shift, period))}});
  }
  return list;
}

std::string as_json(const Identity& identity) {
  const std::optional<Place>& shift = identity.shift;
  const auto& range = identity.population;
  const Json result = {{"kind", to_string(identity.kind)},
                       {"period", or_null(identity.period)},
                       {"dx", shift ? json_of(shift->x) : Json()},
                       {"dy", shift ? json_of(shift->y) : Json()},
                       {"speed", or_null(objects::speed_text(identity))},
                       {"apgcode", or_null(identity.apgcode)},
                       {"name", or_null(identity.name)},
                       {"becomes", or_null(identity.becomes)},
                       {"settled_at", or_null(identity.settled_at)},
                       {"min_population", range ? Json(range->least) : Json()},
                       {"max_population", range ? Json(range->most) : Json()},
                       {"heat", or_null(identity.heat)},
                       {"objects", identity.has_census() ? as_json(identity.objects) : Json()},
                       {"output", identity.output.empty() ? Json() : as_json(identity.output)},
                       {"generations", identity.generations}};
  return measure::dump(result) + "\n";
}

std::string as_table(const std::vector<Tally>& tallies) {
  size_t count_width = 0;
  size_t name_width = 0;
  for (const Tally& tally : tallies) {
    count_width = std::max(count_width, with_commas(tally.count).size());
    name_width = std::max(name_width, tally.object.name.value_or("-").size());
  }
  std::string text;
  for (const auto& [object, count, sightings] : tallies) {
    const std::string what = object.apgcode.value_or(fmt::format(
        "{}, {} cells", objects::summary(object), object.picture.live_cells().population));
    text += fmt::format("  {:>{}}  {:<{}}  {}\n", with_commas(count), count_width,
                        object.name.value_or("-"), name_width, what);
  }
  return text;
}

std::string as_text(const Identity& identity) {
  std::string text = objects::summary(identity) + "\n";
  const auto row = [&text](std::string_view label, const auto& value) {
    text += fmt::format("{:<12}{}\n", label, value);
  };
  if (identity.limit) {
    text += objects::why_unknown(identity) + "\n";
    if (objects::more_effort_may_help(identity)) {
      text += fmt::format("A higher --effort {}\n", objects::when_effort_helps);
    }
  }
  if (identity.name) row("name", *identity.name);
  if (identity.becomes) row("becomes", *identity.becomes);
  if (identity.apgcode) row("apgcode", *identity.apgcode);
  if (const auto heading = objects::direction_text(identity.shift.value_or(Place()))) {
    row("heading",
        fmt::format("{}, by {},{} a period", *heading, identity.shift->x, identity.shift->y));
  }
  if (identity.population) row("population", to_string(*identity.population));
  if (identity.heat) row("heat", objects::heat_text(*identity.heat));
  if (identity.kind == Kind::settles && !identity.objects.empty()) {
    row("period", with_commas(*identity.period));
  }
  if (objects::lists_objects(identity)) {
    row("objects", with_commas(objects::total(identity.objects)));
    text += as_table(identity.objects);
  }
  if (!identity.output.empty()) {
    row("output", with_commas(objects::total(identity.output)) + " a period");
    text += as_table(identity.output);
  }
  return text;
}

}  // namespace

void identify_file(const IdentifyFileOptions& options, const EngineTable& engines) {
  const Pattern pattern = load(options.board, engines);
  const Interruption interruption;
  ProgressBar bar;
  const Identity identity =
      objects::identify(pattern, {.budget = objects::budget_for(pattern.cells, options.effort),
                                  .sightings = false,
                                  .stop = interruption.token(),
                                  .report = [&bar](const objects::Headway& headway) {
                                    bar.update(headway.share, describe(headway));
                                  }});
  bar.clear();
  if (identity.limit == objects::Limit::stopped) throw Error("interrupted");
  write_standard_output(options.json ? as_json(identity) : as_text(identity));
}

}  // namespace warplife
