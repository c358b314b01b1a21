#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "core/base/error.hpp"

namespace warplife {

// Whether the attempt throws an Error whose message has these words.
template <typename Attempt>
testing::AssertionResult refuses(Attempt attempt, std::string_view words) {
  try {
    attempt();
  } catch (const Error& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "'" << words << "' is not in: " << error.what();
  }
  return testing::AssertionFailure() << "it was accepted, not refused with '" << words << "'";
}

}  // namespace warplife
