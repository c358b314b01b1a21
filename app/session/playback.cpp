#include "app/session/playback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/session/speed.hpp"
#include "app/ui/generations.hpp"
#include "core/base/error.hpp"
#include "core/simulation/engine_list.hpp"

namespace warplife {
namespace {

void go_to_generation(Session& session, const std::string& typed) {
  const std::optional<Int> distance = ui::read_distance(typed);
  if (!distance) return session.post(command::GoTo{ui::read_generation(typed)});
  if (session.status->generation + *distance < 0) throw Error("a generation cannot be negative");
  session.post(command::Step{*distance});
}

void set_step(Session& session, const std::string& typed) {
  const std::optional<Int> distance = ui::read_distance(typed);
  const Int step = distance ? *distance : ui::read_generation(typed);
  if (step < 1) throw Error("a step is at least 1 generation");
  if (!within_limit(step)) throw Error(fmt::format("a step is at most 2^{}", limit_exponent));
  session.settings.step = step;
}

}  // namespace

void change_speed(Session& session, int stops) {
  const Speeds speeds(leaps(*session.status));
  session.post(command::SetSpeed{speeds.at(speeds.index_of(session.speed()) + stops)});
}

void change_engine(Session& session, bool forward) {
  const Status& status = *session.status;
  const std::vector<size_t> order = listed_order(status.engines);
  const size_t count = order.size();
  const auto name_of = [&](size_t row) { return status.engines[row].info->name; };
  const std::string from = session.asked.engine.value_or(status.engine().info->name);
  const size_t current = std::ranges::find(order, from, name_of) - order.begin();
  for (size_t away = 1; away < count; ++away) {
    const EngineStatus& engine =
        status.engines[order[(current + (forward ? away : count - away)) % count]];
    if (engine.obstacle || engine.wrong) continue;
    return session.post(command::SelectEngine{engine.info->name});
  }
}

void ask_for_step(Session& session) {
  session.prompts.push_back(
      {.title = "Step size",
       .text = "How many generations Tab goes forward, and Shift+B back, such as 7, 1,000 or 2^40.",
       .field = session.settings.step.get_str(),
       .choices = {{"Set", set_step}, {"Cancel"}}});
}

void ask_for_generation(Session& session) {
  session.prompts.push_back(
      {.title = "Go to generation",
       .text = "Forward as far as you like, such as 1,000, 10^9 or 2^100 + 1, or back as far as " +
               ui::generation_text(session.status->history.earliest) +
               ". With a sign, as in +7 or -2^4, it counts from here.",
       .field = session.status->generation.get_str(),
       .choices = {{"Go", go_to_generation}, {"Cancel"}}});
}

}  // namespace warplife
