// A rule in device memory, for the kernels that take theirs as data.
#pragma once

#include <array>

#include "gpu/kernels/board.hpp"
#include "gpu/kernels/step.hpp"
#include "gpu/resources.hpp"

namespace warplife::gpu {

class RuleOnDevice {
 public:
  RuleOnDevice(const Rule& rule, const Stream& stream)
      : by_count_(count_bits(rule.life_like().value_or(LifeLike{}))) {
    std::array<uint8_t, Rule::neighbourhoods> table{};
    for (unsigned cells = 0; cells < table.size(); ++cells) table[cells] = rule.next(cells);
    stream.copy(table_.as<void>(), table.data(), table.size());
  }

  DeviceRule get() const { return {table_.as<uint8_t>(), by_count_}; }

 private:
  DeviceBuffer table_{Rule::neighbourhoods};
  uint32_t by_count_;
};

}  // namespace warplife::gpu
