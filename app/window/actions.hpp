// Everything that a menu or a key can do. The menus, the keys and the F1 sheet all come from this
// one table, so a new action is one row.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/window/session.hpp"

namespace warplife {

inline constexpr std::array<std::string_view, 8> menu_names = {"File",  "Edit", "Tools", "Run",
                                                               "Board", "View", "Lab",   "Help"};

struct Action {
  std::string menu;
  std::string label;
  std::vector<std::string> keys;  // As event::Key spells them, or a sign. The first is shown.
  std::function<void(Session&)> run;
  std::function<bool(const Session&)> enabled;  // Always, if there is none.
  std::function<bool(const Session&)> checked;
  bool repeats = false;  // While its key is held.
  bool starts_group = false;
};

// With a row for each tool and each panel.
std::span<const Action> actions();

// Throws Error if there is none with that label.
const Action& find_action(std::string_view label);

bool is_enabled(const Session& session, const Action& action);

// Does nothing if it is not enabled. A failure becomes a toast.
void perform(Session& session, const Action& action);

void press_key(Session& session, std::string_view key, bool repeated);

}  // namespace warplife
