#include "cpu/simd/column_code.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "core/base/pages.hpp"

namespace warplife::cpu::simd {
namespace {

class MachineCode final : public ColumnCode {
 public:
  MachineCode(Pages pages, int vector_bytes)
      : pages_(std::move(pages)), vector_bytes_(vector_bytes) {}

  // Clang's sanitizer would look before the function for a signature.
#ifdef __clang__
  [[clang::no_sanitize("function")]]
#endif
  void run(const Beside& above, const Beside& rows, uint8_t* out, int bytes) const override {
    using In = const uint8_t*;
    const auto function =
        reinterpret_cast<void (*)(In, In, In, In, In, In, uint8_t*)>(pages_.as<void>());
    for (int byte = 0; byte < bytes; byte += vector_bytes_) {
      function(above.left + byte, above.centre + byte, above.right + byte, rows.left + byte,
               rows.centre + byte, rows.right + byte, out + byte);
    }
  }

 private:
  Pages pages_;
  int vector_bytes_;
};

// Takes each gate down the whole column, so that decoding it costs little.
class Interpreter final : public ColumnCode {
 public:
  Interpreter(RuleGates gates, ColumnShape shape) : gates_(std::move(gates)), shape_(shape) {}

  void run(const Beside& above, const Beside& rows, uint8_t* out, int bytes) const override {
    for (int byte = 0; byte < bytes; byte += sizeof(Lanes)) {
      run_column(above + byte, rows + byte, out + byte);
    }
  }

 private:
  using Lanes = uint64_t __attribute__((vector_size(16)));

  static void run_gate(uint8_t table, const Lanes* a, const Lanes* b, Lanes* out, int rows) {
    const auto each_row = [=](auto combine) {
      for (int y = 0; y < rows; y += 2) {
        out[y] = combine(a[y], b[y]);
        out[y + 1] = combine(a[y + 1], b[y + 1]);
      }
    };
    if (table == Gate::differ) return each_row(std::bit_xor());
    if (table == Gate::both) return each_row(std::bit_and());
    if (table == Gate::either) return each_row(std::bit_or());
    each_row([](Lanes first, Lanes second) { return ~first & second; });
  }

  void run_column(const Beside& above, const Beside& rows, uint8_t* out) const {
    const int height = shape_.rows + 2;
    const int row_wires = gates_.row_wires();
    thread_local std::vector<Lanes> memory;
    memory.resize(std::max<size_t>(memory.size(), (3 + gates_.count()) * height));
    Lanes* const wires = memory.data();
    for (int y = 0; y < height; ++y) {
      const Beside row = y < 2 ? above + y * shape_.pitch : rows + (y - 2) * shape_.pitch;
      std::memcpy(&wires[y], row.left, sizeof(Lanes));
      std::memcpy(&wires[height + y], row.centre, sizeof(Lanes));
      std::memcpy(&wires[2 * height + y], row.right, sizeof(Lanes));
    }

    Lanes* last = wires + 2 * height;
    for (const auto& [inputs, table] : gates_.of_row) {
      run_gate(table, wires + inputs[0] * height, wires + inputs[1] * height, last += height,
               height);
    }
    // The three rows' wires are the same ones, a row further down each time.
    const auto in_square = [&](int wire) {
      const int down = wire < row_wires ? 0 : wire < 2 * row_wires ? 1 : 2;
      return wires + (wire - down * row_wires) * height + (wire < 3 * row_wires ? down : 0);
    };
    for (const auto& [inputs, table] : gates_.of_square) {
      run_gate(table, in_square(inputs[0]), in_square(inputs[1]), last += height, shape_.rows);
    }
    for (int y = 0; y < shape_.rows; ++y)
      std::memcpy(out + y * shape_.pitch, &last[y], sizeof(Lanes));
  }

  RuleGates gates_;  // With two inputs.
  ColumnShape shape_;
};

}  // namespace

std::shared_ptr<const ColumnCode> column_code(const Rule& rule, ColumnShape shape,
                                              const InstructionSet* set) {
  if (set != nullptr) {
    const std::vector<uint8_t> code =
        set->spell(listing_of(minimised_gates(rule, set->inputs), shape, set->registers));
    Pages pages(code.size(), false);
    std::ranges::copy(code, pages.as<uint8_t>());
    // It is never both writable and executable.
    if (mprotect(pages.as<void>(), code.size(), PROT_READ | PROT_EXEC) == 0) {
      __builtin___clear_cache(pages.as<char>(), pages.as<char>() + code.size());
      return std::make_shared<MachineCode>(std::move(pages), set->registers.bytes);
    }
  }
  return std::make_shared<Interpreter>(minimised_gates(rule, GateInputs::two), shape);
}

}  // namespace warplife::cpu::simd
