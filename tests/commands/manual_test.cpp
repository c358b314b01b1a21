// The manual and the man page, held to the program and to each other.
#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <set>

#include "core/base/text.hpp"
#include "tests/commands/invoke.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;
using Flags = std::set<std::string>;
using FlagsByCommand = std::map<std::string, Flags>;  // The window's command is "".

const fs::path root = WARPLIFE_SOURCE_DIR;

// The first group of each match.
std::vector<std::string> matches(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

std::string between(const std::string& text, std::string_view start, std::string_view end) {
  const size_t first = text.find(start) + start.size();
  return text.substr(first, text.find(end, first) - first);
}

std::string man_page() {
  return std::regex_replace(contents_of(root / "packaging/warplife.1"), std::regex(R"(\\-)"), "-");
}

FlagsByCommand flags_in_help() {
  std::vector<std::string> commands =
      matches(between(lowered(invoke({"--help"}).out), "subcommands:", "\n\n"), "\n  ([a-z]+) ");
  commands.emplace_back();
  FlagsByCommand flags;
  for (const std::string& command : commands) {
    const Finished help = command.empty() ? invoke({"--help"}) : invoke({command, "--help"});
    const auto names = matches(help.out, "\n +(?:-h, *)?(--[a-z-]+)");
    flags[command] = {names.begin(), names.end()};
  }
  return flags;
}

FlagsByCommand flags_in_synopsis(const std::string& synopsis) {
  FlagsByCommand flags;
  std::string owner;
  for (const std::string& word :
       matches(synopsis, "(warplife(?: [a-z]+)?|BOARD:?|everywhere:|--[a-z-]+)")) {
    if (word.starts_with("warplife")) {
      owner = trimmed(word.substr(std::string_view("warplife").size()));
    } else if (word.ends_with(':')) {
      owner = word;
    } else {
      flags[owner].insert(word);
    }
  }
  const Flags board = flags.at("BOARD:");
  const Flags everywhere = flags.at("everywhere:");
  std::erase_if(flags, [](const auto& entry) { return entry.first.ends_with(':'); });
  for (auto& [command, own] : flags) {
    if (own.erase("BOARD") > 0) own.insert(board.begin(), board.end());
    own.insert(everywhere.begin(), everywhere.end());
  }
  return flags;
}

TEST(Manual, GivesEachCommandTheFlagsThatItsHelpDoes) {
  const FlagsByCommand help = flags_in_help();
  EXPECT_EQ(flags_in_synopsis(between(contents_of(root / "docs/commands.md"), "```", "```")), help);
  EXPECT_EQ(flags_in_synopsis(between(man_page(), ".SH SYNOPSIS", ".SH")), help);
}

TEST(Manual, TheManPageExplainsEveryFlagAndNoOther) {
  Flags all;
  for (const auto& [command, flags] : flags_in_help()) all.insert(flags.begin(), flags.end());
  EXPECT_THAT(matches(man_page(), R"(\.TP\n\.B[IR]? (--[a-z-]+))"),
              testing::UnorderedElementsAreArray(all));
}

// As GitHub makes them.
std::set<std::string> anchors_of(const fs::path& page) {
  std::set<std::string> anchors;
  for (std::string title : matches("\n" + contents_of(page), "\n#+ ([^\n]+)")) {
    std::ranges::replace(title, ' ', '-');
    std::erase_if(title,
                  [](char c) { return !is_letter(c) && !is_digit(c) && !is_one_of(c, "-_"); });
    anchors.insert(lowered(title));
  }
  return anchors;
}

TEST(Manual, EveryLinkLeadsSomewhereAndTheReadmeToEveryPage) {
  std::set<fs::path> pages = {root / "README.md", root / "CONTRIBUTING.md"};
  for (const fs::path& page : fs::directory_iterator(root / "docs")) {
    if (page.extension() == ".md") pages.insert(page);
  }
  std::set<fs::path> listed = {root / "README.md"};
  for (const fs::path& page : pages) {
    for (const std::string& link : matches(contents_of(page), R"(\]\(([^):\s]+)\))")) {
      const size_t hash = link.find('#');
      const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      EXPECT_TRUE(fs::exists(target) &&
                  (hash == link.npos || anchors_of(target).contains(link.substr(hash + 1))))
          << page << " links to " << link;
      if (page.filename() == "README.md") listed.insert(target);
    }
  }
  EXPECT_THAT(listed, testing::IsSupersetOf(pages));
}

}  // namespace
}  // namespace warplife
