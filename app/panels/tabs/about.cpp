// The About tab: what the pattern's file says of it.
#include <algorithm>
#include <span>

#include "app/panels/parts.hpp"
#include "app/session/documents.hpp"
#include "app/ui/unicode.hpp"
#include "core/base/text.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// Files wrap their comments wider than the panel, so a line that stops in mid-sentence is rejoined.
std::string reflowed(std::span<const std::string> lines) {
  constexpr size_t wrapped_length = 50;
  std::string joined;
  for (const std::string& line : lines) {
    joined += line;
    joined += line.size() >= wrapped_length && !is_one_of(line.back(), ".:!?") &&
                      line.find(' ') != std::string::npos
                  ? ' '
                  : '\n';
  }
  return joined;
}

}  // namespace

void about_tab(Session& session) {
  constexpr size_t most_lines = 2000;
  constexpr size_t longest_name = 500;
  const Status& status = *session.status;
  paragraph(legible(document_name(session), longest_name), colour::text, Font::bold);
  const Description none;
  const Description& description = status.description ? *status.description : none;
  if (!description.author.empty()) paragraph(legible(description.author, longest_name));
  const Rect bounds = status.census.bounds;
  paragraph(bounds.empty() ? "No live cells."
                           : "Live cells span " + with_commas(bounds.width) + " × " +
                                 with_commas(bounds.height) + ".",
            colour::faint, Font::small);

  const size_t lines = std::min(description.comments.size(), most_lines);
  paragraph(reflowed({description.comments.data(), lines}), colour::muted, Font::small);
  if (description.comments.size() > most_lines) text("…", colour::muted);
}

}  // namespace warplife::panels
