#include "core/life/rules/notations.hpp"

#include <array>

namespace warplife::rules {

Notation von_neumann_notation();
Notation ranged_notation();
Notation generations_notation();
Notation birth_survival_notation();
Notation wolfram_notation();
Notation map_notation();

std::span<const Notation> notation_table() {
  // B/S reads nearly anything that starts with a digit, and MAP spells any rule that is left.
  static const std::array table = {
      von_neumann_notation(),    ranged_notation(),  generations_notation(),
      birth_survival_notation(), wolfram_notation(), map_notation(),
  };
  return table;
}

}  // namespace warplife::rules
