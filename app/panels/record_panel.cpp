#include "app/panels/record_panel.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <array>

#include "app/panels/field_keys.hpp"
#include "app/recording/video.hpp"
#include "app/session/pictures.hpp"
#include "app/ui/big_number.hpp"
#include "app/ui/generations.hpp"
#include "app/ui/widgets.hpp"
#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "render/palette.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

constexpr std::array<std::string_view, 3> formats = {"GIF", "MP4", "WebM"};

void label(std::string_view words) {
  ImGui::AlignTextToFramePadding();
  text(words, colour::muted);
  ImGui::SameLine(px(140));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

std::optional<int> number_if_any(std::string_view typed) {
  if (trimmed(typed).empty()) return std::nullopt;
  if (const std::optional<int> number = parse_integer<int>(trimmed(typed))) return number;
  throw Error("expected a whole number, not " + excerpt(typed));
}

std::string refusal_of(const std::function<void()>& check) {
  try {
    check();
    return "";
  } catch (const Error& refusal) {
    return refusal.what();
  }
}

void palette_choice(Settings& settings) {
  label("Palette");
  if (!ImGui::BeginCombo("##palette",
                         std::string(render::palettes[settings.palette].name).c_str())) {
    return;
  }
  for (size_t index = 0; index < render::palettes.size(); ++index) {
    if (named_choice(index, render::palettes[index].name, index == settings.palette)) {
      settings.palette = index;
    }
  }
  ImGui::EndCombo();
}

}  // namespace

ImGuiID RecordPanel::fields(Session& session) {
  ImGuiID entered = 0;
  const auto field = [&](const char* name, const char* hint, std::string& typed) {
    label(name);
    const bool enter = ImGui::InputTextWithHint(
        (std::string("##") + name).c_str(), hint, &typed,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (enter) entered = field_id();
    if (left_by_escape()) find_panel(session, record_panel_title).open = false;
  };
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  field("Generations", "An oscillator's period loops", generations_);
  field("Step", "Generations a frame", step_);
  field("Pixels a cell", "To suit the pattern", scale_);
  field("Frames a second", "To suit the length", frame_rate_);
  palette_choice(session.settings);
  label("Format");
  segmented("format", formats, format_);
  ImGui::Checkbox("Follow the pattern", &follow_);
  tooltip("Centres each frame on its cells. Otherwise the picture holds the whole run.");
  if (session.editor.selection) {
    ImGui::Checkbox("Only the selection", &only_selection_);
    tooltip("Runs the selected cells alone, on an empty plane.");
  }
  return entered;
}

RecordingOptions RecordPanel::options(const Session& session) const {
  return {.generations = read_generation(generations_),
          .step = read_generation(step_),
          .scale = number_if_any(scale_),
          .frame_rate = number_if_any(frame_rate_),
          .palette = session.settings.palette,
          .follow = follow_};
}

void RecordPanel::operator()(Session& session) {
  if (ImGui::IsWindowAppearing()) why_no_video_ = refusal_of(require_ffmpeg);
  const ImGuiID entered = fields(session);

  RecordingPace pace;
  std::string refusal = refusal_of([&] { pace = pace_of(options(session)); });
  if (refusal.empty() && format_ > 0) refusal = why_no_video_;
  if (session.filming) refusal = "another recording is under way";
  if (entered != 0 && !refusal.empty()) keep_keyboard(entered);

  ImGui::Separator();
  ImGui::BeginDisabled(!refusal.empty());
  const bool clicked = primary_button("Record…", {ImGui::GetContentRegionAvail().x, px(30)});
  ImGui::EndDisabled();
  if ((clicked || entered != 0) && refusal.empty()) {
    find_panel(session, record_panel_title).open = false;
    record_generations(session, options(session), "." + lowered(formats[format_]),
                       only_selection_ ? session.editor.selection : std::nullopt);
  }
  if (!refusal.empty()) return paragraph(as_sentence(session, refusal) + ".", colour::error);
  paragraph(fmt::format("{} in {:.1f} s, from generation {}. The board stays as it is.",
                        counted(pace.frames, "frame"), ratio(pace.frames, pace.frame_rate),
                        generation_text(session.status->generation)),
            colour::muted, Font::small);
}

}  // namespace warplife::panels
