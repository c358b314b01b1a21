// The instruction sets that cpu-simd can use. Left alone, it uses the best.
#pragma once

#include <string>
#include <vector>

namespace warplife::cpu::simd {

// Those that this build has and this CPU runs, best first.
std::vector<std::string> targets();

std::string current_target();

// For the whole process, and only while no engine is advancing. Throws Error if it is not listed.
void choose_target(const std::string& name);

}  // namespace warplife::cpu::simd
