// An identity in words, for the command line and the window alike.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/objects/identify.hpp"

namespace warplife::objects {

// Such as "c/4 diagonal", "2c/7 orthogonal" or "(2,1)c/6 oblique". None if it stays put.
std::optional<std::string> speed_text(const Place& shift, const Int& period);
std::optional<std::string> speed_text(const Identity& identity);

// As on screen, such as "south-east". An oblique one is such as "north-north-west".
std::optional<std::string> direction_text(const Place& shift);

// Such as "Still life", "Oscillator, period 3" or "Spaceship, c/4 diagonal, period 4".
std::string summary(const Object& object);
std::string summary(const Identity& identity);

std::string label(const Object& object);  // Its name, or else its apgcode, or else its size.

std::string why_unknown(const Identity& identity);  // A sentence.
bool more_effort_may_help(const Identity& identity);
inline constexpr std::string_view when_effort_helps =
    "helps if it is only slow to repeat, but never with growth such as a replicator's or a "
    "breeder's.";

// Whether its objects say more than it does itself.
bool lists_objects(const Identity& identity);
int64_t total(const std::vector<Tally>& tallies);

std::string describe(const Headway& headway);
std::string to_string(PopulationRange range);
std::string heat_text(double heat);

}  // namespace warplife::objects
