// Why an engine is as fast as it is: its idea, its costs or what it skips, and its source.
#include <fmt/format.h>

#include <algorithm>

#include "app/panels/lab/contest.hpp"
#include "app/panels/lab/lab.hpp"
#include "app/panels/lab/source_pane.hpp"
#include "app/panels/lab/times.hpp"
#include "app/panels/lab/verdict_view.hpp"
#include "app/panels/parts.hpp"
#include "app/session/work.hpp"
#include "core/base/digits.hpp"
#include "core/base/units.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using measure::format_figure;
using measure::format_metric;
using measure::Measurement;

constexpr float facts_width = 300;
constexpr float least_source_width = 380;

// The panel follows the running engine, but any other can be read, even one that cannot run here.
struct Reading {
  std::optional<size_t> running;
  size_t engine = 0;
  size_t file = 0;
  std::string_view followed;  // The running kernel's file, when the pane last went to it.
  // The source alone: a small window has no room for long lines beside the facts.
  bool wide = false;
};

void fact(std::string_view label, const std::string& value) {
  text(label, colour::muted, Font::small);
  aside(value, colour::text);
}

void show_costs(const Measurement& result, bool stale) {
  const Workload& work = result.workload;
  const auto cells = static_cast<double>(result.spec.size.cells());
  subheading("Each generation");
  aside(format_size(result.spec.size) + (stale ? ", stale" : "") +
            (result.crop ? ", from a crop" : ""),
        stale || result.crop ? colour::warning : colour::muted);
  fact("Time", fmt::format("{} ms, {} cells/s", format_figure(result.timing->milliseconds()),
                           format_metric(result.cells_per_second())));
  if (result.on_gpu) fact("Launches", fmt::format("{:.3g}", work.launches));
  fact("Modelled bytes",
       fmt::format("{}B, {:.3g} a cell", format_metric(work.bytes), work.bytes / cells));
  if (work.operations > 0) {
    fact("Modelled operations", fmt::format("{:.3g} a cell", work.operations / cells));
  }
  if (!work.kernel) return;
  subheading("As CUDA reports it");
  fact("Registers", fmt::format("{} a thread", work.kernel->registers_per_thread));
  fact("Shared memory", format_bytes(work.kernel->shared_bytes_per_block) + " a block");
  fact("Occupancy", fmt::format("{:.0f}%, in blocks of {}", 100 * work.kernel->occupancy,
                                work.kernel->threads_per_block));
}

std::string count_text(const Int& count) { return short_number(count, 15); }

void part_bar(std::string_view label, const Int& part, const Int& all, bool stressed) {
  share_bar(label, count_text(part), all > 0 ? ratio(part, all) : 0, stressed);
}

std::string what_tiles_mean(const TileCounts& tiles) {
  if (tiles.awake == 0) return "Nothing is awake, so any number of generations takes no time.";
  if (tiles.awake > tiles.asleep) {
    return "A pass computes every tile that is awake, and its margins too. While most are, a dense "
           "engine is faster, unless its board would be mostly empty.";
  }
  return "A pass computes only the tiles that are awake, so its time falls with their number, "
         "down to the cost of a launch. Those asleep cost only memory.";
}

void show_tiles(const TileCounts& tiles, std::string_view when) {
  subheading("Tiles");
  aside(when);
  const int64_t held = tiles.awake + tiles.asleep;
  part_bar("Awake", tiles.awake, held, true);
  tooltip("The next pass computes these. Some are empty, beside life.");
  part_bar("Asleep", tiles.asleep, held, false);
  tooltip("These and their surroundings repeat, so passes leave them alone.");
  fact("A tile", fmt::format("{0}×{0} cells", tiles.side));
  fact("Pool", fmt::format("{} tiles, {}", count_text(tiles.capacity), format_bytes(tiles.bytes)));
  paragraph(what_tiles_mean(tiles), colour::muted, Font::small);
}

void show_nodes(const NodeCounts& nodes, std::string_view when) {
  subheading("Nodes");
  aside(when);
  const Int asked = Int(nodes.hits) + Int(nodes.misses);
  part_bar("Hits", nodes.hits, asked, true);
  tooltip("Squares whose future was remembered.");
  part_bar("Misses", nodes.misses, asked, false);
  tooltip("Squares whose future had to be worked out.");
  fact("Stored", fmt::format("{} nodes, {}", count_text(nodes.nodes), format_bytes(nodes.bytes)));
  fact("Collections", count_text(nodes.collections));
  paragraph(
      "Its time goes on misses: a hit is one look-up, however large the square. A collection "
      "forgets results when the memory is full, and those are then missed again.",
      colour::muted, Font::small);
}

