#include "core/formats/kinds/macrocell.hpp"

#include <fmt/format.h>

#include <deque>
#include <vector>

#include "core/base/text.hpp"
#include "core/formats/limits.hpp"
#include "core/life/tree/arrays.hpp"
#include "core/life/tree/survey.hpp"

namespace warplife::formats {
namespace {

using namespace macrocell;

void draw_leaf(tree::Tile& tile, Point corner, uint64_t leaf) {
  for (int y = 0; y < 8; ++y) tile[corner.y + y] |= (leaf >> (8 * y) & 0xFF) << corner.x;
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
        reading_.rule.set(lines_.field(line));
      } else if (line.starts_with(macrocell_rule_mark) &&
                 reading_.rule.take_enclosed(line.substr(macrocell_rule_mark.size()))) {
        continue;
      } else if (take_tag(line, "#G")) {
        reading_.set_generation(line);
        lines_.expect_end(line);
      } else if (line.starts_with("#FRAME")) {
        reading_.warn("the file has a timeline, and only its last tree was read");
      } else if (line[0] == '#') {
        reading_.add_hash_line(line);
      } else {
        nodes_.push_back(is_digit(line[0]) ? read_branch(line) : read_leaf(line));
        for (std::deque<uint64_t>& contents : upper_) contents.resize(nodes_.size());
        if (nodes_.size() > max_macrocell_nodes) lines_.fail(line, "there are too many nodes");
        check_working_memory(nodes_.size(),
                             nodes_.size() * (sizeof(Node) + upper_.size() * sizeof(uint64_t)) +
                                 blocks_.size() * sizeof(Children) + tree_.bytes());
      }
    }
    if (std::ranges::count(nodes_, false, &Node::has_parent) > 2) {
      reading_.warn("some nodes are not part of the tree, so the file may be cut short");
    }
    const std::vector<tree::Square> roots = take_roots();
    Box live;
    for (const tree::Square& root : roots) live = enclosing(live, tree::bounds(tree_, root));
    if (live.empty()) return;
    require_on_plane(live);
    std::vector<Cells> planes;
    planes.reserve(roots.size());
    for (const tree::Square& root : roots) planes.push_back(cells_of(root, live));
    reading_.pattern.cells = Cells::from_planes(planes);
  }

 private:
  struct Node {
    int level = 0;
    bool has_parent = false;
    uint64_t content = 0;  // A leaf's cells, a block's index in blocks_, or else an id in tree_.
  };

  // One for each plane.
  std::vector<tree::Square> take_roots() {
    const uint32_t number = nodes_.size() - 1;
    const int level = nodes_.back().level;
    std::vector<tree::Square> roots;
    for (size_t plane = 0; plane <= upper_.size(); ++plane) {
      tree::Tile tile{};
      if (level < tree::tile_level) draw(tile, {}, number, plane);
      const tree::Id id = level < tree::tile_level ? tree_.add(tile) : content(number, plane);
      roots.push_back({id, std::max(level, tree::tile_level), root_square(level).corner()});
    }
    nodes_ = {};
    upper_ = {};
    blocks_ = {};
    return roots;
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
      child = level == 1 ? take_state(number, part) : adopt(number, level - 1, part);
    }
    lines_.expect_end(line);
    for (size_t plane = 1; plane <= upper_.size(); ++plane) {
      upper_[plane - 1].push_back(level == block_level ? 0 : content_of(level, children, plane));
    }
    return {.level = level, .content = content_of(level, children, 0)};
  }

  uint32_t take_state(int64_t number, std::string_view part) {
    const int state = reading_.rule.take_state(number, part);
    while (state >> upper_.size() > 1) upper_.emplace_back(nodes_.size());
    return state;
  }

  uint64_t content(uint32_t number, size_t plane) const {
    return plane == 0 ? nodes_[number].content : upper_[plane - 1][number];
  }

  uint64_t content_of(int level, const Children& children, size_t plane) {
    if (level <= leaf_level) {
      uint64_t leaf = 0;
      for (int child = 0; child < 4; ++child) {
        const Point corner = child_corner(level, child);
        const uint64_t cells =
            level == 1 ? children[child] >> plane & 1 : content(children[child], plane);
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
      draw_children(tile, {}, level, children, plane);
      return tree_.add(tile);
    }
    tree::Quad quad{};
    for (int child = 0; child < 4; ++child) quad[child] = content(children[child], plane);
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
  void draw(tree::Tile& tile, Point corner, uint32_t number, size_t plane) const {
    const Node& node = nodes_[number];
    if (node.level <= leaf_level) return draw_leaf(tile, corner, content(number, plane));
    draw_children(tile, corner, block_level, blocks_[node.content], plane);
  }

  void draw_children(tree::Tile& tile, Point corner, int level, const Children& children,
                     size_t plane) const {
    for (int child = 0; child < 4; ++child) {
      draw(tile, corner + child_corner(level, child), children[child], plane);
    }
  }

  Reading& reading_;
  Lines& lines_;
  std::deque<Node> nodes_{Node{}};
  std::vector<std::deque<uint64_t>>
      upper_;  // By plane from 1, the content of each node but a block.
  std::deque<Children> blocks_;
  tree::Arrays tree_;
};

}  // namespace

Format macrocell_format() {
  return {.recognises = [](std::string_view head) { return has_signature(head, "[M2]"); },
          .read = [](Reading& reading) { TreeReader(reading).read(); },
          .extension = ".mc",
          .write = write};
}

}  // namespace warplife::formats
