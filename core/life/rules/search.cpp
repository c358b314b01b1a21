#include "core/life/rules/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <mutex>
#include <vector>

#include "core/base/embedded.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/xdg.hpp"
#include "core/life/rules/files/rule_file.hpp"

namespace warplife {

EmbeddedFiles shipped_rule_files();

namespace rules {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> folders(const RuleSearch& search, Reach reach) {
  std::vector<fs::path> all;
  if (search.beside) all.push_back(search.beside->empty() ? "." : *search.beside);
  if (const auto data = data_directory()) {
    all.push_back(*data / "rules");
    all.push_back(data->parent_path() / "golly/Rules");
  }
  if (const auto home = home_directory()) all.push_back(*home / ".golly/Rules");
  if (reach == Reach::users_own) return all;
  if (const auto installed = installed_directory("golly/Rules")) all.push_back(*installed);
  return all;
}

// As Golly does. With no slash, a name cannot lead out of a folder.
std::string file_stem(std::string_view name) {
  std::string stem(name);
  std::ranges::replace_if(stem, [](char c) { return is_one_of(c, "/\\"); }, '_');
  return stem;
}

bool could_name_a_file(std::string_view name) {
  constexpr size_t longest = 248;
  return name.size() <= longest &&
         std::ranges::none_of(name, [](unsigned char c) { return c < ' ' || c == 0x7F; });
}

std::optional<RuleSource> read_file(const fs::path& path) {
  std::error_code failure;
  const uintmax_t size = fs::file_size(path, failure);  // It fails for pipes and folders too.
  if (failure) return std::nullopt;
  if (size > most_rule_file_bytes) {
    throw Error(fmt::format("{} is over {} MiB", path.string(), most_rule_file_bytes >> 20));
  }
  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw Error(fmt::format("cannot read {}", path.string()));
  }
  return RuleSource(path.string(), text);
}

std::optional<RuleSource> shipped_file(const std::string& file) {
  for (const auto& [path, contents] : shipped_rule_files()) {
    if (path == "assets/rules/" + file) return RuleSource(file, contents);
  }
  return std::nullopt;
}

// Offers each file for the rule, the nearest first, until one is taken.
template <typename Take>
void offer_files(std::string_view name, const RuleSearch& search, Reach reach, Take take) {
  const auto taken_from = [&](const auto& open) {
    return std::ranges::any_of(std::array{".rule", ".table", ".tree"}, [&](const char* extension) {
      std::optional<RuleSource> source = open(file_stem(name) + extension);
      return source && take(std::move(*source));
    });
  };
  const auto enclosed = [&](const std::string& file) -> std::optional<RuleSource> {
    if (const auto text = search.enclosed(file)) return RuleSource(file, *text);
    return std::nullopt;
  };
  if (search.enclosed && taken_from(enclosed)) return;
  // Golly 3.3's own has the names of the head and the tail the wrong way round.
  for (const fs::path& folder : folders(search, name == "WireWorld" ? Reach::users_own : reach)) {
    if (taken_from([&](const std::string& file) { return read_file(folder / file); })) return;
  }
  if (reach == Reach::users_own) return;
  taken_from(shipped_file);
}

// A folder of patterns names the same few rules again and again.
Rule compiled(std::string_view name, const RuleSource& source,
              const std::optional<RuleSource>& looks) {
  constexpr size_t most_kept = 16;
  using Kept = std::pair<std::array<std::string, 3>, Rule>;
  static std::mutex mutex;
  static std::deque<Kept> kept;
  Kept::first_type key = {std::string(name), source.text(), looks ? looks->text() : ""};
  {
    const std::scoped_lock lock(mutex);
    const auto found = std::ranges::find(kept, key, &Kept::first);
    if (found != kept.end()) return found->second;
  }
  Rule rule(read_rule_file(name, source, looks ? *looks : source));
  const std::scoped_lock lock(mutex);
  if (kept.size() == most_kept) kept.pop_front();
  kept.emplace_back(std::move(key), rule);
  return rule;
}

}  // namespace

std::optional<Rule> find_rule_file(std::string_view name, const RuleSearch& search, Reach reach) {
  if (!could_name_a_file(name)) return std::nullopt;
  // A file may give only colours, for a rule that is further off.
  std::optional<RuleSource> looks;
  std::optional<RuleSource> definition;
  const auto take_looks = [&looks](const RuleSource& source) {
    if (!looks && source.section("@COLORS")) looks = source;
    return looks.has_value();
  };
  offer_files(name, search, reach, [&](RuleSource source) {
    take_looks(source);
    if (source.defines_rule()) definition = std::move(source);
    return definition.has_value();
  });
  if (!definition) return std::nullopt;
  if (const size_t dash = name.rfind('-'); !looks && dash != name.npos) {
    offer_files(fmt::format("{}-shared", name.substr(0, dash)), search, reach, take_looks);
  }
  return compiled(name, *definition, looks);
}

std::string describe_failed_search(std::string_view name, const RuleSearch& search) {
  if (!could_name_a_file(name)) return "no rule has this name";
  std::optional<std::string> faulty;
  offer_files(name, search, Reach::everywhere, [&faulty](const RuleSource& source) {
    faulty = source.origin();
    return true;
  });
  if (faulty) return *faulty + " has no @TABLE or @TREE";
  std::vector<std::string> places;
  if (search.enclosed) places.emplace_back("the pattern's own file");
  for (const fs::path& folder : folders(search, Reach::everywhere)) places.push_back(folder);
  return fmt::format("no rule has this name, and there is no {}.rule in {}", file_stem(name),
                     places.empty() ? "warplife" : fmt::to_string(fmt::join(places, ", ")));
}

}  // namespace rules
}  // namespace warplife
