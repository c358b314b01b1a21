#include "core/measure/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/digits.hpp"

namespace warplife::measure {

std::string format_figure(double value) {
  if (value <= 0) return "0";
  if (!std::isfinite(value)) return "-";
  if (value < 1e-6 || value >= 1e9) {
    const std::string text = fmt::format("{:.2e}", value);
    return fmt::format("{}e{}", text.substr(0, 4), std::stoi(text.substr(5)));
  }
  // The nudge counts 9.996 among the tens, where rounding will put it.
  const int decimals = 2 - static_cast<int>(std::floor(std::log10(value / 0.9995)));
  return fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

std::string format_metric(double value) {
  constexpr std::array prefixes = {"", "k", "M", "G", "T", "P"};
  size_t prefix = 0;
  for (; value >= 999.5 && prefix + 1 < prefixes.size(); ++prefix) value /= 1000;
  return format_figure(value) + " " + prefixes[prefix];
}

std::string format_percent(double share) {
  return fmt::format("{:.{}f}%", 100 * share, share < 0.0995 ? 1 : 0);
}

std::string_view to_string(Bound bound) {
  constexpr std::array<std::string_view, 3> names = {"launches", "memory", "arithmetic"};
  return names[static_cast<size_t>(bound)];
}

std::string format_neighbourhood(unsigned neighbourhood) {
  std::string rows;
  for (int bit = 8; bit >= 0; --bit) {
    rows += (neighbourhood >> bit & 1) != 0 ? 'o' : '.';
    if (bit == 6 || bit == 3) rows += '/';
  }
  return rows;
}

std::string describe_method(const Measurement& result) {
  const Int& generations = result.timing->generations_per_batch;
  const std::string distance =
      short_number(generations) + (generations == 1 ? " generation" : " generations");
  const std::string start = short_number(result.generation);
  if (result.method == Method::own_steps) {
    return fmt::format(
        "Warm: as it ran this board from generation {}, with all that it had learnt, in steps "
        "that averaged {}. Longer steps make each generation cheaper.",
        start, distance);
  }
  return fmt::format("Flat out from cold over {}, on a copy of the whole board at generation {}.",
                     distance, start);
}

std::string method_in_brief(const Measurement& result) {
  const std::string start = short_number(result.generation, 7);
  if (result.method == Method::own_steps) return "warm, as it ran from generation " + start;
  return fmt::format("cold, over {} from generation {}",
                     short_number(result.timing->generations_per_batch, 4), start);
}

std::string describe(const EngineMove& move) {
  const std::string why = move.why == EngineMove::Why::faster
                              ? fmt::format("to go {}× as fast", format_figure(move.speed_up))
                              : "as it had no room";
  return fmt::format("Left {} at generation {}, {}.", move.from, short_number(move.generation, 7),
                     why);
}

std::string describe(const Verdict& verdict) {
  const auto& [useful, repeated, waiting, idle] = verdict.time;
  std::string text =
      fmt::format("{}: {:.0f}% useful",
                  verdict.by_delay ? "memory's delay" : to_string(verdict.bound), 100 * useful);
  for (const auto& [share, name] :
       {std::pair{repeated, "repeated"}, {waiting, "waiting"}, {idle, "idle"}}) {
    if (share >= 0.005) text += fmt::format(", {:.0f}% {}", 100 * share, name);
  }
  return text;
}

std::string describe(const Mismatch& mismatch) {
  if (mismatch.state) {
    return fmt::format("at generation {}, the cell in column {}, row {} should be in state {}",
                       mismatch.generation, mismatch.cell.x, mismatch.cell.y, *mismatch.state);
  }
  return fmt::format(
      "at generation {}, the cell in column {}, row {} should be {}; its neighbourhood was {}",
      mismatch.generation, mismatch.cell.x, mismatch.cell.y,
      mismatch.should_live ? "alive" : "dead", format_neighbourhood(mismatch.neighbourhood));
}

std::string describe(const Crossover& crossover) {
  constexpr std::array openings = {"already at", "from about", "not by"};
  return fmt::format("{0} {1}x{1}", openings[static_cast<size_t>(crossover.kind)],
                     std::llround(crossover.side));
}

}  // namespace warplife::measure
