// The Rule tab: presets, any spelling, and toggles for each count.
#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "app/panels/parts.hpp"
#include "app/panels/tabs/parsed_field.hpp"
#include "app/session/presets.hpp"
#include "core/base/text.hpp"
#include "core/life/ranged.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// Returns whether a count was toggled.
bool count_toggles(const char* label, uint16_t& counts) {
  const uint16_t before = counts;
  field_label(label);
  const float side = std::floor((ImGui::GetContentRegionAvail().x - 8 * px(2)) / 9);
  ImGui::PushID(label);
  for (int count = 0; count <= 8; ++count) {
    if (count > 0) ImGui::SameLine(0, px(2));
    if (toggle_button(std::to_string(count).c_str(), (counts >> count & 1) != 0, {side, 0})) {
      counts ^= 1U << count;
    }
  }
  ImGui::PopID();
  return counts != before;
}

std::string_view heading_of(Family family) {
  if (family == Family::two_state) return "Two states";
  if (family == Family::generations) return "Generations";
  if (family == Family::ranged) return "Larger than Life";
  return family == Family::table ? "Tables" : "With marks";
}

// Family by family, in columns, so that all are in view at once.
void preset_columns(Session& session, const std::string& spelling) {
  std::string_view family;
  ImGui::BeginGroup();
  for (const NamedRule& rule : named_rules()) {
    if (const std::string_view before = std::exchange(family, heading_of(rule.family));
        before != family) {
      if (rule.family == Family::history) {
        ImGui::Spacing();
      } else if (!before.empty()) {
        ImGui::EndGroup();
        ImGui::SameLine(0, px(18));
        ImGui::BeginGroup();
      }
      text(family, colour::accent, Font::small);
    }
    if (ImGui::Selectable(std::string(rule.name).c_str(), rule.text == spelling, 0, {px(132), 0})) {
      attempt(session, [&] { choose_preset(session, rule); });
    }
    tooltip(rule.character, rule.text);
  }
  ImGui::EndGroup();
}

void preset_menu(Session& session, const std::string& spelling) {
  const NamedRule* named = preset_of(session.status->spec.rule);
  const bool known = named != nullptr;
  field_label("Preset");
  if (!ImGui::BeginCombo("##rules", known ? std::string(named->name).c_str() : "Custom",
                         ImGuiComboFlags_HeightLargest)) {
    if (known) tooltip(named->character);
    return;
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 5));
  preset_columns(session, spelling);
  ImGui::PopStyleVar();
  ImGui::EndCombo();
}

void rule_field(Session& session) {
  const BoardSpec& spec = session.status->spec;
  // Only the suffix tells which side is twisted, or by how much it is shifted.
  const std::string spelling =
      to_string(spec.rule, spec.edges.joined() ? grid_of(spec) : std::nullopt);
  if (std::exchange(session.side.rule_takes_keys, false)) ImGui::SetKeyboardFocusHere();
  const auto parse = [&](std::string_view typed) {
    const std::filesystem::path file = session.status->file.path;
    const size_t colon = std::min(typed.find(':'), typed.size());
    try {
      return parse_rule_and_grid(typed, {.beside = file.parent_path()});
    } catch (const Error&) {
      // The board's own rule may have come within its pattern, and be in no file.
      if (trimmed(typed.substr(0, colon)) != to_string(spec.rule) || !spec.rule.file()) throw;
      if (colon == typed.size()) throw;
      return RuleAndGrid{spec.rule, parse_grid(typed.substr(colon + 1), spec.rule)};
    }
  };
  if (const auto typed = parsed_field("Rule", session.rule_field, spelling, parse)) {
    command::Reshape reshape{.rule = typed->rule};
    if (typed->grid) reshape = {typed->grid->size, typed->grid->edges, typed->rule};
    session.post(reshape);
  }
}

// In the same family, with as many states.
Rule with_counts(const Rule& rule, LifeLike counts) {
  if (rule.family() == Family::history) return Rule::history(Rule(counts));
  if (rule.family() == Family::super) return Rule::super(Rule(counts));
  return Rule::generations(Rule(counts), rule.states());
}

std::string description(const Rule& rule) {
  if (const Ranged* ranged = rule.ranged()) {
    return fmt::format(
        "A cell counts {} neighbours, up to {} away. In the rule, S gives the counts for survival, "
        "B those for birth, and C the number of states.",
        with_commas(std::ssize(ranged->birth) - 1), ranged->range);
  }
  if (rule.family() == Family::table) {
    return fmt::format(
        "A table gives each cell's next state, of {}. Enter the name of any .rule "
        "file, of yours or Golly's.",
        rule.states());
  }
  return "This rule depends on where the neighbours are, and not only on how many there are.";
}

}  // namespace

void rule_tab(Session& session) {
  const Rule& rule = session.status->spec.rule;
  const std::string spelling = to_string(rule);
  preset_menu(session, spelling);
  rule_field(session);
  std::optional<LifeLike> counts = rule.written_counts();
  if (!counts) return paragraph(description(rule), colour::muted, Font::small);
  const bool birth_changed = count_toggles("Birth", counts->birth);
  const bool survival_changed = count_toggles("Survival", counts->survival);
  if (!birth_changed && !survival_changed) return;
  attempt(session, [&] { session.post(command::Reshape{.rule = with_counts(rule, *counts)}); });
}

}  // namespace warplife::panels
