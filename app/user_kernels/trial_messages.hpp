// What a trial's two processes say to each other. Both are the same program, so a plain value
// travels as its own bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/measure/test_boards.hpp"
#include "gpu/gpu.hpp"

namespace warplife {

struct TrialRequest {
  gpu::UserKernel kernel;  // Its PTX stays behind.
  BoardSpec board;
};

struct TrialAnswer {
  std::string failure;  // Empty if it ran to the end.
  std::optional<measure::Flaw> flaw;
};

std::string to_message(const TrialRequest& request);
std::string to_message(const TrialAnswer& answer);

// None if the message is cut short, as when its sender has ended.
std::optional<TrialRequest> trial_request_in(std::string_view message);
std::optional<TrialAnswer> trial_answer_in(std::string_view message);

}  // namespace warplife
