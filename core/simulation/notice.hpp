// What the simulation thread says once, as opposed to the Status that it keeps up to date.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "core/base/say.hpp"
#include "core/life/pattern.hpp"

namespace warplife {

struct Toast {
  Severity severity = Severity::info;
  std::string text;
};

// Reply with command::Answer. The simulation goes on meanwhile.
struct Question {
  uint64_t id = 0;
  std::string text;
  std::string yes;  // The buttons' labels.
  std::string no;
  std::string title;  // Optional.
  std::string later;  // The label of an optional third button, which sends no answer.
};

struct AreaRead {
  uint64_t ticket = 0;
  Pattern pattern;  // Its frame is the area asked for, and its rule the board's.
  Int generation;  // The board's. The pattern has only what it needs of that: its parity, under B0.
  std::optional<Int> next_change_at;  // If the board was rewound past one, which it will replay.
};

// A pattern has replaced the board. The Status already shows it.
struct Opened {
  std::string path;  // Empty if it came from no file.
};

struct Saved {
  std::string path;
};

using Notice = std::variant<Toast, Question, AreaRead, Opened, Saved>;

}  // namespace warplife
