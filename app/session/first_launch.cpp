#include "app/session/first_launch.hpp"

#include <fmt/format.h>

#include "core/measure/analysis.hpp"

namespace warplife {

bool can_show_off(const Status& status) {
  constexpr int64_t fewest_cells = int64_t{1} << 20;
  constexpr int64_t most_cells = int64_t{1} << 24;
  const int64_t cells = status.spec.size.cells();
  return status.spec.rule.life_like() && border(status) && cells >= fewest_cells &&
         cells <= most_cells && status.file.path.empty() && !status.unsaved &&
         status.extent.population > 0;
}

void show_off(Session& session) {
  session.settings.welcomed = true;
  session.post(command::Reset{});
  session.post(command::SelectEngine{std::string(measure::default_baseline)});
  session.post(command::SetSpeed{unlimited_speed});
  session.post(command::Run{});
  session.navigation.fit(session.status->area);
  toast(session, Severity::info,
        fmt::format("This is {}, flat out, and what glows has not settled yet. Now click a faster "
                    "engine. Ctrl+Shift+N lights a new soup.",
                    measure::default_baseline));
}

}  // namespace warplife
