#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/formats/kinds/macrocell.hpp"
#include "core/formats/limits.hpp"
#include "core/formats/planes.hpp"
#include "core/life/tree/arrays.hpp"

namespace warplife::formats::macrocell {
namespace {

// In this file, a function gives a square's number, and writes the square if it is new.
class NodeLines {
 public:
  explicit NodeLines(const ByteSink& sink) : sink_(sink) {}

  // At level 1 the children are states.
  uint32_t branch_number(int level, const Children& children) {
    if (children == Children{}) return 0;
    return (level == 1 ? fours_ : branches_).get(children, [&] {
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

 private:
  uint32_t add_line() {
    if (++count_ >= max_macrocell_nodes) throw Error("the pattern is too varied for a macrocell");
    check_working_memory(count_, count_ * sizeof(Children) * 2);
    sink_(line_ += '\n');
    return count_;
  }

  const ByteSink& sink_;
  tree::Memo<uint64_t, uint32_t> leaves_;
  tree::Memo<Children, uint32_t> fours_;
  tree::Memo<Children, uint32_t> branches_;
  std::string line_;
  uint32_t count_ = 0;
};

uint64_t leaf_at(const tree::Tile& tile, Point corner) {
  uint64_t leaf = 0;
  for (int y = 0; y < 8; ++y) leaf |= uint64_t{tile[corner.y + y] >> corner.x & 0xFF} << (8 * y);
  return leaf;
}

template <size_t plane_count>
class TreeWriter {
 public:
  explicit TreeWriter(const ByteSink& sink) : lines_(sink) {}

  void write(const Cells& cells) {
    const Box live = cells.bounds();
    int level = block_level;
    while (!root_square(level).contains(live)) ++level;
    const PlaneNodes planes =
        plant_planes(tree_, cells, root_square(level).corner(), std::max(level, tree::tile_level));
    Node root;
    std::copy_n(planes.begin(), plane_count, root.begin());
    number(root, level);
  }

 private:
  using Node = std::array<tree::Id, plane_count>;
  using Tiles = std::array<tree::Tile, plane_count>;

  uint32_t number(const Node& node, int level) {
    if (node == Node{}) return 0;
    return visited_.get(node, [&] {
      if (level <= tree::tile_level) {
        Tiles tiles;
        std::ranges::transform(node, tiles.begin(), [&](tree::Id id) { return tree_.tile(id); });
        return part_number(tiles, {}, level);
      }
      Children children{};
      std::ranges::transform(children_of(tree_, node), children.begin(),
                             [&](const Node& child) { return number(child, level - 1); });
      return lines_.branch_number(level, children);
    });
  }

  uint32_t part_number(const Tiles& tiles, Point corner, int level) {
    if (plane_count == 1 && level == leaf_level) {
      return lines_.leaf_number(leaf_at(tiles[0], corner));
    }
    Children children{};
    for (int child = 0; child < 4; ++child) {
      const Point part = corner + child_corner(level, child);
      children[child] = level == 1 ? state_at(tiles, part) : part_number(tiles, part, level - 1);
    }
    return lines_.branch_number(level, children);
  }

  static uint32_t state_at(const Tiles& tiles, Point cell) {
    uint32_t state = 0;
    for (size_t plane = 0; plane < plane_count; ++plane) {
      state |= (tiles[plane][cell.y] >> cell.x & 1) << plane;
    }
    return state;
  }

  NodeLines lines_;
  tree::Arrays tree_;
  tree::Memo<Node, uint32_t> visited_;
};

}  // namespace

Losses write(const Pattern& pattern, const ByteSink& sink) {
  const Rule rule = pattern.spec().rule;
  sink(fmt::format("[M2] (warplife " WARPLIFE_VERSION ")\n#R {}\n", to_string(rule, pattern.grid)));
  if (pattern.generation != 0) sink(fmt::format("#G {}\n", pattern.generation));
  sink(hash_lines(pattern));
  sink(rule_file_lines(pattern, macrocell_rule_mark));
  // In Golly the algorithm decides, and the one for rule files never has 8x8 leaves.
  if (has_states(pattern) || rule.family() == Family::table) {
    TreeWriter<most_planes>(sink).write(pattern.cells);
  } else {
    TreeWriter<1>(sink).write(pattern.cells);
  }
  return {};
}

}  // namespace warplife::formats::macrocell
