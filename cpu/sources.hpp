// The engines' own sources, for the lab to show.
#pragma once

#include <initializer_list>

#include "core/life/engine_info.hpp"

namespace warplife::cpu {

// The files whose paths within cpu/ start so, in this order and each once.
std::vector<SourceFile> sources(std::initializer_list<std::string_view> prefixes);

}  // namespace warplife::cpu
