#include "core/objects/field.hpp"

#include <bit>

#include "core/base/bits.hpp"
#include "core/base/host_memory.hpp"
#include "core/life/tree/arrays.hpp"

namespace warplife::objects {
namespace {

constexpr int most_planes = 8;
constexpr uint32_t first_large_size = 1 << 15;  // Tiles.
constexpr int in_tile = tile_side - 1;

uint32_t columns_of(Rect part) { return bit_range<uint32_t>(part.x, part.right()); }

// Then the tiles on opposite sides are simply neighbours, which is much the quicker way round.
bool wraps_by_tiles(const std::optional<Grid>& grid, const Stepper& stepper) {
  return grid && grid->edges == Edges::torus && stepper.on_bits() &&
         grid->size.width % (2 * tile_side) == 0 && grid->size.height % (2 * tile_side) == 0;
}

Rect limits_for(const std::optional<Grid>& grid) {
  const Rect plane = Rect{}.grown(2 * field_radius);
  return grid ? to_rect(spanning_grid({grid->size, grid->edges, Rule()}, plane)) : plane;
}

// source_cell() goes only one cell beyond a sphere's sides.
std::optional<Point> source_on_sphere(int64_t side, Point cell) {
  const auto folded = [side](int64_t index) {
    return index < 0 ? -1 - index : index < side ? index : 2 * side - 1 - index;
  };
  const Point inside{folded(cell.x), folded(cell.y)};
  if (!whole({side, side}).contains(inside)) return std::nullopt;
  return inside.x != cell.x && inside.y != cell.y ? inside : Point{inside.y, inside.x};
}

}  // namespace

Field::Field(Inquiry& inquiry, bool odd, const std::optional<Grid>& grid)
    : inquiry_(&inquiry),
      grid_(grid),
      limits_(limits_for(grid)),
      wraps_by_tiles_(wraps_by_tiles(grid, inquiry.stepper())),
      planes_(inquiry.stepper().planes()),
      range_(inquiry.stepper().range()),
      now_(odd ? 1 : 0),
      tiles_(1),
      rows_(size_t{2} * planes_) {}

std::optional<Point> Field::source(Point cell) const {
  if (limits_.contains(cell)) return cell;
  if (!grid_ || grid_->edges == Edges::dead) return std::nullopt;
  const Point within = cell - limits_.corner();
  const std::optional<Point> found =
      grid_->edges.sphere ? source_on_sphere(limits_.width, within)
                          : source_cell(limits_.size(), grid_->edges.closed(), within);
  return found ? std::optional(*found + limits_.corner()) : std::nullopt;
}

Point Field::beside(Point place, int index) const {
  const Point next = place + Point{index % 3 - 1, index / 3 - 1};
  return wraps_by_tiles_ ? tile_of(*source(cells_of(next).corner())) : next;
}

Field::Id Field::find(Point place) const {
  const auto found = ids_.find(place);
  return found == ids_.end() ? 0 : found->second;
}

Field::Id Field::find_or_make(Point place) {
  const auto [found, is_new] = ids_.try_emplace(place, tiles_.size());
  const Id id = found->second;
  if (!is_new) return id;
  if (id >= first_large_size && std::has_single_bit(id)) {
    // It may double before it asks again, and an identification keeps a few copies.
    constexpr uint64_t copies = 8;
    require_host_bytes(copies * id * (sizeof(Tile) + sizeof(Rows) * 2 * planes_),
                       "following a pattern of this size");
  }
  tiles_.push_back(
      {.place = place,
       .at_edge = !wraps_by_tiles_ && !limits_.contains(cells_of(place).grown(range_))});
  rows_.resize(tiles_.size() * 2 * planes_);
  for (int index = 0; index < 9; ++index) {
    const Id neighbour = find(beside(place, index));
    tiles_[id].block[index] = neighbour;
    if (neighbour != 0) tiles_[neighbour].block[8 - index] = id;
  }
  return id;
}

Rows Field::occupied(Id id) const {
  Rows any = *planes(id, now_);
  for (int plane = 1; plane < planes_; ++plane) {
    for (int y = 0; y < tile_side; ++y) any[y] |= planes(id, now_)[plane][y];
  }
  return any;
}

uint8_t Field::state(Id id, int64_t x, int64_t y) const {
  unsigned state = 0;
  for (int plane = 0; plane < planes_; ++plane) {
    state |= (planes(id, now_)[plane][y] >> x & 1) << plane;
  }
  return state;
}

uint8_t Field::state(Point cell) const {
  return state(find(tile_of(cell)), cell.x & in_tile, cell.y & in_tile);
}

void Field::add_row(Point start, int plane, uint32_t cells) {
  const int64_t y = start.y & in_tile;
  Point place = tile_of(start);
  for (uint64_t rest = uint64_t{cells} << (start.x & in_tile); rest != 0; rest >>= 32, ++place.x) {
    const auto part = static_cast<uint32_t>(rest);
    if (part == 0) continue;
    const Id id = find_or_make(place);
    uint32_t fresh = part;
    for (int other = 0; other < planes_; ++other) fresh &= ~planes(id, now_)[other][y];
    planes(id, now_)[plane][y] |= part;
    tiles_[id].population[now_] += std::popcount(fresh);
    population_[now_] += std::popcount(fresh);
    if (!std::exchange(tiles_[id].added_to, true)) added_to_.push_back(id);
    wake_around(id, part, 1U << y);
  }
}

void Field::add(const Shape& shape, Point by) {
  inquiry_->spend(4 + std::ssize(shape) / 2);
  for (const Cell& cell : shape) {
    for (int plane = 0; plane < planes_; ++plane)
      add_row(cell.at + by, plane, cell.state >> plane & 1);
  }
}

void Field::add_tree(const tree::Nodes& nodes, tree::Id node, int level, const Place& corner,
                     int plane) {
  if (node == 0) return;
  if (level == tile_level) {
    inquiry_->spend(tile_side);
    const Point start = to_point(corner);
    const Rows rows = nodes.tile(node);
    for (int y = 0; y < tile_side; ++y) add_row(start + Point{0, y}, plane, rows[y]);
    return;
  }
  const Int half = power_of_two(level - 1);
  const tree::Quad quad = nodes.quad(node);
  for (int part = 0; part < 4; ++part) {
    add_tree(nodes, quad[part], level - 1, corner + Place{part % 2 * half, part / 2 * half}, plane);
  }
}

void Field::add(const Cells& cells) {
  for (int plane = 0; plane < std::min(planes_, cells.planes()); ++plane) {
    if (const Bitmap* bitmap = cells.dense()) {
      const Point corner = to_point(cells.frame().corner());
      for (int64_t y = 0; y < bitmap->size().height; ++y) {
        inquiry_->spend(bitmap->words_per_row());
        for (int64_t x = 0; x < bitmap->size().width; x += tile_side) {
          add_row(corner + Point{x, y}, plane, bitmap->row(y, plane)[x / 64] >> (x % 64));
        }
      }
    } else {
      tree::Draft draft;
      const tree::Square square = cells.plant(draft, plane);
      add_tree(draft, square.id, square.level, square.corner, plane);
    }
  }
}

void Field::wake(Id id) {
  if (!std::exchange(tiles_[id].awake, true)) awake_.push_back(id);
}

// Calls visit(cell, its source) for the cells of `area` that lie beyond the limits.
template <typename Visit>
void Field::for_each_ghost(Rect area, Visit visit) const {
  const Rect inside = intersection(area, limits_);
  for (Point cell = area.corner(); cell.y < area.bottom(); ++cell.y) {
    for (cell.x = area.x; cell.x < area.right(); ++cell.x) {
      if (inside.contains(cell)) {
        cell.x = inside.right() - 1;
      } else if (const std::optional<Point> found = source(cell)) {
        visit(cell, *found);
      }
    }
  }
}

void Field::wake_around(Id id, uint32_t columns, uint32_t rows) {
  if (range_ == 1 && !tiles_[id].at_edge) {
    // Bits 0, 1 and 2 are for the tiles before this one, level with it, and after it.
    const auto sides = [](uint32_t changed) { return (changed & 1) | 2 | changed >> 31 << 2; };
    const unsigned down = sides(rows);
    unsigned block = sides(columns) * ((down & 1) | 8 | (down & 4) << 4);
    for (; block != 0; block &= block - 1) {
      const int index = std::countr_zero(block);
      const Id neighbour = tiles_[id].block[index];
      wake(neighbour != 0 ? neighbour : find_or_make(beside(tiles_[id].place, index)));
    }
    return;
  }
  const Point first{std::countr_zero(columns), std::countr_zero(rows)};
  const Size size{static_cast<int>(std::bit_width(columns)) - first.x,
                  static_cast<int>(std::bit_width(rows)) - first.y};
  const Rect affected = rect_at(cells_of(tiles_[id].place).corner() + first, size).grown(range_);
  for_each_tile_over(intersection(affected, limits_),
                     [&](Point place, Rect) { wake(find_or_make(place)); });
  if (limits_.contains(affected)) return;
  // At a twisted grid's corners, who reads whom can be out by one.
  std::optional<Point> last;
  for_each_ghost(affected.grown(1), [&](Point, Point found) {
    if (std::exchange(last, tile_of(found)) != tile_of(found)) wake(find_or_make(*last));
  });
}

Rewrite Field::step_bits(Id id) {
  Block block;
  for (int index = 0; index < 9; ++index) block[index] = planes(tiles_[id].block[index], now_);
  return inquiry_->stepper().step(block, odd(), *planes(id, 1 - now_));
}

Rewrite Field::step_bits_at_edge(Id id) {
  inquiry_->spend(24);
  std::array<Rows, 9> copies;
  Block block;
  for (int index = 0; index < 9; ++index) {
    copies[index] = *planes(tiles_[id].block[index], now_);
    block[index] = &copies[index];
  }
  const Rect cells = cells_of(tiles_[id].place);
  for_each_ghost(intersection(cells, limits_).grown(1), [&](Point ghost, Point found) {
    const Point at = ghost - cells.grown(tile_side).corner();
    copies[at.y / tile_side * 3 + at.x / tile_side][at.y & in_tile] |= uint32_t{state(found)}
                                                                       << (at.x & in_tile);
  });
  Rows next{};
  inquiry_->stepper().step(block, odd(), next);
  return overwrite(id, {&next, 1});
}

Rewrite Field::step_bytes(Id id) {
  const Rect cells = cells_of(tiles_[id].place);
  const Rect area = cells.grown(range_);
  inquiry_->spend(area.size().cells() / 12);
  std::vector<uint8_t> patch(area.size().cells());
  const auto put = [&](Point cell, uint8_t state) {
    patch[(cell.y - area.y) * area.width + cell.x - area.x] = state;
  };
  for_each_tile_over(area, [&](Point place, Rect part) {
    const Id source = find(place);
    if (tiles_[source].population[now_] == 0) return;
    const Rows any = occupied(source);
    for (int64_t y = part.y; y < part.bottom(); ++y) {
      for (uint32_t left = any[y] & columns_of(part); left != 0; left &= left - 1) {
        const int x = std::countr_zero(left);
        put(cells_of(place).corner() + Point{x, y}, state(source, x, y));
      }
    }
  });
  if (tiles_[id].at_edge) {
    for_each_ghost(intersection(cells, limits_).grown(range_),
                   [&](Point ghost, Point found) { put(ghost, state(found)); });
  }
  std::array<Rows, most_planes> next;
  inquiry_->stepper().step(patch, odd(), std::span(next).first(planes_));
  return overwrite(id, std::span(next).first(planes_));
}

// Takes the part of `next` that is within the limits.
Rewrite Field::overwrite(Id id, std::span<Rows> next) {
  const Rect cells = cells_of(tiles_[id].place);
  const Rect inside = intersection(cells, limits_).moved(-cells.corner());
  Rewrite rewrite;
  Rows any{};
  for (int plane = 0; plane < planes_; ++plane) {
    Rows& old = planes(id, 1 - now_)[plane];
    for (int64_t y = inside.y; y < inside.bottom(); ++y) {
      const uint32_t row = next[plane][y] & columns_of(inside);
      rewrite.columns |= row ^ old[y];
      rewrite.rows |= static_cast<uint32_t>(row != old[y]) << y;
      any[y] |= old[y] = row;
    }
  }
  rewrite.population = population_of(any);
  return rewrite;
}

void Field::step() {
  inquiry_->spend(1 + std::ssize(awake_));
  stepped_.clear();
  std::swap(stepped_, awake_);
  for (const Id id : stepped_) tiles_[id].awake = false;
  const bool on_bits = inquiry_->stepper().on_bits();
  const int next = 1 - now_;
  for (const Id id : stepped_) {
    const Rewrite rewrite = !on_bits             ? step_bytes(id)
                            : tiles_[id].at_edge ? step_bits_at_edge(id)
                                                 : step_bits(id);
    if (rewrite.columns == 0) continue;
    population_[next] +=
        rewrite.population - std::exchange(tiles_[id].population[next], rewrite.population);
    wake_around(id, rewrite.columns, rewrite.rows);
  }
  for (const Id id : added_to_) {
    tiles_[id].added_to = false;
    wake(id);
  }
  added_to_.clear();
  now_ = next;
}

void Field::advance(int64_t generations) {
  for (int64_t done = 0; done < generations; ++done) step();
}

void Field::drop_empty_tiles() {
  const auto is_kept = [](const Tile& tile) {
    return tile.awake || tile.population[0] + tile.population[1] > 0;
  };
  if (2 * std::ranges::count_if(tiles_, is_kept) >= tile_count()) return;
  Field kept(*inquiry_, odd(), grid_);
  kept.population_ = population_;
  for (Id id = 1; id < tiles_.size(); ++id) {
    const Tile& tile = tiles_[id];
    if (!is_kept(tile)) continue;
    const Id copy = kept.find_or_make(tile.place);
    std::copy_n(planes(id, 0), 2 * planes_, kept.planes(copy, 0));
    kept.tiles_[copy].population = tile.population;
    kept.tiles_[copy].added_to = tile.added_to;
    if (tile.awake) kept.wake(copy);
    if (tile.added_to) kept.added_to_.push_back(copy);
  }
  *this = std::move(kept);
}

int64_t Field::changes() const {
  inquiry_->spend(tile_count());
  int64_t changes = 0;
  for (Id id = 1; id < tiles_.size(); ++id) {
    Rows changed{};
    for (int plane = 0; plane < planes_; ++plane) {
      for (int y = 0; y < tile_side; ++y) {
        changed[y] |= planes(id, 0)[plane][y] ^ planes(id, 1)[plane][y];
      }
    }
    changes += population_of(changed);
  }
  return changes;
}

bool Field::any_within(Rect area) const {
  uint32_t any = 0;
  for_each_tile_over(area, [&](Point place, Rect part) {
    const Id id = find(place);
    if (tiles_[id].population[now_] == 0) return;
    for (int plane = 0; plane < planes_; ++plane) {
      for (int64_t y = part.y; y < part.bottom(); ++y) {
        any |= planes(id, now_)[plane][y] & columns_of(part);
      }
    }
  });
  return any != 0;
}

Shape Field::shape() const {
  inquiry_->spend(1 + population() / 2 + tile_count() / 16);
  Shape shape;
  shape.reserve(population());
  int tiles = 0;
  for (Id id = 1; id < tiles_.size(); ++id) {
    if (tiles_[id].population[now_] == 0) continue;
    ++tiles;
    const Rows any = occupied(id);
    const Point corner = cells_of(tiles_[id].place).corner();
    for (int y = 0; y < tile_side; ++y) {
      for (uint32_t left = any[y]; left != 0; left &= left - 1) {
        const int x = std::countr_zero(left);
        shape.push_back({corner + Point{x, y}, state(id, x, y)});
      }
    }
  }
  if (tiles > 1) sort(shape);
  return shape;
}

bool Field::same_cells(const Field& other, Point& witness) const {
  const auto agree = [&](Id id, Point place) {
    return std::equal(planes(id, now_), planes(id, now_) + planes_,
                      other.planes(other.find(place), other.now_));
  };
  if (population() != other.population() || !agree(find(witness), witness)) return false;
  // With as many cells in all, the other has none in tiles where this has none.
  const auto holds = [&](Id id) {
    if (tiles_[id].population[now_] == 0) return true;
    inquiry_->spend(1);
    witness = tiles_[id].place;
    return agree(id, witness);
  };
  if (!std::ranges::all_of(stepped_, holds)) return false;
  for (Id id = 1; id < tiles_.size(); ++id) {
    if (!holds(id)) return false;
  }
  return true;
}

}  // namespace warplife::objects
