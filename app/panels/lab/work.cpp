// The key to the marks on the board: who computes the cell under the pointer, and what one of its
// loads costs.
#include <fmt/format.h>

#include <algorithm>

#include "app/panels/lab/lab.hpp"
#include "app/panels/lab/work_marks.hpp"
#include "app/panels/lab/work_words.hpp"
#include "app/panels/parts.hpp"
#include "app/ui/charts.hpp"
#include "core/base/digits.hpp"
#include "render/palette.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

struct Reading {
  std::string engine;
  std::string traffic;
};

// A switch of engine is a comparison, so the last one's figure stays in sight.
struct Readings {
  Reading now;
  Reading before;
  std::string logged;
};

// Fits them into the part of the board that the panel leaves free, if it stands at the right.
void zoom_to(Session& session, const PointedWork& work, Rect cells) {
  const Rect room = session.layout.board;
  const double free = std::clamp<double>((ImGui::GetWindowPos().x - room.x) / room.width, 0.5, 1);
  const int64_t margin = std::max(cells.width, cells.height) / 8 + 2;
  cells = cells.grown(margin);
  const double wanted =
      std::max<double>(cells.width, cells.height * free * room.width / room.height);
  cells.x -= (std::llround(wanted) - cells.width) / 2;
  cells.width = std::llround(wanted / free);
  session.last_pointer = work.origin + work.cell;
  session.navigation.set_following(false);
  session.navigation.fit(Box(cells).moved(work.origin));
}

void swatch(ImVec2 middle, ImU32 ink, bool solid) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(middle - px(6, 6), middle + px(6, 6), faded(ink, solid ? 0.85F : 0.2F), px(2));
  if (!solid) draw.AddRect(middle - px(6, 6), middle + px(6, 6), ink, px(2), 0, px(1));
}

struct KeyRow {
  const char* name;
  ImU32 ink;
  bool solid = false;
  std::string which;
  std::string cells;
  std::string meaning;
};

// Returns whether it was clicked.
bool key_row(const KeyRow& row) {
  const bool clicked =
      ImGui::InvisibleButton(row.name, {std::max(ImGui::GetContentRegionAvail().x, px(1)), px(21)});
  const Area box = last_item();
  if (ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(box.low - px(4, 0), box.high + px(4, 0),
                                              colour::raised, px(4));
  }
  swatch(box.at(0, 0.5F) + px(6, 0), row.ink, row.solid);
  draw_text(box.at(0, 0.5F) + px(20, 0), row.name, colour::text, Font::text, {0, 0.5F});
  draw_text(box.at(0, 0.5F) + px(76, 0), row.which, row.ink, Font::code, {0, 0.5F});
  draw_text(box.at(1, 0.5F), row.cells, colour::muted, Font::small, {1, 0.5F});
  tooltip(row.meaning + " Click to zoom to it.");
  return clicked;
}

void show_writer(Session& session, const PointedWork& work, const Share& share) {
  const WorkMap& map = work.map;
  const ThreadId& writer = share.writer;
  const auto unit_row = [&](WorkUnit unit, KeyRow row) {
    const size_t more = map.pieces_of(unit, work.cell).size() - 1;
    row.cells = short_size(share.of(unit)) + (more > 0 ? " and more" : " cells");
    if (key_row(row)) zoom_to(session, work, share.of(unit));
  };

  heading("Who computes this cell");
  if (map.launches > 1) aside(fmt::format("in launch {}", writer.launch));
  if (map.queued) aside("while its tile is awake");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 1));
  if (!map.queued) {
    unit_row(
        WorkUnit::block,
        {.name = "Block",
         .ink = work_colour::block,
         .which = fmt::format("{}, {}", writer.block.x, writer.block.y),
         .meaning = "A group of threads that run on one multiprocessor, and can share memory."});
  }
  unit_row(WorkUnit::warp,
           {.name = "Warp",
            .ink = work_colour::warp,
            .which = map.queued ? "any" : std::to_string(writer.warp()),
            .meaning = std::string("32 threads of a block that run each instruction together.") +
                       (map.queued ? " The next that is free takes a tile from the queue." : "")});
  unit_row(WorkUnit::thread, {.name = "Lane",
                              .ink = work_colour::thread,
                              .which = std::to_string(writer.lane()),
                              .meaning = "One thread, by its place in its warp."});
  const bool of_warp = map.halo_unit == WorkUnit::warp;
  if (key_row(
          {.name = "Halo",
           .ink = work_colour::halo,
           .solid = true,
           .cells = fmt::format("{} across, {} down", map.halo.width, map.halo.height),
           .meaning = fmt::format("The cells on each side that the {} reads but does not write. "
                                  "Another one reads them too.",
                                  of_warp ? "warp" : "block")})) {
    zoom_to(session, work, map.with_halo(share.of(map.halo_unit)));
  }
  if (const auto* tiles = std::get_if<TileCounts>(&session.status->counts)) {
    if (key_row({.name = "Awake",
                 .ink = rgb(render::awake_colour),
                 .solid = true,
                 .which = with_commas(tiles->awake),
                 .cells = with_commas(tiles->asleep) + " asleep",
                 .meaning = "The tiles that the next launch computes. The rest cost no time."})) {
      session.navigation.fit_pattern(*session.status);
    }
  }
  ImGui::PopStyleVar();
}

