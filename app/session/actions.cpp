#include "app/session/actions.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace warplife {

const Action& find_action(const Session& session, std::string_view label) {
  for (const Action& action : session.actions) {
    if (action.label == label) return action;
  }
  throw Error("there is no action named " + std::string(label));
}

bool is_enabled(const Session& session, const Action& action) {
  return !action.enabled || action.enabled(session);
}

void perform(Session& session, const Action& action) {
  if (is_enabled(session, action)) attempt(session, [&] { action.run(session); });
}

bool is_instant(const Session& session, std::string_view key) {
  return std::ranges::all_of(session.actions, [&](const Action& action) {
    return action.instant || std::ranges::count(action.keys, key) == 0;
  });
}

void press_key(Session& session, std::string_view key, bool repeated) {
  for (const Action& action : session.actions) {
    if (std::ranges::count(action.keys, key) > 0 && (action.repeats || !repeated)) {
      perform(session, action);
    }
  }
}

}  // namespace warplife
