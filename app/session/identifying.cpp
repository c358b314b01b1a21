#include "app/session/identifying.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "app/session/documents.hpp"
#include "app/session/pictures.hpp"
#include "core/base/error.hpp"
#include "core/objects/subject.hpp"

namespace warplife {
namespace {

using objects::Identity;
using objects::Sighting;
using objects::Tally;

// Calls visit(box) for each of a row's objects, as they are at `generation`. The boxes are from the
// identity's origin.
template <typename Visit>
void for_each_place(const Identification& question, size_t row, const Int& generation,
                    Visit visit) {
  const Identity& identity = *question.identity;
  const Tally& tally = identity.objects[row];
  Int since = generation - identity.seen_at;
  if (question.grid && !question.grid->edges.grows()) since %= *identity.period;
  // A ship's way is known on the plane and on a plain torus, as long as it fits 64 bits.
  const bool on_torus = question.grid && question.grid->edges == Edges::torus;
  const bool follows_ships = (!question.grid || on_torus || since == 0) && bit_width(since) < 50;
  const int64_t time = to_int64(since);
  for (const Sighting& sighting : tally.sightings) {
    if (sighting.shift == Point{}) {
      visit(sighting.box);
    } else if (follows_ships) {
      const objects::Velocity velocity{sighting.shift, tally.object.velocity.period};
      Point corner = sighting.box.corner() + velocity.travel(time);
      if (on_torus) {
        const Rect board = centred(question.grid->size);
        corner = *source_cell(board.size(), Edges::torus, corner - board.corner()) + board.corner();
      }
      visit(rect_at(corner, sighting.box.size()));
    }
  }
}

// The part of the view that sightings could be in.
Rect view_from(const Identity& identity, const render::Camera& camera) {
  const Box all = Rect{}.grown(2 * objects::field_radius);
  return to_rect(intersection(camera.visible().moved(-identity.origin), all));
}

bool is_in_sight(const Session& session, const Box& cells) {
  const render::Camera& camera = session.navigation.camera();
  const Point low = render::round_down(camera.corner_of(cells.corner()));
  const Point high = render::round_down(camera.corner_of({cells.right(), cells.bottom()}));
  const Rect pixels = enclosing(rect_at(low, {1, 1}), rect_at(high, {1, 1}));
  return camera.viewport.contains(pixels) &&
         std::ranges::all_of(session.navigation.overlays().covered,
                             [&](Rect part) { return intersection(part, pixels).empty(); });
}

bool replays_an_edit(const Identification& question, const Int& by_generation) {
  return question.next_change_at && *question.next_change_at <= by_generation;
}

const objects::Object* chosen_object(const Identification& question) {
  return question.chosen ? &question.identity->objects[*question.chosen].object : nullptr;
}

// Without its marks, which would not loop.
Pattern loop_start(const Identification& question) {
  if (const objects::Object* object = chosen_object(question)) {
    return {.cells = Cells(object->picture), .rule = question.identity->rule};
  }
  const objects::Subject subject = objects::subject_of(*question.pattern).value();
  return {.cells = subject.cells,
          .rule = subject.rule,
          .grid = subject.grid,
          .generation = question.pattern->generation};
}

}  // namespace

std::shared_ptr<Identifying> make_identifying() { return std::make_shared<Identifying>(); }

void identify(Session& session) {
  const Status& status = *session.status;
  const Box limits = limits_of(status.spec);
  const std::optional<Box>& selection = session.editor.selection;
  const bool of_selection = selection && !selection->contains(limits);
  const Box area = of_selection ? intersection(*selection, limits) : limits;
  Identifying& state = *session.identifying;
  state.current = std::make_shared<Identification>(
      Identification{.board = status.board,
                     .of_selection = of_selection,
                     .grid = of_selection ? std::nullopt : grid_of(status.spec)});
  open_panel(session, find_panel(session, identify_title));
  // It would only be copied to be refused.
  if (area.contains(status.extent.bounds) && !status.extent_stale &&
      status.extent.population > objects::Budget().population) {
    state.current->identity = Identity{.limit = objects::Limit::population};
    return;
  }
  const auto take_cells = [question = state.current](Session&, const AreaRead& read) {
    question->pattern = {.cells = read.pattern.cells,
                         .rule = read.pattern.rule,
                         .grid = question->grid,
                         .generation = read.generation};
    question->next_change_at = read.next_change_at;
  };
  session.ask_for_cells(command::ReadArea{area}, take_cells);
}

void look_further(Session& session) {
  constexpr int64_t most_effort = int64_t{1} << 30;
  std::shared_ptr<Identification>& current = session.identifying->current;
  current = std::make_shared<Identification>(*current);
  current->identity.reset();
  current->headway = {};
  current->effort = std::min(10 * current->effort, most_effort);
}

void cancel_identifying(Session& session) { session.identifying->current.reset(); }

bool is_of_this_board(const Session& session, const Identification& identification) {
  return identification.board == session.status->board && !identification.edited &&
         !replays_an_edit(identification, session.status->generation);
}

void choose_objects(Session& session, size_t row) {
  Identification& question = *session.identifying->current;
  question.chosen = row;
  if (!is_of_this_board(session, question)) return;
  const Identity& identity = *question.identity;
  const Int generation = std::max(session.status->generation, *identity.settled_at);
  if (generation > session.status->generation) session.post(command::GoTo{generation});
  if (replays_an_edit(question, generation)) return;

  Rect all;
  for_each_place(question, row, generation, [&](Rect box) { all = enclosing(all, box); });
  const bool in_sight = view_from(identity, session.navigation.camera()).contains(all) &&
                        is_in_sight(session, Box(all).moved(identity.origin));
  if (all.empty() || in_sight) return;
  session.navigation.set_following(false);
  session.navigation.fit(Box(all.grown(12)).moved(identity.origin));
}

std::vector<Box> lit_objects(const Session& session, const render::Camera& camera) {
  const Identification* question = session.identifying->current.get();
  if (question == nullptr || !question->identity || !is_of_this_board(session, *question))
    return {};
  const std::optional<size_t> row = question->hovered ? question->hovered : question->chosen;
  const Identity& identity = *question->identity;
  if (!row || session.status->generation < *identity.settled_at) return {};

  const Rect view = view_from(identity, camera);
  std::vector<Rect> in_view;
  for_each_place(*question, *row, session.status->generation, [&](Rect box) {
    if (!intersection(box, view).empty()) in_view.push_back(box);
  });

  constexpr size_t crowd = 2000;
  constexpr double least_pixels_apart = 16;
  const int level = std::clamp<int>(std::ceil(std::log2(least_pixels_apart / camera.zoom)), 0, 62);
  std::unordered_set<Point, objects::Hash> taken;
  std::vector<Box> boxes;
  for (const Rect box : in_view) {
    if (in_view.size() > crowd && !taken.insert({box.x >> level, box.y >> level}).second) continue;
    boxes.push_back(Box(box).moved(identity.origin));
  }
  return boxes;
}

bool has_loop(const Identification& identification) {
  if (!identification.identity) return false;
  const objects::Object* object = chosen_object(identification);
  if (object == nullptr) {
    const Identity& identity = *identification.identity;
    return identity.repeats() && identity.kind != objects::Kind::still_life &&
           *identity.period <= most_recorded_frames;
  }
  const auto [width, height] = object->picture.size();
  return (object->kind == objects::Kind::oscillator || object->kind == objects::Kind::spaceship) &&
         object->velocity.period <= most_recorded_frames &&
         std::max(width, height) < objects::longest_pictured_side;
}

void record_loop(Session& session) {
  const Identification& question = *session.identifying->current;
  const objects::Object* object = chosen_object(question);
  const objects::Kind kind = object != nullptr ? object->kind : question.identity->kind;
  const RecordingOptions options{
      .generations = object != nullptr ? Int(object->velocity.period) : *question.identity->period,
      .palette = session.settings.palette,
      .follow = kind == objects::Kind::spaceship};
  const std::optional<std::string>& name =
      object != nullptr ? object->name : question.identity->name;
  choose_picture_file(session, "Record one period",
                      name ? *name + ".gif" : suggested_name(session, ".gif"),
                      starts_filming(loop_start(question), options));
}

}  // namespace warplife
