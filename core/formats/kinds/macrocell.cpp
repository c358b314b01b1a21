// Golly's macrocell (.mc): a quadtree in which equal squares are written once.
#include <fmt/format.h>

#include <array>
#include <deque>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/formats/limits.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/tree/arrays.hpp"
#include "core/life/tree/edit.hpp"
#include "core/life/tree/survey.hpp"

namespace warplife::formats {
namespace {

constexpr int leaf_level = 3;  // A leaf's 8x8 cells are one word, with a row in each byte.

using Children = std::array<uint32_t, 4>;  // NW, NE, SW and SE, by number; 0 is empty.

// Between a leaf and a tile there is one level, of blocks.
constexpr int block_level = leaf_level + 1;
static_assert(tree::tile_level == block_level + 1);

Point child_corner(int level, int child) {
  const int64_t half = int64_t{1} << (level - 1);
  return {child % 2 * half, child / 2 * half};
}

// Golly's y axis points up inside its tree, which leaves the root's middle at (0, 1).
Box root_square(int level) {
  const Int side = power_of_two(level);
  return centred(Box{0, 0, side, side}).moved({0, 1});
}

void draw_leaf(tree::Tile& tile, Point corner, uint64_t leaf) {
  for (int y = 0; y < 8; ++y) tile[corner.y + y] |= (leaf >> (8 * y) & 0xFF) << corner.x;
}

uint64_t leaf_at(const tree::Tile& tile, Point corner) {
  uint64_t leaf = 0;
  for (int y = 0; y < 8; ++y) leaf |= uint64_t{tile[corner.y + y] >> corner.x & 0xFF} << (8 * y);
  return leaf;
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
        check_working_memory(nodes_.size(), nodes_.size() * sizeof(Node) +
                                                blocks_.size() * sizeof(Children) + tree_.bytes());
      }
    }
    if (std::ranges::count(nodes_, false, &Node::has_parent) > 2) {
      reading_.warn("some nodes are not part of the tree, so the file may be cut short");
    }
    const tree::Square root = take_root();
    const Box live = tree::bounds(tree_, root);
    if (live.empty()) return;
    require_on_plane(live);
    reading_.pattern.cells = cells_of(root, live);
  }

 private:
  struct Node {
    int level = 0;
    bool has_parent = false;
    uint64_t content = 0;  // A leaf's cells, a block's index in blocks_, or else an id in tree_.
  };

  tree::Square take_root() {
    const Node root = nodes_.back();
    tree::Square square{.level = std::max(root.level, tree::tile_level),
                        .corner = root_square(root.level).corner()};
    if (root.level >= tree::tile_level) {
      square.id = root.content;
    } else {
      tree::Tile tile{};
      draw(tile, {}, root);
      square.id = tree_.add(tile);
    }
    nodes_ = {};
    blocks_ = {};
    return square;
  }

  // The file's own squares are kept, as HashLife is fastest on a pattern that repeats in step with
  // them. Where they save no room, nothing repeats.
  Cells cells_of(const tree::Square& root, const Box& live) const {
    if (bitmap_bytes(live) > tree_.bytes() || over_max_side(live)) {
      return {tree_, root, live};
    }
    require_room_for_bitmap(live);
    Bitmap bitmap(size_of(live));
    tree::draw(tree_, root, live.corner(), bitmap);
    return Cells(std::move(bitmap), live.corner());
  }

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
    return {.level = leaf_level, .content = leaf};
  }

  Node read_branch(std::string_view line) {
    const std::string_view start = line;
    const auto level = static_cast<int>(lines_.take_number(line, "a level", max_macrocell_level));
    if (level < 1) lines_.fail(start, "a level is at least 1");
    Children children{};
    for (uint32_t& child : children) {
      const std::string_view part = line;
      const int64_t number = lines_.take_number(line, "a node's number", max_macrocell_nodes);
      if (number < 0) lines_.fail(part, "a node's number cannot be negative");
      if (number == 0) continue;
      // Files with more states have no 8x8 leaves: their level 1 holds four states.
      child =
          level == 1 ? uint32_t{reading_.is_alive(number, part)} : adopt(number, level - 1, part);
    }
    lines_.expect_end(line);
    return {.level = level, .content = content_of(level, children)};
  }

  uint64_t content_of(int level, const Children& children) {
    if (level <= leaf_level) {
      uint64_t leaf = 0;
      for (int child = 0; child < 4; ++child) {
        const Point corner = child_corner(level, child);
        const uint64_t cells = level == 1 ? children[child] : nodes_[children[child]].content;
        leaf |= cells << (8 * corner.y + corner.x);
      }
      return leaf;
    }
    if (level == block_level) {
      blocks_.push_back(children);
      return blocks_.size() - 1;
    }
    if (level == tree::tile_level) {
      tree::Tile tile{};
      draw_children(tile, {}, level, children);
      return tree_.add(tile);
    }
    tree::Quad quad{};
    for (int child = 0; child < 4; ++child) quad[child] = nodes_[children[child]].content;
    return tree_.join(quad);
  }

  uint32_t adopt(int64_t number, int level, std::string_view part) {
    if (number >= std::ssize(nodes_)) {
      lines_.fail(part, fmt::format("node {} is not defined yet", number));
    }
    Node& node = nodes_[number];
    if (node.level != level) {
      lines_.fail(part, fmt::format("node {} is of level {}, not {}", number, node.level, level));
    }
    node.has_parent = true;
    return number;
  }

  // For a node below the tiles.
  void draw(tree::Tile& tile, Point corner, const Node& node) const {
    if (node.level <= leaf_level) return draw_leaf(tile, corner, node.content);
    draw_children(tile, corner, block_level, blocks_[node.content]);
  }

  void draw_children(tree::Tile& tile, Point corner, int level, const Children& children) const {
    for (int child = 0; child < 4; ++child) {
      draw(tile, corner + child_corner(level, child), nodes_[children[child]]);
    }
  }

  Reading& reading_;
  Lines& lines_;
  std::deque<Node> nodes_{Node{}};
  std::deque<Children> blocks_;
  tree::Arrays tree_;
};

