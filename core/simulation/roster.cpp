#include "core/simulation/roster.hpp"

#include <algorithm>

namespace warplife {
namespace {

constexpr Seconds survey_interval{1};

}  // namespace

Roster::Roster(EngineTable table) : table_(std::move(table)) {
  for (const EngineInfo& info : table_) rows_.push_back({std::make_shared<const EngineInfo>(info)});
}

EngineTable Roster::listed() const {
  EngineTable table;
  for (const EngineStatus& row : rows_) table.push_back(*row.info);
  return table;
}

void Roster::put(EngineInfo info) {
  next_survey_ = {};
  const EngineStatus row{std::make_shared<const EngineInfo>(info)};
  const auto old = std::ranges::find(table_, info.name, &EngineInfo::name);
  if (old == table_.end()) {
    rows_.push_back(row);
    table_.insert(table_.begin(), std::move(info));
    return;
  }
  std::ranges::replace_if(
      rows_, [&](const EngineStatus& other) { return other.info->name == info.name; }, row);
  *old = std::move(info);
}

void Roster::survey(const World& world, bool forced) {
  const BoardSpec& spec = world.engine().spec();
  const std::string& running = world.engine_info().name;
  if (!forced && spec == surveyed_ && rows_[current_].info->name == running &&
      options_ == world.choice().options && clock_now() < next_survey_) {
    return;
  }
  surveyed_ = spec;
  options_ = world.choice().options;
  next_survey_ = clock_now() + survey_interval;
  for (size_t row = 0; row < rows_.size(); ++row) {
    const EngineInfo& info = *rows_[row].info;
    if (info.name == running) current_ = row;
    rows_[row].obstacle = info.name == running ? std::nullopt : obstacle(info, spec);
  }
  workload_ = world.engine().workload();
}

void Roster::report(Status& status) const {
  status.engines = rows_;
  status.current_engine = current_;
  status.engine_options = options_;
  status.workload = workload_;
}

}  // namespace warplife
