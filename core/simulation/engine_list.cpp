#include "core/simulation/engine_list.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/measure/board.hpp"

namespace warplife {
namespace {

constexpr Seconds survey_interval{1};

}  // namespace

std::vector<size_t> listed_order(const std::vector<EngineStatus>& rows) {
  std::vector<size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t row) {
    return std::pair(!rows[row].info->dense(), rows[row].info->leaps);
  });
  return order;
}

Listing listing_of(const std::vector<EngineStatus>& rows) {
  Listing listing;
  std::vector<Unavailable>& groups = listing.unavailable;
  for (const size_t row : listed_order(rows)) {
    const std::optional<std::string>& reason = rows[row].obstacle;
    if (!reason) {
      listing.rows.push_back(row);
      continue;
    }
    auto group = std::ranges::find(groups, *reason, &Unavailable::reason);
    if (group == groups.end()) group = groups.insert(group, {*reason});
    group->engines.push_back(rows[row].info->name);
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const Unavailable& group) { return group.engines.size(); });
  return listing;
}

EngineList::EngineList(EngineTable table) : table_(std::move(table)) {
  for (const EngineInfo& info : table_) rows_.push_back({std::make_shared<const EngineInfo>(info)});
}

void EngineList::put(EngineInfo info) {
  survey_again();
  const size_t row = std::ranges::find(table_, info.name, &EngineInfo::name) - table_.begin();
  if (row == table_.size()) {
    table_.emplace_back();
    rows_.emplace_back();
  }
  info.preference = table_[row].preference;
  rows_[row] = {std::make_shared<const EngineInfo>(info)};
  table_[row] = std::move(info);
}

void EngineList::survey(const World& world, const Box& live, bool moving) {
  survey_rows(world, live, moving);
  counts_ = world.universe().counts();
}

void EngineList::survey_rows(const World& world, const Box& live, bool moving) {
  const BoardSpec board = measure::compared_board(world, live);
  // The board that a tree's cells would need can be another in every frame.
  const bool same_board = board == surveyed_ || (moving && world.engine() == nullptr);
  if (same_board && engine_serial_ == world.engine_serial() && clock_now() < next_survey_) return;

  surveyed_ = board;
  engine_serial_ = world.engine_serial();
  options_ = world.choice().options;
  next_survey_ = clock_now() + survey_interval;
  for (size_t row = 0; row < rows_.size(); ++row) {
    const bool running = table_[row].name == world.engine_info().name;
    if (running) current_ = row;
    rows_[row].obstacle = running ? std::nullopt : obstacle(table_[row], board, live);
  }
  workload_ = world.engine() != nullptr ? world.engine()->workload() : Workload{};
}

void EngineList::report(Status& status) const {
  status.engines = rows_;
  status.current_engine = current_;
  status.engine_options = options_;
  status.workload = workload_;
  status.counts = counts_;
}

}  // namespace warplife
