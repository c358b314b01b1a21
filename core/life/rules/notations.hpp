// The table of notations. A new family of rules is a file in notations/ and its row in
// notations.cpp. Engines know only the forms of Rule, so they run it at once.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/text.hpp"
#include "core/life/rule.hpp"

namespace warplife::rules {

struct Notation {
  std::string_view example;  // As it is saved. Tests run it, whole and damaged.

  // None if the text, which is trimmed and not empty, is no attempt at this notation. If it is a
  // faulty one, this throws Error with the mistake alone.
  std::optional<Rule> (*parse)(std::string_view text) = nullptr;

  // None for a rule that it cannot express. It is not asked about a Ranged or a RuleFile, which
  // carry their own spelling, and it leaves out any History or Super.
  std::optional<std::string> (*spell)(const Rule&) = nullptr;
};

// A text is read, and a rule is spelled, by the first that takes it.
std::span<const Notation> notation_table();

// As in W30, case aside. A name seldom starts so.
inline bool is_letter_and_number(std::string_view text, char letter) {
  return text.size() > 1 && lowered(text[0]) == letter && is_digit(text[1]);
}

}  // namespace warplife::rules
