#include "app/panels/kernels_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/panels/flaw_picture.hpp"
#include "app/panels/parts.hpp"
#include "app/session/documents.hpp"
#include "app/ui/widgets.hpp"
#include "app/user_kernels/files.hpp"
#include "app/user_kernels/loading.hpp"
#include "core/base/atomic_file.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

struct Exercise {
  const char* title;
  const char* lesson;
  const char* stem;  // Of its two files in assets/kernels/exercises.
};

constexpr std::array<Exercise, 4> exercises = {{
    {"1  Wide loads", "Sixteen cells to a load, and four to an addition", "1_wide_loads"},
    {"2  Bits", "An eighth of the bytes, and adders made of logic", "2_bits"},
    {"3  Strips", "Each word loaded once, and neighbours by shuffle", "3_strips"},
    {"4  Generations", "Four generations for one trip to memory", "4_generations"},
}};

void copy_example(Session& session, const std::string& example) {
  const auto save = [example](Session& later, const std::string& path) {
    write_atomically(path, embedded_file(example_kernels(), "assets/kernels/" + example));
    watch_kernel(later, path);
  };
  choose_file(session, {"Save the example kernel", kernel_name(example), save});
}

void list_examples(Session& session, bool usable) {
  const DisabledIf disabled(!usable);
  if (primary_button("New from the starter")) copy_example(session, "starter.cu");
  ImGui::SameLine();
  if (ImGui::Button("New with shared memory")) copy_example(session, "shared_tile.cu");
  ImGui::SameLine();
  if (ImGui::Button("Open")) choose_file(session, {"Open a kernel", "", watch_kernel});
}

void list_exercises(Session& session, bool usable) {
  const float button = px(76);
  for (const Exercise& exercise : exercises) {
    ImGui::PushID(exercise.stem);
    const float left = ImGui::GetCursorPosX();
    const float buttons =
        left + ImGui::GetContentRegionAvail().x - 2 * button - ImGui::GetStyle().ItemSpacing.x;
    ImGui::AlignTextToFramePadding();
    text(exercise.title);
    ImGui::SameLine(left + px(124));
    text(shortened(exercise.lesson, buttons - left - px(130)), colour::muted);
    ImGui::SameLine(buttons);
    const DisabledIf disabled(!usable);
    const std::string stem = std::string("exercises/") + exercise.stem;
    if (ImGui::Button("Start", {button, 0})) copy_example(session, stem + ".cu");
    ImGui::SameLine();
    if (ImGui::Button("Solution", {button, 0})) copy_example(session, stem + "_solved.cu");
    ImGui::PopID();
  }
}

// The last few, newest first. Only times of one board get bars, as only they can be compared.
void list_versions(const KernelFile& file, bool being_timed) {
  constexpr size_t most_shown = 4;
  const std::span shown = std::span(file.versions).last(std::min(file.versions.size(), most_shown));
  std::optional<KernelTime> longest;
  for (size_t index = shown.size(); index-- > 0;) {
    const std::optional<KernelTime>& time = shown[index].time;
    if (!longest || (time && time->board == longest->board &&
                     time->ms_per_generation > longest->ms_per_generation)) {
      longest = time;
    }
  }

  const float left = ImGui::GetCursorPosX();
  for (size_t age = 0; age < shown.size(); ++age) {
    const size_t index = file.versions.size() - 1 - age;
    const KernelVersion& version = file.versions[index];
    const ImU32 ink = age == 0 ? colour::text : colour::muted;
    text(fmt::format("Version {}", index + 1), ink);
    ImGui::SameLine(left + px(90));
    if (!version.time) {
      text(version.flaw              ? "wrong"
           : age == 0 && being_timed ? "being timed"
                                     : "not timed",
           version.flaw ? colour::error : colour::faint);
      continue;
    }
    const double ms = version.time->ms_per_generation;
    text(measure::format_figure(ms) + " ms", version.flaw ? colour::error : ink);
    if (version.flaw) tooltip("It is right on your board, but not on every test board.");
    if (version.time->board == longest->board) {
      ImGui::SameLine(left + px(190));
      const float line = ImGui::GetTextLineHeight();
      const ImVec2 start = ImGui::GetCursorScreenPos() + ImVec2(0, (line - px(8)) / 2);
      const float room = std::max(ImGui::GetContentRegionAvail().x - px(190), 0.0F);
      const float length = std::max<float>(room * ms / longest->ms_per_generation, px(2));
      ImGui::GetWindowDrawList()->AddRectFilled(start, start + ImVec2(length, px(8)),
                                                age == 0 ? colour::accent : colour::faint, px(2));
      ImGui::Dummy({length, line});
    }
    aside(against_previous(file, index), ink);
  }
}

void describe_file(const Session& session, const KernelFile& file) {
  const std::string name = kernel_name(file.path);
  text(name, colour::text, Font::bold);
  tooltip(file.path);
  if (file.loading) {
    aside("compiling and trying it");
  } else if (file.problem.empty()) {
    aside(fmt::format("version {} is in the engine list", file.versions.size()), colour::accent);
  } else {
    aside(file.versions.empty() ? "not loaded" : "the last good version stays in use",
          colour::warning);
  }
  if (!file.problem.empty()) paragraph(file.problem, colour::error, Font::code);
  if (file.versions.empty()) return;

  const std::vector<EngineStatus>& engines = session.status->engines;
  const auto row =
      std::ranges::find_if(engines, [&](const auto& one) { return one.info->name == name; });
  const bool listed = row != engines.end();
  const KernelVersion& latest = file.versions.back();
  paragraph(describe(latest.shape), colour::muted, Font::small);
  if (latest.flaw) {
    paragraph(as_sentence(session, describe(*latest.flaw)) + ".", colour::error);
    flaw_picture(*latest.flaw, latest.shape);
  } else if (listed && row->wrong) {
    paragraph("Right on the test boards, but wrong on yours: " + *row->wrong, colour::error);
  }
  if (listed && row->obstacle) paragraph("It cannot run here: " + *row->obstacle, colour::warning);
  ImGui::Dummy(px(0, 2));
  list_versions(file, listed && !row->wrong && !row->obstacle);
}

}  // namespace

void kernels_panel(Session& session) {
  static const std::optional<std::string> unavailable = gpu::user_kernels_unavailable();
  for (const KernelFile& file : session.kernels) {
    describe_file(session, file);
    ImGui::Dummy(px(0, 2));
    ImGui::Separator();
    ImGui::Dummy(px(0, 2));
  }
  if (session.kernels.empty()) {
    paragraph(
        "Drop a .cu file on the window, or start from an example. Each time you save it, it is "
        "compiled, tried in a separate process, checked and timed beside the other engines.",
        colour::muted);
    if (unavailable) paragraph("This is off: " + *unavailable + ".", colour::warning);
  }
  list_examples(session, !unavailable);
  ImGui::Dummy(px(0, 6));
  heading("Exercises");
  list_exercises(session, !unavailable);
  fit_height(session);
}

}  // namespace warplife::panels
