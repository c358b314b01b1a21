#include "core/formats/format.hpp"

#include "core/base/text.hpp"
#include "core/life/rule_tree.hpp"
#include "core/life/states.hpp"

namespace warplife::formats {

std::string description_lines(const Description& description, DescriptionPrefixes prefixes) {
  std::string text;
  const auto add = [&](std::string_view prefix, std::string_view rest) {
    do {
      const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
      text += trimmed_end(std::string(prefix).append(line));
      text += '\n';
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      prefix = prefixes.comment;
    } while (!rest.empty());
  };
  if (!description.name.empty()) add(prefixes.name, description.name);
  if (!description.author.empty()) add(prefixes.author, description.author);
  for (const std::string& comment : description.comments) add(prefixes.comment, comment);
  std::erase(text, '\0');  // An old file's padding, which at the top would make this one binary.
  return text;
}

std::string hash_lines(const Pattern& pattern) {
  std::string text = description_lines(pattern.description);
  if (pattern.grid && pattern.grid->edges == Edges::clamp) {
    text += description_lines({.comments = {std::string(clamp_comment)}});
  }
  return text;
}

std::string rule_file_lines(const Pattern& pattern, std::string_view mark) {
  if (!pattern.rule || !pattern.rule->file()) return "";
  std::string lines;
  Lines text(bytes_of(pattern.rule->file()->text));
  while (const std::optional<std::string_view> line = text.next()) {
    lines.append(mark).append(*line) += '\n';
  }
  return lines;
}

bool has_states(const Pattern& pattern) {
  return pattern.cells.planes() > 1 || (pattern.rule && pattern.rule->states() > 2);
}

Losses board_losses(const Pattern& pattern) {
  Losses losses;
  if (pattern.cells.planes() > 1 && state_counts(pattern.cells)[1] != pattern.cells.population()) {
    losses.emplace_back("the cells' states");
  }
  if (pattern.rule.value_or(Rule()) != Rule()) losses.emplace_back("the rule");
  if (pattern.grid) losses.emplace_back("the bounded grid");
  if (pattern.positioned && pattern.cells.frame() != centred(pattern.cells.frame())) {
    losses.emplace_back("the position");
  }
  if (pattern.generation != 0) losses.emplace_back("the generation");
  return losses;
}

}  // namespace warplife::formats
