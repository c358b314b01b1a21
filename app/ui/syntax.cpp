#include "app/ui/syntax.hpp"

#include <algorithm>
#include <set>

#include "core/base/text.hpp"

namespace warplife::ui {
namespace {

bool in_name(char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; }

template <typename Test>
size_t run_length(std::string_view text, Test belongs) {
  return std::find_if_not(text.begin() + 1, text.end(), belongs) - text.begin();
}

// A string ends with its line at the latest, so that a stray quote colours no more.
size_t quoted_length(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') {
    end += text[end] == '\\' ? 2 : 1;
  }
  return std::min(end + 1, text.size());
}

Syntax kind_of_name(std::string_view name) {
  static const std::set<std::string_view> keywords = {"alignas",
                                                      "asm",
                                                      "auto",
                                                      "bool",
                                                      "break",
                                                      "case",
                                                      "catch",
                                                      "char",
                                                      "class",
                                                      "const",
                                                      "constexpr",
                                                      "continue",
                                                      "decltype",
                                                      "default",
                                                      "delete",
                                                      "do",
                                                      "double",
                                                      "else",
                                                      "enum",
                                                      "explicit",
                                                      "extern",
                                                      "false",
                                                      "final",
                                                      "float",
                                                      "for",
                                                      "if",
                                                      "inline",
                                                      "int",
                                                      "int32_t",
                                                      "int64_t",
                                                      "long",
                                                      "mutable",
                                                      "namespace",
                                                      "new",
                                                      "nullptr",
                                                      "operator",
                                                      "override",
                                                      "private",
                                                      "protected",
                                                      "public",
                                                      "reinterpret_cast",
                                                      "return",
                                                      "short",
                                                      "size_t",
                                                      "sizeof",
                                                      "static",
                                                      "static_assert",
                                                      "static_cast",
                                                      "struct",
                                                      "switch",
                                                      "template",
                                                      "this",
                                                      "throw",
                                                      "true",
                                                      "try",
                                                      "typename",
                                                      "uint16_t",
                                                      "uint32_t",
                                                      "uint4",
                                                      "uint64_t",
                                                      "uint8_t",
                                                      "unsigned",
                                                      "using",
                                                      "virtual",
                                                      "void",
                                                      "volatile",
                                                      "while"};
  static const std::set<std::string_view> places = {"blockDim", "blockIdx", "gridDim", "threadIdx"};
  if (name.starts_with("__") || places.contains(name)) return Syntax::gpu;
  return keywords.contains(name) ? Syntax::keyword : Syntax::plain;
}

Token cpp_token(std::string_view rest, bool starts_line) {
  const auto token = [rest](size_t length, Syntax kind) {
    return Token{rest.substr(0, length), kind};
  };
  if (rest.starts_with("//")) return token(rest.find('\n'), Syntax::comment);
  if (rest.starts_with("/*")) {
    return token(std::min(rest.find("*/", 2), rest.size()) + 2, Syntax::comment);
  }
  if (rest[0] == '"' || rest[0] == '\'') return token(quoted_length(rest), Syntax::literal);
  if (rest[0] == '#' && starts_line) return token(run_length(rest, in_name), Syntax::directive);
  if (is_digit(rest[0])) {
    const auto in_number = [](char next) { return in_name(next) || next == '.' || next == '\''; };
    return token(run_length(rest, in_number), Syntax::literal);
  }
  if (!in_name(rest[0])) return token(1, Syntax::plain);
  const std::string_view name = rest.substr(0, run_length(rest, in_name));
  return {name, kind_of_name(name)};
}

// Of the instructions, those that leave the thread stand out: they are what a reader looks for.
Token ptx_token(std::string_view rest, bool starts_line) {
  const auto in_word = [](char letter) {
    return in_name(letter) || letter == '.' || letter == '$';
  };
  const std::string_view word = rest.substr(0, run_length(rest, in_word));
  if (rest[0] == '.') return {word, Syntax::directive};
  if (rest[0] == '%' || rest[0] == '$') return {word, Syntax::plain};
  if (is_digit(rest[0]) || !in_name(rest[0])) return cpp_token(rest, false);
  if (word.find('.') == std::string_view::npos && !starts_line) return {word, Syntax::plain};
  for (const std::string_view mark : {".global", ".shared", ".local", ".sync"}) {
    if (word.find(mark) != std::string_view::npos) return {word, Syntax::gpu};
  }
  return {word, word[0] == '_' ? Syntax::plain : Syntax::keyword};
}

// Neighbours of one kind join, which also keeps the bytes of a character together.
void append(CodeLine& line, Token token) {
  if (token.text.ends_with('\r')) token.text.remove_suffix(1);
  if (token.text.empty()) return;
  if (line.empty() || line.back().kind != token.kind) return line.push_back(token);
  line.back().text = {line.back().text.begin(), token.text.end()};
}

std::vector<CodeLine> lines_of(std::string_view source, Token (*next)(std::string_view, bool)) {
  std::vector<CodeLine> lines(1);
  while (!source.empty()) {
    const CodeLine& line = lines.back();
    Token token = next(source, line.empty() || (line.size() == 1 && trimmed(line[0].text).empty()));
    source.remove_prefix(token.text.size());
    for (size_t end = 0; (end = token.text.find('\n')) != std::string_view::npos;) {
      append(lines.back(), {token.text.substr(0, end), token.kind});
      token.text.remove_prefix(end + 1);
      lines.emplace_back();
    }
    append(lines.back(), token);
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

bool opens_with(const CodeLine& line, std::string_view text) {
  return !line.empty() && line.front().text.starts_with(text);
}

}  // namespace

std::vector<CodeLine> cpp_lines(std::string_view source) { return lines_of(source, cpp_token); }

std::vector<CodeLine> ptx_lines(std::string_view source) { return lines_of(source, ptx_token); }

size_t opening_line(const std::vector<CodeLine>& lines) {
  auto line = std::ranges::find_if(lines, [](const CodeLine& tokens) {
    return std::ranges::any_of(tokens, [](const Token& token) {
      return token == Token{"__global__", Syntax::gpu} ||
             token == Token{".entry", Syntax::directive};
    });
  });
  if (line == lines.end()) {
    line = std::ranges::find_if(lines, [](const CodeLine& tokens) {
      return !tokens.empty() && tokens.front().kind != Syntax::comment &&
             tokens.front().kind != Syntax::directive && !opens_with(tokens, "namespace");
    });
  }
  if (line == lines.end()) return 0;
  while (line != lines.begin() &&
         (opens_with(line[-1], "//") || opens_with(line[-1], "template"))) {
    --line;
  }
  return line - lines.begin();
}

}  // namespace warplife::ui
