// Enough of the syntax of C++, CUDA and PTX to colour them, and to find a file's kernel.
#pragma once

#include <string_view>
#include <vector>

namespace warplife::ui {

enum class Syntax { plain, comment, keyword, gpu, literal, directive };

struct Token {
  std::string_view text;
  Syntax kind = Syntax::plain;

  bool operator==(const Token&) const = default;
};

using CodeLine = std::vector<Token>;  // All of its text, without the line's end.

std::vector<CodeLine> cpp_lines(std::string_view source);
std::vector<CodeLine> ptx_lines(std::string_view source);

// Where the first kernel starts, with its comment. In a file with none, the first line after the
// includes and the namespace's opening.
size_t opening_line(const std::vector<CodeLine>& lines);

}  // namespace warplife::ui
