#include "core/history/autosave.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "core/base/error.hpp"

namespace warplife {
namespace {

constexpr Seconds after_an_edit{0.5};
constexpr Seconds while_only_running{10};
constexpr double share_of_one_core = 0.1;

bool too_large(Size live) { return live.cells() > autosave_cell_limit; }

}  // namespace

Autosave::Autosave(std::optional<std::filesystem::path> directory, Say say, Poke poke)
    : directory_(std::move(directory)), say_(std::move(say)), poke_(std::move(poke)) {}

Autosave::~Autosave() {
  writing_.reset();
  if (std::uncaught_exceptions() > 0) return;
  for (const auto& [board, file] : files_) {
    if (file.folder) file.folder->discard();
  }
}

void Autosave::keep_edits_at_hand(Timeline& timeline) const {
  const Moment now = timeline.now();
  const History& history = timeline.history();
  const Lineage& lineage = history.lineage(now.changes);
  if (!directory_ || !lineage.edited || history.latest_with(now.changes)) return;
  const Size live = timeline.world().census().bounds.size();
  if (too_large(live) || !history.worth_keeping(live)) return;
  timeline.keep({now, std::make_shared<const Start>(timeline.world().pattern())}, lineage.serial);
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
    file.written = finish(writing_);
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

void Autosave::write_if_due(const Timeline& timeline, const BoardTip& tip, Rect live) {
  File& file = files_[tip.lineage.board];
  const Version version{work_of(tip.lineage), tip.moment.generation};
  const bool edited = !file.tried || file.tried->work != version.work;
  const bool in_view = tip.moment == timeline.now();
  if (writing_ || (in_view ? file.tried == version || too_large(live.size()) : !edited)) return;
  Snapshot board = in_view ? nullptr : timeline.history().latest_with(tip.moment.changes);
  if (!in_view && (!board || too_large(std::get<Pattern>(*board).cells.size()))) return;

  const Instant due = std::max(rested_, began_ + (edited ? after_an_edit : while_only_running));
  if (clock_now() < due) {
    next_due_ = std::min(next_due_, due);
    return;
  }
  began_ = clock_now();
  file.tried = version;
  if (in_view) {
    if (too_large(timeline.world().census().bounds.size())) return;
    board = std::make_shared<const Start>(timeline.world().pattern());
  }
  const bool renamed = version.work.path != file.written.value_or(Work{}).path;
  writing_.emplace(poke_,
                   [this, &file, board, renamed, work = version.work](const std::stop_token&) {
                     if (!file.folder) file.folder = RecoveryFolder::create(*directory_);
                     if (renamed) file.folder->write_board_path(work.path);
                     file.folder->write(std::get<Pattern>(*board));
                     return work;
                   });
  being_written_ = &file;
}

AutosaveState Autosave::next_state(const Timeline& timeline, const SavedFiles& saved, Rect live) {
  collect();
  std::vector<BoardTip> tips = timeline.tips();
  release_files(tips, saved);
  std::erase_if(tips, [&](const BoardTip& tip) { return !saved.lack(tip); });

  // The oldest first: a board that is being drawn on would otherwise take every turn.
  std::ranges::reverse(tips);
  bool all_written = true;
  for (const BoardTip& tip : tips) {
    write_if_due(timeline, tip, live);
    all_written &= files_[tip.lineage.board].written == work_of(tip.lineage);
  }
  if (too_large(live.size())) return AutosaveState::too_large;
  if (tips.empty()) return files_.empty() ? AutosaveState::nothing_unsaved : AutosaveState::pending;
  if (failed_) return AutosaveState::failed;
  return all_written ? AutosaveState::written : AutosaveState::pending;
}

bool Autosave::tend(const Timeline& timeline, const SavedFiles& saved, Rect live) {
  next_due_ = never;
  if (!directory_) return false;
  const AutosaveState state = next_state(timeline, saved, live);
  return std::exchange(state_, state) != state;
}

}  // namespace warplife
