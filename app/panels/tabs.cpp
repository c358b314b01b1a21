// The side panel's tabs: the board, its rule, the view, and what the pattern's file says of it.
#include <imgui.h>
#include <imgui_stdlib.h>

#include <array>

#include "app/option_values.hpp"
#include "app/panels/parts.hpp"
#include "app/window/actions.hpp"
#include "app/window/documents.hpp"
#include "core/error.hpp"
#include "core/rules/text.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "render/palette.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

struct Preset {
  const char* name;
  int64_t side;
  Edges edges;
  double density;
};

constexpr std::array<Preset, 7> presets = {{
    {"Classic: 500×500, 25%, clamped", 500, Edges::clamp, 0.25},
    {"Small: 128×128 torus", 128, Edges::torus, 0.25},
    {"Default: 2048×2048 torus", 2048, Edges::torus, 0.25},
    {"Large: 16384×16384 torus", 16384, Edges::torus, 0.25},
    {"Huge: 65536×65536 torus", 65536, Edges::torus, 0.25},
    {"Vast: 262144×262144 torus", 262144, Edges::torus, 0.25},
    {"Splash: 64×64 soup on the open plane", 64, Edges::open, 0.5},
}};

// Explains a mistake as it is typed, and returns the value on Enter if there is none.
template <typename Parse>
auto parsed_field(const char* label, Field& field, const std::string& setting, Parse parse) {
  if (field.setting != setting) field = {setting, setting};
  field_label(label);
  ImGui::PushID(label);
  const bool entered =
      ImGui::InputText("##field", &field.text,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopID();

  std::optional<decltype(parse(field.text))> value;
  if (field.text == setting) return value;
  try {
    value = parse(field.text);
    if (!entered) text("Press Enter in the field to apply it.", colour::muted, Font::small);
  } catch (const Error& error) {
    paragraph(error.what(), colour::error, Font::small);
  }
  if (!entered || !value) return decltype(value){};
  field.text = setting;  // Until the board has changed, which it may refuse to.
  return value;
}

void preset_menu(Session& session) {
  field_label("Preset");
  if (!ImGui::BeginCombo("##preset", "Start a new board…")) return;
  for (const Preset& preset : presets) {
    if (!ImGui::Selectable(preset.name)) continue;
    session.editor.soup.density = preset.density;
    start_board(session, {{{preset.side, preset.side}, preset.edges, Rule()}, session.editor.soup});
  }
  ImGui::EndCombo();
}

void soup_fields(Soup& soup) {
  field_label("Density");
  float density = soup.density;
  if (track("density", density, px(96))) soup.density = std::round(density * 100) / 100.0;
  tooltip("For random fills and the spray.");
  ImGui::SameLine(0, px(4));
  text(std::to_string(std::lround(soup.density * 100)) + "%");
  ImGui::SameLine(px(218));
  text("Seed", colour::muted);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  ImGui::InputScalar("##seed", ImGuiDataType_U64, &soup.seed);
  tooltip("A seed gives the same soup on every engine and machine.");
}

void fill_buttons(Session& session) {
  field_label("Fill");
  const ImVec2 size(std::floor((ImGui::GetContentRegionAvail().x - px(4)) / 3), 0);
  if (ImGui::Button("This seed", size)) session.post(command::RandomFill{session.editor.soup});
  tooltip("Fills the board at random, with this density and seed.");
  for (const char* label : {"New soup", "Clear"}) {
    ImGui::SameLine(0, px(2));
    if (ImGui::Button(label, size)) perform(session, find_action(label));
    action_tooltip(label);
  }
}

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

// Files wrap their comments wider than the panel, so a line that stops in mid-sentence is rejoined.
std::string reflowed(std::span<const std::string> lines) {
  constexpr size_t wrapped_length = 50;
  std::string joined;
  for (const std::string& line : lines) {
    joined += line;
    joined += line.size() >= wrapped_length && !is_one_of(line.back(), ".:!?") &&
                      line.find(' ') != std::string::npos
                  ? ' '
                  : '\n';
  }
  return joined;
}

// A row of the palette's own colours.
bool palette_button(const render::Palette& palette, bool chosen, float width) {
  const bool pressed = ImGui::InvisibleButton(std::string(palette.name).c_str(), {width, px(26)});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, rgb(palette.dead), px(5));
  ImVec2 cell = (low + high) * 0.5F - px(16, 5);
  for (const render::Colour hue : {palette.trail, palette.alive, palette.active}) {
    draw.AddRectFilled(cell, cell + px(10, 10), rgb(hue), px(2));
    cell.x += px(11);
  }
  draw.AddRect(low, high, chosen ? colour::accent : colour::line, px(5), ImDrawFlags_None,
               px(chosen ? 2 : 1));
  tooltip(palette.name);
  return pressed;
}

}  // namespace

