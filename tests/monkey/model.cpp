#include "tests/monkey/model.hpp"

#include <algorithm>

#include "core/base/overloaded.hpp"
#include "tests/support/oracle.hpp"

namespace warplife::monkey {
namespace {

constexpr size_t longest_log = 40;

// Of Cells, the model uses only their frame and their bitmap.
Board painted(Board board, const Cells& patch, Blend blend) {
  if (patch.frame().empty()) return board;
  const bool open = board.spec.edges == Edges::open;
  const Box area = open ? enclosing(board.live.frame(), patch.frame()) : centred(board.spec.size);
  Bitmap canvas(size_of(area), board.spec.rule.planes());
  canvas.paste({}, board.live.bitmap(area));
  const Point corner = to_point(patch.frame().corner() - area.corner());
  Bitmap added = patch.bitmap();
  if (blend == Blend::toggle) {
    const Bitmap old = canvas.crop(rect_at(corner, added.size())).occupied();
    canvas.paste(corner, added, Blend::erase);
    added.paste({}, old, Blend::erase);
  }
  canvas.paste(corner, added, blend == Blend::toggle ? Blend::add : blend);
  board.live = Cells(canvas, area.corner()).trimmed();
  return board;
}

Board lifted(const Board& board, const Box& area) {
  return painted(board, Cells(Bitmap(size_of(area)), area.corner()), Blend::copy);
}

Cells part_of(const Board& board, const Box& area) {
  return Cells(board.live.bitmap(area), area.corner());
}

Board only(Board board, const Box& area) {
  board.live = part_of(board, area).trimmed();
  return board;
}

Cells turned_part(const Cells& cells, const Box& area, Turn turn) {
  return Cells(cells.bitmap(area).turned(turn), turned_in_place(area, turn).corner());
}

Board turned_board(Board board, Turn turn) {
  const bool open = board.spec.edges == Edges::open;
  const Box area = open ? board.live.frame() : centred(board.spec.size);
  board.live = turned_part(board.live, area, turn).trimmed();
  board.spec.size = turned(board.spec.size, turn);
  return board;
}

Bitmap soup_under(const Rule& rule, Size size, Soup soup) {
  Bitmap cells(size, rule.planes());
  cells.fill(whole(size), soup, rule.soup_states());
  return cells;
}

Cells under_new_rule(const Cells& cells, const Rule& from, const Rule& to) {
  const Bitmap old = cells.bitmap();
  const bool knows_marks = from.marks() && to.family() != Family::table;
  const auto converted = [&](int state) {
    if (!knows_marks) return std::min(state, to.states() - 1);
    return to.marks() && state < to.states() ? state : state % 2;
  };
  Bitmap result(old.size(), to.planes());
  for (int64_t y = 0; y < old.size().height; ++y) {
    for (int64_t x = 0; x < old.size().width; ++x) {
      result.set_state({x, y}, converted(old.state({x, y})));
    }
  }
  return Cells(std::move(result), cells.frame().corner());
}

}  // namespace

Board board_of(const SoupBoard& soup) {
  const Size size = soup.spec.size;
  return {Cells(soup_under(soup.spec.rule, size, soup.soup), centred(size).corner()).trimmed(),
          soup.spec};
}

Board evolved(Board board, const Int& generation) {
  const auto [size, edges, rule] = board.spec;
  const bool odd = board.generation % 2 != 0;
  const int64_t generations = to_int64(generation - std::exchange(board.generation, generation));
  if (edges == Edges::open) {
    board.live = oracle_on_plane(board.live, rule, generations, odd);
  } else {
    const Rect grid = centred(size);
    board.live =
        Cells(oracle(board.live.bitmap(grid), edges, rule, generations, odd), grid.corner())
            .trimmed();
  }
  return board;
}

Board edited(const Board& board, const Edit& edit) {
  return std::visit(
      Overloaded{
          [&](const Paint& paint) {
            Board result = board;
            for (const Cells& patch : paint.patches) result = painted(result, patch, paint.blend);
            return result;
          },
          [&](const FillArea& fill) {
            const bool open = board.spec.edges == Edges::open;
            const Box area = open ? fill.area : intersection(fill.area, centred(board.spec.size));
            return painted(
                board, Cells(soup_under(board.spec.rule, size_of(area), fill.soup), area.corner()),
                Blend::copy);
          },
          [&](const InvertArea& invert) {
            const Bitmap full = soup_bitmap(size_of(invert.area), {.density = 1});
            return painted(board, Cells(full, invert.area.corner()), Blend::toggle);
          },
          [&](const MoveArea& move) {
            const Cells moved(board.live.bitmap(move.area), move.area.corner() + move.by);
            return painted(lifted(board, move.area), moved, move.blend);
          },
          [&](const TurnArea& turn) {
            const Cells moved = turned_part(board.live, turn.area, turn.turn);
            return painted(lifted(board, turn.area), moved, Blend::add);
          },
          [&](const ClearOutside& clear) { return only(board, clear.area); },
          [&](const AdvanceArea& advance) {
            const Board next = evolved(only(board, advance.area), board.generation + 1);
            return painted(lifted(board, advance.area), next.live, Blend::add);
          },
          [&](const AdvanceOutside& advance) {
            Board next = evolved(lifted(board, advance.area), board.generation + 1);
            next.generation = board.generation;
            return painted(next, part_of(board, advance.area), Blend::copy);
          },
          [&](const TurnBoard& turn) { return turned_board(board, turn.turn); }},
      edit);
}

bool throws_cells_off(const Board& board, const Edit& edit) {
  Cells landed;
  if (const auto* move = std::get_if<MoveArea>(&edit))
    landed = part_of(board, move->area).moved(move->by);
  if (const auto* turn = std::get_if<TurnArea>(&edit))
    landed = turned_part(board.live, turn->area, turn->turn);
  return board.spec.edges != Edges::open &&
         landed.crop(centred(board.spec.size)).population() < landed.population();
}

Board reshaped(const Board& board, const BoardSpec& spec) {
  Cells live = under_new_rule(board.live, board.spec.rule, spec.rule);
  const bool open = spec.edges == Edges::open;
  if (board.spec.edges == Edges::open && !open && !Box(centred(spec.size)).contains(live.frame())) {
    live = Cells(live.bitmap(), centred(live.frame()).corner());
  }
  const Board empty{.spec = spec,
                    .generation = board.generation,
                    .home = open ? board.home : Place{},
                    .description = board.description};
  return painted(empty, live, Blend::add);
}

size_t Model::first_change() const {
  size_t changes = active_;
  while (changes > 0 && !log_[changes - 1].restart) --changes;
  return changes;
}

bool Model::same_stroke(size_t change) const {
  return change > 0 && change < log_.size() && log_[change].stroke != 0 &&
         log_[change].stroke == log_[change - 1].stroke;
}

void Model::change(const Board& board, uint64_t stroke) {
  log_.resize(applied_);
  undone_runs_.clear();
  log_.push_back({.before = now_,
                  .after = board,
                  .stroke = stroke,
                  .edited = !log_.empty() && log_.back().edited,
                  .number = ++numbers_,
                  .board = board_at(applied_)});
  now_ = board;
  wanted_ = active_ = ++applied_;
}

void Model::edit(const Board& board, uint64_t stroke) {
  change(board, stroke);
  log_.back().edited = true;
}

void Model::describe(const Description& description) {
  if (description == now_.description) return;
  const int64_t board = board_at(applied_);
  descriptions_[board] = ++numbers_;
  now_.description = description;
  if (base_board_ == board) base_.description = description;
  for (size_t index = 0; index < log_.size(); ++index) {
    if (board_at(index) == board) log_[index].before.description = description;
    if (board_at(index + 1) == board) log_[index].after.description = description;
  }
}

void Model::save(const std::string& path) {
  described_files_[path] = descriptions_[board_at(applied_)];
  names_[board_at(applied_)] = path;
  files_[path] = applied_ == 0 ? base_board_ : log_[applied_ - 1].number;
}

int64_t Model::earlier_boards() const {
  return std::count_if(log_.begin(), log_.begin() + active_,
                       [](const Change& one) { return one.restart; });
}

bool Model::edits_unsaved(const Change& last) const {
  return last.edited &&
         std::ranges::none_of(files_, [&](const auto& file) { return file.second == last.number; });
}

bool Model::description_unsaved(int64_t board) const {
  const int64_t number = descriptions_.contains(board) ? descriptions_.at(board) : 0;
  return number != 0 && std::ranges::none_of(described_files_, [&](const auto& file) {
           return file.second == number;
         });
}

bool Model::has_later_boards() const { return board_at(log_.size()) != board_at(wanted_); }

// Undo lets go of their edits, but not of their descriptions.
std::vector<int64_t> Model::later_unsaved_boards() const {
  std::vector<int64_t> boards;
  int64_t back = 0;
  for (size_t index = wanted_; index < log_.size(); ++index) {
    if (!log_[index].restart) continue;
    --back;
    if (description_unsaved(log_[index].board)) boards.insert(boards.begin(), back);
  }
  return boards;
}

std::vector<int64_t> Model::unsaved_boards() const {
  std::vector<int64_t> boards = later_unsaved_boards();
  int64_t back = 0;
  for (size_t changes = wanted_; changes > 0; --changes) {
    const Change& last = log_[changes - 1];
    const bool ends_board = changes == wanted_ || log_[changes].restart;
    if (ends_board && (edits_unsaved(last) || description_unsaved(last.board))) {
      boards.push_back(back);
    }
    if (last.restart) ++back;
  }
  const bool base_unchanged = wanted_ == 0 || log_.front().restart;
  if (base_unchanged && description_unsaved(base_board_)) boards.push_back(back);
  return boards;
}

bool Model::unsaved_ahead() const {
  return (rewound() && edits_unsaved(log_[wanted_ - 1])) || !later_unsaved_boards().empty();
}

void Model::restart(const Board& board, const std::string& path) {
  if (!later_unsaved_boards().empty()) ++boards_dropped_;
  // The old board keeps what a rewind or a reset has passed.
  if (rewound()) {
    const bool left_before = wanted_ < log_.size() && log_[wanted_].restart;
    now_ = left_before ? log_[wanted_].before : after(wanted_);
    applied_ = wanted_;
  }
  change(board);
  log_.back().restart = true;
  log_.back().edited = false;
  log_.back().board = numbers_;
  names_[numbers_] = path;
  if (log_.size() < longest_log) return;
  base_ = board;
  base_board_ = numbers_;
  names_ = {{base_board_, path}};
  log_.clear();
  wanted_ = active_ = applied_ = 0;
}

void Model::go_to(Int generation) {
  generation = std::max(generation, first_generation());
  size_t changes = first_change();
  while (changes < active_ && log_[changes].before.generation <= generation) ++changes;
  const bool ahead = changes == applied_ && generation >= now_.generation;
  now_ = evolved(ahead ? now_ : after(changes), generation);
  applied_ = changes;
}

bool Model::reset() {
  go_to(first_generation());
  return std::exchange(active_, applied_) != applied_;
}

void Model::undo() {
  if (has_run()) {
    undone_runs_[active_] = now_.generation;
    now_ = after(active_);
    return;
  }
  do {
    applied_ = --active_;
  } while (same_stroke(active_));
  wanted_ = active_;
  now_ = log_[active_].before;
}

void Model::redo() {
  if (undone_runs_.contains(active_) && undone_runs_[active_] > now_.generation) {
    return go_to(undone_runs_.extract(active_).mapped());
  }
  if (active_ == log_.size()) return;
  do {
    applied_ = ++active_;
  } while (same_stroke(active_));
  wanted_ = std::max(wanted_, active_);
  now_ = after(active_);
}

}  // namespace warplife::monkey
