// The table of formats, and what their writers share. A new format is a file in kinds/ and its row
// in table.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/atomic_file.hpp"
#include "core/formats/reading.hpp"

namespace warplife::formats {

// What a format could not hold of a pattern, each as a phrase such as "the rule".
using Losses = std::vector<std::string>;

struct Format {
  // Both null if it is not read as text. `head` is the start of the text, with LF line ends.
  bool (*recognises)(std::string_view head) = nullptr;
  void (*read)(Reading&) = nullptr;
  bool is_own_name = false;  // Its text may be given in place of a file's name.

  // In their place, for a format that is not text. The Reading has no lines.
  std::string_view signature;
  void (*read_bytes)(const ByteSource&, Reading&) = nullptr;

  // Folders and archives are searched for these. The first also picks the format to save in.
  std::string_view extension;
  std::string_view other_extension;

  Losses (*write)(const Pattern&, const ByteSink&) = nullptr;  // Null if it is not written.
  Int (*bytes)(const Cells&) = nullptr;  // Roughly, if that can be far more than they take to hold.
  bool is_picture = false;  // It may be scaled down, so writing it does not count as saving.
};

// A text is read by the first that recognises it.
std::span<const Format> format_table();

LoadedPattern read_pattern(const ByteSource& source, const ReadOptions& options,
                           const RuleSearch& search);

// The description as lines, each behind its prefix, with a line's own breaks kept inside comments.
struct DescriptionPrefixes {
  std::string_view name = "#N ";
  std::string_view author = "#O ";
  std::string_view comment = "#C ";
};
std::string description_lines(const Description& description, DescriptionPrefixes prefixes = {});

// The #N, #O and #C lines of RLE and macrocell files, with the note of clamped edges.
std::string hash_lines(const Pattern& pattern);

// The text of the rule's file, each line behind `mark`. Empty if it has none.
std::string rule_file_lines(const Pattern& pattern, std::string_view mark);

// Whether Golly spells its cells as states, and not as dead or alive.
bool has_states(const Pattern& pattern);

// What is lost in a format that holds nothing of the board but which of its cells are alive.
Losses board_losses(const Pattern& pattern);

}  // namespace warplife::formats
