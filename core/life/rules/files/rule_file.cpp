#include "core/life/rules/files/rule_file.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/life/rules/files/table.hpp"
#include "core/life/state_looks.hpp"

namespace warplife::rules {
namespace {

// A node is its depth, then an entry for each state: the next state at depth 1, and otherwise the
// number of an earlier node.
class TreeReader {
 public:
  void read_line(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line, "=");
    if (is_digit(line[0])) return read_node(words);
    const std::string_view key = words.size() == 2 && !builder_ ? words[0] : "";
    if (key == "num_states") {
      states_ = parse_between(words[1], 2, Rule::most_states, key);
    } else if (key == "num_neighbors") {
      if (words[1] != "4" && words[1] != "8") throw Error("num_neighbors is 4 or 8");
      neighbours_ = words[1][0] - '0';
    } else if (key == "num_nodes") {
      promised_ = parse_between(words[1], 1, most_tree_entries, key);
    } else {
      throw Error(fmt::format("expected {}a node, not {}",
                              builder_ ? "" : "num_states, num_neighbors, num_nodes or ",
                              excerpt(line)));
    }
  }

  RuleTree take(const Section& section) {
    if (nodes_.empty()) section.fail("the tree has no nodes");
    if (std::ssize(nodes_) != promised_) {
      section.fail(fmt::format("num_nodes is {}, but {} follow", promised_, nodes_.size()));
    }
    if (nodes_.back().depth != neighbours_ + 1) {
      section.fail(fmt::format("the last node is the root, so its depth is {}", neighbours_ + 1));
    }
    return builder_->take(nodes_.back().start);
  }

 private:
  struct Node {
    int depth;
    uint32_t start;
  };

  void read_node(const std::vector<std::string_view>& words) {
    if (states_ == 0 || neighbours_ == 0 || promised_ == 0) {
      throw Error("num_states, num_neighbors and num_nodes come before the nodes");
    }
    if (!builder_) builder_.emplace(states_, neighbours_);
    const int depth = parse_between(words[0], 1, neighbours_ + 1, "a node's depth");
    if (std::ssize(words) != states_ + 1) {
      throw Error(fmt::format("a node has an entry for each of {} states, not {}", states_,
                              words.size() - 1));
    }
    std::vector<uint32_t> entries(states_);
    for (int state = 0; state < states_; ++state) {
      entries[state] = depth == 1 ? parse_between(words[state + 1], 0, states_ - 1, "a state")
                                  : child(words[state + 1], depth - 1);
    }
    nodes_.push_back({depth, builder_->node(entries)});
    check_tree_size(builder_->size());
  }

  uint32_t child(std::string_view word, int depth) const {
    const std::optional<size_t> number = parse_integer<size_t>(word);
    if (!number || *number >= nodes_.size() || nodes_[*number].depth != depth) {
      throw Error(fmt::format("{} is not an earlier node of depth {}", excerpt(word), depth));
    }
    return nodes_[*number].start;
  }

  int states_ = 0;
  int neighbours_ = 0;
  int promised_ = 0;
  std::optional<TreeBuilder> builder_;
  std::vector<Node> nodes_;
};

RuleTree read_tree(const Section& section) {
  TreeReader reader;
  section.for_each_line([&reader](std::string_view line) { reader.read_line(line); });
  return reader.take(section);
}

// As in Golly, a line that gives no colour or name is passed over, and so are words after a colour.
std::vector<uint32_t> read_colours(const Section& section, int states) {
  std::vector<uint32_t> colours = default_colours(states);
  section.for_each_line([&](std::string_view line) {
    std::vector<uint32_t> numbers;
    for (const std::string_view word : words_of(line, ",")) {
      const std::optional<uint8_t> number = parse_integer<uint8_t>(word);
      if (!number) break;
      numbers.push_back(*number);
    }
    const auto colour_from = [&numbers](size_t red) {
      return numbers[red] << 16 | numbers[red + 1] << 8 | numbers[red + 2];
    };
    if (numbers.size() >= 6) {
      const uint32_t ground = colours[0];
      colours = gradient(states, {colour_from(0), colour_from(3)});
      colours[0] = ground;
    } else if (numbers.size() >= 4 && numbers[0] < colours.size()) {
      colours[numbers[0]] = colour_from(1);
    }
  });
  return colours;
}

std::vector<std::string> read_names(const Section& section, int states) {
  constexpr size_t longest = 80;
  std::vector<std::string> names(states);
  section.for_each_line([&](std::string_view line) {
    const std::string_view number = words_of(line).front();
    const std::optional<size_t> state = parse_integer<size_t>(number);
    if (state && *state < names.size()) {
      names[*state] = trimmed(line.substr(number.size())).substr(0, longest);
    }
  });
  return names;
}

}  // namespace

RuleFile read_rule_file(std::string_view name, const RuleSource& source, const RuleSource& looks) {
  const std::optional<Section> table = source.section("@TABLE");
  const std::optional<Section> tree = source.section("@TREE");
  if (!table && !tree) throw Error(source.origin() + " has no @TABLE or @TREE");
  RuleFile file{.name = std::string(name), .text = source.text()};
  if (table && (!tree || table->heading_line < tree->heading_line)) {
    const Table transitions = read_table(*table);
    try {
      file.tree = compile(transitions);
    } catch (const Error& mistake) {
      table->fail(mistake.what());
    }
    file.hexagonal = transitions.places.size() == 6;
  } else {
    file.tree = read_tree(*tree);
  }
  const int states = file.tree.states;
  if (const auto colours = looks.section("@COLORS")) file.colours = read_colours(*colours, states);
  if (const auto names = source.section("@NAMES")) file.names = read_names(*names, states);

  // Golly finds a rule within a pattern by this line.
  if (file.text.starts_with("@RULE")) file.text.erase(0, file.text.find('\n') + 1);
  file.text.insert(0, fmt::format("@RULE {}\n", name));
  return file;
}

std::vector<uint32_t> default_colours(int states) {
  return gradient(states, {0xF87171, 0xFACC15, 0x4ADE80, 0x38BDF8, 0xC084FC});
}

}  // namespace warplife::rules
