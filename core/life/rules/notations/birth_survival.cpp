#include "core/life/rules/notations/birth_survival.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <bitset>

#include "core/base/error.hpp"
#include "core/life/rules/neighbours.hpp"
#include "core/life/rules/notations.hpp"

namespace warplife::rules {
namespace {

// A set of arrangements of the eight neighbours, indexed as Rule is.
using Arrangements = std::bitset<Rule::neighbourhoods>;

struct Shape {
  char letter;
  unsigned cells;  // In octal, a digit is a row.
};

// Hensel's letter for each arrangement of up to four neighbours, rotations and mirrors aside.
constexpr auto shapes = std::to_array<Shape>({
    {'c', 0100}, {'e', 0200}, {'c', 0101}, {'e', 0210}, {'k', 0201}, {'a', 0300}, {'i', 0202},
    {'n', 0104}, {'c', 0105}, {'e', 0212}, {'k', 0214}, {'a', 0310}, {'i', 0111}, {'n', 0301},
    {'y', 0205}, {'q', 0304}, {'j', 0211}, {'r', 0302}, {'c', 0505}, {'e', 0252}, {'k', 0215},
    {'a', 0311}, {'i', 0303}, {'n', 0115}, {'y', 0305}, {'q', 0314}, {'j', 0216}, {'r', 0312},
    {'t', 0207}, {'w', 0116}, {'z', 0306},
});

unsigned transposed(unsigned cells) {
  return (cells & 0421) | (cells & 0210) >> 2 | (cells & 0042) << 2 | (cells & 0100) >> 4 |
         (cells & 0004) << 4;
}

// Empty if the count has no such letter. Above four, a letter describes the dead neighbours.
Arrangements with_shape(int count, char letter) {
  Arrangements found;
  for (const Shape& shape : shapes) {
    if (shape.letter != letter || std::popcount(shape.cells) != std::min(count, 8 - count)) {
      continue;
    }
    unsigned cells = count > 4 ? shape.cells ^ moore : shape.cells;
    for (int turn = 0; turn < 4; ++turn) {
      found.set(cells = Rule::mirrored(cells));
      found.set(cells = transposed(cells));
    }
  }
  return found;
}

Arrangements with_count(int count, unsigned neighbours) {
  Arrangements found;
  for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
    found[cells] = (cells & Rule::centre) == 0 && std::popcount(cells & neighbours) == count;
  }
  return found;
}

std::string letters_of(int count) {
  std::string letters;
  for (const char letter : std::string_view("aceijknqrtwyz")) {
    if (with_shape(count, letter).any()) letters += letter;
  }
  return letters;
}

// One count and the letters after it, as in 2, 2ak or 2-i.
Arrangements parse_count(int count, std::string_view letters, unsigned neighbours) {
  if (count > std::popcount(neighbours)) {
    throw Error(fmt::format("a cell has {} neighbours, so {} cannot be a count",
                            std::popcount(neighbours), count));
  }
  if (letters.empty()) return with_count(count, neighbours);
  if (neighbours != moore) {
    throw Error("isotropic letters are not supported with V or H; use the rule's MAP form");
  }
  const bool all_but = take_word(letters, "-");
  if (letters.empty()) throw Error(fmt::format("{}- needs the letters to leave out", count));
  Arrangements named;
  for (const char letter : letters) {
    const Arrangements shape = with_shape(count, letter);
    if (shape.none()) {
      const std::string known = letters_of(count);
      throw Error(fmt::format("{} cannot follow {}, which takes {}", excerpt({&letter, 1}), count,
                              known.empty() ? "no letters" : "the letters " + known));
    }
    named |= shape;
  }
  return all_but ? with_count(count, moore) & ~named : named;
}

Arrangements parse_counts(std::string_view text, unsigned neighbours) {
  Arrangements all;
  while (!text.empty()) {
    if (!is_digit(text[0])) {
      throw Error(fmt::format("expected a count of neighbours, not {}", excerpt(text)));
    }
    const size_t end = std::min(text.find_first_of("0123456789", 1), text.size());
    all |= parse_count(text[0] - '0', text.substr(1, end - 1), neighbours);
    text.remove_prefix(end);
  }
  return all;
}

struct Halves {
  std::string_view birth;
  std::string_view survival;
};

Halves split(std::string_view text) {
  const size_t slash = text.find_first_of("/_");
  const size_t end =
      std::min(slash != text.npos ? slash : text.find_first_of("bs", 1), text.size());
  std::string_view first = text.substr(0, end);
  std::string_view second = text.substr(slash != text.npos ? end + 1 : end);
  const auto take_label = [](std::string_view& half) {
    half = trimmed(half);
    return take_word(half, "b") ? 'B' : take_word(half, "s") ? 'S' : ' ';
  };
  const char first_label = take_label(first);
  const char second_label = take_label(second);
  if (first_label == ' ' && slash == text.npos) {
    throw Error("say which counts give birth and which survival, as in B3/S23");
  }
  if (first_label != ' ' && first_label == second_label) {
    throw Error(fmt::format("it has two {} parts, and needs one B and one S", first_label));
  }
  // With no letters, survival comes first.
  return first_label == 'B' || second_label == 'S' ? Halves{first, second} : Halves{second, first};
}

// None if `allowed` is not made of whole counts and, on the Moore neighbourhood, whole shapes.
std::optional<std::string> spell_half(const Arrangements& allowed, unsigned neighbours) {
  std::string text;
  for (int count = 0; count <= std::popcount(neighbours); ++count) {
    const Arrangements all = with_count(count, neighbours);
    if ((allowed & all).none()) continue;
    text += static_cast<char>('0' + count);
    if ((allowed & all) == all) continue;
    if (neighbours != moore) return std::nullopt;
    std::string kept;
    std::string left_out = "-";
    for (const char letter : letters_of(count)) {
      const Arrangements shape = with_shape(count, letter);
      if ((allowed & shape).any() && (allowed & shape) != shape) return std::nullopt;
      ((allowed & shape).any() ? kept : left_out) += letter;
    }
    text += kept.size() <= left_out.size() ? kept : left_out;
  }
  return text;
}

std::optional<Rule> parse(std::string_view text) {
  const std::string lower = lowered(text);
  if (lower == "life") return Rule();  // Golly takes this one name as a notation.
  return lists_counts(lower) ? std::optional(parse_birth_survival(lower)) : std::nullopt;
}

std::optional<std::string> spell(const Rule& rule) {
  const std::optional<SpelledCounts> counts = spell_counts(rule);
  if (!counts) return std::nullopt;
  return fmt::format("B{}/S{}{}", counts->birth, counts->survival, counts->suffix);
}

}  // namespace

