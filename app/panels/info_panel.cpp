// Each key that is typed goes straight to the board, so there is no draft to lose.
#include "app/panels/info_panel.hpp"

#include <fmt/ranges.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <sstream>

#include "app/panels/field_keys.hpp"
#include "app/panels/parts.hpp"
#include "app/ui/fonts.hpp"
#include "app/ui/unicode.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// ImGui lays out the whole of a field on every frame.
constexpr size_t most_bytes_edited = size_t{64} << 10;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

class InfoPanel {
 public:
  void operator()(Session& session) {
    const Status& status = *session.status;
    const Description& now = *status.description;
    if (std::exchange(shown_, status.description) != status.description) {
      comments_ = fmt::format("{}", fmt::join(now.comments, "\n"));
    }
    const auto post = [&](command::Describe change) {
      change.board = status.board;
      session.post(std::move(change));
    };

    // What is being typed for one board must not go on into the next.
    ImGui::PushID(static_cast<int>(status.board));
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (auto name = field("Name", now.name)) post({.name = name});
    if (auto author = field("Author", now.author)) post({.author = author});
    if (auto comments = field("Comments", comments_, -px(44)))
      post({.comments = lines_of(*comments)});
    ImGui::PopID();

    paragraph("These belong to the pattern at every generation, and are saved with it.",
              colour::muted, Font::small);
  }

 private:
  // Returns the text if the user has just changed it. With a height, it takes several lines.
  static std::optional<std::string> field(const char* label, const std::string& old,
                                          float height = 0) {
    if (height == 0) {
      field_label(label);
    } else {
      text(label, colour::muted);
    }
    if (old.size() > most_bytes_edited) {
      paragraph("Too long to edit here. Saving keeps it as it is.", colour::muted);
      return std::nullopt;
    }
    std::string typed = legible(old);
    ask_for_glyphs(typed);
    ImGui::PushID(label);
    const bool changed = height == 0
                             ? ImGui::InputText("##text", &typed)
                             : ImGui::InputTextMultiline("##text", &typed, {-FLT_MIN, height},
                                                         ImGuiInputTextFlags_None);
    ImGui::PopID();
    // On Esc, ImGui would put the old text back. Here it only leaves the field.
    if (!changed || left_by_escape()) return std::nullopt;
    return with_original_bytes(typed, old);
  }

  std::shared_ptr<const Description> shown_;
  std::string comments_;
};

}  // namespace

std::function<void(Session&)> info_panel() { return InfoPanel(); }

}  // namespace warplife::panels
