#pragma once

#include "app/session/session.hpp"
#include "core/life/rules/text.hpp"

namespace warplife {

const NamedRule* preset_of(const Rule& rule);  // Null if it is none.

// Changes the rule, and gives soups its density. Most rules would make nothing of another's ash, so
// a soup that holds none of the user's work starts again.
void choose_preset(Session& session, const NamedRule& preset);

}  // namespace warplife
