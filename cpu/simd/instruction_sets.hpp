// The few instructions that a listing needs, as each processor spells them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cpu/simd/listing.hpp"

namespace warplife::cpu::simd {

struct InstructionSet {
  std::string_view target;  // As targets() names it.
  GateInputs inputs;
  Registers registers;
  std::vector<uint8_t> (*spell)(const Listing&);  // As a whole function.
};

// Null for the targets that have none: SSE, and plain words.
const InstructionSet* instruction_set(std::string_view target);

}  // namespace warplife::cpu::simd
