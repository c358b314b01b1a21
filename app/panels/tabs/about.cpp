// The About tab: what the pattern's file says of it.
#include <span>

#include "app/panels/info_panel.hpp"
#include "app/panels/parts.hpp"
#include "app/session/documents.hpp"
#include "app/ui/long_text.hpp"
#include "app/ui/unicode.hpp"
#include "core/base/text.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// Files wrap their comments wider than the panel, so a line that stops in mid-sentence is rejoined.
std::string reflowed(std::span<const std::string> lines) {
  constexpr size_t wrapped_length = 50;
  constexpr size_t most_bytes = size_t{1} << 20;  // More would stall a frame to lay out.
  std::string joined;
  for (const std::string& line : lines) {
    if (joined.size() + line.size() > most_bytes) {
      joined += first_bytes(line, most_bytes - std::min(joined.size(), most_bytes));
      return joined + "…\n\nThe comments go on in the file.";
    }
    joined += line;
    joined += line.size() >= wrapped_length && !is_one_of(line.back(), ".:!?") &&
                      line.find(' ') != std::string::npos
                  ? ' '
                  : '\n';
  }
  return joined;
}

void comments(const std::shared_ptr<const Description>& description) {
  static std::weak_ptr<const Description> laid_out_for;
  static std::optional<LongText> laid_out;
  if (laid_out_for.lock() != description) {
    laid_out.emplace(reflowed(description->comments), Font::small);
    laid_out_for = description;
  }
  laid_out->draw(colour::muted);
}

}  // namespace

void about_tab(Session& session) {
  constexpr size_t longest_author = 500;
  const Status& status = *session.status;
  const std::shared_ptr<const Description>& description = status.description;
  paragraph(document_name(session), colour::text, Font::bold);
  if (description && !description->author.empty()) {
    paragraph(legible(description->author, longest_author));
  }
  const Box& bounds = status.extent.bounds;
  paragraph(bounds.empty() ? "No live cells." : "Live cells span " + short_size(bounds) + ".",
            colour::faint, Font::small);
  size_tooltip(bounds);
  if (ImGui::Button("Edit name, author and comments…")) find_panel(session, info_title).open = true;
  action_tooltip(session, info_title);
  if (description) comments(description);
}

}  // namespace warplife::panels
