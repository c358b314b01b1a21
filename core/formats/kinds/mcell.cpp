// Mirek's Cellebration (.mcl). Under a two-state rule, its live cells may have colours.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/formats/limits.hpp"
#include "core/formats/run_decoder.hpp"

namespace warplife::formats {
namespace {

bool recognises(std::string_view head) {
  return first_line(head).starts_with("#MCell") ||
         (has_signature(head, "#MCell") && first_line(head, "#").empty());
}

// Lines that come in any order.
struct Settings {
  std::optional<Field> game;
  std::optional<Field> rule;
  std::optional<Field> golly_rule;  // Wins over the two above.
  std::optional<Field> board;
  bool wraps = false;
};

void apply(const Settings& settings, RuleReading& rule) {
  const std::string game = settings.game ? lowered(settings.game->text) : "life";
  if (settings.golly_rule) {
    rule.set(*settings.golly_rule);
  } else if (game == "life" || game == "generations" || game == "larger than life") {
    if (settings.rule) rule.set(*settings.rule);
    rule.take_states_as_colours();
  } else if (!rule.is_replaced()) {
    fail(settings.game->place,
         fmt::format("MCell's {} rules are not supported, only its Life, Generations and Larger "
                     "than Life, and one that a #GOLLY line names",
                     excerpt(settings.game->text)));
  }
  if (settings.board) {
    std::string sides = lowered(settings.board->text);
    std::ranges::replace(sides, 'x', ',');
    rule.set_default_grid({(settings.wraps ? "T" : "P") + sides, settings.board->place});
  }
}

// A letter from a to j adds a multiple of 24 to the state after it. The other small letters, and
// '!', mean something only in RLE.
void decode_cells(const Lines& lines, std::string_view data, RunDecoder& decoder) {
  while (true) {
    const size_t letter = data.find_first_of("abcdefghijopqrstuvwxyz!");
    decoder.decode(data.substr(0, letter));
    if (letter == data.npos) return;
    data.remove_prefix(letter);
    if (data[0] < 'a' || data[0] > 'j' || data.size() < 2 || data[1] < 'A' || data[1] > 'X') {
      lines.fail(data, "expected a cell: ., or A to X, which may follow a to j");
    }
    decoder.add_state(data, states_per_prefix * (data[0] - 'a' + 1) + (data[1] - 'A' + 1));
    data.remove_prefix(2);
  }
}

void read(Reading& reading) {
  Lines& lines = reading.lines;
  Settings settings;
  RunDecoder decoder(reading);
  bool started = false;
  while (const std::optional<std::string_view> next = lines.next()) {
    std::string_view line = trimmed(*next);
    if (take_tag(line, "#L")) {
      started = true;
      decode_cells(lines, line, decoder);
    } else if (started && line.starts_with("#MCell")) {
      reading.skip_further_patterns();
    } else if (take_tag(line, "#GAME")) {
      settings.game = lines.field(line);
    } else if (take_tag(line, "#RULE")) {
      settings.rule = lines.field(line);
    } else if (take_tag(line, "#GOLLY")) {
      settings.golly_rule = lines.field(line);
    } else if (take_tag(line, "#BOARD")) {
      settings.board = lines.field(line);
    } else if (take_tag(line, "#WRAP")) {
      settings.wraps = lines.take_number(line, "0 or 1", 1) == 1;
    } else if (has_tag(line, "#D") || has_tag(line, "#N")) {
      reading.add_hash_line(line);
    } else if (!line.starts_with('#')) {
      lines.expect_end(line);
    }
  }
  apply(settings, reading.rule);

  // As Golly does: the data starts half of the spare room, rounded up, from the board's corner.
  const Cells cells = decoder.finish();
  const Box& live = cells.frame();
  const Box board = reading.grid() ? spanning_grid(reading.pattern.spec(), live) : live;
  const Place margin{(board.width - live.width + 1) / 2, (board.height - live.height + 1) / 2};
  reading.place(cells, centred(board).corner() + margin);
  reading.pattern.positioned = false;
}

}  // namespace

Format mcell_format() { return {.recognises = recognises, .read = read, .extension = ".mcl"}; }

}  // namespace warplife::formats
