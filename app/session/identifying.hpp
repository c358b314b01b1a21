// Asking what the selection or the board is, and what the pointer is on. The window's Identifier
// works out the answers.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/session/session.hpp"
#include "core/objects/identify.hpp"
#include "core/objects/pointing.hpp"

namespace warplife {

inline constexpr const char* identify_title = "Identify";

// One question, from its asking to its answer.
struct Identification {
  uint64_t board = 0;
  bool of_selection = false;
  std::optional<Grid> grid;
  int64_t effort = 1;
  std::optional<Pattern> pattern;  // None until the simulation has read it.
  objects::Headway headway;
  std::optional<objects::Identity> identity;
  bool edited = false;                // The board has been since.
  std::optional<Int> next_change_at;  // Of an edit that was rewound past, and will be replayed.

  // Rows of the identity's objects, which light up on the board.
  std::optional<size_t> chosen;
  std::optional<size_t> hovered;
};

struct Identifying {
  std::shared_ptr<Identification> current;  // Replacing it cancels its work.

  std::optional<Pattern> around_pointer;  // Read, and not yet looked at.
  std::optional<objects::Pointed> pointed;
};

// The selection is run alone on the plane. With none, the board keeps its edges. It opens the
// panel.
void identify(Session& session);
void look_further(Session& session);  // At the same cells, with a larger budget.
void cancel_identifying(Session& session);

// Whether the board is still the one that was identified, at whatever generation.
bool is_of_this_board(const Session& session, const Identification& identification);

// Lights up a row's objects. It goes on to when they exist, and brings them into view.
void choose_objects(Session& session, size_t row);

// Where the lit objects are now. Of those that crowd together in this view, it gives only one.
std::vector<Box> lit_objects(const Session& session, const render::Camera& camera);

// A loop is one period of the chosen row's object, or else of the whole pattern.
bool has_loop(const Identification& identification);
void record_loop(Session& session);  // Asks for a file.

}  // namespace warplife
