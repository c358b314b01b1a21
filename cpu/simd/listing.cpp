#include "cpu/simd/listing.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace warplife::cpu::simd {
namespace {

// A wire, in one row.
struct Value {
  std::optional<Address> home;  // Where memory has it.
  std::vector<int> inputs;      // Values. None if it is a cell.
  uint8_t table = 0;
  std::optional<Address> result;
};

// Each comes after its inputs. A row's wires come when they are first needed, to spare registers.
std::vector<Value> unrolled(const RuleGates& gates, ColumnShape shape) {
  const int row_wires = gates.row_wires();
  std::vector<Value> values;
  const auto add = [&](const Gate& gate, const auto& value_of) {
    Value value{.table = gate.table};
    for (int i = 0; i < gate.input_count(); ++i) value.inputs.push_back(value_of(gate.inputs[i]));
    values.push_back(std::move(value));
  };

  std::vector<int> made((shape.rows + 2) * row_wires, -1);
  const auto in_row = [&](const auto& again, int y, int wire) -> int {
    int& value = made[y * row_wires + wire];
    if (value >= 0) return value;
    if (wire >= 3) {
      add(gates.of_row[wire - 3], [&](int input) { return again(again, y, input); });
    } else if (y < 2) {
      values.push_back({.home = Address{Address::above + wire, y * shape.pitch}});
    } else {
      values.push_back({.home = Address{Address::rows + wire, (y - 2) * shape.pitch}});
    }
    return value = static_cast<int>(values.size()) - 1;
  };

  for (int y = 0; y < shape.rows; ++y) {
    std::vector<int> outputs;
    for (const Gate& gate : gates.of_square) {
      add(gate, [&](int wire) {
        return wire < 3 * row_wires ? in_row(in_row, y + wire / row_wires, wire % row_wires)
                                    : outputs[wire - 3 * row_wires];
      });
      outputs.push_back(static_cast<int>(values.size()) - 1);
    }
    values.back().result = Address{Address::out, y * shape.pitch};
  }
  return values;
}

// Belady's rule: when registers run out, the value that is needed latest gives up its own.
class Allocation {
 public:
  Allocation(std::vector<Value> values, Registers registers)
      : values_(std::move(values)),
        uses_(values_.size()),
        held_(registers.count, none),
        vector_bytes_(registers.bytes) {
    for (int value = static_cast<int>(values_.size()) - 1; value >= 0; --value) {
      for (const int input : values_[value].inputs) uses_[input].push_back(value);
    }
    for (int value = 0; value < std::ssize(values_); ++value) {
      if (!values_[value].inputs.empty()) compute(value);
    }
  }

  Listing listing;

 private:
  static constexpr int none = -1;
  static constexpr int never = std::numeric_limits<int>::max();

  int next_use(int value) const {
    return value == none || uses_[value].empty() ? never : uses_[value].back();
  }

  // The values on the stack that are needed no more leave room for others.
  Address room_on_stack(int value) {
    auto slot = std::ranges::find(stacked_, never, [&](int old) { return next_use(old); });
    if (slot == stacked_.end()) slot = stacked_.insert(slot, value);
    *slot = value;
    listing.stack_bytes = static_cast<int>(stacked_.size()) * vector_bytes_;
    return {Address::stack, static_cast<int>(slot - stacked_.begin()) * vector_bytes_};
  }

  int vacated_register() {
    const auto latest = std::ranges::max_element(held_, {}, [&](int old) { return next_use(old); });
    const int target = static_cast<int>(latest - held_.begin());
    if (next_use(*latest) != never && !values_[*latest].home) {
      values_[*latest].home = room_on_stack(*latest);
      listing.instructions.push_back({Instruction::Kind::store, target, *values_[*latest].home});
    }
    return target;
  }

  int register_with(int value) {
    const auto found = std::ranges::find(held_, value);
    if (found != held_.end()) return static_cast<int>(found - held_.begin());
    const int target = vacated_register();
    listing.instructions.push_back({Instruction::Kind::load, target, *values_[value].home});
    held_[target] = value;
    return target;
  }

  void compute(int value) {
    const std::vector<int>& inputs = values_[value].inputs;
    Gate gate{.table = values_[value].table};
    for (size_t i = 0; i < gate.inputs.size(); ++i) {
      gate.inputs[i] = register_with(inputs[i % inputs.size()]);
    }
    for (const int input : inputs) uses_[input].pop_back();

    // AVX-512's gate overwrites an input, so one that is spent saves a copy.
    const auto spent =
        std::ranges::find(gate.inputs, never, [&](int i) { return next_use(held_[i]); });
    const int target = spent != gate.inputs.end() ? *spent : vacated_register();
    listing.instructions.push_back({.target = target, .gate = gate});
    held_[target] = value;
    if (const std::optional<Address> result = values_[value].result) {
      listing.instructions.push_back({Instruction::Kind::store, target, *result});
    }
  }

  std::vector<Value> values_;
  std::vector<std::vector<int>> uses_;  // For each value, those yet to need it: the next last.
  std::vector<int> held_;               // By each register.
  std::vector<int> stacked_;
  int vector_bytes_;
};

}  // namespace

Listing listing_of(const RuleGates& gates, ColumnShape shape, Registers registers) {
  return Allocation(unrolled(gates, shape), registers).listing;
}

}  // namespace warplife::cpu::simd
