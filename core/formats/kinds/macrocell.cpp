// Golly's macrocell (.mc): a quadtree in which equal squares are written once.
#include <fmt/format.h>

#include <array>
#include <bit>
#include <deque>
#include <unordered_map>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/formats/limits.hpp"
#include "core/life/rules/text.hpp"

namespace warplife::formats {
namespace {

constexpr int leaf_level = 3;  // A leaf's 8x8 cells are one word, with a row in each byte.

using Children = std::array<uint32_t, 4>;  // NW, NE, SW and SE, by number; 0 is empty.

Point child_corner(int level, int child) {
  const int64_t half = int64_t{1} << (level - 1);
  return {child % 2 * half, child / 2 * half};
}

// Golly's y axis points up inside its tree, which leaves the root's middle at (0, 1).
Rect root_square(int level) {
  const int64_t side = int64_t{1} << level;
  return centred({side, side}).moved({0, 1});
}

uint64_t leaf_row(uint64_t leaf, int y) { return leaf >> (8 * y) & 0xFF; }

Rect leaf_bounds(uint64_t leaf) {
  if (leaf == 0) return {};
  uint8_t columns = 0;
  for (int y = 0; y < 8; ++y) columns |= leaf_row(leaf, y);
  const int left = std::countr_zero(columns);
  const int top = std::countr_zero(leaf) / 8;
  return {left, top, 8 - std::countl_zero(columns) - left, 8 - std::countl_zero(leaf) / 8 - top};
}

class TreeReader {
 public:
  explicit TreeReader(Reading& reading) : reading_(reading), lines_(reading.lines) {}

  void read() {
    while (const std::optional<std::string_view> next = lines_.next()) {
      std::string_view line = trimmed(*next);
      if (line.empty()) continue;
      if (line.starts_with("[M2]")) {
        if (nodes_.size() > 1) reading_.skip_further_patterns();
      } else if (take_tag(line, "#R")) {
        reading_.set_rule(line, lines_.place(line));
      } else if (take_tag(line, "#G")) {
        reading_.set_generation(line);
        lines_.expect_end(line);
      } else if (line.starts_with("#FRAME")) {
        reading_.warn("the file has a timeline, and only its last tree was read");
      } else if (line[0] == '#') {
        reading_.add_hash_line(line);
      } else {
        nodes_.push_back(is_digit(line[0]) ? read_branch(line) : read_leaf(line));
        if (nodes_.size() > max_macrocell_nodes) lines_.fail(line, "there are too many nodes");
        check_working_memory(nodes_.size(), nodes_.size() * sizeof(Node));
      }
    }
    if (std::ranges::count(nodes_, false, &Node::has_parent) > 2) {
      reading_.warn("some nodes are not part of the tree, so the file may be cut short");
    }
    const Node& root = nodes_.back();
    if (root.live.empty()) return;
    reading_.check_size(root.live.size());
    reading_.pattern.cells = Bitmap(root.live.size());
    reading_.pattern.corner = root_square(root.level).corner() + root.live.corner();
    draw(root, -root.live.corner());
  }

 private:
  struct Node {
    int level = 0;
    bool has_parent = false;
    uint64_t leaf = 0;  // Up to leaf_level.
    Children children{};
    Rect live;  // From its corner. Known without expanding the tree, which may be vast.
  };

  Node read_leaf(std::string_view line) const {
    uint64_t leaf = 0;
    Point cell;
    for (const char& c : line) {
      if (c == '$') {
        cell = {0, cell.y + 1};
      } else if (c != '.' && c != '*') {
        lines_.fail({&c, 1}, fmt::format("expected ., * or $, not {}", excerpt({&c, 1})));
      } else if (cell.x >= 8 || cell.y >= 8) {
        lines_.fail({&c, 1}, "a leaf is 8x8, and this cell is outside it");
      } else {
        leaf |= uint64_t{c == '*'} << (8 * cell.y + cell.x++);
      }
    }
    return {.level = leaf_level, .leaf = leaf, .live = leaf_bounds(leaf)};
  }

  Node read_branch(std::string_view line) {
    const std::string_view start = line;
    Node node{.level = static_cast<int>(lines_.take_number(line, "a level", max_macrocell_level))};
    if (node.level < 1) lines_.fail(start, "a level is at least 1");
    for (int child = 0; child < 4; ++child) {
      const std::string_view part = line;
      const int64_t number = lines_.take_number(line, "a node's number", max_macrocell_nodes);
      if (number < 0) lines_.fail(part, "a node's number cannot be negative");
      if (number == 0) continue;
      // Files with more states have no 8x8 leaves: their level 1 holds four states.
      const Node cell{.leaf = node.level == 1 && reading_.is_alive(number, part) ? 1U : 0U};
      const Node& square = node.level == 1 ? cell : adopt(number, node.level - 1, part);
      const Point corner = child_corner(node.level, child);
      if (node.level <= leaf_level) node.leaf |= square.leaf << (8 * corner.y + corner.x);
      if (!square.live.empty()) node.live = enclosing(node.live, square.live.moved(corner));
      node.children[child] = number;
    }
    lines_.expect_end(line);
    if (node.level <= leaf_level) node.live = leaf_bounds(node.leaf);
    return node;
  }

