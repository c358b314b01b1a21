// A board as files and the clipboard hold it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/life/cells.hpp"
#include "core/life/grid.hpp"

namespace warplife {

struct Description {
  std::string name;
  std::string author;
  std::vector<std::string> comments;

  bool operator==(const Description&) const = default;
};

struct Pattern {
  Cells cells;               // Where the file or Golly would put them.
  bool positioned = true;    // False if the file gave no position, so it may be moved to fit.
  std::optional<Rule> rule;  // None if the file names none.
  std::optional<Grid> grid;  // None for the infinite plane.
  Int generation;
  Description description;

  BoardSpec spec() const {
    return {grid ? grid->size : Size{}, grid ? grid->edges : Edges::open, rule.value_or(Rule())};
  }

  bool operator==(const Pattern&) const = default;
};

}  // namespace warplife
