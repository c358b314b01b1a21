// The Board tab: presets, size and edges.
#include <array>
#include <cmath>

#include "app/option_values.hpp"
#include "app/panels/parts.hpp"
#include "app/panels/tabs/parsed_field.hpp"
#include "app/session/documents.hpp"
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
  field_label("Cells");
  const ImVec2 size(std::floor((ImGui::GetContentRegionAvail().x - px(2)) / 2), 0);
  labelled_action(session, "New soup", size);
  ImGui::SameLine(0, px(2));
  labelled_action(session, "Clear", size);
}

}  // namespace warplife::panels
