#include "app/panels/lab/times.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/ui/widgets.hpp"
#include "core/base/digits.hpp"
#include "core/life/rules/text.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

std::string decade_label(int power_of_ms) {
  constexpr std::array units = {"ps", "ns", "µs", "ms", "s"};
  const int power = power_of_ms + 9;
  if (power < 0) return fmt::format("1e{} ms", power_of_ms);
  const int unit = std::min<int>(power / 3, units.size() - 1);
  return fmt::format("{:.0f} {}", std::pow(10, power - 3 * unit), units[unit]);
}

}  // namespace

void for_each_decade(LogScale scale, const std::function<void(float, const std::string&)>& visit) {
  const int last = std::lround(std::log10(scale.high));
  for (int power = std::lround(std::log10(scale.low)); power <= last; ++power) {
    visit(scale.position(std::pow(10, power)), decade_label(power));
  }
}

double scale_start(double fastest, double fastest_dense) {
  return std::isinf(fastest_dense) || fastest > fastest_dense / 1000 ? fastest : fastest_dense;
}

std::optional<std::string> leap_text(const measure::Measurement& result) {
  const Int& generations = result.timing->generations_per_batch;
  if (result.dense() || generations < power_of_two(32)) return std::nullopt;
  return fmt::format(
      "{} generations in {} ms", short_number(generations, 4),
      measure::format_figure(result.timing->milliseconds() * to_double(generations)));
}

std::string square(double side) { return fmt::format("{:.0f}²", side); }

std::string board_text(const BoardSpec& spec) {
  if (spec.edges == Edges::open) {
    const std::string dense =
        spec.size.cells() == 0
            ? ""
            : fmt::format(" ({}×{} if dense)", spec.size.width, spec.size.height);
    return fmt::format("open{}, {}", dense, shortened(to_string(spec.rule), px(140)));
  }
  return fmt::format("{}×{}, {}, {}", spec.size.width, spec.size.height, to_string(spec.edges),
                     shortened(to_string(spec.rule), px(140)));
}

}  // namespace warplife::panels
