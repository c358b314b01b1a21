#include "core/history/autosave.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "core/base/error.hpp"
#include "core/history/board_snapshot.hpp"

namespace warplife {
namespace {

constexpr Seconds after_an_edit{0.5};
constexpr Seconds while_only_running{10};
constexpr double share_of_one_core = 0.1;

// None if it is too large. A board that has only been described may still be a recipe for a soup.
std::optional<Pattern> pattern_of(const Start& start) {
  const auto* board = std::get_if<SoupBoard>(&start);
  if (board == nullptr) return std::get<Pattern>(start);
  const auto& [size, edges, rule] = board->spec;
  Pattern pattern{.rule = rule, .grid = grid_of(board->spec)};
  if (board->soup.density == 0) return pattern;
  if (bitmap_bytes(Box(centred(size))) * rule.planes() > autosave_byte_limit) return std::nullopt;
  Bitmap cells(size, rule.planes());
  cells.fill(whole(size), board->soup, rule.soup_states());
  pattern.cells = Cells(std::move(cells), centred(size).corner()).trimmed();
  return pattern;
}

}  // namespace

Autosave::Autosave(std::optional<std::filesystem::path> directory, Say say, Poke poke)
    : directory_(std::move(directory)),
      say_(std::move(say)),
      poke_(std::move(poke)),
      checkpointer_(poke_, autosave_byte_limit) {}

Autosave::~Autosave() {
  writing_.reset();
  if (std::uncaught_exceptions() > 0) return;
  for (const auto& [board, file] : files_) {
    if (file.folder) file.folder->discard();
  }
}

void Autosave::keep_edits_at_hand(Timeline& timeline) {
  const int64_t changes = timeline.now().changes;
  const History& history = timeline.history();
  const Lineage& lineage = history.lineage(changes);
  if (!directory_ || !(lineage.edited || lineage.typed->text) || history.latest_with(changes))
    return;
  checkpointer_.take(timeline);
}

void Autosave::adopt(const Lineage& board, std::shared_ptr<RecoveryFolder> folder) {
  files_[board.board] = {.folder = std::move(folder),
                         .tried = Version{work_of(board), board.start.generation},
                         .written = work_of(board)};
}

void Autosave::collect() {
  if (!writing_ || !writing_->done()) return;
  rested_ = began_ + (clock_now() - began_) / share_of_one_core;
  File& file = *std::exchange(being_written_, nullptr);
  try {
    const std::optional<Work> written = finish(writing_);
    file.too_large = !written;
    if (written) file.written = written;
    failed_ = false;
  } catch (const std::exception& error) {
    if (std::exchange(failed_, true)) return;
    say_(Severity::warning, fmt::format("Autosave failed: {}.", error.what()));
  }
}

// The file of a board that the history has lost stays on disk, for the next start to offer.
void Autosave::release_files(const std::vector<BoardTip>& tips, const SavedFiles& saved) {
  for (auto next = files_.begin(); next != files_.end();) {
    auto& [board, file] = *next;
    const auto tip =
        std::ranges::find(tips, board, [](const BoardTip& one) { return one.lineage.board; });
    const bool held = tip != tips.end();
    if (held) file.needed = saved.lack(*tip);
    if (&file == being_written_ || (held && file.needed)) {
      ++next;
      continue;
    }
    if (!file.needed && file.folder) file.folder->discard();
    next = files_.erase(next);
  }
}

void Autosave::write_if_due(const Timeline& timeline, const BoardTip& tip) {
  File& file = files_[tip.lineage.board];
  const Version version{work_of(tip.lineage), tip.moment.generation};
  const bool edited = !file.tried || file.tried->work != version.work;
  const bool in_view = tip.moment == timeline.now();
  if (writing_ || (in_view ? file.tried == version : !edited)) return;
  const SharedStart kept = in_view ? nullptr : timeline.history().latest_with(tip.moment.changes);
  if (!in_view && !kept) return;

  const Instant due = std::max(rested_, began_ + (edited ? after_an_edit : while_only_running));
  if (clock_now() < due) {
    next_due_ = std::min(next_due_, due);
    return;
  }
  began_ = clock_now();
  file.tried = version;
  std::optional<BoardSnapshot> shown;
  if (in_view) shown = BoardSnapshot::within(timeline.world(), autosave_byte_limit);
  const bool renamed = version.work.path != file.written.value_or(Work{}).path;
  auto write = [this, &file, kept, shown = std::move(shown), renamed,
                typed = tip.lineage.typed->text,
                work = version.work](const std::stop_token&) mutable -> std::optional<Work> {
    if (!kept && !shown) return std::nullopt;
    // It takes no stop request, which would leave the cells incomplete.
    std::optional<Pattern> board = shown ? shown->take({}) : pattern_of(*kept);
    if (!board || board->cells.bytes() > autosave_byte_limit) return std::nullopt;
    if (typed) board->description = std::move(*typed);
    if (!file.folder) file.folder = RecoveryFolder::create(*directory_);
    if (renamed) file.folder->write_board_path(work.path);
    file.folder->write(std::move(*board));
    return work;
  };
  writing_.emplace(poke_, std::move(write));
  being_written_ = &file;
}

AutosaveState Autosave::next_state(const Timeline& timeline, const SavedFiles& saved,
                                   const Extent& extent) {
  collect();
  std::vector<BoardTip> tips = timeline.tips();
  release_files(tips, saved);
  std::erase_if(tips, [&](const BoardTip& tip) { return !saved.lack(tip); });

  // The oldest first: a board that is being drawn on would otherwise take every turn.
  std::ranges::reverse(tips);
  bool all_written = true;
  const bool crowded = surely_larger(timeline.world(), extent, autosave_byte_limit);
  bool too_large = crowded;
  for (const BoardTip& tip : tips) {
    const File& file = files_[tip.lineage.board];
    if (!crowded || tip.moment != timeline.now()) write_if_due(timeline, tip);
    all_written &= file.written == work_of(tip.lineage);
    too_large |= file.too_large && tip.boards_back == 0;
  }
  if (too_large) return AutosaveState::too_large;
  if (tips.empty()) return files_.empty() ? AutosaveState::nothing_unsaved : AutosaveState::pending;
  if (failed_) return AutosaveState::failed;
  return all_written ? AutosaveState::written : AutosaveState::pending;
}

bool Autosave::tend(Timeline& timeline, const SavedFiles& saved, const Extent& extent) {
  next_due_ = never;
  if (!directory_) return false;
  checkpointer_.collect(timeline);
  const AutosaveState state = next_state(timeline, saved, extent);
  return std::exchange(state_, state) != state;
}

}  // namespace warplife
