#pragma once

#include "app/options/options.hpp"

namespace warplife {

// "Unknown" is an answer, and no failure. Throws Error if it is interrupted.
void identify_file(const IdentifyFileOptions& options, const EngineTable& engines);

}  // namespace warplife
