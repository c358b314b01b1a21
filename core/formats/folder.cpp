#include "core/formats/folder.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <set>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/xdg.hpp"
#include "core/formats/format.hpp"
#include "core/formats/source.hpp"
#include "core/life/rules/text.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

// Case aside, with p9 before p10, and a folder's own folders straight after it.
int compare_names(const std::string& a, const std::string& b) {
  const auto key = [](const std::string& name) {
    std::string lower = lowered(name);
    std::ranges::replace(lower, '/', '\1');
    return lower;
  };
  const int order = strverscmp(key(a).c_str(), key(b).c_str());
  return order != 0 ? order : a.compare(b);
}

bool comes_before(const FolderFile& a, const FolderFile& b) {
  if (a.section != b.section) return compare_names(a.section, b.section) < 0;
  return compare_names(a.path.filename(), b.path.filename()) < 0;
}

bool is_small_file(const fs::path& path) {
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (failure) throw Error(failure.message());
  // Opening a pipe would wait for a writer.
  if (!fs::is_regular_file(status)) throw Error("this is a pipe or a device, and not a file");
  return fs::file_size(path) <= most_previewed_bytes;
}

std::string opening_words(const Description& description) {
  constexpr size_t longest = 600;
  std::string words = description.author.substr(0, longest);
  if (!words.empty()) words += words.ends_with('.') ? "" : ".";
  for (const std::string& comment : description.comments) {
    if (words.size() >= longest) return words + " …";
    words.append(words.empty() ? "" : " ").append(trimmed(comment).substr(0, longest));
  }
  return words;
}

}  // namespace

FolderListing list_folder(const fs::path& folder, const std::stop_token& stop,
                          const ListingLimits& limits) {
  FolderListing listing;
  std::set<std::pair<dev_t, ino_t>> seen;
  size_t entries = 0;
  // The shallowest first, so that a limit cuts what matters least. Links wait for all the rest, so
  // that a folder goes by its own name.
  std::deque<FolderFile> waiting = {{fs::absolute(folder), ""}};
  std::deque<FolderFile> links;
  while (!listing.cut_short && !(waiting.empty() && links.empty())) {
    std::deque<FolderFile>& queue = waiting.empty() ? links : waiting;
    const auto [path, section] = std::move(queue.front());
    queue.pop_front();
    struct stat identity{};
    if (stat(path.c_str(), &identity) == 0 &&
        !seen.emplace(identity.st_dev, identity.st_ino).second) {
      continue;
    }
    std::error_code failure;
    for (fs::directory_iterator entry(path, failure); !failure && entry != fs::directory_iterator();
         entry.increment(failure)) {
      const std::string name = entry->path().filename();
      std::error_code ignored;
      const bool is_folder = entry->is_directory(ignored);
      const bool listed = !is_folder && formats::has_pattern_name(name);
      listing.cut_short = ++entries > limits.entries || stop.stop_requested() ||
                          (listed && listing.files.size() == limits.files);
      if (listing.cut_short) break;
      if (listed) listing.files.push_back({entry->path(), section});
      if (is_folder && !name.starts_with('.')) {
        (entry->is_symlink(ignored) ? links : waiting)
            .push_back({entry->path(), fs::path(section) / name});
      }
    }
    if (failure && section.empty()) {
      throw Error(fmt::format("cannot read this folder: {}", failure.message()));
    }
    if (failure) ++listing.unreadable_folders;
  }
  std::ranges::sort(listing.files, comes_before);
  return listing;
}

std::optional<fs::path> golly_collection() { return installed_directory("golly/Patterns"); }

std::optional<Preview> preview_file(const fs::path& path, Size room, const std::stop_token& stop) {
  if (!is_small_file(path)) return std::nullopt;
  const formats::Source source = formats::open_source(path);
  const auto text = formats::text_of(source.bytes, most_previewed_bytes, stop);
  if (!text) return std::nullopt;
  const Pattern pattern = formats::read_pattern(formats::bytes_of(*text), {}, source.rules).pattern;
  return Preview{.thumbnail = thumbnail_of(pattern, room),
                 .extent = {pattern.cells.population(), pattern.cells.bounds()},
                 .rule = to_string(pattern.rule.value_or(Rule())),
                 .about = opening_words(pattern.description)};
}

}  // namespace warplife