  const Node& adopt(int64_t number, int level, std::string_view part) {
    if (number >= std::ssize(nodes_)) {
      lines_.fail(part, fmt::format("node {} is not defined yet", number));
    }
    Node& node = nodes_[number];
    if (node.level != level) {
      lines_.fail(part, fmt::format("node {} is of level {}, not {}", number, node.level, level));
    }
    node.has_parent = true;
    return node;
  }

  void draw(const Node& node, Point corner) {
    if (node.live.empty()) return;
    if (node.level <= leaf_level) {
      for (int y = 0; y < 8; ++y) {
        draw_word(reading_.pattern.cells, corner + Point{0, y}, leaf_row(node.leaf, y));
      }
      return;
    }
    for (int child = 0; child < 4; ++child) {
      draw(nodes_[node.children[child]], corner + child_corner(node.level, child));
    }
  }

  Reading& reading_;
  Lines& lines_;
  std::deque<Node> nodes_{Node{}};
};

class TreeWriter {
 public:
  TreeWriter(const Pattern& pattern, const ByteSink& sink)
      : cells_(pattern.cells), area_(rect_at(pattern.corner, cells_.size())), sink_(sink) {}

  void write() {
    int level = leaf_level + 1;
    while (!root_square(level).contains(area_)) {
      if (++level > max_macrocell_level) throw Error("the pattern is too far out for a macrocell");
    }
    number(level, root_square(level).corner());
  }

 private:
  struct HashChildren {
    size_t operator()(const Children& children) const {
      return std::hash<std::string_view>()(
          {reinterpret_cast<const char*>(children.data()), sizeof children});
    }
  };

  // Writes the square if it is new.
  uint32_t number(int level, Point corner) {
    const int64_t side = int64_t{1} << level;
    if (intersection(rect_at(corner, {side, side}), area_).empty()) return 0;
    if (level == leaf_level) return leaf_number(corner - area_.corner());
    Children children{};
    for (int child = 0; child < 4; ++child) {
      children[child] = number(level - 1, corner + child_corner(level, child));
    }
    if (children == Children{}) return 0;
    const auto [known, is_new] = branches_.try_emplace(children, count_ + 1);
    if (is_new) {
      const auto [nw, ne, sw, se] = children;
      add_line(fmt::format("{} {} {} {} {}\n", level, nw, ne, sw, se));
    }
    return known->second;
  }

  uint32_t leaf_number(Point corner) {
    uint64_t leaf = 0;
    for (int y = 0; y < 8; ++y) {
      if (corner.y + y < 0 || corner.y + y >= area_.height) continue;
      leaf |= (cells_.cells(corner.x, corner.y + y) & 0xFF) << (8 * y);
    }
    if (leaf == 0) return 0;
    const auto [known, is_new] = leaves_.try_emplace(leaf, count_ + 1);
    if (is_new) {
      std::string line;
      for (; leaf != 0; leaf >>= 8, line += '$') {
        for (uint64_t row = leaf & 0xFF; row != 0; row >>= 1) line += (row & 1) != 0 ? '*' : '.';
      }
      add_line(line + "\n");
    }
    return known->second;
  }

  void add_line(std::string_view line) {
    if (++count_ >= max_macrocell_nodes) throw Error("the pattern is too varied for a macrocell");
    check_working_memory(count_, count_ * sizeof(Children) * 4);
    sink_(line);
  }

  const Bitmap& cells_;
  Rect area_;
  const ByteSink& sink_;
  std::unordered_map<uint64_t, uint32_t> leaves_;
  std::unordered_map<Children, uint32_t, HashChildren> branches_;
  uint32_t count_ = 0;
};

Losses write(const Pattern& pattern, const ByteSink& sink) {
  sink(fmt::format("[M2] (warplife " WARPLIFE_VERSION ")\n#R {}\n",
                   to_string(pattern.rule.value_or(Rule()), pattern.grid)));
  if (pattern.generation != 0) sink(fmt::format("#G {}\n", pattern.generation));
  sink(hash_lines(pattern));
  TreeWriter(pattern, sink).write();
  return {};
}

}  // namespace

Format macrocell_format() {
  return {.recognises = [](std::string_view head) { return has_signature(head, "[M2]"); },
          .read = [](Reading& reading) { TreeReader(reading).read(); },
          .extension = ".mc",
          .write = write};
}

}  // namespace warplife::formats
