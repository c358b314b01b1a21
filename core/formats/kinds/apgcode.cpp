// Catagolue's names for objects, such as xq4_153: strips five rows high, a character a column.
#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/format.hpp"

namespace warplife::formats {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int strip_rows = 5;

bool is_code(std::string_view line) {
  const size_t underscore = line.find('_');
  return line.size() > 3 && line[0] == 'x' && is_one_of(line[1], "spq") && is_digit(line[2]) &&
         line.find_first_not_of("0123456789", 2) == underscore && underscore != line.npos &&
         !is_one_of('.', line);
}

// Such as yl144_1_16_afb5f3db, zz_LINEAR and ov_p30, but not a picture's row such as zz_z.
bool is_label(std::string_view line) {
  if (line.size() < 5 || line.find_first_of("./") != line.npos) return false;
  for (const std::string_view start : {"PATHOLOGICAL", "methuselah_", "megasized_", "messless_"}) {
    if (line.starts_with(start) && !is_one_of(' ', line)) return true;
  }
  return (line.starts_with("yl") && is_digit(line[2])) ||
         (line.starts_with("zz_") && is_letter(line[3]) && line[3] != 'z') ||
         (line.starts_with("ov_") && is_digit(line[4]));
}

bool recognises(std::string_view head) {
  const std::string_view line = first_line(head, "#");
  return is_code(line) || is_label(line);
}

Canvas decode(const Lines& lines, std::string_view code) {
  const auto take_digit = [&] {
    const size_t value = code.empty() ? digits.npos : digits.find(code[0]);
    if (value == digits.npos) lines.fail(code, "expected a digit or a small letter");
    code.remove_prefix(1);
    return static_cast<int64_t>(value);
  };
  Canvas canvas;
  Point top;
  do {
    const int64_t column = take_digit();
    switch (digits[column]) {
      case 'w':
        top.x += 2;
        break;
      case 'x':
        top.x += 3;
        break;
      case 'y':
        top.x += 4 + take_digit();
        break;
      case 'z':
        top = {0, top.y + strip_rows};
        break;
      default:
        for (int y = 0; y < strip_rows; ++y) canvas.add_word(top + Point{0, y}, column >> y & 1);
        ++top.x;
    }
  } while (!code.empty());
  return canvas;
}

void read(Reading& reading) {
  Lines& lines = reading.lines;
  std::string_view line;
  while ((line = trimmed(*lines.next())).empty() || line[0] == '#') {
    if (!line.empty()) reading.add_hash_line(line);
  }
  if (is_label(line)) {
    throw Error(
        "this is a label of Catagolue's that holds no cells; open a soup that made it, as "
        "soup:SEED");
  }
  const size_t underscore = line.find('_');
  const Canvas canvas = decode(lines, line.substr(underscore + 1));
  reading.centre(canvas.cells());
  if (reading.pattern.description.name.empty()) reading.set_name(line);

  const std::string_view number = line.substr(2, underscore - 2);
  const Int population = reading.pattern.cells.population();
  if (line[1] == 's' && parse_int(number) != population) {
    lines.fail(number,
               fmt::format("the apgcode holds {} cells, not {}", population, excerpt(number)));
  }
  while (const std::optional<std::string_view> rest = lines.next()) {
    if (recognises(*rest)) {
      reading.skip_further_patterns();
    } else {
      lines.expect_end(*rest);
    }
  }
}

}  // namespace

Format apgcode_format() { return {.recognises = recognises, .read = read, .is_own_name = true}; }

}  // namespace warplife::formats
