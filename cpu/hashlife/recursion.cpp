// Gosper's recursion: a square decides its own middle half for a quarter of its side in
// generations.
//
//     a b c d      The sixteen grandchildren make nine overlapping squares of half the side.
//     e f g h      Their results, an eighth of the side later, make four more such squares. And
//     i j k l      the results of those, another eighth later, are the quarters of the answer.
//     m n o p      Each is kept, so a square seen anywhere, at any time, costs one look-up.
//
// What limits it is the delay of memory: a look-up lands anywhere in the store, and each needs the
// one before. So this takes a batch of nodes through every step together. Their look-ups are
// independent, and the processor waits for all of them at once.
#include "cpu/hashlife/recursion.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include "cpu/hashlife/offers.hpp"

namespace warplife::cpu::hashlife {
namespace {

constexpr int base_level = tree::tile_level + 1;
constexpr size_t batch_size = 16;
static_assert(5 * batch_size <= most_lookups);

constexpr unsigned batches_between_clocks = 64;

using Ids = std::span<const Id>;

// What the threads of one attempt have in common.
struct Team {
  Store& store;
  const BaseCase& rule;
  int stride;
  bool odd;
  Instant deadline;
  std::vector<Offers> offers;
  alignas(64) std::atomic<bool> halted = false;
  std::atomic<bool> store_full = false;
};

// What a thread holds for one level of the recursion. A thousand would not fit on its stack.
struct Frame {
  std::array<Id, batch_size> batch;
  std::array<Id, batch_size> results;
  std::array<Quad, 4 * batch_size> quads;
  std::array<Id, 9 * batch_size> nine;
  std::array<Id, 9 * batch_size> halfway;
  std::array<Id, 4 * batch_size> four;
  std::array<Id, 4 * batch_size> quarters;

  // Of this level's nodes that the one above asks for.
  std::array<Id, 9 * batch_size> unknown;
  std::array<uint8_t, 9 * batch_size> places;
};

// One thread's part. Functions that return false do so because the team has halted.
class alignas(64) Solver {
 public:
  Solver(Team& team, size_t thread, Reserve reserve, int top_level)
      : team_(team),
        store_(team.store),
        thread_(thread),
        reserve_(reserve),
        frames_(std::make_unique_for_overwrite<Frame[]>(top_level + 1)) {
    team.offers[thread].reserve(top_level);
    under_way_.reserve(13 * batch_size * top_level);
  }

  // The results of nodes of one level: from their memos, or else worked out by some thread.
  bool results_of(Ids nodes, int level, Id* results) {
    const uint16_t step = step_at(level);
    auto& unknown = frames_[level].unknown;
    auto& places = frames_[level].places;
    size_t count = 0;
    size_t hits = 0;
    for (size_t i = 0; i < nodes.size(); ++i) {
      std::atomic<Memo>& kept = store_.node(nodes[i]).memo;
      const Memo memo = kept.load(std::memory_order_acquire);
      const bool known = (memo.step == step) & !memo.busy;
      results[i] = memo.result;
      unknown[count] = nodes[i];
      places[count] = i;
      count += !known & (nodes[i] != 0);
      hits += known;
      if (known & (memo.uses < most_uses_)) {
        kept.store({memo.result, step, false, static_cast<uint8_t>(memo.uses + 1)},
                   std::memory_order_release);
      }
    }
    hits_ += hits;
    if (count == 0) return true;
    share_out({unknown.data(), count}, level);
    for (size_t i = 0; i < count; ++i) {
      if (!await(unknown[i], level, results[places[i]])) return false;
    }
    return true;
  }

  void help_until_halted() {
    for (Spinner spinner; !halted();) {
      if (!help(INT_MAX)) spinner.wait();
    }
  }

  const Reserve& reserve() const { return reserve_; }
  const std::vector<Id>& under_way() const { return under_way_; }
  uint64_t hits() const { return hits_; }
  uint64_t misses() const { return misses_; }

 private:
  // Nodes too small for the whole stride go as far as they can, whatever the stride is. So only the
  // memos of the larger ones go out of date when it changes.
  int stride_at(int level) const { return std::min(team_.stride, level - 2); }

  // Every part of a leap starts a whole number of base cases after the leap does, and so from the
  // same parity. Under a flashing background, results serve all leaps from that parity.
  uint16_t step_at(int level) const { return 2 * stride_at(level) + first_step_; }

  bool halted() const { return team_.halted.load(std::memory_order_relaxed); }

  bool unless_full(bool added) {
    if (!added) team_.store_full = team_.halted = true;
    return added;
  }

