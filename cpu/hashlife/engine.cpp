// HashLife: never compute the same thing twice.
//
// The dense engines get faster by spending less on each cell. This one does not look at most cells.
// It keeps the plane as a quadtree in which equal squares are one node (store.hpp), and beside each
// node, what its middle becomes (recursion.cpp). A pattern that repeats in space is then a small
// tree, and one that repeats in time leaps any distance in a few look-ups.
//
// The price is paid where nothing repeats. A young soup makes a new node for almost every square,
// so it waits on memory for what cpu-simd would do in registers.
#include <bit>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/units.hpp"
#include "core/life/universe.hpp"
#include "cpu/hashlife/coding.hpp"
#include "cpu/hashlife/grid.hpp"
#include "cpu/hashlife/recursion.hpp"
#include "cpu/hashlife/strides.hpp"
#include "cpu/hashlife/upkeep.hpp"
#include "cpu/sources.hpp"

namespace warplife::cpu {
namespace hashlife {
namespace {

using tree::Square;

// Most leaps of a small pattern are over before other threads could be woken.
constexpr Seconds time_alone{0.0005};

constexpr uint64_t small_copy = 1 << 18;

class HashedUniverse final : public Universe {
 public:
  HashedUniverse(const BoardSpec& spec, const EngineOptions& options)
      : rule_(spec.rule),
        coding_(spec.rule),
        soup_states_(spec.rule.soup_states()),
        torus_(spec.edges == Edges::torus ? Torus(centred(spec.size)) : std::nullopt),
        upkeep_(rule_.leaves(), options.memory, options.thread_count()) {}

  Box area() const override { return torus_.value_or(Box{}); }

  void advance(const Int& at_most, Seconds budget, const std::stop_token& stop,
               Progress& done) override {
    const Instant start = clock_now();
    if (leap_ && power_of_two(leap_->stride) > at_most) leap_.reset();
    for (Int left = at_most; left > 0 && !stop.stop_requested();) {
      const Instant before = clock_now();
      const Int gone = pattern().id == 0 ? left : work(left, budget, start + budget, stop);
      left -= gone;
      set_odd(odd() != bit_of(gone, 0));
      const Instant now = clock_now();
      done += {gone, now - before};
      done.full = left > 0;
      if (now > start + budget) break;
    }
  }

  Extent extent() const override {
    return {coding_.population(store(), pattern()), coding_.bounds(store(), pattern())};
  }

  EngineCounts counts() const override {
    NodeCounts all = upkeep_.counts();
    all.hits = hits_;
    all.misses = misses_;
    return all;
  }

  View view(const Box& cells, int level) const override {
    return coding_.view(store(), pattern(), cells, level);
  }

  Cells read(const Box& cells) const override {
    try {
      Cells copy = coding_.read(store(), pattern(), cells);
      // Writing it to a file takes a few times as much again.
      if (copy.bytes() > small_copy && 4 * copy.bytes() > free_host_bytes()) forget_results();
      return copy;
    } catch (const OutOfMemory&) {
      forget_results();
      return coding_.read(store(), pattern(), cells);
    }
  }

  // Squares never change, so holding on to the store is all that a snapshot takes, if there is room
  // to copy from it later.
  Snapshot snapshot(const Box& cells) const override {
    if (2 * store().square_bytes() > free_physical_bytes()) {
      return {[taken = read(cells)](const std::stop_token&) { return taken; }};
    }
    return {[coding = coding_, store = upkeep_.store(), square = pattern(),
             cells](const std::stop_token&) mutable {
              return coding.read(*std::exchange(store, nullptr), square, cells);
            },
            false};
  }

  void paste(const Cells& cells, Blend blend) override {
    const Cells added = torus_ ? cells.crop(intersection(cells.frame(), *torus_)) : cells;
    edit([&](Store& nodes, const Square& old) { return coding_.pasted(nodes, old, added, blend); });
  }

  void fill(const Box& cells, Soup soup) override {
    const Box inside = torus_ ? intersection(cells, *torus_) : cells;
    if (inside.empty()) return;
    if (soup.density <= 0) return paste(Cells::dead(inside), Blend::copy);
    if (soup.density >= 1 && soup_states_ == 2) return paste(Cells::alive(inside), Blend::copy);
    const int planes = bit_width(Int(soup_states_ - 1));
    require_room_for_bitmap(inside, planes);
    Bitmap bitmap(size_of(inside), planes);
    bitmap.fill(whole(bitmap.size()), soup, soup_states_);
    paste(Cells(std::move(bitmap), inside.corner()), Blend::copy);
  }

  void clear(const Box& /*coming*/) override {
    edit([](Store&, const Square&) { return Square{}; });
  }

 private:
  // A leap that is under way.
  struct Leap {
    int stride = 0;
    Seconds spent{};
    std::optional<Square> frame;  // None again after a collection.
  };

  Store& store() const { return *upkeep_.store(); }
  const Square& pattern() const { return upkeep_.pattern; }

  [[noreturn]] void throw_too_large() const {
    throw OutOfMemory(fmt::format("the pattern does not fit in hashlife's memory budget of {}",
                                  format_bytes(upkeep_.budget())));
  }

