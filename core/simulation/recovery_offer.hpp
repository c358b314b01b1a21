// The question that offers back what a crash left.
#pragma once

#include <cstddef>

#include "core/history/recovery_file.hpp"
#include "core/simulation/notice.hpp"

namespace warplife {

// Offers are numbered from 1.
Question recovery_offer(const AbandonedWork& work, size_t number, size_t offers);

}  // namespace warplife
