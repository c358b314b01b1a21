#include "app/commands/search.hpp"

#include <fmt/format.h>

#include <csignal>

#include "app/process/interruption.hpp"
#include "app/process/terminal.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/digits.hpp"
#include "core/base/text.hpp"
#include "core/life/rules/text.hpp"
#include "core/search/census_json.hpp"

namespace warplife {
namespace {

using search::Census;
using search::Recipe;

constexpr Seconds between_saves{2};

std::string described(const Recipe& recipe) {
  return fmt::format("prefix {}, {} and {}", excerpt(recipe.prefix), to_string(recipe.rule),
                     to_string(recipe.symmetry));
}

Census census_so_far(const SearchOptions& options) {
  if (!options.output) return {options.recipe};
  const std::optional<Census> saved = search::load_census(*options.output);
  if (saved && saved->recipe != options.recipe) {
    throw Error(fmt::format("{} holds a search with {}, not {}; choose another --output",
                            options.output->string(), described(saved->recipe),
                            described(options.recipe)));
  }
  check_writable(*options.output);
  if (saved && saved->soups > options.soups) {
    print_warning(fmt::format("{} already holds {} soups, and all are reported",
                              options.output->string(), with_commas(saved->soups)));
  }
  return saved.value_or(Census{options.recipe});
}

std::string as_text(const Census& census, const std::string& pace) {
  const Recipe& recipe = census.recipe;
  std::string text;
  const auto row = [&text](std::string_view label, const auto& value) {
    text += fmt::format("{:<15}{}\n", label, value);
  };
  const auto oddities = [&](std::string_view label, const search::Oddities& soups) {
    if (soups.count == 0) return;
    row(label, fmt::format("{}, {}{}", with_commas(soups.count), soups.count > 1 ? "first " : "",
                           recipe.seed(soups.soups.front())));
  };
  row("rule", to_string(recipe.rule));
  row("symmetry", to_string(recipe.symmetry));
  row("soups", with_commas(census.soups) + pace);
  oddities("grow for ever", census.growing);
  oddities("unsettled", census.unsettled);
  if (!census.longest_lived.empty()) {
    const auto [soup, lifespan] = census.longest_lived.front();
    row("longest life",
        fmt::format("{} generations, {}", with_commas(lifespan), recipe.seed(soup)));
  }
  if (census.objects.empty()) return text;

  const std::vector<search::Find> finds = commonest_first(census);
  const size_t count_width = std::max<size_t>(with_commas(finds.front().sightings.count).size(), 5);
  const size_t seed_width = std::max<size_t>(recipe.seed(census.soups - 1).size(), 10);
  const auto line = [&](const std::string& count, const std::string& seed,
                        const std::string& what) {
    text += fmt::format("{:>{}}  {:<{}}  {}\n", count, count_width, seed, seed_width, what);
  };
  text += "\n";
  line("count", "first seed", "object");
  for (const auto& [apgcode, name, sightings] : finds) {
    line(with_commas(sightings.count),
         sightings.soups.empty() ? "" : recipe.seed(sightings.soups.front()),
         name.empty() ? apgcode : fmt::format("{} ({})", apgcode, name));
  }
  return text;
}

}  // namespace

void search_soups(const SearchOptions& options) {
  Census census = census_so_far(options);
  const uint64_t resumed = census.soups;
  const Instant start = clock_now();
  const auto rate = [&] { return (census.soups - resumed) / (clock_now() - start).count(); };
  uint64_t saved = resumed;
  Instant next_save = start + between_saves;
  const auto save = [&] {
    if (!options.output || census.soups == saved) return;
    search::save_census(*options.output, census, rate());
    saved = census.soups;
    next_save = clock_now() + between_saves;
  };

  const Interruption interruption;
  const search::Crew crew = search_crew(options.recipe, options.device, options.threads,
                                        options.soups - std::min(resumed, options.soups));
  std::optional<std::string> failure;
  // Whatever ends the search, what it has found is saved and printed.
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const DeviceLost& fault) {
      failure = fmt::format("the GPU failed ({}); --device cpu does without it", fault.what());
    } catch (const Error& error) {
      if (!failure) failure = error.what();
    }
  };
  attempt([&] {
    ProgressBar bar;
    extend(census, options.soups, crew, interruption.token(), [&] {
      bar.update(
          static_cast<double>(census.soups) / options.soups,
          fmt::format("{} soups, {} a second", with_commas(census.soups), with_commas(rate())));
      if (clock_now() >= next_save) save();
    });
  });
  const double soups_per_second = rate();
  attempt(save);
  if (!failure && census.soups < options.soups) failure = "interrupted";

  const std::string pace = census.soups == resumed ? ""
                                                   : fmt::format(", {} a second on the {}",
                                                                 with_commas(soups_per_second),
                                                                 crew.on_gpu ? "GPU" : "CPU");
  // A hang-up takes the terminal or the pipe with it, and there is still something to say.
  if (failure) std::signal(SIGPIPE, SIG_IGN);
  attempt([&] {
    write_standard_output(options.json ? census_json(census, soups_per_second)
                                       : as_text(census, pace));
  });
  if (!failure) return;
  throw Error(
      fmt::format("{}; stopped after {} soups{}", *failure, with_commas(census.soups),
                  options.output && saved > 0
                      ? fmt::format(", with {} in {}", with_commas(saved), options.output->string())
                      : ""));
}

}  // namespace warplife
