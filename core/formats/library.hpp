// The classic patterns built into the program. Each is a file in assets/patterns/CATEGORY/ whose
// first comment says how it behaves, which a test checks, and whose second describes it.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/embedded.hpp"
#include "core/life/pattern.hpp"

namespace warplife {

EmbeddedFiles library_files();  // assets/patterns/

struct LibraryCategory {
  std::string_view folder;
  std::string_view title;
};

inline constexpr auto library_categories = std::to_array<LibraryCategory>({
    {"still-lifes", "Still lifes"},
    {"oscillators", "Oscillators"},
    {"spaceships", "Spaceships"},
    {"guns", "Guns"},
    {"puffers", "Puffers"},
    {"methuselahs", "Methuselahs"},
    {"other-rules", "Other rules"},
    {"generations", "Generations"},
    {"larger-than-life", "Larger than Life"},
    {"history-and-tables", "History and tables"},
    {"twisted-grids", "Twisted grids"},
});

struct LibraryEntry {
  std::string_view category;  // Its title.
  Pattern pattern;            // The author is the discoverer, where known.
  std::string rule;

  const std::string& name() const { return pattern.description.name; }
  const std::string& behaviour() const { return pattern.description.comments.at(0); }
  const std::string& summary() const { return pattern.description.comments.at(1); }
};

// By category, and smallest first within one.
std::span<const LibraryEntry> library();

bool has_every_word(std::string_view text, std::string_view query);  // Case aside.

struct LibraryHit {
  const LibraryEntry* entry = nullptr;
  bool by_name = false;  // Its name alone has every word.
};

// The entries with every word of the query somewhere in their text, case aside; by name first.
std::vector<LibraryHit> search_library(std::string_view query);

}  // namespace warplife
