#include "core/formats/library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/embedded.hpp"
#include "core/formats/formats.hpp"
#include "core/rules/text.hpp"
#include "core/text.hpp"

namespace warplife {
namespace {

std::vector<LibraryEntry> read_library() {
  std::vector<LibraryEntry> entries;
  for (const LibraryCategory& category : library_categories) {
    const std::string folder = fmt::format("assets/patterns/{}/", category.folder);
    const auto first = std::ssize(entries);
    for (const EmbeddedFile& file : embedded_files()) {
      if (!file.path.starts_with(folder)) continue;
      Pattern pattern = parse_pattern(file.contents).pattern;
      std::string rule = to_string(pattern.rule.value_or(Rule()));
      entries.push_back({category.title, std::move(pattern), std::move(rule)});
    }
    std::ranges::sort(entries.begin() + first, entries.end(), {}, [](const LibraryEntry& entry) {
      return std::pair(entry.pattern.cells.census().population, entry.name());
    });
  }
  return entries;
}

}  // namespace

std::span<const LibraryEntry> library() {
  static const std::vector<LibraryEntry> entries = read_library();
  return entries;
}

bool matches(const LibraryEntry& entry, std::string_view query) {
  const std::string text =
      lowered(fmt::format("{} {} {} {} {} {}", entry.name(), entry.category, entry.behaviour(),
                          entry.pattern.description.author, entry.summary(), entry.rule));
  while (!(query = trimmed(query)).empty()) {
    const std::string_view word = query.substr(0, query.find(' '));
    if (text.find(lowered(word)) == std::string::npos) return false;
    query.remove_prefix(word.size());
  }
  return true;
}

}  // namespace warplife