bool lists_counts(std::string_view text) {
  const size_t first = text.find_first_not_of("bs ");
  if (first == text.npos) return true;
  return first <= 3 && !is_letter(text[first]);
}

Rule parse_birth_survival(std::string_view text) {
  const unsigned neighbours = text.ends_with('v')   ? von_neumann
                              : text.ends_with('h') ? hexagonal
                                                    : moore;
  if (neighbours != moore) text.remove_suffix(1);
  const Halves halves = split(text);
  const Arrangements birth = parse_counts(halves.birth, neighbours);
  const Arrangements survival = parse_counts(halves.survival, neighbours);
  return Rule::from_function([&](unsigned cells) {
    return ((cells & Rule::centre) != 0 ? survival : birth)[cells & moore];
  });
}

std::optional<SpelledCounts> spell_counts(const Rule& rule) {
  Arrangements birth;
  Arrangements survival;
  for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
    ((cells & Rule::centre) != 0 ? survival : birth)[cells & moore] = rule.written_next(cells);
  }
  const auto among = [&](unsigned neighbours) -> std::optional<SpelledCounts> {
    const std::optional<std::string> born = spell_half(birth, neighbours);
    const std::optional<std::string> surviving = spell_half(survival, neighbours);
    if (!born || !surviving) return std::nullopt;
    const char* suffix = neighbours == moore ? "" : neighbours == hexagonal ? "H" : "V";
    return SpelledCounts{*born, *surviving, suffix};
  };
  const unsigned neighbours = neighbours_of(rule);
  if (auto counts = among(neighbours)) return counts;
  // Hensel's letters would widen the neighbourhood in which marks are seen.
  return rule.marks() || neighbours == moore ? std::nullopt : among(moore);
}

Notation birth_survival_notation() { return {.example = "B3/S23", .parse = parse, .spell = spell}; }

}  // namespace warplife::rules
