// What the selection or the board is, and a table of its objects.
#include "app/panels/identify_panel.hpp"

#include <imgui.h>

#include <map>

#include "app/panels/parts.hpp"
#include "app/session/identifying.hpp"
#include "app/ui/generations.hpp"
#include "app/ui/thumbnail.hpp"
#include "core/base/digits.hpp"
#include "core/objects/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using objects::Identity;
using objects::Kind;
using objects::Tally;

constexpr float row_height = 44;

float room() { return ImGui::GetContentRegionAvail().x; }

float foot_of(const Session& session) { return session.layout.board.bottom() - px(12); }

void fact(std::string_view name, const std::string& value, Font font = Font::text) {
  text(name, colour::muted);
  ImGui::SameLine(px(104));
  text(shortened(value, room(), font), colour::text, font);
}

void subject_line(const Session& session, const Identification& question) {
  if (!question.pattern) return;
  std::string words = fmt::format("{} at generation {}.",
                                  question.of_selection ? "The selection, alone," : "The board",
                                  generation_text(question.pattern->generation));
  if (!is_of_this_board(session, question)) words += " The board has changed since.";
  paragraph(words, colour::muted, Font::small);
}

void progress(Session& session, const Identification& question) {
  heading("Identifying…");
  ImGui::Dummy({room(), px(4)});
  draw_bar(last_item(), question.headway.share, colour::accent);
  text(question.pattern ? as_sentence(session, describe(question.headway)) : "Reading the cells",
       colour::muted);
  subject_line(session, question);
  if (ImGui::Button("Cancel", {room(), px(30)})) cancel_identifying(session);
}

void facts(Session& session, const Identity& identity) {
  if (const auto way = objects::direction_text(identity.shift.value_or(Place())))
    fact("Heading", *way);
  if (identity.population) fact("Population", to_string(*identity.population));
  if (identity.heat && identity.kind != Kind::still_life) {
    fact("Heat", objects::heat_text(*identity.heat));
    tooltip("The mean number of cells that change in a generation.");
  }
  if (identity.kind == Kind::settles && !identity.objects.empty()) {
    fact("Period", short_number(*identity.period));
    tooltip("Of what stays. Ships that escape do not count.");
  }
  if (identity.apgcode) {
    fact("apgcode", *identity.apgcode, Font::code);
    tooltip("Its name in Catagolue. A click copies it.");
    if (ImGui::IsItemClicked()) copy_text(session, *identity.apgcode);
  }
}

class IdentifyPanel {
 public:
  // It is no taller than it needs to be, since it stands over the board.
  void operator()(Session& session) {
    contents(session);
    const ImGuiStyle& style = ImGui::GetStyle();
    const float height = ImGui::GetCursorPosY() - style.ItemSpacing.y + style.WindowPadding.y;
    const float most = foot_of(session) - ImGui::GetWindowPos().y;
    const float wanted = std::floor(std::max(std::min(height, most), px(200)));
    if (wanted != ImGui::GetWindowHeight()) {
      ImGui::SetWindowSize({ImGui::GetWindowWidth(), wanted});
      frames_owed_ = 3;  // ImGui's scroll bars go by the frame before.
    }
    if (frames_owed_ == 0) return;
    session.frame_wanted = true;
    if (--frames_owed_ == 0 && shown_.lock()) log_line("The answer is laid out");
  }

 private:
  void contents(Session& session) {
    const std::shared_ptr<Identification> question = session.identifying->current;
    if (!question) {
      paragraph(
          "Finds out whether the selection, or else the whole board, is a still life, an "
          "oscillator, a spaceship, a gun or a puffer, or when it settles and into what.",
          colour::muted);
      if (primary_button(identify_label(session), {room(), px(30)})) identify(session);
      return;
    }
    if (!question->identity) return progress(session, *question);
    if (shown_.lock() != question) {
      shown_ = question;
      whole_.reset();
      pictures_.clear();
    }
    const Identity& identity = *question->identity;
    question->hovered.reset();
    headline(*question);
    subject_line(session, *question);
    if (identity.limit) paragraph(objects::why_unknown(identity));
    facts(session, identity);
    if (objects::lists_objects(identity) || !identity.output.empty()) table(session, *question);
    buttons(session, *question);
  }

  static const char* identify_label(const Session& session) {
    return session.editor.selection ? "Identify the selection" : "Identify the board";
  }