void board_tab(Session& session) {
  const BoardSpec& spec = session.status->spec;
  preset_menu(session);
  const std::string size = spec.edges == Edges::open ? "unbounded" : format_size(spec.size);
  if (const std::optional<Size> typed =
          parsed_field("Size", session.size_field, size, parse_size)) {
    session.post(command::Reshape{.size = typed});
  }
  field_label("Edges");
  int edges = static_cast<int>(spec.edges);
  if (segmented("edges", edges_names, edges)) {
    session.post(command::Reshape{.edges = static_cast<Edges>(edges)});
  }
  tooltip(
      "torus: the opposite side\ndead: dead cells\nclamp: the nearest border cell\n"
      "open: the infinite plane",
      "What lies beyond the border");
  soup_fields(session.editor.soup);
  fill_buttons(session);
}

void rule_tab(Session& session) {
  const Rule& rule = session.status->spec.rule;
  const std::string spelling = to_string(rule);
  rule_menu(session, spelling);
  if (const auto typed = parsed_field("Rule", session.rule_field, spelling, parse_rule_and_grid)) {
    command::Reshape reshape{.rule = typed->rule};
    if (typed->grid) reshape = {typed->grid->size, typed->grid->edges, typed->rule};
    session.post(reshape);
  }
  std::optional<LifeLike> counts = rule.life_like();
  if (!counts) {
    paragraph("This rule depends on where the neighbours are, and not only on how many there are.",
              colour::muted, Font::small);
    return;
  }
  const bool birth_changed = count_toggles("Birth", counts->birth, 1);
  const bool survival_changed = count_toggles("Survival", counts->survival, 0);
  if (birth_changed || survival_changed) session.post(command::Reshape{.rule = Rule(*counts)});
}

void view_tab(Session& session) {
  field_label("Palette");
  const size_t count = render::palettes.size();
  const float width = std::floor((ImGui::GetContentRegionAvail().x + px(4)) / count) - px(4);
  for (size_t index = 0; index < count; ++index) {
    if (index > 0) ImGui::SameLine(0, px(4));
    if (palette_button(render::palettes[index], index == session.settings.palette, width)) {
      session.settings.palette = index;
    }
  }
  for (const char* label : {"Activity trails", "Grid lines", "Inset", "Follow pattern"}) {
    const Action& action = find_action(label);
    bool on = action.checked(session);
    if (ImGui::Checkbox(label, &on)) perform(session, action);
    aside(action.keys[0]);
  }
}

void pattern_tab(Session& session) {
  constexpr size_t most_lines = 2000;
  const Status& status = *session.status;
  paragraph(document_name(session), colour::text, Font::bold);
  const Description none;
  const Description& description = status.description ? *status.description : none;
  if (!description.author.empty()) paragraph(description.author);
  const Rect bounds = status.census.bounds;
  paragraph(bounds.empty() ? "No live cells."
                           : "Live cells span " + with_commas(bounds.width) + " × " +
                                 with_commas(bounds.height) + ".",
            colour::faint, Font::small);

  const size_t lines = std::min(description.comments.size(), most_lines);
  paragraph(reflowed({description.comments.data(), lines}), colour::muted, Font::small);
  if (description.comments.size() > most_lines) text("…", colour::muted);
}

}  // namespace warplife::panels
