// What the lab's panels share.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "app/session/session.hpp"
#include "app/ui/charts.hpp"
#include "app/ui/widgets.hpp"
#include "core/measure/contest.hpp"

namespace warplife::panels {

// Above the engines that are not dense.
inline constexpr std::string_view skipping_title = "Skipping engines";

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

// A choice between names that are users' text. `name_of(i)` gives each. Returns whether it changed.
bool name_picker(const char* id, size_t count, const std::function<std::string(size_t)>& name_of,
                 size_t& chosen, float width);

// Changes the shape of a thread block, while the board runs.
void block_shape_picker(Session& session, const std::vector<BlockShape>& shapes);

// Calls visit(position, label) for each power of ten of a scale in milliseconds.
void for_each_decade(ui::LogScale scale,
                     const std::function<void(float, const std::string&)>& visit);

// Where a scale of times starts. An engine that leaps may be any number of decades ahead of the
// fastest dense one, and is then left off the scale, so that the others' bars still differ.
double scale_start(double fastest, double fastest_dense);

// "2^100 generations in 21.9 ms", for an engine that leapt over so many that the time of one, or a
// speed-up, would only say how far it was let go.
std::optional<std::string> leap_text(const measure::Measurement& result);

// Call it after a panel's contents. When their height changes the panel's follows, as far as there
// is room. Between those times, the size is the user's to change.
void fit_height(const Session& session);

// "2048²"
std::string square(double side);

// "2048×2048, torus, B3/S23"
std::string board_text(const BoardSpec& spec);

}  // namespace warplife::panels
