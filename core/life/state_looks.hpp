// How a rule's states are shown.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/life/rule.hpp"

namespace warplife {

// 0xRRGGBB by state, to be seen on a dark ground. State 0's is not used.
std::vector<uint32_t> state_colours(const Rule& rule);

// Evenly from state 1 to the last.
std::vector<uint32_t> gradient(int states, const std::vector<uint32_t>& stops);

std::string state_name(const Rule& rule, int state);  // Empty if it has none.

// The mean of some colours.
class ColourMix {
 public:
  void add(uint32_t colour, uint64_t weight) {
    for (int channel = 0; channel < 3; ++channel) {
      sums_[channel] += (colour >> 8 * channel & 255) * weight;
    }
    weight_ += weight;
  }

  uint64_t weight() const { return weight_; }

  uint32_t mean() const {
    uint32_t colour = 0;
    for (int channel = 0; channel < 3 && weight_ > 0; ++channel) {
      colour |= sums_[channel] / weight_ << 8 * channel;
    }
    return colour;
  }

 private:
  std::array<uint64_t, 3> sums_{};
  uint64_t weight_ = 0;
};

}  // namespace warplife