  // Returns the generations that passed, which is none unless a leap landed.
  Int work(const Int& left, Seconds budget, Instant deadline, const std::stop_token& stop) {
    const Upkeep::State state = upkeep_.wait(deadline, stop);
    if (state == Upkeep::State::too_full && leap_ && !try_shorter_leaps()) throw_too_large();
    if (state != Upkeep::State::ready) return 0;
    if (!leap_) leap_ = {strides_.next(left)};
    const int stride = leap_->stride;

    const Instant start = clock_now();
    const bool alone = leap_->spent < time_alone;
    Attempt tried{.store_full = store().table_can_grow()};
    const Torus torus = torus_ ? Torus(coding_.magnified(*torus_)) : std::nullopt;
    std::optional<Square> after;
    try {
      if (!tried.store_full) {
        const int in_tree = stride + coding_.scale();
        if (!leap_->frame) leap_->frame = framed(store(), pattern(), torus, in_tree);
        const Goal goal{leap_->frame->id, leap_->frame->level, in_tree, rule_.flashing() && odd()};
        const std::span<Reserve> reserves = upkeep_.reserves();
        tried =
            attempt(goal, store(), rule_, upkeep_.workers(), alone ? reserves.first(1) : reserves,
                    alone ? start + time_alone : deadline, stop);
      }
      if (tried.result) {
        after = coding_.readable(store(), unframed(store(), *leap_->frame, *tried.result, torus));
      }
    } catch (const StoreFull&) {
      tried.store_full = true;
    }
    leap_->spent += clock_now() - start;
    hits_ += tried.hits;
    misses_ += tried.misses;

    if (after) return land(*after, budget);
    if (tried.store_full) {
      make_space(std::move(tried.under_way));
    } else if (strides_.overdue(stride, leap_->spent, budget)) {
      strides_.gave_up(stride);
      leap_.reset();
    }
    return 0;
  }

  Int land(const Square& after, Seconds budget) {
    if (!whole_plane().contains(coding_.cells_under(after.box())) &&
        !whole_plane().contains(coding_.bounds(store(), after))) {
      if (!try_shorter_leaps()) throw_at_edge_of_plane();
      return 0;
    }
    const Leap leap = *std::exchange(leap_, std::nullopt);
    strides_.landed(leap.stride, leap.spent, budget);
    upkeep_.pattern = after;
    return power_of_two(leap.stride);
  }

  bool try_shorter_leaps() {
    const int stride = std::exchange(leap_, std::nullopt)->stride;
    if (stride > 0) strides_.did_not_fit(stride);
    return stride > 0;
  }

  void make_space(std::vector<Id> under_way) {
    if (store().table_can_grow()) return upkeep_.grow_table();
    if (leap_->frame) under_way.push_back(std::exchange(leap_->frame, std::nullopt)->id);
    upkeep_.start_collection(std::move(under_way), true);
  }

  // Drops the leap, and waits until squares can be added.
  void settle() const {
    leap_.reset();
    while (upkeep_.wait(never, {}) != Upkeep::State::ready) {
    }
  }

  // They can be worked out again, and a save cannot wait.
  void forget_results() const {
    settle();
    upkeep_.start_collection({}, false);
    settle();
  }

  template <typename Change>
  void edit(Change change) {
    for (const bool collected : {false, true}) {
      settle();
      try {
        upkeep_.pattern = change(store(), pattern());
        return;
      } catch (const StoreFull&) {
        upkeep_.start_collection({}, false);
        if (collected) throw_too_large();
      }
    }
  }

  BaseCase rule_;
  Coding coding_;
  int soup_states_;
  Torus torus_;
  Strides strides_;
  uint64_t hits_ = 0;
  uint64_t misses_ = 0;
  mutable std::optional<Leap> leap_;
  mutable Upkeep upkeep_;
};

std::optional<std::string> refuses_grid(const BoardSpec& spec) {
  const auto tiles_a_square = [](uint64_t side) { return std::has_single_bit(side); };
  if (spec.edges == Edges::open || (spec.edges == Edges::torus && tiles_a_square(spec.size.width) &&
                                    tiles_a_square(spec.size.height))) {
    return std::nullopt;
  }
  return "it needs open edges, or a torus whose sides are powers of two";
}

}  // namespace
}  // namespace hashlife

EngineInfo hashlife_engine() {
  return {
      .name = "hashlife",
      .idea =
          "Keeps each distinct square once, with its future, so whatever repeats in space or time "
          "costs a look-up. On chaos, where nothing repeats, it is limited by the delay of memory.",
      .processor = host_processor(),
      .rules = RuleSupport::any_3x3,
      .preference = {.soup = 0, .bounded = 1, .open = 100},
      .guess = Guess{.cell = Seconds(4e-11), .copy = Seconds(3e-10)},
      .sources = sources({"hashlife/engine", "hashlife/recursion.cpp", "hashlife/base_case.cpp",
                          "hashlife/leaves.hpp", "hashlife/base_case_bytes", "hashlife/store",
                          "hashlife/grid.cpp", "hashlife/coding.cpp", "hashlife/strides",
                          "hashlife/collector", "hashlife/upkeep", "hashlife/offers"}),
      .universe =
          [](const BoardSpec& spec, const EngineOptions& options) {
            return std::make_unique<hashlife::HashedUniverse>(spec, options);
          },
      .refuses_grid = hashlife::refuses_grid,
      .leaps = true,
  };
}

}  // namespace warplife::cpu
