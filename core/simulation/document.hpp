// The board as the user's work: changing it without losing it, opening, saving and recovering it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/formats/formats.hpp"
#include "core/simulation/autosave.hpp"
#include "core/simulation/job.hpp"
#include "core/simulation/simulation.hpp"
#include "core/simulation/timeline.hpp"

namespace warplife {

class Document {
 public:
  struct Hooks {
    Poke poke;
    std::function<void()> before_new_engine;
    std::function<void()> after_opening;
  };

  Document(const SimulationSetup& setup, Timeline& timeline, Outbox& outbox, Hooks hooks);

  // Each asks first if the history could not take it back.
  void edit(Edit&& edit, uint64_t stroke);
  void reshape(const command::Reshape& change);
  void restart(const SoupBoard& board, std::string_view name);
  void open(Pattern pattern, const std::string& path);

  void open_file(const std::string& path);
  void save_file(const std::string& path);
  void cancel_opening();
  void leave_autosave() { autosave_.leave(); }

  // Collects finished reading and writing, and autosaves. True if there is something new to report.
  bool tend(Rect live);
  Instant next_due() const { return autosave_.next_due(); }

  bool opening() const { return opening_ && !opening_->stopped(); }
  bool saving() const { return saving_.has_value(); }
  bool uses_files() const { return opening_ || saving_; }
  void report(Status& status) const;

 private:
  bool unsaved() const;
  void change(Change change, std::string_view name, const std::function<void()>& then = [] {});
  void perform(Change change, std::string_view name);
  void offer(AbandonedWork work);
  void finish_opening();
  void finish_saving();

  Timeline& timeline_;
  Outbox& outbox_;
  Hooks hooks_;
  Autosave autosave_;
  std::string path_;  // Being opened or saved.
  uint64_t saving_serial_ = 0;
  uint64_t saved_serial_ = 0;
  std::optional<Job<LoadedPattern>> opening_;
  std::optional<Job<std::vector<std::string>>> saving_;
  std::optional<Job<Leftovers>> searching_;
};

}  // namespace warplife