  void share_out(Ids nodes, int level) {
    if (team_.offers.size() == 1 || nodes.size() <= largest_part)
      return claim_and_solve(nodes, level);
    Offers& offers = team_.offers[thread_];
    offers.open(nodes, level);
    while (!(nodes = offers.take_own()).empty()) claim_and_solve(nodes, level);
  }

  // Passes over nodes that are done or claimed by now. If two threads claim one at the same moment,
  // both find the same result.
  void claim_and_solve(Ids nodes, int level) {
    const uint16_t step = step_at(level);
    while (!nodes.empty() && !halted()) {
      auto& batch = frames_[level].batch;
      size_t count = 0;
      for (; !nodes.empty() && count < batch_size; nodes = nodes.subspan(1)) {
        std::atomic<Memo>& memo = store_.node(nodes[0]).memo;
        if (memo.load(std::memory_order_relaxed).step == step) continue;
        memo.store({.step = step, .busy = true}, std::memory_order_relaxed);
        batch[count++] = nodes[0];
      }
      if (count == 0) return;
      auto& results = frames_[level].results;
      const bool solved = solve({batch.data(), count}, level, results.data());
      for (size_t i = 0; i < count; ++i) {
        store_.node(batch[i]).memo.store(solved ? Memo{results[i], step} : Memo{},
                                         std::memory_order_release);
      }
      if (solved) misses_ += count;
      // Counting finished batches, so that even the shortest attempt gets somewhere.
      if (++batches_ % batches_between_clocks == 0 && clock_now() > team_.deadline) {
        team_.halted = true;
      }
    }
  }

  // While it waits, a thread only takes on nodes smaller than those it has claimed. Nothing that it
  // takes can then need them, so no two threads ever wait for each other.
  bool await(Id node, int level, Id& result) {
    for (Spinner spinner;;) {
      const Memo memo = store_.node(node).memo.load(std::memory_order_acquire);
      result = memo.result;
      if (memo.step == step_at(level) && !memo.busy) return true;
      if (halted()) return false;
      if (!help(level + 1)) spinner.wait();
    }
  }

  bool help(int ceiling) {
    const size_t threads = team_.offers.size();
    std::array<Id, largest_part> room;
    for (size_t tried = 0; tried < threads; ++tried) {
      victim_ = victim_ + 1 == threads ? 0 : victim_ + 1;
      std::span<Id> nodes = room;
      if (const int level = team_.offers[victim_].steal(ceiling, nodes)) {
        claim_and_solve(nodes, level);
        return true;
      }
    }
    return false;
  }

  bool solve(Ids batch, int level, Id* results) {
    const size_t count = batch.size();
    Frame& frame = frames_[level];
    auto& quads = frame.quads;
    for (size_t i = 0; i < count; ++i) quads[i] = store_.node(batch[i]).quad;
    if (level == base_level) {
      return middles_of_leaves({quads.data(), count}, 1 << stride_at(level), results);
    }

    auto& nine = frame.nine;
    auto& halfway = frame.halfway;
    if (!overlapping_nine({quads.data(), count}, nine.data())) return false;
    if (!results_of({nine.data(), 9 * count}, level - 1, halfway.data())) {
      return leave({nine.data(), 9 * count});
    }

    for (size_t i = 0; i < count; ++i) {
      const Id* at = &halfway[9 * i];
      for (int quarter = 0; quarter < 4; ++quarter) {
        const int corner = quarter / 2 * 3 + quarter % 2;
        quads[4 * i + quarter] = {at[corner], at[corner + 1], at[corner + 3], at[corner + 4]};
      }
    }
    const std::span<Quad> four(quads.data(), 4 * count);
    auto& quarters = frame.quarters;
    const bool whole_stride_done = team_.stride < level - 2;
    const bool found = whole_stride_done ? middles_of(four, level - 1, quarters.data())
                                         : second_half(four, level - 1, quarters.data());
    if (found) std::memcpy(quads.data(), quarters.data(), count * sizeof(Quad));
    return (found && join({quads.data(), count}, results)) || leave({nine.data(), 9 * count});
  }

