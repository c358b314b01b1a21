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

// The digest for rules that care where the neighbours are: nothing can be summed.
struct RowCells {
  uint32_t left;
  uint32_t cell;
  uint32_t right;

  __device__ static RowCells of(uint32_t left, uint32_t cell, uint32_t right) {
    return {left, cell, right};
  }
};

// Any rule, as a decision tree of at most 127 gates over its table of 512 bits. Six cells choose a
// byte of the table, and that byte is the lop3 table for the last three. The compiler merges the
// branches that are alike.
template <uint64_t... table>
struct FixedTable {
  using Row = RowCells;

  __device__ explicit FixedTable(DeviceRule /*rule*/) {}

  __device__ __forceinline__ uint32_t operator()(Row above, Row row, Row below) const {
    const uint32_t choosers[] = {above.left, above.cell, above.right,
                                 row.left,   row.cell,   row.right};
    return decide<0, 32>(choosers, below);
  }

  static constexpr unsigned table_byte(int index) {
    constexpr uint64_t words[] = {table...};
    return words[index / 8] >> (index % 8 * 8) & 0xFF;
  }

  // The branch for the 2 * half bytes from `first` on.
  template <int first, int half>
  __device__ __forceinline__ static uint32_t decide(const uint32_t* choosers, Row below) {
    if constexpr (half == 0) {
      return lop3<table_byte(first)>(below.left, below.cell, below.right);
    } else {
      return lop3<choice>(choosers[0], decide<first + half, half / 2>(choosers + 1, below),
                          decide<first, half / 2>(choosers + 1, below));
    }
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
