#include "core/life/dense/universe.hpp"

#include <utility>

#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"
#include "core/life/dense/growth.hpp"
#include "core/life/partial_advance.hpp"

namespace warplife {
namespace {

// Every board fits in one texel of this level.
constexpr int highest_level = 30;
static_assert(max_side == int64_t{1} << highest_level);

constexpr uint64_t quick_to_read = uint64_t{2} << 20;

}  // namespace

DenseUniverse::DenseUniverse(EngineInfo info, const BoardSpec& spec, const Box& coming,
                             EngineOptions options)
    : info_(std::move(info)),
      options_(options),
      spec_(spec),
      grows_(spec.edges.grows()),
      engine_(make_engine(info_, dense_board(spec, coming), options)),
      corner_(roomy_board(coming, spec).corner()) {}

Rect DenseUniverse::on_board(const Box& cells) const {
  return to_rect(intersection(cells.moved(-corner_), whole(engine_->spec().size)));
}

std::unique_ptr<Engine> DenseUniverse::new_engine(Size size, const Topology& edges) const {
  return make_engine(info_, {size, edges, spec_.rule}, options_);
}

void DenseUniverse::move_to(const Box& board) {
  std::unique_ptr<Engine> next = new_engine(size_of(board), spec_.edges.closed());
  if (!reach_.empty()) {
    next->copy_from(*engine_, on_board(reach_), to_point(reach_.corner() - board.corner()));
  }
  engine_ = std::move(next);
  corner_ = board.corner();
  slicer_ = {};
}

int64_t DenseUniverse::generations_with_room(int64_t wanted) {
  if (!grows_ || reach_.empty()) return wanted;
  const auto room = [this] {
    return to_int64(headroom(spec_, intersection(area(), whole_plane()), reach_));
  };
  if (room() < std::min(wanted, least_headroom(spec_.rule))) {
    reach_ = extent().bounds;
    if (reach_.empty()) return wanted;
    if (headroom(spec_, whole_plane(), reach_) <= 0) throw_at_edge_of_plane();
    if (headroom(spec_, area(), reach_) < least_headroom(spec_.rule) ||
        wasteful(spec_, area(), reach_)) {
      move_to(affordable_board(info_, spec_, reach_));
    }
  }
  const int64_t most = room();
  const int64_t pass = engine_->generations_per_pass();
  return std::min(wanted, most < pass ? most : most / pass * pass);
}

void DenseUniverse::advance(const Int& at_most, Seconds budget, const std::stop_token& stop,
                            Progress& done) {
  const auto count_in = [&](int64_t generations) {
    if (grows_) reach_ = reach_of(spec_, reach_, generations);
    set_odd(odd() != (generations % 2 != 0));
    done.generations += generations;
  };
  const int64_t slice = slicer_.generations(budget, engine_->generations_per_pass());
  const int64_t wanted = std::min(to_int64(at_most), slice);
  const Instant start = clock_now();
  int64_t total = 0;
  while (total < wanted && !stop.stop_requested()) {
    const int64_t count = generations_with_room(wanted - total);  // It may replace the engine.
    engine_->set_odd(odd());
    try {
      const Advanced part = engine_->advance(count, stop);
      count_in(part.generations);
      done.elapsed += part.elapsed;
      total += part.generations;
    } catch (const PartialAdvance& partial) {
      count_in(partial.generations);
      throw;
    }
  }
  slicer_.ran(total, clock_now() - start, budget);
  done.full = total == slice;
}

Extent DenseUniverse::extent() const {
  const LiveCells live = engine_->live_cells();
  if (live.population == 0) return {};
  return {live.population, Box(live.bounds).moved(corner_)};
}

View DenseUniverse::view(const Box& cells, int level) const {
  const Rect inside = on_board(cells);
  if (inside.empty()) return {.origin = cells.corner(), .level = level};
  const Box texels = texels_over(inside, level);
  return {.origin = corner_ + Place{texels.x << level, texels.y << level},
          .level = level,
          .image = engine_->reduce({to_rect(texels), std::min(level, highest_level)})};
}

Cells DenseUniverse::read(const Box& cells) const {
  const Rect inside = on_board(cells);
  if (inside.empty()) return Cells::dead(cells);
  require_room_for_bitmap(inside, spec_.rule.planes());
  return Cells(engine_->read(inside), corner_ + inside.corner()).crop(cells);
}

// Reading a large board from the GPU takes many frames. So it is first copied within the GPU, which
// takes less than one, and another thread reads the copy.
Snapshot DenseUniverse::snapshot(const Box& cells) const {
  const Rect inside = on_board(cells);
  if (!info_.processor.is_gpu || Bitmap::bytes_for(inside.size()) <= quick_to_read ||
      info_.bytes_needed(inside.size(), spec_.rule) >
          MemoryBudget::board(info_.processor.free_bytes())) {
    return {[taken = read(cells)](const std::stop_token&) { return taken; }};
  }
  std::shared_ptr<Engine> frozen = new_engine(inside.size(), Edges::dead);
  frozen->copy_from(*engine_, inside, {});
  auto take = [frozen = std::move(frozen), corner = corner_ + inside.corner(),
               cells](const std::stop_token& stop) mutable {
    const std::shared_ptr<Engine> copy = std::move(frozen);
    const int planes = copy->spec().rule.planes();
    require_room_for_bitmap(whole(copy->spec().size), planes);
    Bitmap bitmap(copy->spec().size, planes);
    for_each_band(whole(bitmap.size()), [&](Rect band) {
      if (stop.stop_requested()) return;
      const Bitmap part = copy->read(band);
      for (int plane = 0; plane < planes; ++plane) {
        std::copy_n(part.row(0, plane).data(), part.words().size() / planes,
                    bitmap.row(band.y, plane).data());
      }
    });
    return Cells(std::move(bitmap), corner).crop(cells);
  };
  return {std::move(take), false};
}

void DenseUniverse::make_room(const Box& cells) {
  if (!grows_) return;
  const Box coming = intersection(cells, limits_of(spec_));
  if (!area().contains(coming)) {
    reach_ = extent().bounds;
    move_to(affordable_board(info_, spec_, enclosing(reach_, coming)));
  }
  reach_ = enclosing(reach_, coming);
}

void DenseUniverse::paste(const Cells& cells, Blend blend) {
  if (grows_ && blend != Blend::erase) make_room(cells.bounds());
  const Bitmap* dense = cells.dense();  // It needs no count, and no copy of each band.
  const bool whole_frame = blend == Blend::copy || dense != nullptr;
  for_each_band(on_board(whole_frame ? cells.frame() : cells.bounds()), [&](Rect band) {
    const Box part = Box(band).moved(corner_);
    if (blend == Blend::copy) return engine_->write(band.corner(), cells.bitmap(part));
    Bitmap result = engine_->read(band);
    if (dense != nullptr) {
      result.paste(to_point(cells.frame().corner() - part.corner()), *dense, blend);
    } else {
      result.paste({}, cells.bitmap(part), blend);
    }
    engine_->write(band.corner(), result);
  });
}

void DenseUniverse::fill(const Box& cells, Soup soup) {
  if (soup.density > 0) make_room(cells);
  if (const Rect inside = on_board(cells); !inside.empty()) engine_->fill(inside, soup);
}

// The engine is kept if it can be, as there may be no memory for two.
void DenseUniverse::clear(const Box& coming) {
  const Box board = grows_ ? roomy_board(coming, spec_) : area();
  if (size_of(board) == engine_->spec().size) {
    engine_->fill(whole(engine_->spec().size), no_cells);
  } else {
    engine_ = new_engine(size_of(board), spec_.edges.closed());
    slicer_ = {};
  }
  corner_ = board.corner();
  reach_ = {};
}

void DenseUniverse::copy_from(const Universe& source, const Box& cells, const Place& shift) {
  const Rect target =
      on_board(intersection(cells, source.engine() ? source.area() : cells).moved(shift));
  if (target.empty()) return;
  const Box from = Box(target).moved(corner_ - shift);
  make_room(from.moved(shift));
  if (const Engine* board = source.engine()) {
    return engine_->copy_from(*board, to_rect(from.moved(-source.area().corner())),
                              target.corner());
  }
  if (source.try_copy_to(*engine_, from, target.corner())) return;
  paste(source.read(from).moved(shift), Blend::copy);
}

bool DenseUniverse::try_turn(Turn turn) {
  const Box live = extent().bounds;
  const Box after = turned_within(area(), live, turn);
  if (!engine_->try_turn(turn)) return false;
  reach_ = turned_in_place(live, turn);
  const bool follows_cells = grows_ && !live.empty();
  corner_ = follows_cells ? reach_.corner() - after.corner() : centred(area()).corner();
  return true;
}

}  // namespace warplife
