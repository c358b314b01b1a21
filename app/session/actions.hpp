// Everything that a menu or a key can do. The menus, the keys and the F1 sheet all come from this
// one table, so a new action is one row.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "app/session/session.hpp"

namespace warplife {

inline constexpr std::array<std::string_view, 9> menu_names = {
    "File", "Edit", "Selection", "Tools", "Run", "Board", "View", "Lab", "Help"};

// With a row for each tool and each panel.
std::vector<Action> make_actions(std::span<const Panel> panels);

// Throws Error if there is none with that label.
const Action& find_action(const Session& session, std::string_view label);

bool is_enabled(const Session& session, const Action& action);

// Does nothing if it is not enabled. A failure becomes a toast.
void perform(Session& session, const Action& action);

// Whether all that the key does, if anything, is Action::instant.
bool is_instant(const Session& session, std::string_view key);

void press_key(Session& session, std::string_view key, bool repeated);

}  // namespace warplife
