// What people call objects. Any thread may ask.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/objects/apgcode.hpp"
#include "core/objects/field.hpp"

namespace warplife::objects {

struct CommonName {
  std::string_view apgcode;
  std::string_view name;
};

std::span<const CommonName> common_names();  // Life's.

// A library object has its name under its own rule. One of Life's has it under any two-state 3x3
// rule in which it goes through the same phases, as the glider does in HighLife.
std::optional<std::string> name_of(std::string_view apgcode, const Rule& rule);
std::optional<std::string> name_of(const Form& form, const Rule& rule);

// Of the library's pattern that has just these cells, in any orientation, under the same rule.
std::optional<std::string> name_of_start(const Shape& cells, const Rule& rule);

struct EngineName {
  std::string name;
  bool from_the_start = false;  // If not, the pattern only becomes it, as a soup may.
};

// Of the library's gun or puffer that behaves so, and that comes to hold these very cells. `start`
// is the pattern that the engine was found in.
std::optional<EngineName> name_of_engine(const Cycle& engine, const Rule& rule,
                                         std::string_view behaviour, const Field& start);

}  // namespace warplife::objects