// A row for each sector, in a frame with room for the worst case, so that a good one looks small.
void draw_sectors(const Traffic& traffic, float row_height) {
  const float room = ImGui::GetContentRegionAvail().x;
  const ImVec2 byte(std::max(std::floor((room - px(12)) / sector_bytes), 2.0F), row_height);
  const Area box = chart_area(byte.y * lanes_in_warp + px(12));
  const ImVec2 corner =
      box.low + ImVec2(std::floor((box.size().x - byte.x * sector_bytes) / 2), px(6));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (size_t row = 0; row < lanes_in_warp; ++row) {
    for (size_t column = 0; column < sector_bytes; ++column) {
      const ImU32 ink = row >= traffic.sectors.size()       ? faded(colour::line, 0.4F)
                        : traffic.sectors[row].used[column] ? work_colour::used
                                                            : faded(work_colour::wasted, 0.55F);
      const ImVec2 low = corner + ImVec2(byte.x * column, byte.y * row);
      draw.AddRectFilled(low, low + byte - ImVec2(1, 1), ink);
    }
  }
}

void sector_key(const Traffic& traffic) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(14)});
  const Area box = last_item();
  const auto entry = [&](float share, ImU32 ink, const std::string& words) {
    swatch(box.at(share, 0.5F) + px(6, 0), ink, true);
    draw_text(box.at(share, 0.5F) + px(18, 0), words, colour::muted, Font::small, {0, 0.5F});
  };
  entry(0, work_colour::used, counted(traffic.used_bytes(), "byte") + " used");
  entry(0.42F, work_colour::wasted,
        with_commas(traffic.fetched_bytes() - traffic.used_bytes()) + " fetched but unused");
}

// Returns the traffic in brief.
std::string show_load(Session& session, const PointedWork& work, const Reading& before) {
  const std::vector<LaneLoad> load = work.map.load_of(work.cell);
  ImGui::Dummy(px(0, 4));
  heading("One load by its warp");
  if (load.empty()) {
    paragraph("Here, at the edge, its cells are pieced together from several loads.", colour::muted,
              Font::small);
    return {};
  }
  const Traffic traffic = traffic_of(load);
  std::string brief = traffic_in_brief(traffic);
  if (work.map.loads_assumed) {
    aside("assumed", colour::warning);
    tooltip("Your kernel declares its shape, not its loads. This is the widest that it allows.");
  } else {
    aside("a row is a sector");
  }
  text(brief, traffic.coalesced() ? work_colour::used : work_colour::wasted, Font::figure);
  // In a small window the grid gives way to the words beneath it.
  const float spare = static_cast<float>(session.layout.board.height) - px(440);
  draw_sectors(traffic, std::clamp(std::floor(spare / lanes_in_warp), px(2), px(5)));
  tooltip("A row is a sector that the load fetches, and a dot is a byte. Click to zoom to them.");
  if (ImGui::IsItemClicked()) {
    Rect cells;
    for (const LaneLoad& lane : load) cells = enclosing(cells, lane.fetched);
    zoom_to(session, work, cells);
  }
  sector_key(traffic);
  paragraph(explain_traffic(work.map, traffic, load.size()), colour::text, Font::small);
  paragraph(before.traffic.empty() ? "Press E to compare it with the next engine."
                                   : before.engine + " took " + before.traffic + ".",
            colour::muted, Font::small);
  return brief;
}

std::string show_no_map(const EngineInfo& engine) {
  paragraph(engine.dense() ? "It runs on the CPU, which has no blocks or warps, and whose cache "
                             "fetches ahead along a row by itself."
                           : "It runs on the CPU and follows a tree of squares, so no thread has "
                             "cells of its own.",
            colour::muted, Font::small);
  paragraph("Choose a GPU engine to see which thread computes each cell, and what its loads cost.",
            colour::muted, Font::small);
  return "no threads to show";
}

std::string show_work(Session& session, const PointedWork& work, Readings& readings) {
  const Share share = work.map.share_of(work.cell);
  paragraph(describe_launches(work.map), colour::muted, Font::small);
  const std::vector<BlockShape>& shapes = session.status->engine().info->block_shapes;
  if (!shapes.empty()) block_shape_picker(session, shapes);
  ImGui::Dummy(px(0, 1));
  show_writer(session, work, share);
  readings.now.traffic = show_load(session, work, readings.before);
  const ThreadId& writer = share.writer;
  return fmt::format("block {},{}, warp {}, lane {}: {}", writer.block.x, writer.block.y,
                     writer.warp(), writer.lane(), readings.now.traffic);
}

// The board is what this panel is about, so it takes no more room than it needs.
void keep_out_of_the_way(const Session& session) {
  const Rect board = session.layout.board;
  const float needed = ImGui::GetCursorPosY() + px(6);
  ImGui::SetWindowSize({ImGui::GetWindowWidth(), std::min(needed, board.height - px(24))});
  ImGui::SetWindowPos(point_in(board, 1, 0) + ImVec2(-ImGui::GetWindowWidth() - px(12), px(12)),
                      ImGui::IsWindowAppearing() ? ImGuiCond_Always : ImGuiCond_Appearing);
}

void draw_work(Session& session, Readings& readings) {
  const EngineInfo& engine = *session.status->engine().info;
  if (readings.now.engine != engine.name) {
    readings.before = std::exchange(readings.now, {.engine = engine.name});
  }
  text(shortened(engine.name, ImGui::GetContentRegionAvail().x, Font::bold),
       session.status->work_map ? colour::gpu : colour::cpu, Font::bold);
  const std::optional<PointedWork> work = pointed_work(session);
  const std::string line = "Work of " + engine.name + ": " +
                           (work ? show_work(session, *work, readings) : show_no_map(engine));
  if (std::exchange(readings.logged, line) != line) log_line(line);
  keep_out_of_the_way(session);
}

}  // namespace

std::function<void(Session&)> work_panel() {
  return [readings = Readings()](Session& session) mutable { draw_work(session, readings); };
}

}  // namespace warplife::panels
