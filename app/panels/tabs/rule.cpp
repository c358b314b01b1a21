// The Rule tab: presets, any spelling, and toggles for each count.
#include <algorithm>
#include <cmath>

#include "app/panels/parts.hpp"
#include "app/panels/tabs/parsed_field.hpp"
#include "core/life/rules/text.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// Returns whether a count was toggled.
bool count_toggles(const char* label, uint16_t& counts, int first_allowed) {
  const uint16_t before = counts;
  field_label(label);
  const float side = std::floor((ImGui::GetContentRegionAvail().x - 8 * px(2)) / 9);
  ImGui::PushID(label);
  for (int count = 0; count <= 8; ++count) {
    if (count > 0) ImGui::SameLine(0, px(2));
    const DisabledIf disabled(count < first_allowed);
    if (toggle_button(std::to_string(count).c_str(), (counts >> count & 1) != 0, {side, 0})) {
      counts ^= 1U << count;
    }
    if (count < first_allowed) tooltip("Birth with no neighbours is not supported.");
  }
  ImGui::PopID();
  return counts != before;
}

void rule_menu(Session& session, const std::string& spelling) {
  const auto named = std::ranges::find(named_rules(), spelling, &NamedRule::text);
  const bool known = named != named_rules().end();
  field_label("Preset");
  if (!ImGui::BeginCombo("##rules", known ? std::string(named->name).c_str() : "Custom",
                         ImGuiComboFlags_HeightLarge)) {
    if (known) tooltip(named->character);
    return;
  }
  for (const NamedRule& rule : named_rules()) {
    if (ImGui::Selectable(std::string(rule.name).c_str(), rule.text == spelling)) {
      session.post(command::Reshape{.rule = parse_rule(rule.text)});
    }
    tooltip(rule.character, rule.text);
  }
  ImGui::EndCombo();
}

}  // namespace

void rule_tab(Session& session) {
  const Rule& rule = session.status->spec.rule;
  const std::string spelling = to_string(rule);
  rule_menu(session, spelling);
  const auto parse = [](std::string_view typed) { return parse_rule_and_grid(typed); };
  if (const auto typed = parsed_field("Rule", session.rule_field, spelling, parse)) {
    command::Reshape reshape{.rule = typed->rule};
    if (typed->grid) reshape = {typed->grid->size, typed->grid->edges, typed->rule};
    session.post(reshape);
  }
  std::optional<LifeLike> counts = rule.written_counts();
  if (!counts) {
    paragraph("This rule depends on where the neighbours are, and not only on how many there are.",
              colour::muted, Font::small);
    return;
  }
  const bool birth_changed = count_toggles("Birth", counts->birth, 1);
  const bool survival_changed = count_toggles("Survival", counts->survival, 0);
  if (birth_changed || survival_changed) session.post(command::Reshape{.rule = Rule(*counts)});
}

}  // namespace warplife::panels