// Each function gives a square's number, and writes the square if it is new.
class TreeWriter {
 public:
  explicit TreeWriter(const ByteSink& sink) : sink_(sink) {}

  void write(const Cells& cells) {
    const Box live = cells.bounds();
    int level = block_level;
    while (!root_square(level).contains(live)) ++level;
    const tree::Id root = tree::realigned(tree_, cells.plant(tree_), root_square(level).corner(),
                                          std::max(level, tree::tile_level));
    if (level == block_level) {
      part_number(tree_.tile(root), {}, level);
    } else {
      number(root, level);
    }
  }

 private:
  uint32_t number(tree::Id id, int level) {
    if (id == 0) return 0;
    return visited_.get(id, [&] {
      if (level == tree::tile_level) return part_number(tree_.tile(id), {}, level);
      Children children = tree_.quad(id);
      for (uint32_t& child : children) child = number(child, level - 1);
      return branch_number(level, children);
    });
  }

  uint32_t part_number(const tree::Tile& tile, Point corner, int level) {
    if (level == leaf_level) return leaf_number(leaf_at(tile, corner));
    Children children{};
    for (int child = 0; child < 4; ++child) {
      children[child] = part_number(tile, corner + child_corner(level, child), level - 1);
    }
    return branch_number(level, children);
  }

  uint32_t branch_number(int level, const Children& children) {
    if (children == Children{}) return 0;
    return branches_.get(children, [&] {
      const auto [nw, ne, sw, se] = children;
      line_.clear();
      fmt::format_to(std::back_inserter(line_), "{} {} {} {} {}", level, nw, ne, sw, se);
      return add_line();
    });
  }

  uint32_t leaf_number(uint64_t leaf) {
    if (leaf == 0) return 0;
    return leaves_.get(leaf, [&] {
      line_.clear();
      for (uint64_t rest = leaf; rest != 0; rest >>= 8, line_ += '$') {
        for (uint64_t row = rest & 0xFF; row != 0; row >>= 1) line_ += (row & 1) != 0 ? '*' : '.';
      }
      return add_line();
    });
  }

  uint32_t add_line() {
    if (++count_ >= max_macrocell_nodes) throw Error("the pattern is too varied for a macrocell");
    check_working_memory(count_, count_ * sizeof(Children) * 2);
    sink_(line_ += '\n');
    return count_;
  }

  const ByteSink& sink_;
  tree::Arrays tree_;
  tree::Memo<tree::Id, uint32_t> visited_;
  tree::Memo<uint64_t, uint32_t> leaves_;
  tree::Memo<Children, uint32_t> branches_;
  std::string line_;
  uint32_t count_ = 0;
};

Losses write(const Pattern& pattern, const ByteSink& sink) {
  sink(fmt::format("[M2] (warplife " WARPLIFE_VERSION ")\n#R {}\n",
                   to_string(pattern.rule.value_or(Rule()), pattern.grid)));
  if (pattern.generation != 0) sink(fmt::format("#G {}\n", pattern.generation));
  sink(hash_lines(pattern));
  TreeWriter(sink).write(pattern.cells);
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
