#include "core/history/history.hpp"

#include <cstdlib>
#include <iterator>
#include <utility>
#include <vector>

namespace warplife {
namespace {

// Small boards would otherwise take hours to fill the budget, and gain nothing by it.
constexpr size_t most_spare_checkpoints = 128;

// An inverse is only a short cut, so one may take no more of the budget than this.
constexpr uint64_t inverse_divisor = 64;

uint64_t bytes_of(const std::vector<std::string>& lines) {
  uint64_t bytes = 0;
  for (const std::string& line : lines) bytes += sizeof(std::string) + line.size();
  return bytes;
}

uint64_t bytes_of(const Start& start) {
  const auto* pattern = std::get_if<Pattern>(&start);
  if (pattern == nullptr) return sizeof(Start);
  return sizeof(Start) + pattern->cells.bytes() + bytes_of(pattern->description.comments);
}

uint64_t bytes_of(const Change& change) {
  if (const auto* restart = std::get_if<Restart>(&change)) {
    return sizeof(Entry) + (restart->start ? bytes_of(*restart->start) : 0);
  }
  const auto* paint = std::get_if<Paint>(std::get_if<Edit>(&change));
  return sizeof(Entry) + (paint != nullptr ? bytes_of(*paint) : 0);
}

uint64_t bytes_of(const Entry& entry) {
  return bytes_of(entry.change) + (entry.inverse ? bytes_of(*entry.inverse) : 0);
}

Int generation_of(const Start& start) {
  const auto* pattern = std::get_if<Pattern>(&start);
  return pattern != nullptr ? pattern->generation : 0;
}

Moment end_of(int64_t changes) { return {changes, power_of_two(limit_exponent)}; }

}  // namespace

std::optional<Box> apply_change(World& world, const Change& change) {
  if (const auto* edit = std::get_if<Edit>(&change)) return apply_edit(world, *edit);
  if (const auto* spec = std::get_if<BoardSpec>(&change)) {
    world.reshape(*spec);
  } else {
    world.load(*std::get<Restart>(change).start);
  }
  return std::nullopt;
}

History::History(SharedStart start, uint64_t budget)
    : budget_(budget),
      last_{.start = {0, generation_of(*start)},
            .file = std::make_shared<BoardFile>(),
            .typed = std::make_shared<TypedDescription>()} {
  insert({last_.start, std::move(start)});
  trim(last_.start);
}

const Lineage& History::lineage(int64_t changes) const {
  return changes == end() ? last_ : entry(changes).before;
}

void History::record(int64_t changes, Entry entry) {
  const Moment before{changes, entry.generation};
  entry.before = last_ = lineage(changes);
  for (; end() > changes; entries_.pop_back()) bytes_ -= bytes_of(entries_.back());
  // A board that is left keeps its later generations: its recovery file is written from one.
  const Moment last_kept = std::holds_alternative<Restart>(entry.change) ? end_of(changes) : before;
  while (checkpoints_.upper_bound(last_kept) != checkpoints_.end()) {
    erase(std::prev(checkpoints_.end()));
  }

  last_.serial = ++serials_;
  if (auto* restart = std::get_if<Restart>(&entry.change)) {
    last_.start = {changes + 1, generation_of(*restart->start)};
    last_.edited = restart->unsaved;
    last_.board = last_.serial;
    last_.file = std::make_shared<BoardFile>(BoardFile{std::move(restart->path)});
    last_.typed = std::make_shared<TypedDescription>();
    insert({last_.start, std::exchange(restart->start, nullptr)});
  } else if (std::holds_alternative<Edit>(entry.change)) {
    last_.edited = true;
  }
  if (entry.inverse && bytes_of(*entry.inverse) > budget_ / inverse_divisor) entry.inverse.reset();
  bytes_ += bytes_of(entry);
  entries_.push_back(std::move(entry));
  // The way back goes last, and then only if this change alone is over the budget.
  trim(before);
  if (bytes_ > budget_) trim({changes + 1, before.generation});
}

bool History::could_undo(const Moment& now, const Change& change) const {
  const std::optional<Checkpoint> base = latest_before(now);
  if (!base) return false;
  uint64_t needed = bytes_of(change) + budget_ / inverse_divisor;
  if (bytes_ + needed <= budget_) return true;
  needed += bytes_of(*base->start);
  for (int64_t index = base->moment.changes; index < now.changes; ++index) {
    needed += bytes_of(entry(index));
  }
  return needed <= budget_;
}

bool History::leads_to(const Moment& from, const Moment& to) const {
  return from <= to &&
         (from.changes == to.changes || from.generation <= entry(from.changes).generation);
}

std::optional<Checkpoint> History::latest_before(const Moment& moment) const {
  for (auto kept = std::make_reverse_iterator(checkpoints_.upper_bound(moment));
       kept != checkpoints_.rend() && kept->first >= lineage(moment.changes).start; ++kept) {
    if (leads_to(kept->first, moment)) return Checkpoint{kept->first, kept->second.start};
  }
  return std::nullopt;
}

SharedStart History::latest_with(int64_t changes) const {
  const auto kept = std::make_reverse_iterator(checkpoints_.upper_bound(end_of(changes)));
  return kept != checkpoints_.rend() && kept->first.changes == changes ? kept->second.start
                                                                       : nullptr;
}

std::optional<Moment> History::earliest_before(const Moment& moment) const {
  for (auto kept = checkpoints_.lower_bound(lineage(moment.changes).start);
       kept != checkpoints_.end() && kept->first <= moment; ++kept) {
    if (leads_to(kept->first, moment)) return kept->first;
  }
  return std::nullopt;
}

void History::keep(const Checkpoint& checkpoint, uint64_t serial, const Moment& now) {
  const int64_t changes = checkpoint.moment.changes;
  if (changes < begin() || changes > end() || lineage(changes).serial != serial) return;
  insert(checkpoint);
  trim(now);
}

void History::insert(const Checkpoint& checkpoint) {
  if (checkpoints_.try_emplace(checkpoint.moment, Kept{checkpoint.start, ++orders_}).second) {
    bytes_ += bytes_of(*checkpoint.start);
  }
}

void History::erase(Checkpoints::iterator checkpoint) {
  bytes_ -= bytes_of(*checkpoint->second.start);
  checkpoints_.erase(checkpoint);
}

// Drops the checkpoint that leaves the smallest gap for its age, so the past thins out
// geometrically. The first of each board stays, and the one that `now` would be rebuilt from.
// While there is room, so does the last after each edit ahead: a recovery file is written from it.
bool History::thin(const Moment& now) {
  const std::optional<Checkpoint> needed = latest_before(now);
  size_t spare = 0;
  auto victim = checkpoints_.end();
  double least_loss = 0;
  std::optional<Moment> board;
  for (auto kept = checkpoints_.begin(); kept != checkpoints_.end(); ++kept) {
    const Moment start = lineage(kept->first.changes).start;
    if (std::exchange(board, start) != start || (needed && kept->first == needed->moment)) continue;
    const auto next = std::next(kept);
    const int64_t changes = kept->first.changes;
    const bool holds_edits_ahead = changes > now.changes && lineage(changes).edited &&
                                   (next == checkpoints_.end() || next->first.changes != changes);
    if (holds_edits_ahead && bytes_ <= budget_) continue;
    const int64_t after = next == checkpoints_.end() ? orders_ + 1 : next->second.order;
    const double loss = static_cast<double>(std::abs(after - std::prev(kept)->second.order)) /
                        static_cast<double>(orders_ + 1 - kept->second.order);
    if (spare++ == 0 || loss < least_loss) {
      least_loss = loss;
      victim = kept;
    }
  }
  if (spare <= (bytes_ > budget_ ? 0 : most_spare_checkpoints)) return false;
  erase(victim);
  return true;
}

bool History::forget_oldest(const Moment& now) {
  if (!checkpoints_.empty() && checkpoints_.begin()->first.changes == begin()) {
    erase(checkpoints_.begin());
    return true;
  }
  if (begin() >= now.changes) return false;
  bytes_ -= bytes_of(entries_.front());
  entries_.pop_front();
  ++forgotten_;
  return true;
}

void History::trim(const Moment& now) {
  while (thin(now)) {
  }
  while (bytes_ > budget_ && forget_oldest(now)) {
  }
}

}  // namespace warplife
