#pragma once

#include "core/soups/settler.hpp"
#include "core/soups/soups.hpp"

namespace warplife::cpu {

search::SettlerFactory settlers(const search::Recipe& recipe);

}  // namespace warplife::cpu
