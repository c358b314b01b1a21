#include "core/formats/source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/units.hpp"
#include "core/formats/archive.hpp"
#include "core/formats/format.hpp"
#include "core/formats/gzip.hpp"
#include "core/formats/limits.hpp"

namespace warplife::formats {
namespace {

namespace fs = std::filesystem;

using Names = std::vector<std::string>;

// Each of these tells a kind of file by its extension, in lower case.
using Kind = bool (*)(std::string_view extension);

bool is_read_as(std::string_view extension, bool picture) {
  return !extension.empty() && std::ranges::any_of(format_table(), [&](const Format& format) {
    return (format.read != nullptr || format.read_bytes != nullptr) &&
           format.is_picture == picture &&
           (extension == format.extension || extension == format.other_extension);
  });
}

bool is_among(std::string_view extension, std::initializer_list<std::string_view> list) {
  return std::ranges::count(list, extension) > 0;
}

bool pattern_kind(std::string_view extension) { return is_read_as(extension, false); }
bool picture_kind(std::string_view extension) { return is_read_as(extension, true); }
bool text_kind(std::string_view extension) { return is_among(extension, {".txt", ""}); }
bool script_kind(std::string_view extension) { return is_among(extension, {".lua", ".py", ".pl"}); }
bool zip_kind(std::string_view extension) { return extension == ".zip"; }
bool compressed_kind(std::string_view extension) {
  return is_among(extension, {".gz", ".xz", ".bz2", ".zst", ".lzma", ".lz", ".lz4", ".z"});
}

bool is_gzipped(const std::string& name) { return lowered(name).ends_with(".gz"); }

bool is_of_kind(const std::string& name, Kind kind) {
  fs::path file = fs::path(lowered(name)).filename();
  if (compressed_kind(file.extension().native())) file = file.stem();
  const std::string& lower = file.native();
  // macOS adds a hidden twin of each file.
  if (lower.starts_with('.') || lower.starts_with("readme") || lower.starts_with("license")) {
    return false;
  }
  return kind(file.extension().native());
}

Names of_kind(Names names, Kind kind) {
  std::erase_if(names, [&](const std::string& name) { return !is_of_kind(name, kind); });
  return names;
}

// Scripts, pages and notes often quote a pattern, so in an archive the names decide and not the
// contents. Files of a later kind count only where there is none of an earlier one.
Names patterns_among(const Names& names) {
  for (const Kind kind : {pattern_kind, text_kind, picture_kind}) {
    if (Names patterns = of_kind(names, kind); !patterns.empty()) return patterns;
  }
  return {};
}

std::string listed(std::span<const std::string> names) {
  constexpr size_t most = 30;
  if (names.empty()) return "no files";
  const size_t shown = std::min(names.size(), most);
  const std::string list = fmt::format("{}", fmt::join(names.first(shown), ", "));
  return shown < names.size() ? fmt::format("{} and {} more", list, names.size() - shown) : list;
}

// guns/a.rle.gz becomes guns/a~2.rle.gz.
std::string numbered(std::string name, int number) {
  const size_t extension = std::min(name.find('.', name.rfind('/') + 1), name.size());
  return name.insert(extension, fmt::format("~{}", number));
}

// Names that can be typed, and are all different. Of files with one name the last keeps it, as a
// tar file that was added to holds its newest version last.
Names distinct_names(const Names& stored) {
  Names names;
  std::map<std::string, int> next_number;
  for (const std::string& name : stored) next_number[names.emplace_back(legible(name))] = 0;
  for (size_t index = names.size(); index-- > 0;) {
    std::string& name = names[index];
    int& number = next_number[name];
    if (number == 0) {
      number = 1;
      continue;
    }
    while (next_number.contains(numbered(name, number))) ++number;
    name = numbered(name, number++);
  }
  return names;
}

[[noreturn]] void refuse_missing(const Names& names, const std::string& wanted) {
  for (const std::string& name : names) {
    if (!wanted.starts_with(name + "/")) continue;
    throw Error(fmt::format(
        "a path cannot go on through {}, inside the archive: extract that first", name));
  }
  throw Error(fmt::format("the archive has no such file; it holds {}", listed(names)));
}

// Of several files of that name, the one in the pattern's own folder comes first.
std::optional<std::string> archived_rule(const fs::path& archive, const Names& names,
                                         const fs::path& pattern, std::string_view file_name) {
  auto found = std::ranges::find(names, (pattern.parent_path() / file_name).string());
  if (found == names.end()) {
    found = std::ranges::find(names, file_name, [](const std::string& name) {
      return fs::path(name).filename().string();
    });
  }
  if (found == names.end()) return std::nullopt;
  std::optional<std::string> text =
      text_of(open_archived(archive, found - names.begin()), max_enclosed_rule_bytes);
  if (text) return text;
  throw Error(fmt::format("{} in the archive is over the limit of {}", *found,
                          format_bytes(max_enclosed_rule_bytes)));
}

Source open_member(const fs::path& archive, const Names& stored, const Names& names,
                   const std::string& name) {
  const size_t index = std::ranges::find(names, name) - names.begin();
  if (index == names.size()) refuse_missing(names, name);
  const ByteSource bytes = open_archived(archive, index);
  Source source{decompressed(is_gzipped(name) ? inflated(bytes) : bytes)};
  source.rules = {[=](std::string_view file) { return archived_rule(archive, names, name, file); },
                  fs::absolute(archive).parent_path()};
  Names namesakes;
  for (size_t other = 0; other < index; ++other) {
    if (legible(stored[other]) == name) namesakes.push_back(names[other]);
  }
  if (!namesakes.empty()) {
    source.warnings.push_back(fmt::format(
        "the archive holds {} files of this name, and the last was opened; the rest open as {}",
        namesakes.size() + 1, listed(namesakes)));
  }
  return source;
}

Source open_only_pattern(const fs::path& archive, const Names& stored, const Names& names) {
  const Names patterns = patterns_among(names);
  if (patterns.empty()) {
    throw Error(fmt::format("the archive has no pattern file; it holds {}", listed(names)));
  }
  if (patterns.size() > 1) {
    throw Error(fmt::format("the archive holds {} patterns; open one as in {}. They are {}",
                            patterns.size(), legible((archive / patterns[0]).string()),
                            listed(patterns)));
  }
  Source source = open_member(archive, stored, names, patterns[0]);
  source.member = patterns[0];
  if (const Names scripts = of_kind(names, script_kind); !scripts.empty()) {
    source.warnings.push_back(
        fmt::format("the archive's scripts were not run: {}", listed(scripts)));
  }
  return source;
}

}  // namespace

bool has_pattern_name(const std::string& name) {
  return is_of_kind(name, pattern_kind) || is_of_kind(name, zip_kind);
}

std::optional<std::string> text_of(const ByteSource& source, size_t most_bytes,
                                   const std::stop_token& stop) {
  std::string text;
  std::vector<char> buffer(size_t{1} << 16);
  while (const size_t count = source(buffer)) {
    text.append(buffer.data(), count);
    if (text.size() > most_bytes || stop.stop_requested()) return std::nullopt;
  }
  return text;
}

Source open_source(const fs::path& path) {
  if (path == "-") return {decompressed(open_inflated(path))};
  fs::path file = path;
  std::error_code ignored;
  while (file.has_relative_path() && !fs::exists(file, ignored)) file = file.parent_path();
  const std::optional<Names> stored = list_archive(file);
  if (!stored) {
    return {.bytes = decompressed(open_inflated(path)),
            .rules = {.beside = fs::absolute(path).parent_path()}};
  }
  const Names names = distinct_names(*stored);
  if (file == path) return open_only_pattern(file, *stored, names);
  return open_member(file, *stored, names,
                     legible(path.lexically_relative(file).lexically_normal().string()));
}

}  // namespace warplife::formats
