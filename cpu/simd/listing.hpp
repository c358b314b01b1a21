// A circuit, repeated for each row of a column, as instructions on a few registers. There are no
// loops or branches, so it is known exactly when each value is needed next.
#pragma once

#include <vector>

#include "core/life/circuit/circuit.hpp"

namespace warplife::cpu::simd {

struct ColumnShape {
  int rows = 0;   // That are worked out. An even number.
  int pitch = 0;  // Bytes from each to the next.
};

struct Registers {
  int count = 0;
  int bytes = 0;
};

struct Address {
  // The function's seven arguments, which ColumnCode::run() describes, and then its stack.
  enum Base { above = 0, rows = 3, out = 6, stack = 7 };

  int base = 0;
  int offset = 0;
};

struct Instruction {
  enum class Kind { load, store, gate };

  Kind kind = Kind::gate;
  int target = 0;  // The register that is set, or stored.
  Address address;
  Gate gate;  // Its inputs are registers.
};

struct Listing {
  std::vector<Instruction> instructions;
  int stack_bytes = 0;
};

Listing listing_of(const RuleGates& gates, ColumnShape shape, Registers registers);

}  // namespace warplife::cpu::simd
