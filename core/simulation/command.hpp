// What can be asked of the simulation thread. Commands take effect in the order posted, except that
// SetViews, SetSpeed and Cancel overtake those that wait behind long work (see Status::busy).
// SelectEngine overtakes a journey too, unless a change of the board waits before it.
// One that fails changes nothing and becomes a Toast. Rectangles are in plane coordinates.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/history/edit.hpp"
#include "core/life/symmetry.hpp"
#include "core/life/world.hpp"

namespace warplife {

// An engine then runs flat out. One that can leap ahead keeps doubling its step instead.
inline constexpr double unlimited_speed = std::numeric_limits<double>::infinity();

struct ViewRequest {
  Box area;
  int level = 0;
  bool follows = false;  // The area is counted from the middle of the live cells.
  bool awake = false;    // Of the tiles that are awake, not of the cells.

  bool operator==(const ViewRequest&) const = default;
};

namespace command {

// Time. All but Run and SetSpeed pause. Going forward replays the edits that a rewind passed.
struct Run {};
struct Pause {};
struct SetSpeed {
  double generations_per_second = unlimited_speed;  // From 1 to 2^limit_exponent, or unlimited.
};
struct Step {
  Int generations = 1;  // Negative steps back, as far as the timeline goes.
};
struct GoTo {
  Int generation;  // Replaces a GoTo still under way, so a timeline can be dragged.
};
struct Reset {};  // To the board's first generation. Later edits are undone, and can be redone.
struct Undo {};
struct Redo {};
struct GoToUnsaved {};  // To the edits of the first of Status::unsaved_boards.

// The board. Each is one undo step. The first four start again at generation 0 (or the pattern's).
struct Clear {};
struct RandomFill {
  Soup soup;
  std::optional<Size> size;  // In the middle of the board. If none, Status::soup_size.
  Symmetry symmetry = Symmetry::c1;
};
struct NewBoard {
  SoupBoard board;
};
struct OpenPattern {
  Pattern pattern;        // Pauses.
  bool browsing = false;  // A run of these is one undo step, unless a board among them is changed.
};
struct Reshape {  // What is left out stays as it is. A size alone turns open edges into a torus.
  std::optional<Size> size;
  std::optional<Topology> edges;
  std::optional<Rule> rule;
};
struct Apply {
  Edit edit;
  uint64_t stroke = 0;  // Successive edits with the same number, if not 0, are one undo step.
  // A Status::board. The edit is refused if another board has taken that one's place.
  std::optional<uint64_t> board;
};

// Holds at every generation of the board, and is no undo step. What is left out stays as it is.
struct Describe {
  std::optional<std::string> name;
  std::optional<std::string> author;
  std::optional<std::vector<std::string>> comments;
  std::optional<uint64_t> board;  // As Apply's.
};

// Tells of the editor's selection, for Status::selected. Undo, Reset and ShrinkSelection change it
// through HistoryStatus::traces.
struct Select {
  std::optional<Box> area;
};

struct ShrinkSelection {};

// Files. While one is read, later commands act on the old board, and any other new board ends the
// reading. The pattern arrives, paused, once those are done: Status::commands_done waits for that.
struct OpenFile {
  std::string path;
  bool browsing = false;  // As OpenPattern's.
};
struct SaveFile {
  std::string path;
  // A Status::board. The save is refused if another board has taken that one's place.
  std::optional<uint64_t> board;
};

// Answered by an AreaRead with the same ticket.
struct ReadArea {
  Box area;
  uint64_t ticket = 0;
};

// Likewise, with their next generation on the plane under the board's rule. The frame grows to
// hold it.
struct AdvanceCells {
  Cells cells;
  uint64_t ticket = 0;
};

// Answered by Status::views, in the same order. Post it when the views change, not every frame:
// any command interrupts a slow pass.
struct SetViews {
  std::vector<ViewRequest> views;
};

// Pins that engine. No name returns to `auto`, which leaves the board where it is for now.
struct SelectEngine {
  std::string name;
};
struct SetEngineOptions {
  EngineOptions options;
};
// Adds a row, or replaces the one of that name, and then the running engine if it came from there.
// An added row is never the default.
struct AddEngine {
  EngineInfo info;
};

// Both leave the board as it was.
struct Race {};
struct Sweep {};

struct Cancel {};  // Ends what Status::busy describes.

// The reply to a Question.
struct Answer {
  uint64_t question = 0;
  bool yes = false;
};

}  // namespace command

// Its copies and moves are compiled once: they would cost every file that posts one a second or
// two.
struct Command
    : std::variant<command::Run, command::Pause, command::SetSpeed, command::Step, command::GoTo,
                   command::Reset, command::Undo, command::Redo, command::GoToUnsaved,
                   command::Clear, command::RandomFill, command::NewBoard, command::OpenPattern,
                   command::Reshape, command::Apply, command::Describe, command::Select,
                   command::ShrinkSelection, command::AdvanceCells, command::OpenFile,
                   command::SaveFile, command::ReadArea, command::SetViews, command::SelectEngine,
                   command::SetEngineOptions, command::AddEngine, command::Race, command::Sweep,
                   command::Cancel, command::Answer> {
  Command() = default;
  template <typename Kind>
    requires std::is_constructible_v<variant, std::in_place_type_t<Kind>, Kind>
  Command(Kind kind) noexcept : variant(std::in_place_type<Kind>, std::move(kind)) {}
  Command(const Command& other);
  Command(Command&& other) noexcept;
  Command& operator=(const Command& other);
  Command& operator=(Command&& other) noexcept;
  ~Command();
};

template <typename... Kinds>
bool is_any(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

}  // namespace warplife
