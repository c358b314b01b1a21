#include "app/session/presets.hpp"

#include <algorithm>

namespace warplife {
namespace {

// A soup, or the empty board that took a soup's place for a rule that needs drawing.
bool holds_no_work(const Status& status) {
  const NamedRule* preset = preset_of(status.spec.rule);
  const bool emptied = preset != nullptr && preset->density == 0 && status.extent.population == 0;
  return (status.began_as_soup || emptied) && !status.unsaved && status.file.path.empty();
}

}  // namespace

const NamedRule* preset_of(const Rule& rule) {
  const auto named = std::ranges::find(named_rules(), to_string(rule), &NamedRule::text);
  return named != named_rules().end() ? &*named : nullptr;
}

void choose_preset(Session& session, const NamedRule& preset) {
  const Status& status = *session.status;
  const Rule rule = parse_rule(preset.text);
  Soup& soup = session.editor.soup;
  if (preset.density > 0) soup.density = preset.density;
  if (!holds_no_work(status)) return session.post(command::Reshape{.rule = rule});
  if (preset.density == 0) {
    toast(session, Severity::info,
          "A soup does nothing under this rule. Draw with the states above the board, or press "
          "Ctrl+L for patterns.");
  }
  session.post(command::NewBoard{
      {{status.soup_size, status.spec.edges, rule}, preset.density > 0 ? soup : no_cells}});
}

}  // namespace warplife
