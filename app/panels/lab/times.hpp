// The scales and the words of engines' times, in the lab and in the side panel.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/ui/charts.hpp"
#include "core/measure/contest.hpp"

namespace warplife::panels {

// Above the engines that are not dense.
inline constexpr std::string_view skipping_title = "Skipping engines";

// Calls visit(position, label) for each power of ten of a scale in milliseconds.
void for_each_decade(ui::LogScale scale,
                     const std::function<void(float, const std::string&)>& visit);

// Where a scale of times starts. An engine that leaps may be any number of decades ahead of the
// fastest dense one, and is then left off the scale, so that the others' bars still differ.
double scale_start(double fastest, double fastest_dense);

// "2^100 generations in 21.9 ms", for an engine that leapt over so many that the time of one, or a
// speed-up, would only say how far it was let go.
std::optional<std::string> leap_text(const measure::Measurement& result);

// "2048²"
std::string square(double side);

// "2048×2048, torus, B3/S23"
std::string board_text(const BoardSpec& spec);

}  // namespace warplife::panels
