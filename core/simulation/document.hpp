// The board as the user's work: changing it without losing it, opening, saving and recovering it.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/base/job.hpp"
#include "core/formats/formats.hpp"
#include "core/history/autosave.hpp"
#include "core/history/timeline.hpp"
#include "core/simulation/outbox.hpp"
#include "core/simulation/simulation.hpp"

namespace warplife {

class Document {
 public:
  struct Hooks {
    Poke poke;
    std::function<void()> before_new_engine;
    std::function<void()> after_opening;
  };

  Document(const SimulationSetup& setup, Timeline& timeline, Outbox& outbox, Hooks hooks);
  ~Document() { cancel_opening(); }
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  // Each asks first if the history could not take it back. Unsaved edits that lie ahead outlast a
  // new board. An edit says that it has dropped them, and a reshape asks first.
  void edit(command::Apply apply);
  void reshape(const command::Reshape& change);
  void restart(Start start, std::string_view name);
  void open(Pattern pattern, const std::string& path, bool browsing);

  void describe(const command::Describe& text);
  void reset();  // Says so if that takes back edits.

  // The board stays in use while the file is read, and until finish_opening.
  void open_file(const command::OpenFile& file);
  bool file_is_read() const { return opening_ && opening_->done(); }
  void finish_opening();
  void cancel_opening() { abandon(opening_); }

  void save_file(const command::SaveFile& save);

  // Call before a journey that may lead away from the board's latest edits.
  void before_leaving() { autosave_.keep_edits_at_hand(timeline_); }
  void go_to_unsaved();

  // Offers recoveries, collects a save, and autosaves. True if there is something new to report.
  bool tend(const Extent& extent);
  Instant next_due() const { return autosave_.next_due(); }

  bool opening() const { return opening_.has_value(); }
  bool saving() const { return saving_.has_value(); }
  void report(Status& status) const;

 private:
  void change(
      Change change, std::string_view name, const std::function<void()>& then = [] {},
      uint64_t stroke = 0);
  void perform(Change change, std::string_view name, uint64_t stroke = 0);
  bool replaced(std::optional<uint64_t> board) const {
    return board && board != timeline_.lineage().board;
  }
  void offer(AbandonedWork work, size_t number, size_t offers);
  void finish_saving();

  Timeline& timeline_;
  Outbox& outbox_;
  Hooks hooks_;
  Autosave autosave_;
  SavedFiles saved_;
  command::OpenFile being_opened_;
  std::string saving_path_;
  SavedFiles::Contents being_saved_;
  // It counts down, as the editor's strokes count up.
  uint64_t browsing_stroke_ = std::numeric_limits<uint64_t>::max();
  uint64_t refused_stroke_ = 0;
  std::optional<Job<LoadedPattern>> opening_;
  std::optional<Job<std::vector<std::string>>> saving_;
  std::optional<Job<Leftovers>> searching_;
};

}  // namespace warplife
