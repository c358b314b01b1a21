// A log of changes and some checkpoints, under a memory budget. Life is deterministic, so any
// moment can be rebuilt from an earlier checkpoint and the log. This only keeps the records:
// Timeline moves a world through them.
#pragma once

#include <compare>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>

#include "core/history/edit.hpp"
#include "core/history/history_status.hpp"
#include "core/life/world.hpp"

namespace warplife {

// A generation, after the first `changes` entries of the log.
struct Moment {
  int64_t changes = 0;
  Int generation;

  bool operator==(const Moment&) const = default;
  std::strong_ordering operator<=>(const Moment&) const = default;
};

using SharedStart = std::shared_ptr<const Start>;

// A new board. It is never replayed: the log keeps it as a checkpoint instead.
struct Restart {
  SharedStart start;
  bool unsaved = false;
  std::string path;  // Of the file that it came from, if any.
};

using Change = std::variant<Edit, BoardSpec, Restart>;

// Returns what apply_edit does.
std::optional<Box> apply_change(World& world, const Change& change);

// It belongs to the board at every generation, so it is not in the log.
struct TypedDescription {
  std::optional<Description> text;  // Stands in for the one in the board's checkpoints.
  uint64_t revision = 0;
};

// What is known of the board between two entries.
struct Lineage {
  Moment start;         // Of the last Restart.
  uint64_t serial = 0;  // No other run of changes has it.
  bool edited = false;  // Since that Restart.
  uint64_t board = 0;   // That Restart's serial.
  // Shared by all of a board's lineages, so that undo and redo keep the name that a save gave it.
  std::shared_ptr<BoardFile> file;
  std::shared_ptr<TypedDescription> typed;  // Shared likewise.
};

struct Entry {
  Change change;
  std::string_view name;
  uint64_t stroke = 0;
  Int generation;                 // At which it was made.
  std::optional<Paint> inverse;   // Undoes it without a replay, at that generation.
  std::optional<Box> selection;   // As undoing it leaves that.
  std::optional<Box> carried_to;  // Where it took the selection, if anywhere.
  Lineage before;                 // History::record fills this in.
};

struct Checkpoint {
  Moment moment;
  SharedStart start;
};

class History {
 public:
  History(SharedStart start, uint64_t budget);

  // The entries that are still kept.
  int64_t begin() const { return forgotten_; }
  int64_t end() const { return forgotten_ + std::ssize(entries_); }
  const Entry& entry(int64_t index) const { return entries_.at(index - forgotten_); }
  const Lineage& lineage(int64_t changes) const;

  // Drops the entries from `changes` on, and appends this one.
  void record(int64_t changes, Entry entry);
  // Whether the budget would still hold the way back to `now` once `change` is recorded there.
  bool could_undo(const Moment& now, const Change& change) const;

  // Whether replaying from one moment passes through the other.
  bool leads_to(const Moment& from, const Moment& to) const;
  std::optional<Checkpoint> latest_before(const Moment& moment) const;
  // The last that has exactly that many changes in it, or null.
  SharedStart latest_with(int64_t changes) const;
  // The first that leads to `moment` on the same board.
  std::optional<Moment> earliest_before(const Moment& moment) const;

  uint64_t largest_checkpoint() const { return budget_ / 3; }
  // Ignored if the changes that `serial` stood for have been dropped since.
  void keep(const Checkpoint& checkpoint, uint64_t serial, const Moment& now);

  uint64_t bytes() const { return bytes_; }
  uint64_t budget() const { return budget_; }

 private:
  struct Kept {
    SharedStart start;
    int64_t order = 0;  // Checkpoints come after equal amounts of work, so this measures it.
  };
  using Checkpoints = std::map<Moment, Kept>;

  void insert(const Checkpoint& checkpoint);
  void erase(Checkpoints::iterator checkpoint);
  bool thin(const Moment& now);
  bool forget_oldest(const Moment& now);
  void trim(const Moment& now);

  uint64_t budget_;
  uint64_t bytes_ = 0;
  std::deque<Entry> entries_;
  int64_t forgotten_ = 0;
  Lineage last_;
  uint64_t serials_ = 0;
  Checkpoints checkpoints_;
  int64_t orders_ = 0;
};

}  // namespace warplife