void show_counts(const EngineCounts& counts, std::string_view when) {
  if (const auto* tiles = std::get_if<TileCounts>(&counts)) show_tiles(*tiles, when);
  if (const auto* nodes = std::get_if<NodeCounts>(&counts)) show_nodes(*nodes, when);
}

// It skips most cells, so there is no cost a cell to show.
void show_skipping_time(const Measurement& result, bool stale) {
  subheading("Each generation");
  if (stale) aside("stale", colour::warning);
  if (!result.timing) {
    return paragraph("Run or step the board to time it.", colour::muted, Font::small);
  }
  fact("Time", leap_text(result).value_or(format_figure(result.timing->milliseconds()) + " ms"));
  paragraph(measure::describe_method(result) +
                " It does not compute every cell, so it has no rate in cells a second.",
            colour::muted, Font::small);
}

// This panel covers the board, so it makes way.
void work_button(Session& session) {
  if (ImGui::Button("See its work on the board", {ImGui::GetContentRegionAvail().x, 0})) {
    find_panel(session, work_title).open = true;
    find_panel(session, "Why").open = false;
  }
  tooltip("Its blocks, warps and halos, and what one load costs.", "Work (Shift+W)");
}

void show_facts(Session& session, const EngineStatus& engine, bool running) {
  const Status& status = *session.status;
  paragraph(engine.info->idea);
  if (engine.obstacle && !running) {
    return paragraph("Not available: " + *engine.obstacle, colour::warning, Font::small);
  }
  if (!engine.info->block_shapes.empty()) block_shape_picker(session, engine.info->block_shapes);
  if (running && status.work_map) work_button(session);
  if (running) show_counts(status.counts, "now");
  if (!engine.measurement) return text("Measuring…", colour::faint);

  const Measurement& result = *engine.measurement;
  if (result.mismatch) show_mismatch(result.engine, *result.mismatch);
  if (result.obstacle) paragraph("Not timed: " + *result.obstacle, colour::warning, Font::small);
  if (result.mismatch || result.obstacle) return;
  const bool stale = engine.timing && engine.timing->stale;
  if (!running) show_counts(result.counts, "at the end of its sprint");
  if (const auto verdict = measure::verdict(result, status.limits)) show_verdict(result, *verdict);
  if (!result.dense()) return show_skipping_time(result, stale);
  show_costs(result, stale);
}

void facts_pane(Session& session, Reading& reading, float width) {
  const Status& status = *session.status;

  const auto name_of = [&](size_t index) { return status.engines[index].info->name; };
  ImGui::BeginGroup();
  if (name_picker("##engine", status.engines.size(), name_of, reading.engine, width)) {
    reading.file = 0;
    reading.followed = {};
  }
  const EngineStatus& engine = status.engines[reading.engine];
  if (ImGui::BeginChild("facts", {width, 0})) {
    show_facts(session, engine, reading.engine == status.current_engine);
  }
  ImGui::EndChild();
  ImGui::EndGroup();

  ImGui::SameLine(0, px(14));
}

// An engine may have several kernels, and pick one by the board.
void follow_kernel(const Status& status, Reading& reading) {
  const EngineStatus& engine = status.engines[reading.engine];
  const bool running = reading.engine == status.current_engine;
  if (!running && !engine.measurement) return;
  const std::string_view source = (running ? status.workload : engine.measurement->workload).source;
  if (source.empty() || std::exchange(reading.followed, source) == source) return;
  for (size_t file = 0; file < engine.info->sources.size(); ++file) {
    if (engine.info->sources[file].path.ends_with(source)) reading.file = file;
  }
}

void draw_why(Session& session, Reading& reading) {
  const size_t running = session.status->current_engine;
  if (reading.running != running) {
    reading = {.running = running, .engine = running, .wide = reading.wide};
  }
  follow_kernel(*session.status, reading);
  const float room = ImGui::GetContentRegionAvail().x;
  if (!reading.wide && room < px(facts_width + least_source_width)) {
    facts_pane(session, reading, room - px(90));
    if (ImGui::Button("Source", {ImGui::GetContentRegionAvail().x, 0})) reading.wide = true;
    return tooltip("There is no room for it beside these. Wide then brings them back.");
  }
  if (!reading.wide) facts_pane(session, reading, px(facts_width));
  ImGui::BeginGroup();
  source_pane(session.status->engines[reading.engine].info->sources, reading.file, reading.wide);
  ImGui::EndGroup();
}

}  // namespace

std::function<void(Session&)> why_panel() {
  return [reading = Reading()](Session& session) mutable { draw_why(session, reading); };
}

}  // namespace warplife::panels