  // Not inlined, or every level of the recursion would have room for its arrays on the stack.
  [[gnu::noinline]] bool overlapping_nine(std::span<const Quad> batch, Id* nine) {
    for (const Quad& quad : batch) {
      for (const Id child : quad) {
        __builtin_prefetch(&store_.node(child).quad);
        __builtin_prefetch(&store_.node(child).memo);
      }
    }
    std::array<Quad, 5 * batch_size> between;
    Quad* next = between.data();
    for (const Quad& quad : batch) {
      const auto [a, b, e, f] = store_.node(quad[0]).quad;
      const auto [c, d, g, h] = store_.node(quad[1]).quad;
      const auto [i, j, m, n] = store_.node(quad[2]).quad;
      const auto [k, l, o, p] = store_.node(quad[3]).quad;
      *next++ = {b, c, f, g};
      *next++ = {e, f, i, j};
      *next++ = {f, g, j, k};
      *next++ = {g, h, k, l};
      *next++ = {j, k, n, o};
    }
    std::array<Id, 5 * batch_size> joined;
    if (!join({between.data(), next}, joined.data())) return false;
    const Id* five = joined.data();
    for (const auto& [nw, ne, sw, se] : batch) {
      nine = std::ranges::copy(
                 std::array{nw, five[0], ne, five[1], five[2], five[3], sw, five[4], se}, nine)
                 .out;
      five += 5;
    }
    return true;
  }

  bool second_half(std::span<const Quad> squares, int level, Id* results) {
    auto& joined = frames_[level + 1].four;
    if (!join(squares, joined.data())) return false;
    const Ids nodes(joined.data(), squares.size());
    return results_of(nodes, level, results) || leave(nodes);
  }

  // With no generations passing.
  bool middles_of(std::span<Quad> squares, int level, Id* middles) {
    if (level == base_level) return middles_of_leaves(squares, 0, middles);
    for (const Quad& square : squares) {
      for (const Id child : square) __builtin_prefetch(&store_.node(child).quad);
    }
    for (Quad& square : squares) {
      for (int child = 0; child < 4; ++child) {
        square[child] = store_.node(square[child]).quad[3 - child];
      }
    }
    return join(squares, middles);
  }

  bool middles_of_leaves(std::span<const Quad> squares, int reach, Id* ids) {
    return team_.rule.leaves() == Leaves::bits ? base_cases<BitLeaf>(squares, reach, ids)
                                               : base_cases<ByteLeaf>(squares, reach, ids);
  }

  template <typename Leaf>
  [[gnu::noinline]] bool base_cases(std::span<const Quad> squares, int reach, Id* ids) {
    std::array<Four<Leaf>, 4 * batch_size> leaves;
    for (size_t i = 0; i < squares.size(); ++i) {
      for (int child = 0; child < 4; ++child) {
        leaves[i][child] = &store_.leaf<Leaf>(squares[i][child]);
        prefetch(*leaves[i][child]);
      }
    }
    std::array<Leaf, 4 * batch_size> middles;
    team_.rule.advance(std::span(leaves).first(squares.size()), reach, team_.odd, middles.data());
    return unless_full(store_.add_all<Leaf>({middles.data(), squares.size()}, ids, reserve_));
  }

  bool join(std::span<const Quad> quads, Id* ids) {
    return unless_full(store_.join_all(quads, ids, reserve_));
  }

  bool leave(Ids nodes) {
    under_way_.insert(under_way_.end(), nodes.begin(), nodes.end());
    return false;
  }

  Team& team_;
  Store& store_;
  size_t thread_;
  size_t victim_ = thread_;
  int first_step_ = team_.odd ? 2 : 1;
  Reserve reserve_;
  std::unique_ptr<Frame[]> frames_;
  // Counting writes to memory that other threads read, so it waits until a collection is in sight.
  int most_uses_ = store_.in_last_table() ? most_uses : 0;
  unsigned batches_ = 0;
  uint64_t hits_ = 0;
  uint64_t misses_ = 0;
  std::vector<Id> under_way_;
};

}  // namespace

Attempt attempt(Goal goal, Store& store, const BaseCase& rule, Workers& workers,
                std::span<Reserve> reserves, Instant deadline, const std::stop_token& stop) {
  Team team{store, rule, goal.stride, goal.odd, deadline, std::vector<Offers>(reserves.size())};
  const std::stop_callback on_stop(stop, [&] { team.halted = true; });
  Attempt outcome;
  std::vector<Solver> solvers;
  solvers.reserve(reserves.size());
  for (const Reserve& reserve : reserves)
    solvers.emplace_back(team, solvers.size(), reserve, goal.level);
  workers.run(std::ssize(solvers), [&](int64_t thread) {
    if (thread > 0) return solvers[thread].help_until_halted();
    Id result = 0;
    if (solvers[0].results_of({&goal.node, 1}, goal.level, &result)) outcome.result = result;
    team.halted = true;
  });
  std::ranges::transform(solvers, reserves.begin(), &Solver::reserve);
  for (const Solver& solver : solvers) {
    std::ranges::copy(solver.under_way(), std::back_inserter(outcome.under_way));
    outcome.hits += solver.hits();
    outcome.misses += solver.misses();
  }
  outcome.store_full = team.store_full && !outcome.result;
  return outcome;
}

}  // namespace warplife::cpu::hashlife
