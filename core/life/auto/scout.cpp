#include "core/life/auto/scout.hpp"

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"
#include "core/life/dense/growth.hpp"

namespace warplife {
namespace {

constexpr Seconds shortest_slice{0.004};
constexpr Seconds shortest_run{0.002};
constexpr int generations_to_tell = 64;

// A copy cannot be interrupted.
constexpr Seconds longest_copy_in_view{0.1};

// Counting the cells takes at most this share of the time.
constexpr double survey_share = 0.02;

// A trial leaves as much memory free as it takes.
bool has_room(const EngineInfo& info, const Survey& board) {
  if (obstacle(info, board.spec, board.extent.bounds)) return false;
  return !info.dense() ||
         info.bytes_needed(dense_board(board.spec, board.extent.bounds).size, board.spec.rule) <=
             MemoryBudget::board(info.processor.free_bytes());
}

Seconds best_generation(const EngineInfo& current, const EngineInfo& rival, const Survey& board,
                        const std::optional<Int>& left) {
  // One that skips may find nothing to do, but then one that leaps would have finished.
  if (!rival.dense()) return current.leaps ? rival.guess->generation : Seconds(0);
  // A leap is timed over the whole way, so its rival must be too, on a board that grows.
  if (current.leaps && left) return busy_generation(rival, halfway(board, *left));
  return busy_generation(rival, board);
}

}  // namespace

std::unique_ptr<Universe> copy_on(const EngineInfo& info, const World& world, const Box& live,
                                  const Box& coming) {
  std::unique_ptr<Universe> copy =
      make_universe(info, world.spec(), enclosing(live, coming), world.choice().options);
  copy->copy_from(world.universe(), live, {});
  copy->set_odd(world.odd());
  return copy;
}

void Scout::start_over(const EngineInfo& engine) {
  running_.reset();
  schedule_ = {};
  schedule_.change_engine(engine.leaps);
  next_survey_ = shortest_slice / 2;
  outgrown_.clear();
  warm_ = {engine.name};
  warming_.clear();
}

void Scout::moved(const EngineInfo& from, const EngineInfo& to) {
  running_.reset();
  schedule_.trial_ended({.name = from.name}, {});
  schedule_.change_engine(to.leaps);
  next_survey_ = std::max(next_survey_, schedule_.time_run() + shortest_slice);
}

void Scout::call_off() {
  if (running_) schedule_.trial_ended(running_->rival, running_->trial.cost());
  running_.reset();
}

std::optional<std::string> Scout::engine_on_trial() const {
  return running_ ? std::optional(running_->rival.name) : std::nullopt;
}

Seconds Scout::longest_slice() const { return std::max(shortest_slice, schedule_.time_run() / 8); }

// A rival's failure is only its loss, unless it took the running engine's GPU with it.
template <typename Work>
bool Scout::survives(const World& world, Work work) {
  try {
    work();
    return true;
  } catch (const DeviceLost&) {
    if (!world.engine_info().processor.is_gpu) return false;
    running_.reset();
    throw;
  } catch (const std::exception&) {
    return false;
  }
}

std::vector<Rival> Scout::rivals(const World& world, const EngineTable& table, const Survey& board,
                                 Demand demand, const std::optional<Int>& left) const {
  const EngineInfo& current = world.engine_info();
  std::vector<Rival> found;
  for (const EngineInfo& info : table) {
    if (!info.guess || info.name == current.name || !info.rules.runs(board.spec.rule)) continue;
    if (!info.dense() && !board.spec.edges.native()) continue;
    const Seconds warm_up =
        warm_.contains(info.name) ? Seconds(0) : time_to_warm_up(info, board.spec.rule);
    // Even asking for the obstacle would start the processor.
    if (warm_up > Seconds(0) ? warming_up_.has_value() : !has_room(info, board)) continue;
    const Seconds copy = time_to_copy(current, info, board);
    if (demand.watched && copy > longest_copy_in_view) continue;
    const Seconds busy = busy_generation(info, board);
    found.push_back({.name = info.name,
                     .warm_up = warm_up,
                     .copy = copy,
                     .run = std::max(generations_to_tell * busy, shortest_run),
                     .best_generation = best_generation(current, info, board, left),
                     .leaps = info.leaps});
  }
  return found;
}

// Making an empty universe starts its processor and compiles its rule.
void Scout::warm_up(const EngineInfo& info, const Survey& board, const EngineOptions& options) {
  warming_ = info.name;
  warming_up_.emplace([] {},
                      [info, board, options](const std::stop_token&) {
                        return has_room(info, board) &&
                               make_universe(info, board.spec, board.extent.bounds, options);
                      });
}

void Scout::start_next(const World& world, const EngineTable& table, Demand demand,
                       const std::optional<Int>& left) {
  if (warming_up_ && warming_up_->done()) {
    warming_up_.reset();  // Whatever went wrong there will go wrong again in its trial.
    warm_.insert(warming_);
    next_survey_ = {};
  }
  if (schedule_.time_run() < next_survey_) return;
  if (left && schedule_.pace(left) * to_double(*left) < 2 * shortest_run) return;

  const Instant start = clock_now();
  const EngineOptions& options = world.choice().options;
  const Survey board{world.spec(), world.extent(), options.thread_count()};
  const std::vector<Rival> all = rivals(world, table, board, demand, left);
  const Instant surveyed = clock_now();
  next_survey_ = schedule_.time_run() + std::max((surveyed - start) / survey_share, shortest_slice);
  const std::optional<Schedule::Plan> plan = schedule_.next(all, left);
  if (!plan) return;

  const Rival& rival = *plan->rival;
  const EngineInfo& info = find_engine(table, rival.name);
  if (rival.warm_up > Seconds(0)) return warm_up(info, board, options);
  const bool copied = survives(world, [&] {
    std::unique_ptr<Universe> copy = copy_on(info, world, board.extent.bounds);
    running_.emplace(rival,
                     Trial(std::move(copy), info.leaps, clock_now() - surveyed, plan->allowance),
                     world.revision());
  });
  if (!copied) schedule_.trial_ended(rival, std::max(clock_now() - surveyed, plan->allowance));
}

std::optional<Scout::Slice> Scout::try_rivals(const World& world, const EngineTable& table,
                                              Demand demand, const Int& at_most, Seconds budget,
                                              const std::stop_token& stop) {
  if (demand.watched && std::exchange(boards_turn_, false)) return std::nullopt;
  const std::optional<Int> left =
      demand.hurry == Hurry::to_goal ? std::optional(at_most) : std::nullopt;
  const Seconds cost_before = running_ ? running_->trial.cost() : Seconds(0);
  if (!running_) start_next(world, table, demand, left);
  if (!running_) return std::nullopt;
  boards_turn_ = true;

  Trial& trial = running_->trial;
  const bool level = running_->revision == world.revision();
  const Seconds pace = schedule_.pace(left);
  // Nothing is gained by running to a goal that the board is nearing by itself.
  const bool can_arrive = level && left && trial.progress().generations < *left;
  Trial::Verdict verdict = Trial::Verdict::lost;
  survives(world, [&] {
    verdict =
        trial.run(pace / Schedule::winning_margin, can_arrive ? left : std::nullopt, budget, stop);
  });

  Slice slice{.elapsed = trial.cost() - cost_before};
  if (verdict == Trial::Verdict::won) {
    slice.winner = {running_->rival.name, pace / std::max(trial.pace(), Seconds(1e-300))};
    if (level && trial.progress().generations <= at_most) {
      slice.winner->universe = trial.take_universe();
      slice.winner->generations = trial.progress().generations;
    }
  }
  if (verdict != Trial::Verdict::open) call_off();
  return slice;
}

std::vector<const EngineInfo*> Scout::refuges(const World& world, const EngineTable& table) {
  running_.reset();
  outgrown_.insert(world.engine_info().name);
  std::vector<const EngineInfo*> rows;
  for (const EngineInfo& info : table) {
    if (info.guess && info.rules.runs(world.spec().rule) && !outgrown_.contains(info.name)) {
      rows.push_back(&info);
    }
  }
  std::ranges::stable_sort(
      rows, {}, [](const EngineInfo* info) { return std::pair(info->dense(), !info->leaps); });
  return rows;
}

}  // namespace warplife
