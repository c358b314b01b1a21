#include "app/session/prompts.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace warplife {

void answer_prompt(Session& session, size_t choice) {
  Prompt prompt = std::move(session.prompts.front());
  session.prompts.pop_front();
  if (!session.prompts.empty()) session.prompts.front().frames_shown = 0;
  const Reply reply = prompt.choices[choice].reply;
  if (!reply) return;
  attempt(session, [&] {
    try {
      reply(session, prompt.field.value_or(""));
    } catch (const Error& error) {
      if (!prompt.field) throw;
      prompt.refusal = as_sentence(session, error.what());
      prompt.frames_shown = 0;
      session.prompts.push_front(std::move(prompt));
    }
  });
}

void press_key_in_prompt(Session& session, std::string_view key) {
  Prompt& prompt = session.prompts.front();
  const size_t count = prompt.choices.size();
  if (key == "Enter") {
    answer_prompt(session, prompt.highlighted);
  } else if (key == "Esc") {
    const auto way_out = std::ranges::find_if(prompt.choices, [](const Prompt::Choice& choice) {
      return !choice.reply || choice.label == cancel_label;
    });
    if (way_out != prompt.choices.end()) answer_prompt(session, way_out - prompt.choices.begin());
  } else if (prompt.field) {
    return;  // Enter in the field must not turn into Cancel.
  } else if (key == "Right" || key == "Tab") {
    prompt.highlighted = (prompt.highlighted + 1) % count;
  } else if (key == "Left" || key == "Shift+Tab") {
    prompt.highlighted = (prompt.highlighted + count - 1) % count;
  }
}

}  // namespace warplife
