// What each command does.
#include "core/base/error.hpp"
#include "core/base/overloaded.hpp"
#include "core/simulation/controller.hpp"
#include "core/simulation/next_board.hpp"

namespace warplife {
namespace {

// One that was rewound past is still in the timeline's lineage, and one that was undone is not.
std::optional<Int> next_change_at(const Timeline& timeline) {
  const int64_t applied = timeline.now().changes;
  if (timeline.history().lineage(applied).serial == timeline.lineage().serial) return std::nullopt;
  return timeline.history().entry(applied).generation;
}

AreaRead read_area(const Timeline& timeline, const command::ReadArea& request) {
  const World& world = timeline.world();
  const Rule rule = world.spec().rule;
  // Against a flashing background, cells mean nothing without the generation's parity.
  const bool odd = rule.background() == Background::flashing && world.odd();
  return {request.ticket,
          {.cells = world.read(request.area), .rule = rule, .generation = odd ? 1 : 0},
          world.generation(),
          next_change_at(timeline)};
}

AreaRead advance_cells(const World& world, const command::AdvanceCells& request) {
  const Rule rule = world.spec().rule;
  const Cells next = world.next_generation(request.cells, {.edges = Edges::open, .rule = rule});
  return {request.ticket,
          {.cells = next.crop(enclosing(request.cells.frame(), next.bounds())), .rule = rule}};
}

}  // namespace

void Controller::execute(Command command) {
  using namespace command;
  const World& world = timeline_.world();
  const auto set_out = [this](auto journey, bool dragging = false) {
    runner_.pause();
    dragging_ = dragging;
    journey();
  };
  const auto leave = [&](auto journey) {
    document_.before_leaving();
    set_out(journey);
  };
  std::visit(
      Overloaded{
          [&](Run) {
            timeline_.note_start_of_run();
            runner_.run();
          },
          [&](Pause) { runner_.pause(); },
          [&](SetSpeed speed) { runner_.set_speed(speed.generations_per_second); },
          [&](Step& by) { set_out([&] { go_to(world.generation() + by.generations); }); },
          [&](GoTo& to) { set_out([&] { go_to(to.generation); }, true); },
          [&](Reset) { leave([&] { document_.reset(); }); },
          [&](Undo) { leave([&] { timeline_.undo(); }); },
          [&](Redo) { leave([&] { timeline_.redo(); }); },
          [&](GoToUnsaved) { leave([&] { document_.go_to_unsaved(); }); },

          [&](Clear) { document_.restart(refilled(timeline_, {no_cells}), "clearing"); },
          [&](RandomFill fill) { document_.restart(refilled(timeline_, fill), random_fill_name); },
          [&](NewBoard& fresh) { document_.restart(fresh.board, "new board"); },
          [&](OpenPattern& open) { document_.open(std::move(open.pattern), "", open.browsing); },
          [&](Reshape& change) { document_.reshape(change); },
          [&](Apply& apply) { document_.edit(std::move(apply)); },
          [&](Describe& text) { document_.describe(text); },
          [&](Select& select) {
            timeline_.select(select.area);
            views_and_counts_.select(select.area);
          },
          [&](ShrinkSelection) { timeline_.shrink_selection(); },
          [&](OpenFile& open) { document_.open_file(open); },
          [&](SaveFile& save) { document_.save_file(save); },

          [&](ReadArea& request) { outbox_.send(read_area(timeline_, request)); },
          [&](AdvanceCells& request) { outbox_.send(advance_cells(world, request)); },
          [&](SetViews& wanted) { views_and_counts_.request(std::move(wanted.views)); },

          [&](SelectEngine& engine) { select_engine(engine.name); },
          [&](SetEngineOptions set) { switch_engine({world.choice().name, set.options}); },
          [&](AddEngine& engine) { add_engine(std::move(engine.info)); },

          [&](Race) { contests_.request(Activity::racing); },
          [&](Sweep) { contests_.request(Activity::sweeping); },
          [&](Cancel) { cancel(); },
          [&](Answer answer) { outbox_.answer(answer.question, answer.yes); }},
      command);
}

void Controller::go_to(const Int& generation) {
  if (generation > power_of_two(limit_exponent)) {
    throw Error(fmt::format("the generation count would pass 2^{}", limit_exponent));
  }
  if (generation < timeline_.now().generation) document_.before_leaving();
  if (generation > timeline_.now().generation) timeline_.note_start_of_run();
  timeline_.go_to(generation);
}

void Controller::select_engine(const std::string& name) {
  const World& world = timeline_.world();
  if (name.empty() || name == world.engine_info().name) return timeline_.pin(!name.empty());
  switch_engine({name, world.choice().options});
}

void Controller::switch_engine(EngineChoice choice) {
  release_copies();
  timeline_.switch_engine(std::move(choice));
}

void Controller::add_engine(EngineInfo info) {
  const World& world = timeline_.world();
  const std::string name = info.name;
  EngineInfo running = world.engine_info();
  timings_.forget(name);
  engines_.put(std::move(info));
  if (running.name != name) return;
  try {
    switch_engine({name, world.choice().options});
  } catch (const std::exception&) {
    // The old engine runs on, and is rebuilt from its row whenever the board changes shape.
    engines_.put(std::move(running));
    throw;
  }
}

void Controller::cancel() {
  document_.cancel_opening();
  timeline_.end_journey();
  contests_.cancel();
}

}  // namespace warplife
