#pragma once

#include "app/options/options.hpp"

namespace warplife {

// `warplife record`. Throws Error, and then leaves the output as it was.
void record_file(const RecordOptions& options, const EngineTable& engines);

}  // namespace warplife
