// The live comparison: `auto`, then a row for each engine that can run the board, the dense ones
// before those that skip work.
#include <algorithm>
#include <span>
#include <utility>

#include "app/panels/engines/engines.hpp"
#include "app/panels/lab/times.hpp"
#include "app/ui/widgets.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

std::string details(const EngineStatus& engine) {
  std::string words = engine.info->idea;
  if (engine.wrong) return words + "\n\nWrong: " + *engine.wrong;
  if (const auto& found = engine.measurement; found && found->obstacle) {
    words += "\n\nNot timed: " + *found->obstacle;
  } else if (engine.timing && !found->dense()) {
    words += "\n\n" + measure::describe_method(*found);
    if (leap_text(*found)) {
      words += " The pattern repeats itself, so going further costs almost nothing more.";
    }
  }
  if (engine.timing && engine.timing->cropped) words += "\n\n~ Scaled up from a part of the board.";
  if (engine.timing && engine.timing->stale) {
    words += "\n\nDimmed: measured before the last change.";
  }
  return words;
}

// Beneath a row's name and figures.
void note(Area line, std::string_view words, ImU32 ink) {
  draw_text({line.low.x + px(name_column), line.high.y + px(side_height::note / 2 - 2)},
            shortened(words, line.size().x - px(name_column + 2), Font::small), ink, Font::small,
            {0, 0.5F});
}

// How a row stands to the board.
enum class Mark { usable, in_use, chosen };

struct Row {
  Area line;  // Without the note.
  bool clicked = false;
};

Row choice_row(const std::string& name, Mark mark, ImU32 ink, float height, bool has_note) {
  const ImVec2 size(ImGui::GetContentRegionAvail().x,
                    height + px(has_note ? side_height::note : 0));
  const bool clicked = ImGui::InvisibleButton("row", size);
  const Area row = last_item();
  const Area line{row.low, {row.high.x, row.low.y + height}};

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const bool current = mark >= Mark::in_use;
  if (current || ImGui::IsItemHovered()) {
    draw.AddRectFilled(row.low, row.high, mark == Mark::chosen ? colour::hovered : colour::raised,
                       px(4));
  }
  const ImVec2 start = line.at(0, 0.5F);
  if (mark == Mark::in_use) {
    draw.AddTriangleFilled(start + px(6, -4), start + px(13, 0), start + px(6, 4), ink);
  } else if (mark == Mark::chosen) {
    draw.AddCircleFilled(start + px(9, 0), px(4), ink);
  } else {
    draw.AddCircle(start + px(9, 0), px(3.5F), ink, 0, px(1));
  }
  const Font font = current ? Font::bold : Font::text;
  draw_text(start + px(name_column, 0), shortened(name, px(time_column - name_column - 2), font),
            colour::text, font, {0, 0.5F});
  return {line, clicked};
}

std::string what_auto_does(const Status& status) {
  const std::string& engine = status.engine().info->name;
  if (!status.automatic) return "off: " + engine + " is pinned";
  const bool trying = status.on_trial && (status.running || status.busy);
  return "using " + engine + (trying ? ", trying " + *status.on_trial : "");
}

void auto_row(Session& session, bool has_note) {
  const Status& status = *session.status;
  const bool moved = status.automatic && status.engine_move;
  const std::string move = moved ? measure::describe(*status.engine_move) : "";
  const auto [line, clicked] = choice_row("auto", status.automatic ? Mark::chosen : Mark::usable,
                                          colour::text, px(side_height::auto_row), has_note);
  if (clicked && !status.automatic) session.post(command::SelectEngine{});
  action_tooltip(session, "Automatic engine",
                 "When the engine cannot keep up with the speed asked for, auto tries the others "
                 "on a copy, and moves the board to a faster one. The cells are the same on any." +
                     (moved ? "\n\n" + move : ""));
  draw_text(line.at(0, 0.5F) + px(time_column, 0),
            shortened(what_auto_does(status), line.size().x - px(time_column + 2), Font::small),
            status.automatic ? colour::text : colour::muted, Font::small, {0, 0.5F});
  if (!has_note) return;
  const char* const hint = status.automatic
                               ? "It stays while it keeps up. Click an engine to pin it."
                               : "Click to let the board move to a faster engine.";
  note(line, moved ? move : hint, status.automatic ? colour::muted : colour::faint);
}

