// A rule's circuit, run down a column of vectors.
//
// An interpreter has to keep the wires in memory, at two loads and a store for each gate, which is
// several times what the gate costs. So the gates are written out as machine code, much as NVRTC
// does it for the GPU: listing.hpp gives them registers, and instruction_sets.hpp spells them.
#pragma once

#include <cstdint>
#include <memory>

#include "cpu/simd/instruction_sets.hpp"

namespace warplife::cpu::simd {

// The first of some rows: its cells, and those to the left and right of them.
struct Beside {
  const uint8_t* left;
  const uint8_t* centre;
  const uint8_t* right;

  Beside operator+(int bytes) const { return {left + bytes, centre + bytes, right + bytes}; }
};

class ColumnCode {
 public:
  virtual ~ColumnCode() = default;

  // Takes the two rows of `above` and then a shape's worth, and gives the next state of all but the
  // first and the last. Rows are `bytes` wide, which is rounded up to whole vectors.
  virtual void run(const Beside& above, const Beside& rows, uint8_t* out, int bytes) const = 0;
};

// Interpreted if there is no instruction set, or if the system lets no program write code.
std::shared_ptr<const ColumnCode> column_code(const Rule& rule, ColumnShape shape,
                                              const InstructionSet* set);

}  // namespace warplife::cpu::simd
