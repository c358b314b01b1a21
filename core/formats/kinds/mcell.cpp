// Mirek's Cellebration (.mcl), for its two-state rules, in which live cells may have colours.
#include <fmt/format.h>

#include <utility>

#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/formats/run_decoder.hpp"

namespace warplife::formats {
namespace {

bool recognises(std::string_view head) {
  return first_line(head).starts_with("#MCell") ||
         (has_signature(head, "#MCell") && first_line(head, "#").empty());
}

// The lines before the cells, which come in any order.
struct Settings {
  std::optional<Field> game;
  std::optional<Field> rule;
  std::optional<Field> golly_rule;  // Wins over the two above.
  std::optional<Field> board;
  bool wraps = false;
};

void apply(const Settings& settings, Reading& reading) {
  const bool is_life = !settings.game || lowered(settings.game->text) == "life";
  if (is_life && !settings.golly_rule) reading.take_states_as_colours();
  if (!settings.golly_rule && !is_life) {
    reading.refuse_rule(settings.game->place,
                        fmt::format("MCell's {} rules are not supported, only its Life family",
                                    excerpt(settings.game->text)));
  }
  if (const std::optional<Field>& rule =
          settings.golly_rule ? settings.golly_rule : settings.rule) {
    reading.set_rule(rule->text, rule->place);
  }
  if (settings.board && !reading.pattern.grid) {
    std::string sides = lowered(settings.board->text);
    std::ranges::replace(sides, 'x', ',');
    reading.set_grid((settings.wraps ? "T" : "P") + sides, settings.board->place);
  }
}

// A letter from a to j adds a multiple of 24 to the state after it, which leaves a live cell alive.
// The other small letters, and '!', mean something only in RLE.
void decode_cells(const Lines& lines, std::string_view data, RunDecoder& decoder) {
  while (true) {
    const size_t letter = data.find_first_of("abcdefghijopqrstuvwxyz!");
    decoder.decode(data.substr(0, letter));
    if (letter == data.npos) return;
    data.remove_prefix(letter);
    if (data[0] < 'a' || data[0] > 'j' || data.size() < 2 || data[1] < 'A' || data[1] > 'X') {
      lines.fail(data, "expected a cell: ., or A to X, which may follow a to j");
    }
    data.remove_prefix(1);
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
      if (!std::exchange(started, true)) apply(settings, reading);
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
  apply(settings, reading);

  // As Golly does: the data starts half of the spare room, rounded up, from the board's corner.
  const Canvas& canvas = decoder.finish();
  const Box live = canvas.bounds();
  const Box board = reading.pattern.grid ? whole(reading.pattern.grid->size) : live;
  const Place margin{(board.width - live.width + 1) / 2, (board.height - live.height + 1) / 2};
  reading.place(canvas, centred(board).corner() + margin);
  reading.pattern.positioned = false;
}

}  // namespace

Format mcell_format() { return {.recognises = recognises, .read = read}; }

}  // namespace warplife::formats
