// The Board tab: presets, size and edges.
#include <array>
#include <cmath>

#include "app/options/values.hpp"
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

struct NamedEdges {
  const char* name;
  Topology edges;
  const char* beyond;
};

// Those that are not one of the kernels' own Edges.
constexpr std::array<NamedEdges, 6> other_edges = {{
    {"Klein bottle", klein_bottle, "A torus that mirrors whatever crosses the left or right side."},
    {"Cross-surface", cross_surface, "Whatever crosses any side comes back opposite, mirrored."},
    {"Sphere", sphere, "The top is joined to the left side, and the bottom to the right."},
    {"Shifted torus",
     {{}, {.shift = 1}},
     "Whatever crosses the bottom comes back a cell to the right. For another shift, end the rule "
     "in a grid such as :T100+7,80."},
    {"Tube, across", {{Edges::open}, {}}, "Open left and right; the top is joined to the bottom."},
    {"Tube, upright", {{}, {Edges::open}}, "Open above and below; the two sides are joined."},
}};

void edges_row(Session& session) {
  const Topology& edges = session.status->spec.edges;
  constexpr float side = 26;
  field_label("Edges");
  int native = edges.native() ? static_cast<int>(edges.x.edges) : -1;
  if (segmented("edges", edges_names, native, ImGui::GetContentRegionAvail().x - px(side + 3))) {
    session.post(command::Reshape{.edges = static_cast<Edges>(native)});
  }
  tooltip(
      "torus: the opposite side\ndead: dead cells\nclamp: the nearest border cell\n"
      "open: the infinite plane",
      "What lies beyond the border");
  ImGui::SameLine(0, px(2));
  if (icon_button("more", icon::down, !edges.native(), side)) ImGui::OpenPopup("edges");
  tooltip("Klein bottles, spheres, tubes and others.", "More grids");
  if (!ImGui::BeginPopup("edges")) return;
  for (const NamedEdges& other : other_edges) {
    if (ImGui::Selectable(other.name, other.edges == edges)) {
      session.post(command::Reshape{.edges = other.edges});
    }
    tooltip(other.beyond);
  }
  ImGui::EndPopup();
}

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
    return;
  }
  const Size size = grid_of(spec)->size;
  const std::string setting =  // A tube has one side.
      spec.edges.grows() ? std::to_string(size.width + size.height) : format_size(size);
  if (const auto typed = parsed_field("Size", session.size_field, setting, parse_size)) {
    session.post(command::Reshape{.size = typed});
  }
}

}  // namespace

void board_tab(Session& session) {
  preset_menu(session);
  board_size(session);
  edges_row(session);
  field_label("Cells");
  const ImVec2 size(std::floor((ImGui::GetContentRegionAvail().x - px(2)) / 2), 0);
  labelled_action(session, "New soup", size);
  ImGui::SameLine(0, px(2));
  labelled_action(session, "Clear", size);
}

}  // namespace warplife::panels
