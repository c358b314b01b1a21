#include "core/ending/fingerprint.hpp"

#include <span>
#include <string_view>

#include "core/life/tree/arrays.hpp"
#include "core/life/tree/edit.hpp"

namespace warplife {
namespace {

template <typename Range>
size_t hash_of(const Range& values) {
  const std::span span(values);
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(span.data()), span.size_bytes()});
}

size_t joined(size_t a, size_t b) { return hash_of(std::array{a, b}); }

size_t hash_of_box(const Box& box) {
  return hash_of(fmt::format("{} {} {} {}", box.x, box.y, box.width, box.height));
}

size_t hash_of_node(const tree::Nodes& nodes, tree::Id id, tree::Memo<tree::Id, size_t>& memo) {
  if (id == 0) return 0;
  return memo.get(id, [&] {
    if (tree::is_tile(id)) return hash_of(nodes.tile(id));
    size_t hash = 0;
    for (const tree::Id child : nodes.quad(id)) {
      hash = joined(hash, hash_of_node(nodes, child, memo));
    }
    return hash;
  });
}

}  // namespace

size_t fingerprint(const Cells& cells) {
  const Box& frame = cells.frame();
  size_t hash = hash_of_box(frame);
  if (const Bitmap* bitmap = cells.dense()) return joined(hash, hash_of(bitmap->words()));
  const int level = std::max(bit_width(std::max(frame.width, frame.height)), tree::tile_level);
  tree::Draft draft;
  tree::Memo<tree::Id, size_t> memo;
  for (int plane = 0; plane < cells.planes(); ++plane) {
    const tree::Square square = cells.plant(draft, plane);
    const tree::Id id = square.id == 0 ? 0 : tree::realigned(draft, square, frame.corner(), level);
    hash = joined(hash, hash_of_node(draft, id, memo));
  }
  return hash;
}

size_t fingerprint(const Extent& extent, const View& view) {
  const size_t hash = joined(hash_of_box(extent.bounds), hash_of(extent.population.get_str()));
  if (!view.image) return hash;
  return joined(hash, joined(hash_of(view.image->shades()), hash_of(view.image->colours())));
}

}  // namespace warplife
