// The program of commit e8f6ddc, the first release, wrote the files in golden/, from the inputs in
// golden/given/. Never regenerate or edit them: where a test fails, the program broke a promise.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/scratch_folder.hpp"

namespace warplife::released {

using Json = nlohmann::json;
using Names = std::set<std::string>;

inline const std::filesystem::path golden_folder = WARPLIFE_SOURCE_DIR "/tests/released/golden";

// Makes a machine with a GPU report as the one did that wrote the files.
inline const std::string hide_gpu = "CUDA_VISIBLE_DEVICES=-1";

// The fields of a measurement that depend on the machine, the moment or an engine's insides.
// clang-format off
inline const Names measured = {
    "cpu", "simd", "threads", "version", "reason", "rank", "speed_up", "ms_per_generation",
    "cells_per_second", "fastest_ms", "slowest_ms", "batches", "generations_per_batch",
    "launches_per_generation", "bytes_per_generation", "operations_per_generation", "circular_ms",
    "zero_padded_ms"};
// clang-format on

inline std::string golden(const std::string& name) {
  std::string contents = contents_of(golden_folder / name);
  if (contents.empty()) throw std::runtime_error("there is no golden file " + name);
  return contents;
}

inline std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// An empty cell is null, and one that is no number or boolean is a string.
inline std::vector<Json> csv_cells(const std::string& line) {
  std::vector<Json> cells;
  std::string cell;
  bool quoted = false;
  for (const char c : line + ',') {
    if (c == '"') quoted = !quoted;
    if (c != ',' || quoted) {
      cell += c;
      continue;
    }
    cells.push_back(Json::accept(cell) ? Json::parse(cell) : cell.empty() ? Json() : Json(cell));
    cell.clear();
  }
  return cells;
}

// A list with an object for each row.
inline Json parse_csv(const std::string& text) {
  const std::vector<std::string> lines = lines_of(text);
  const std::vector<Json> names = csv_cells(lines.at(0));
  Json rows = Json::array();
  for (size_t line = 1; line < lines.size(); ++line) {
    const std::vector<Json> cells = csv_cells(lines[line]);
    if (cells.size() != names.size()) throw std::runtime_error("a ragged row: " + lines[line]);
    Json& row = rows.emplace_back();
    for (size_t i = 0; i < names.size(); ++i) row[names[i].get<std::string>()] = cells[i];
  }
  return rows;
}

// Whether `now` has all that `then` had. Objects may gain fields, and lists may gain entries and
// change their order. A field named in `free` keeps only its type.
inline testing::AssertionResult keeps(const Json& now, const Json& then, const Names& free = {},
                                      const std::string& field = "") {
  // The first release had no verdict for a CPU engine.
  if (then.is_null() && (field == "bound_by" || field == "share_of_limit")) {
    return testing::AssertionSuccess();
  }
  const bool same_type = now.type_name() == std::string(then.type_name()) &&
                         (now.is_number_integer() || !then.is_number_integer());
  if (!same_type || (then.is_primitive() && !free.contains(field) && now != then)) {
    return testing::AssertionFailure() << field << " was " << then << ", and is " << now;
  }
  if (then.is_object()) {
    for (const auto& [name, value] : then.items()) {
      if (!now.contains(name)) return testing::AssertionFailure() << name << " is gone";
      if (auto kept = keeps(now.at(name), value, free, name); !kept) return kept;
    }
  } else if (then.is_array()) {
    for (const Json& entry : then) {
      testing::AssertionResult lost = testing::AssertionFailure() << "nothing is like " << entry;
      const auto is_it = [&](const Json& candidate) {
        const testing::AssertionResult kept = keeps(candidate, entry, free, field);
        lost << "\n  " << kept.message();
        return static_cast<bool>(kept);
      };
      if (std::ranges::none_of(now, is_it)) return lost;
    }
  }
  return testing::AssertionSuccess();
}

// The same for a golden .json or .csv file.
inline testing::AssertionResult keeps_file(const std::string& now, const std::string& name,
                                           const Names& free) {
  const auto parse = [&](const std::string& text) {
    return name.ends_with(".csv") ? parse_csv(text) : Json::parse(text);
  };
  return keeps(parse(now), parse(golden(name)), free) << " (" << name << ")";
}

}  // namespace warplife::released