  void headline(const Identification& question) {
    constexpr int most_cells_pictured = 1 << 22;
    const Identity& identity = *question.identity;
    if (!whole_ && identity.kind != Kind::empty && question.pattern &&
        question.pattern->cells.bounds().cells() <= most_cells_pictured) {
      whole_.emplace(question.pattern->cells.trimmed(), question.pattern->spec().rule);
    }
    if (whole_) {
      ImGui::Dummy(px(80, 56));
      whole_->draw(last_item());
      ImGui::SameLine(px(104));
    }
    ImGui::BeginGroup();
    if (identity.name) paragraph(*identity.name, colour::text, Font::bold);
    if (identity.becomes) paragraph("Becomes: " + *identity.becomes, colour::text, Font::bold);
    std::string summary = objects::summary(identity);
    if (const size_t space = summary.rfind(' '); space != summary.npos)
      summary.replace(space, 1, "\u00A0");  // A number does not start a line.
    paragraph(summary, identity.limit ? colour::warning : colour::accent,
              identity.name || identity.becomes ? Font::text : Font::bold);
    ImGui::EndGroup();
  }

  void table(Session& session, Identification& question) {
    const Identity& identity = *question.identity;
    const bool is_output = !identity.output.empty();
    const std::vector<Tally>& tallies = is_output ? identity.output : identity.objects;
    const int64_t total = objects::total(tallies);
    ImGui::Separator();
    heading(counted(total, "object") + (is_output ? " a period" : ""));
    if (!is_output && is_of_this_board(session, question)) {
      aside(session.status->generation < *identity.settled_at
                ? "A click goes to generation " + generation_text(*identity.settled_at)
                : "A click lights them up");
    }
    const ImGuiStyle& style = ImGui::GetStyle();
    const float below = px(30) + style.ItemSpacing.y + style.WindowPadding.y;
    const float space =
        foot_of(session) - below - ImGui::GetCursorScreenPos().y - ImGui::GetScrollY();
    const float height = std::clamp<float>(space, px(row_height), tallies.size() * px(row_height));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (ImGui::BeginChild("objects", {0, height})) {
      ImGuiListClipper clipper;
      clipper.Begin(static_cast<int>(tallies.size()), px(row_height));
      while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
          row(session, question, tallies[index], index, !is_output);
        }
      }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
  }

  void row(Session& session, Identification& question, const Tally& tally, size_t index,
           bool lights) {
    const objects::Object& object = tally.object;
    ImGui::PushID(static_cast<int>(index));
    const bool clicked = ImGui::InvisibleButton("row", {room(), px(row_height)});
    ImGui::PopID();
    if (object.apgcode && ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
      copy_text(session, *object.apgcode);
    }
    if (lights && ImGui::IsItemHovered()) question.hovered = index;
    if (lights && clicked && std::exchange(question.chosen, {}) != index) {
      choose_objects(session, index);
      log_line("Lighting up " + objects::label(object));
    }

    const auto [low, high] = last_item();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (question.hovered == index || question.chosen == index) {
      draw.AddRectFilled(low, high, question.hovered == index ? colour::hovered : colour::raised,
                         px(6));
    }
    if (question.chosen == index) draw.AddRect(low, high, colour::warning, px(6));
    if (!pictures_.contains(index))
      pictures_.try_emplace(index, Cells(object.picture), question.identity->rule);
    pictures_.at(index).draw({low + px(3, 3), low + px(55, row_height - 3)});

    const std::string count = with_commas(tally.count);
    const float width = high.x - low.x - px(72);
    draw_text({high.x - px(8), low.y + px(14)}, count, colour::text, Font::code, {1, 0.5F});
    draw_text(low + px(64, 14),
              shortened(objects::label(object), width - text_size(count, Font::code).x - px(8)),
              colour::text, Font::text, {0, 0.5F});
    draw_text(low + px(64, 31), shortened(objects::summary(object), width, Font::small),
              colour::muted, Font::small, {0, 0.5F});
    if (object.apgcode) tooltip("A right click copies it.", shortened(*object.apgcode, px(300)));
  }

  static void buttons(Session& session, const Identification& question) {
    const bool records = has_loop(question);
    const bool looks_further = objects::more_effort_may_help(*question.identity);
    const float width = records || looks_further ? (room() - px(6)) / 2 : room();
    if (records) {
      const DisabledIf disabled(session.filming.has_value());
      if (primary_button("Record a GIF…", {width, px(30)})) record_loop(session);
      tooltip("Exactly one period, so that it loops. It follows a spaceship.");
    } else if (looks_further) {
      if (primary_button("Look further", {width, px(30)})) look_further(session);
      tooltip(fmt::format("Tries the same cells for ten times as long. That {}",
                          objects::when_effort_helps));
    }
    if (records || looks_further) ImGui::SameLine(0, px(6));
    if (ImGui::Button("Identify again", {width, px(30)})) identify(session);
    action_tooltip(session, identify_title, "The selection, or else the board, as it is now.");
  }

  int frames_owed_ = 0;
  std::weak_ptr<Identification> shown_;
  std::optional<ObjectPicture> whole_;
  std::map<size_t, ObjectPicture> pictures_;  // By row.
};

}  // namespace

std::function<void(Session&)> identify_panel() { return IdentifyPanel(); }

}  // namespace warplife::panels
