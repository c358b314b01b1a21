// What a change would cost the user, in words: unsaved edits that lie ahead, or the way back.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/history/saved_files.hpp"
#include "core/history/timeline.hpp"
#include "core/simulation/notice.hpp"

namespace warplife {

// If the history could not take the change back, or it is a reshape that drops unsaved edits.
// `name` is the history's for it.
std::optional<Question> question_before(const Timeline& timeline, const SavedFiles& saved,
                                        const Change& change, std::string_view name);

// What to say once an edit or a new board has dropped unsaved edits. Call it before the change.
std::optional<std::string> loss_by(const Timeline& timeline, const SavedFiles& saved,
                                   const Change& change, bool browsing);

}  // namespace warplife
