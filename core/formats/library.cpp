#include "core/formats/library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/base/text.hpp"
#include "core/formats/formats.hpp"
#include "core/life/rules/text.hpp"

namespace warplife {
namespace {

std::vector<LibraryEntry> read_library() {
  std::vector<LibraryEntry> entries;
  for (const LibraryCategory& category : library_categories) {
    const std::string folder = fmt::format("assets/patterns/{}/", category.folder);
    const auto first = std::ssize(entries);
    for (const EmbeddedFile& file : library_files()) {
      if (!file.path.starts_with(folder)) continue;
      Pattern pattern = parse_pattern(file.contents).pattern;
      std::string rule = to_string(pattern.rule.value_or(Rule()));
      entries.push_back({category.title, std::move(pattern), std::move(rule)});
    }
    std::ranges::sort(entries.begin() + first, entries.end(), {}, [](const LibraryEntry& entry) {
      return std::pair(entry.pattern.cells.population(), entry.name());
    });
  }
  return entries;
}

}  // namespace

bool has_every_word(std::string_view text, std::string_view query) {
  const std::string lower = lowered(text);
  while (!(query = trimmed(query)).empty()) {
    const std::string_view word = query.substr(0, query.find(' '));
    if (lower.find(lowered(word)) == std::string::npos) return false;
    query.remove_prefix(word.size());
  }
  return true;
}

std::span<const LibraryEntry> library() {
  static const std::vector<LibraryEntry> entries = read_library();
  return entries;
}

std::vector<LibraryHit> search_library(std::string_view query) {
  std::vector<LibraryHit> hits;
  for (const LibraryEntry& entry : library()) {
    const std::string text =
        fmt::format("{} {} {} {} {} {}", entry.name(), entry.category, entry.behaviour(),
                    entry.pattern.description.author, entry.summary(), entry.rule);
    if (!has_every_word(text, query)) continue;
    hits.push_back({&entry, !trimmed(query).empty() && has_every_word(entry.name(), query)});
  }
  std::ranges::stable_partition(hits, &LibraryHit::by_name);
  return hits;
}

}  // namespace warplife
