// What the race and the sweep share: their controls, and the engines that failed.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "app/session/session.hpp"
#include "core/measure/contest.hpp"

namespace warplife::panels {

struct Contest {
  std::string name;  // Of its button, and of the files that it exports.
  Command start;
  std::shared_ptr<const measure::Report> report;
  std::string_view invitation;  // Shown until there is a report.
};

// Start or cancel, progress and export. False if there are no results to draw beneath them yet.
bool contest_controls(Session& session, const Contest& contest);

// The engines that were wrong, and those that could not run.
void contest_failures(const measure::Report& report);

// The first wrong cell, beside a picture of its neighbourhood.
void show_mismatch(const std::string& engine, const measure::Mismatch& mismatch);

}  // namespace warplife::panels
