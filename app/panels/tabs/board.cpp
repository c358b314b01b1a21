// The Board tab: presets, size, edges and random fills.
#include <array>
#include <cmath>

#include "app/option_values.hpp"
#include "app/panels/parts.hpp"
#include "app/panels/tabs/parsed_field.hpp"
#include "app/session/actions.hpp"
#include "app/session/documents.hpp"
#include "app/session/fills.hpp"
#include "core/base/text.hpp"
#include "core/base/units.hpp"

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

void preset_menu(Session& session) {
  field_label("Preset");
  if (!ImGui::BeginCombo("##preset", "Start a new board…")) return;
  for (const Preset& preset : presets) {
    if (!ImGui::Selectable(preset.name)) continue;
    session.editor.soup.density = preset.density;
    session.editor.soup_size.reset();
    session.editor.symmetry = Symmetry::c1;
    start_board(session, {{{preset.side, preset.side}, preset.edges, Rule()}, session.editor.soup});
  }
  ImGui::EndCombo();
}

void board_size(Session& session) {
  const BoardSpec& spec = session.status->spec;
  if (spec.edges == Edges::open) {
    field_label("Size");
    text("unbounded", colour::muted);
    tooltip("Choose other edges to give the board a size.");
  } else if (const std::optional<Size> typed =
                 parsed_field("Size", session.size_field, format_size(spec.size), parse_size)) {
    session.post(command::Reshape{.size = typed});
  }
}

void symmetry_menu(Symmetry& symmetry) {
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (ImGui::BeginCombo("##symmetry", std::string(to_string(symmetry)).c_str(),
                        ImGuiComboFlags_HeightLargest)) {
    for (size_t index = 0; index < symmetry_names.size(); ++index) {
      const auto one = static_cast<Symmetry>(index);
      if (ImGui::Selectable(std::string(to_string(one)).c_str(), one == symmetry)) symmetry = one;
    }
    ImGui::EndCombo();
  }
  tooltip(
      "C1: none\nC2, C4: half or quarter turns\nD2, D4, D8: mirrors, upright (+) or diagonal (x)\n"
      "1, 2, 4: centred on a cell, an edge or a corner",
      "The soup's symmetry");
}

// It changes no cell, so it needs no Enter: the buttons below take what is typed.
void soup_shape(Session& session) {
  Editor& editor = session.editor;
  Field& field = session.soup_field;
  const auto setting = [&] { return editor.soup_size ? format_size(*editor.soup_size) : ""; };
  if (field.setting != setting()) field = {setting(), setting()};
  const std::string unset =
      border(*session.status) ? "whole board" : format_size(session.status->soup_size);
  field_label("Soup");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(96));
  ask_for_glyphs(field.text);
  const bool entered = ImGui::InputTextWithHint(
      "##soup", unset.c_str(), &field.text,
      ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
  const ImGuiID id = field_id();
  tooltip("Such as 16x16. It goes in the middle of the board.", "The size of the next soup");
  ImGui::SameLine(0, px(4));
  symmetry_menu(editor.symmetry);
  try {
    const std::string_view typed = trimmed(field.text);
    editor.soup_size = typed.empty() ? std::nullopt : std::optional(parse_size(typed));
    field.setting = setting();
  } catch (const Error& error) {
    if (entered) keep_keyboard(id);
    paragraph(error.what(), colour::error, Font::small);
  }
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
  if (ImGui::Button("This seed", size)) {
    attempt(session, [&] { fill_board(session, session.editor.soup.seed); });
  }
  tooltip("Starts again from a soup of this size, symmetry, density and seed.");
  for (const char* label : {"New soup", "Clear"}) {
    ImGui::SameLine(0, px(2));
    if (ImGui::Button(label, size)) perform(session, find_action(session, label));
    action_tooltip(session, label);
  }
}

}  // namespace

void board_tab(Session& session) {
  const BoardSpec& spec = session.status->spec;
  preset_menu(session);
  board_size(session);
  field_label("Edges");
  int edges = static_cast<int>(spec.edges.x.edges);
  if (segmented("edges", edges_names, edges)) {
    session.post(command::Reshape{.edges = static_cast<Edges>(edges)});
  }
  tooltip(
      "torus: the opposite side\ndead: dead cells\nclamp: the nearest border cell\n"
      "open: the infinite plane",
      "What lies beyond the border");
  soup_shape(session);
  soup_fields(session.editor.soup);
  fill_buttons(session);
}

}  // namespace warplife::panels