void engine_row(Session& session, size_t index, const Scales& scales, const SidePlan& plan) {
  const Status& status = *session.status;
  const EngineStatus& engine = status.engines[index];
  const EngineInfo& info = *engine.info;
  Mark mark = Mark::usable;
  if (index == status.current_engine) mark = status.automatic ? Mark::in_use : Mark::chosen;
  const bool has_note = plan.notes && !info.dense();

  ImGui::PushID(static_cast<int>(index));
  const auto [line, clicked] = choice_row(info.name, mark, ink_of(engine), px(plan.row), has_note);
  ImGui::PopID();
  if (clicked && mark != Mark::chosen) session.post(command::SelectEngine{info.name});
  tooltip(details(engine), info.name + (info.processor.is_gpu ? "  ·  GPU" : "  ·  CPU"));
  engine_figures(line, engine, status, scales);
  if (has_note && engine.timing) {
    note(line, measure::method_in_brief(*engine.measurement),
         engine.timing->stale ? colour::faint : colour::muted);
  }
}

void skipping_heading() {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(side_height::skipping_heading)});
  const Area box = last_item();
  tooltip(
      "These leave out what is empty, settled or seen before, so their time depends on the cells. "
      "Each is timed from cold on a copy of this whole board; the one that runs it is warm.",
      skipping_title);
  const ImVec2 start = box.at(0, 0.5F);
  draw_text(start, skipping_title, colour::faint, Font::small, {0, 0.5F});
  ImGui::GetWindowDrawList()->AddLine(
      start + ImVec2(text_size(skipping_title, Font::small).x + px(8), 0), box.at(1, 0.5F),
      colour::line);
}

void column_heads(Session& session) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 start = corner + px(0, 17);
  draw_text(start, "Engine", colour::text, Font::bold, {0, 0.5F});
  draw_text(start + px(speed_up_column - 9, 0), "ms/generation", colour::muted, Font::small,
            {1, 0.5F});
  draw_text(start + ImVec2(width - px(7), 0), "speed-up", colour::muted, Font::small, {1, 0.5F});
  {
    const UseFont use(Font::small);
    const DisabledIf busy(session.status->busy.has_value());
    ImGui::SetCursorScreenPos(
        start + ImVec2(text_size("Engine", Font::bold).x + px(10), -ImGui::GetFontSize() / 2));
    if (ImGui::SmallButton("Race")) open_panel(session, find_panel(session, "Race"));
    tooltip("Checks and times every engine on this board. The Lab menu has more.");
  }
  ImGui::SetCursorScreenPos(corner + px(0, side_height::heading));
}

// With too many for the room they scroll, and an engine that takes the board comes into view.
void engine_rows(Session& session, std::span<const size_t> rows, const SidePlan& plan, float room) {
  const Status& status = *session.status;
  const auto is_dense = [&](size_t index) { return status.engines[index].info->dense(); };
  const auto skipping = std::ranges::partition_point(rows, is_dense);
  float height = px(plan.row) * rows.size();
  if (skipping != rows.end()) height += px(side_height::skipping_heading);
  if (plan.notes) height += px(side_height::note) * (rows.end() - skipping);

  if (ImGui::BeginChild("engines", {0, std::max(std::min(height, room), 1.0F)})) {
    const Scales scales = scales_for(status.engines);
    int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("current"), -1);
    const int current = static_cast<int>(status.current_engine);
    const bool moved = std::exchange(shown, current) != current;
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      if (row == skipping) skipping_heading();
      engine_row(session, *row, scales, plan);
      if (moved && *row == status.current_engine) ImGui::SetScrollHereY();
    }
  }
  ImGui::EndChild();
}

}  // namespace

void engine_list(Session& session, const Listing& listing, const SidePlan& plan, float bottom) {
  const auto room = [&] { return bottom - ImGui::GetCursorPosY(); };
  column_heads(session);
  auto_row(session, plan.notes);
  engine_rows(session, listing.rows, plan,
              room() - px(listing.unavailable.empty() ? 0 : side_height::unavailable));
  unavailable_engines(session, listing.unavailable);
  if (room() < px(side_height::least_chart)) return;
  ImGui::Dummy(px(0, 6));
  recent_times(*session.status, std::min(room(), px(120)));
}

}  // namespace warplife::panels
