#include "core/formats/source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/archive.hpp"
#include "core/formats/gzip.hpp"

namespace warplife::formats {
namespace {

namespace fs = std::filesystem;

using Names = std::vector<std::string>;

// Scripts, pages and notes often quote a pattern, so in an archive the names decide and not the
// contents. Files of a later kind count only where there is none of an earlier one.
constexpr auto pattern_kinds =
    std::to_array<std::string_view>({" .rle .mc .cells .lif .life .l .mcl ", " .txt  ", " .png "});
constexpr std::string_view script_kind = " .lua .py .pl ";

bool is_gzipped(const std::string& name) { return lowered(name).ends_with(".gz"); }

bool is_of_kind(const std::string& name, std::string_view extensions) {
  const fs::path file = is_gzipped(name) ? fs::path(name).stem() : fs::path(name).filename();
  const std::string lower = lowered(file.string());
  // macOS adds a hidden twin of each file.
  if (lower.starts_with('.') || lower.starts_with("readme") || lower.starts_with("license")) {
    return false;
  }
  return extensions.find(" " + fs::path(lower).extension().string() + " ") != extensions.npos;
}

Names of_kind(Names names, std::string_view extensions) {
  std::erase_if(names, [&](const std::string& name) { return !is_of_kind(name, extensions); });
  return names;
}

Names patterns_among(const Names& names) {
  for (const std::string_view kind : pattern_kinds) {
    if (Names patterns = of_kind(names, kind); !patterns.empty()) return patterns;
  }
  return {};
}

// With nothing that a terminal would act on.
std::string printable(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return name;
}

std::string listed(std::span<const std::string> names) {
  constexpr size_t most = 30;
  if (names.empty()) return "no files";
  const size_t shown = std::min(names.size(), most);
  const std::string list = printable(fmt::format("{}", fmt::join(names.first(shown), ", ")));
  return shown < names.size() ? fmt::format("{} and {} more", list, names.size() - shown) : list;
}

// A tar file that was added to holds its newest version of a name last.
ByteSource open_member(const fs::path& archive, const Names& names, const std::string& name) {
  const auto found = std::find(names.rbegin(), names.rend(), name);
  if (found == names.rend()) {
    throw Error(fmt::format("the archive has no such file; it holds {}", listed(names)));
  }
  ByteSource bytes = open_archived(archive, names.rend() - found - 1);
  return is_gzipped(name) ? inflated(std::move(bytes)) : bytes;
}

Source open_only_pattern(const fs::path& archive, const Names& names) {
  const Names patterns = patterns_among(names);
  if (patterns.empty()) {
    throw Error(fmt::format("the archive has no pattern file; it holds {}", listed(names)));
  }
  if (patterns.size() > 1) {
    throw Error(fmt::format("the archive holds {} patterns; open one as in {}. They are {}",
                            patterns.size(), printable(archive / patterns[0]), listed(patterns)));
  }
  Source source{open_member(archive, names, patterns[0]), printable(patterns[0])};
  if (const Names scripts = of_kind(names, script_kind); !scripts.empty()) {
    source.warnings.push_back(
        fmt::format("the archive's scripts were not run: {}", listed(scripts)));
  }
  return source;
}

}  // namespace

Source open_source(const fs::path& path) {
  if (path == "-") return {open_inflated(path)};
  fs::path file = path;
  std::error_code ignored;
  while (file.has_relative_path() && !fs::exists(file, ignored)) file = file.parent_path();
  const std::optional<Names> names = list_archive(file);
  if (!names) return {open_inflated(path)};
  if (file == path) return open_only_pattern(file, *names);
  return {open_member(file, *names, path.lexically_relative(file).lexically_normal())};
}

}  // namespace warplife::formats
