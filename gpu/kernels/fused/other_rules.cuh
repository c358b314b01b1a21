// Circuits for every rule but B3/S23. Each kind comes twice: with the rule as template arguments,
// which NVRTC fills in when the rule is chosen, and with the rule as data, which is slower and
// needs no compiler.
#pragma once

#include "gpu/kernels/fused/circuit.cuh"

namespace warplife::gpu {

// Makes a circuit of a function from three digests to the middle row's next state.
template <typename Function>
struct RowByRow {
  using Row = typename Function::Row;
  Function function;

  __device__ explicit RowByRow(DeviceRule rule) : function(rule) {}

  __device__ __forceinline__ RowPair next(Row above, Row upper, Row lower, Row below) const {
    return {function(above, upper, lower), function(upper, lower, below)};
  }
};

// The live cells of a 3x3 square, the centre too, in binary. Totals of 8 and 9 wrap to 0 and 1.
struct Total {
  uint32_t ones;
  uint32_t twos;
  uint32_t fours;
  uint32_t large;  // Two rows or more have two cells or more. Without `fours`, the total wrapped.

  __device__ Total(RowSum above, RowSum row, RowSum below) {
    const uint32_t carry = lop3<majority>(above.ones, row.ones, below.ones);
    const uint32_t pairs = lop3<parity>(above.twos, row.twos, below.twos);
    ones = lop3<parity>(above.ones, row.ones, below.ones);
    large = lop3<majority>(above.twos, row.twos, below.twos);
    twos = carry ^ pairs;
    fours = lop3<0x78>(large, carry, pairs);  // large ^ (carry & pairs)
  }
};

// A Life-like rule in 11 or 13 gates: a set of totals below 8 is itself a lop3 table.
template <unsigned birth, unsigned survival>
struct FixedCounts {
  using Row = RowSum;

  __device__ explicit FixedCounts(DeviceRule /*rule*/) {}

  __device__ uint32_t operator()(Row above, Row row, Row below) const {
    constexpr unsigned born = birth & 0xFF;
    // A live cell counts itself, so its total is never 0 unless it wrapped from 8.
    constexpr unsigned kept = (survival << 1 | (survival >> 7 & 1)) & 0xFF;
    const Total total(above, row, below);
    const uint32_t next = lop3<choice>(row.cell, lop3<kept>(total.fours, total.twos, total.ones),
                                       lop3<born>(total.fours, total.twos, total.ones));

    // Eight neighbours have now been taken for none. Put that right if the rule tells them apart.
    constexpr unsigned mistaken = (((birth >> 8 ^ birth) & 1) != 0 ? 0x0A : 0) |
                                  (((survival >> 8 ^ survival) & 1) != 0 ? 0x80 : 0);
    if constexpr (mistaken == 0) return next;
    return next ^ (lop3<mistaken>(row.cell, total.ones, total.large) & ~total.fours);
  }
};

// A Life-like rule as data: each possible total's outcome is a word of all zeros or all ones, and
// the total's digits choose among them.
struct AnyCounts {
  using Row = RowSum;
  static constexpr int totals = 10;
  uint32_t born[totals];
  uint32_t kept[totals];

  __device__ explicit AnyCounts(DeviceRule rule) {
    for (int total = 0; total < totals; ++total) {
      born[total] = -(rule.by_count >> total & 1);
      kept[total] = -(rule.by_count >> (total + 8) & 1);
    }
  }

  __device__ uint32_t operator()(Row above, Row row, Row below) const {
    const Total total(above, row, below);
    const auto of_two = [&](int even) {
      return lop3<choice>(total.ones, lop3<choice>(row.cell, kept[even + 1], born[even + 1]),
                          lop3<choice>(row.cell, kept[even], born[even]));
    };
    const uint32_t low = lop3<choice>(total.twos, of_two(2), of_two(0));
    const uint32_t middle = lop3<choice>(total.twos, of_two(6), of_two(4));
    return lop3<choice>(total.fours, middle, lop3<choice>(total.large, of_two(8), low));
  }
};

// One gate of a list, on the wires with these numbers.
template <unsigned table, int a, int b, int c>
struct Lop {
  __device__ __forceinline__ static uint32_t of(const uint32_t* wires) {
    return lop3<table>(wires[a], wires[b], wires[c]);
  }
};

// Each gate sets the next wire. All the numbers are constants, so the wires are registers.
template <typename... Gate>
struct Gates {
  static constexpr int count = sizeof...(Gate);

  __device__ __forceinline__ static void run([[maybe_unused]] uint32_t* wires,
                                             [[maybe_unused]] int next) {
    ((wires[next++] = Gate::of(wires)), ...);
  }
};

// Any rule, by the two lists of gates that were found for it: see core/life/circuit/circuit.hpp.
template <typename OfRow, typename OfSquare>
struct FixedGates {
  static constexpr int row_wires = 3 + OfRow::count;

  struct Row {
    uint32_t cell;
    uint32_t wires[row_wires];

    __device__ __forceinline__ static Row of(uint32_t left, uint32_t cell, uint32_t right) {
      Row row{cell, {left, cell, right}};
      OfRow::run(row.wires, 3);
      return row;
    }
  };

  __device__ explicit FixedGates(DeviceRule /*rule*/) {}

  __device__ __forceinline__ uint32_t operator()(Row above, Row row, Row below) const {
    uint32_t wires[3 * row_wires + OfSquare::count];
#pragma unroll
    for (int i = 0; i < row_wires; ++i) {
      wires[i] = above.wires[i];
      wires[row_wires + i] = i == 1 ? row.cell : row.wires[i];
      wires[2 * row_wires + i] = below.wires[i];
    }
    OfSquare::run(wires, 3 * row_wires);
    return wires[3 * row_wires + OfSquare::count - 1];
  }
};

// A digest that sums nothing.
struct RowCells {
  uint32_t left;
  uint32_t cell;
  uint32_t right;

  __device__ static RowCells of(uint32_t left, uint32_t cell, uint32_t right) {
    return {left, cell, right};
  }
};

// Any rule as data: the 32 cells are looked up one after another.
struct AnyTable {
  using Row = RowCells;
  const uint8_t* table;

  __device__ explicit AnyTable(DeviceRule rule) : table(rule.by_neighbourhood) {}

  __device__ uint32_t operator()(Row above, Row row, Row below) const {
    uint32_t next = 0;
#pragma unroll 1
    for (int bit = 0; bit < 32; ++bit) {
      const auto three = [bit](Row cells) {
        return (cells.left >> bit & 1) * 4 + (cells.cell >> bit & 1) * 2 + (cells.right >> bit & 1);
      };
      next |= uint32_t{table[three(above) * 64 + three(row) * 8 + three(below)]} << bit;
    }
    return next;
  }
};

}  // namespace warplife::gpu
