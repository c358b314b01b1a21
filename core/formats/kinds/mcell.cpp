// Mirek's Cellebration (.mcl), for its two-state rules.
#include <fmt/format.h>

#include <utility>

#include "core/formats/format.hpp"
#include "core/formats/run_decoder.hpp"
#include "core/text.hpp"

namespace warplife::formats {
namespace {

bool recognises(std::string_view head) { return first_line(head).starts_with("#MCell"); }

// The lines before the cells, which come in any order.
struct Settings {
  std::optional<Field> game;
  std::optional<Field> rule;
  std::optional<Field> golly_rule;  // Wins over the two above.
  std::optional<Field> board;
  bool wraps = false;
};

void apply(const Settings& settings, Reading& reading) {
  if (!settings.golly_rule && settings.game && lowered(settings.game->text) != "life") {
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

void read(Reading& reading) {
  Lines& lines = reading.lines;
  Settings settings;
  RunDecoder decoder(reading);
  bool started = false;
  while (const std::optional<std::string_view> next = lines.next()) {
    std::string_view line = trimmed(*next);
    if (take_tag(line, "#L")) {
      if (!std::exchange(started, true)) apply(settings, reading);
      // In RLE these would be cells or the end; here they start states above 24, or are junk.
      if (const size_t other = line.find_first_of("abcdefghijopqrstuvwxy!"); other != line.npos) {
        lines.fail(line.substr(other), "expected a two-state cell: . or A");
      }
      decoder.decode(line);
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
  const Rect live = canvas.bounds();
  const Size board = reading.pattern.grid ? reading.pattern.grid->size : live.size();
  const Point margin{(board.width - live.width + 1) / 2, (board.height - live.height + 1) / 2};
  reading.place(canvas, centred(board).corner() + margin);
  reading.pattern.positioned = false;
}

}  // namespace

Format mcell_format() { return {.recognises = recognises, .read = read}; }

}  // namespace warplife::formats
