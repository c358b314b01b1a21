#include "tests/monkey/monkey.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <array>
#include <fstream>
#include <sstream>

#include "core/base/units.hpp"
#include "core/life/rules/text.hpp"
#include "gpu/gpu.hpp"
#include "tests/monkey/model.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_edits.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using namespace command;

// The oracle is slow.
constexpr int64_t longest_side = 70;
constexpr int64_t longest_life = 120;
constexpr int64_t most_live_cells = 200 * 200;

class Monkey {
 public:
  Monkey(uint64_t seed, const EngineTable& table, const Habits& habits)
      : dice_(seed),
        table_(table),
        habits_(habits),
        sim_({.engines = table,
              .engine = {.options = any_options()},
              .speed = 2000,
              .measure_limits = gpu::measure_limits,
              .recovery_directory = folder_ / "state",
              .history_budget = 4 << 20,
              .live_timings = habits.measures,
              .notices_the_end = true,
              .lab = {.batch = Seconds(1e-4), .batches = 1}},
             first_board),
        model_(board_of(first_board)) {}

  // Commands are posted in bursts, so that they meet journeys, files and timings under way.
  void round() {
    for (int64_t left = dice_.between(1, 5); left > 0; --left) act();
    check();
  }

  Sightings seen;

 private:
  static inline const SoupBoard first_board{{.size = {64, 48}}};

  bool open() const { return model_.now().spec.edges == Edges::open; }

  void check() {
    const Status status = sim_.settle();
    const Board& expected = model_.now();
    for (const Toast& toast : std::exchange(sim_.toasts, {})) {
      if (toast.text.find("has dropped") != std::string::npos) {
        --drops_untold_;
      } else if (toast.text.starts_with("Reset took back")) {
        --resets_untold_;
      } else if (!toast.text.ends_with("Undo returns them.")) {
        ASSERT_NE(toast.text.find("cannot run"), std::string::npos) << toast.text;
      }
    }
    ASSERT_EQ(drops_untold_ + model_.unsaved_boards_dropped(), 0);
    ASSERT_EQ(resets_untold_, 0);
    ASSERT_TRUE(sim_.questions.empty());
    ASSERT_EQ(status.generation, expected.generation);
    ASSERT_EQ(status.spec.edges, expected.spec.edges);
    ASSERT_EQ(status.spec.rule, expected.spec.rule);
    if (!open()) {
      ASSERT_EQ(format_size(status.spec.size), format_size(expected.spec.size));
    }
    ASSERT_EQ(sim_.live_cells(), expected.live) << status.engine().info->name;
    ASSERT_EQ(status.extent, (Extent{expected.live.population(), expected.live.frame()}));
    ASSERT_LE(status.history.bytes, status.history.budget);
    ASSERT_EQ(*status.description, expected.description);
    if (status.selected) {
      const Bitmap selected = expected.live.bitmap(status.selected->area);
      const Bitmap counted = expected.spec.rule.marks() ? selected.plane(0) : selected;
      ASSERT_EQ(status.selected->population, counted.live_cells().population);
    }
    check_ending(status);
    check_files(status);
    check_view(status);
    check_measurements(status);
    note(status);
    sim_.opened.clear();
    sim_.saved.clear();
  }

  void note(const Status& status) {
    ++seen.rounds_on[status.engine().info->name];
    if (status.engine().info->leaps && !open()) ++seen.rounds_on_a_hashed_torus;
    if (!status.engine().info->dense() && model_.now().home != Place{}) ++seen.rounds_far_out;
    const std::optional<EngineMove>& move = status.engine_move;
    if (!move || move->why != EngineMove::Why::faster) return;
    ASSERT_EQ(move->to, status.engine().info->name);
    if (last_move_ && last_move_->to == move->to && last_move_->generation == move->generation) {
      return;
    }
    last_move_ = move;
    ++seen.moves;
    seen.moved_from.insert(move->from);
    seen.moved_to.insert(move->to);
  }

  void check_ending(const Status& status) const {
    const Board& board = model_.now();
    if (!status.ending || board.spec.edges.grows() || status.ending->period > longest_life) return;
    const Bitmap cells = board.live.bitmap(centred(board.spec.size));
    ASSERT_EQ(oracle(cells, board.spec.edges, board.spec.rule, to_int64(status.ending->period),
                     bit_of(board.generation, 0)),
              cells);
  }

  void check_files(const Status& status) const {
    ASSERT_EQ(status.file.path, model_.file());
    std::vector<int64_t> unsaved;
    for (const UnsavedBoard& board : status.unsaved_boards) {
      if (board.boards_back <= model_.earlier_boards()) unsaved.push_back(board.boards_back);
    }
    ASSERT_EQ(unsaved, model_.unsaved_boards());
  }

  void check_view(const Status& status) const {
    if (status.views.empty()) return;
    ASSERT_TRUE(view_shows(status.views[0], status.view_requests[0].area, model_.now().live));
  }

  static void check_measurements(const Status& status) {
    for (const EngineStatus& row : status.engines) ASSERT_FALSE(row.wrong) << *row.wrong;
    if (!status.race) return;
    for (const measure::Measurement& result : status.race->results) {
      ASSERT_FALSE(result.mismatch) << result.engine;
    }
  }

  // An engine asked for by name would refuse what only some can run, so the default comes first.
  BoardSpec any_spec() {
    static constexpr std::array rules = {"B3/S23", "B3/S23",       "B3/S23",   "B36/S23",
                                         "B2/S",   "B3678/S34678", "B2-a/S12", "B2/S34H"};
    static constexpr std::array other_rules = {"B2/S/C3",
                                               "B3/S23/C9",
                                               "B013/S124",
                                               "B0123478/S01234678",
                                               "WireWorld",
                                               "LifeHistory",
                                               "R2,C3,M1,S6..11,B9..11,NM"};
    const Rule rule = parse_rule(dice_.one_in(4) ? dice_.pick(other_rules) : dice_.pick(rules));
    const auto power = [&] { return int64_t{1} << dice_.between(0, 6); };
    const bool tiles = dice_.one_in(3);
    BoardSpec spec{tiles ? Size{power(), power()} : dice_.size(longest_side),
                   tiles ? Edges::torus : static_cast<Edges>(dice_.between(0, 3)), rule};
    if (dice_.one_in(8)) {
      spec.edges = dice_.pick(std::array{klein_bottle, cross_surface, sphere});
      if (spec.edges.sphere) spec.size.height = spec.size.width;
    }
    if (!allowed(spec)) spec = {{16, 9}, Edges::torus, rule};
    const auto refuses = [&](const EngineInfo* info) {
      return obstacle(*info, spec, {}).has_value();
    };
    if (!rule.life_like() || std::ranges::any_of(maybe_pinned_, refuses)) select_default();
    return spec;
  }

  static bool allowed(const BoardSpec& spec) {
    return !misfit(spec) && (!spec.rule.ranged() || spec.edges == Edges::open ||
                             std::min(spec.size.width, spec.size.height) >= 2 * spec.rule.range());
  }

  void select_default() {
    sim_.post(SelectEngine{});
    maybe_pinned_.clear();
  }

  // `name` may be that of a copy of the row.
  void select(const EngineInfo& info, const std::string& name = "") {
    sim_.post(SelectEngine{name.empty() ? info.name : name});
    maybe_pinned_.insert(&info);
    if (habits_.favour && !dice_.one_in(5)) select_default();
  }

  // The budget is so small that hashlife has to collect.
  EngineOptions any_options() {
    return {.threads = static_cast<int>(dice_.between(0, 4)),
            .memory = dice_.between(1 << 20, 2 << 20)};
  }

  Int far_or_near() {
    const Int distance = power_of_two(static_cast<int>(dice_.between(0, limit_exponent - 1)));
    return distance * dice_.between(-1, 1) + dice_.between(-50, 50);
  }

  void act() {
    const Board& board = model_.now();
    if (board.generation - model_.first_generation() > longest_life ||
        board.live.frame().cells() > most_live_cells) {
      return restart();
    }
    const int64_t roll = dice_.between(0, 99);
    if (dice_.one_in(10)) save();
    // Whether the edits ahead are unsaved depends on whether a save has ended.
    if ((model_.rewound() || model_.has_later_boards()) && std::exchange(may_be_saving_, false))
      sim_.settle();
    if (habits_.favour && dice_.one_in(5)) return tempt_auto();
    if (roll < 23) return edit();
    if (roll < 25) return carry_far_and_back();
    if (roll < 47) return travel();
    if (roll < 48) return look_far_ahead();
    if (roll < 50) return crowd_hashlife();
    if (roll < 66) return undo_or_redo();
    if (roll < 72) return reshape();
    if (roll < 78) return restart();
    if (roll < 90) return change_engine();
    if (roll < 93) return run_a_moment();
    leave_the_board_alone();
  }

  Describe any_text() {
    const std::string words = "100% #" + std::to_string(dice_.between(0, 999));
    if (dice_.one_in(3)) return {.name = words};
    if (dice_.one_in(2)) return {.author = words};
    return {.comments = std::vector<std::string>{words, "", "o!"}};
  }

  void describe() {
    const Describe text = any_text();
    sim_.post(text);
    const Description& old = model_.now().description;
    model_.describe({text.name.value_or(old.name), text.author.value_or(old.author),
                     text.comments.value_or(old.comments)});
  }

  void edit() {
    if (dice_.one_in(8)) return describe();
    const uint64_t stroke = dice_.one_in(3) ? ++strokes_ : 0;
    for (int64_t left = stroke != 0 ? 3 : 1; left > 0; --left) {
      const Place home = model_.now().home;
      const BoardSpec spec = model_.now().spec;
      Edit edit = dice_.edit(home, spec.rule);
      if (dice_.one_in(25) || (std::holds_alternative<TurnBoard>(edit) && spec.edges.joined())) {
        edit = Paint{{Cells(picture("ooo"), home + Place{dice_.between(-400, 400), 0})}};
      }
      sim_.post(Apply{edit, stroke});
      if (model_.unsaved_ahead()) ++drops_untold_;
      model_.edit(edited(model_.now(), edit), stroke);
      if (left > 1 && dice_.one_in(2)) step(1);
    }
  }

  // One stroke that changes nothing, so the model need not hold what lies in between.
  void carry_far_and_back() {
    if (!open()) return;
    select_default();
    const Box area = Box(dice_.area()).moved(model_.now().home);
    const Place by{power_of_two(static_cast<int>(dice_.between(40, limit_exponent - 2))) + 1, 3};
    ++strokes_;
    for (const MoveArea& move : {MoveArea{area, by}, MoveArea{area.moved(by), -by}}) {
      sim_.post(Apply{move, strokes_});
      if (model_.unsaved_ahead()) ++drops_untold_;
      model_.edit(Board(model_.now()), strokes_);
    }
  }

  // Further than the oracle could follow. What hashlife keeps of that serves it on the way back.
  void look_far_ahead() {
    const Int generation = model_.now().generation;
    select(find_engine(table_, "hashlife"));
    sim_.post(Step{dice_.between(100, 300)});
    sim_.post(Step{-dice_.between(1, 99)});
    sim_.post(GoTo{generation});
    model_.go_to(generation);
  }

  // Enough chaos to fill its store, and to keep several threads busy.
  void crowd_hashlife() {
    const SoupBoard board{{{256, 256}, dice_.one_in(2) ? Edges::open : Edges::torus},
                          {.density = 0.4, .seed = static_cast<uint64_t>(dice_.between(1, 999))}};
    sim_.post(NewBoard{board});
    model_.restart(board_of(board));
    select(find_engine(table_, "hashlife"));
    sim_.post(SetEngineOptions{any_options()});
    for (int steps = 0; steps < 30; ++steps) {
      if (dice_.one_in(10)) edit();
      step(dice_.between(1, 5));
    }
    step(-1);
    check();
  }

  void step(int64_t generations) {
    sim_.post(Step{generations});
    model_.go_to(model_.now().generation + generations);
  }

  void travel() {
    if (dice_.one_in(10)) {
      sim_.post(Reset{});
      if (model_.reset()) ++resets_untold_;
      return;
    }
    if (!dice_.one_in(4)) return step(dice_.one_in(12) ? 67 : dice_.between(-3, 12));
    const Int first = model_.first_generation();
    Int generation;
    for (int dragged = 0; dragged < 3; ++dragged) {
      generation = first + dice_.between(-2, to_int64(model_.now().generation - first) + 20);
      sim_.post(GoTo{generation});
    }
    model_.go_to(generation);
  }

  void undo_or_redo() {
    const bool undoing = !dice_.one_in(3);
    for (int64_t left = dice_.between(1, 3); left > 0; --left) {
      if (!undoing) {
        sim_.post(Redo{});
        model_.redo();
      } else if (model_.can_undo()) {
        sim_.post(Undo{});
        model_.undo();
      }
    }
  }

  void reshape() {
    BoardSpec spec = any_spec();
    const BoardSpec& old = model_.now().spec;
    if (const BoardSpec other_rule{old.size, old.edges, spec.rule};
        dice_.one_in(2) && allowed(other_rule)) {
      spec = other_rule;
      if (!spec.edges.native()) select_default();
    }
    sim_.post(Reshape{spec.size, spec.edges, spec.rule});
    if (spec.edges == Edges::open) spec.size = old.size;
    if (spec == old || (model_.unsaved_ahead() && !answer_at_random())) return;
    model_.change(reshaped(model_.now(), spec));
  }

  bool answer_at_random() {
    const bool yes = dice_.one_in(2);
    sim_.settle();
    sim_.post(Answer{std::exchange(sim_.questions, {}).at(0).id, yes});
    return yes;
  }

  std::string save() {
    std::string path = folder_ / (dice_.one_in(2) ? "board.rle" : "board.rle.gz");
    sim_.post(SaveFile{path});
    model_.save(path);
    may_be_saving_ = true;
    return path;
  }

  // Opens a copy of the board through a pipe, and works on the old one while that stalls.
  void open_slowly() {
    const Board copy = model_.now();
    const std::string saved = save();
    sim_.settle();
    std::stringstream bytes;
    bytes << std::ifstream(saved).rdbuf();
    const std::string pipe = folder_ / "pipe";
    std::filesystem::remove(pipe);
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    sim_.post(OpenFile{pipe});
    if (dice_.one_in(2)) edit();
    if (dice_.one_in(2)) travel();
    if (dice_.one_in(4)) undo_or_redo();
    if (dice_.one_in(2)) save();
    select_default();
    std::ofstream(pipe) << bytes.str();
    sim_.settle();
    model_.restart(copy, pipe);
  }

  void restart() {
    const Board now = model_.now();
    const int64_t kind = dice_.between(0, 6);
    if (kind == 0) {
      sim_.post(Clear{});
      model_.restart({.spec = now.spec});
    } else if (kind == 1 && !open()) {
      const Soup soup = dice_.soup();
      sim_.post(RandomFill{soup});
      model_.restart(board_of({now.spec, soup}));
    } else if (kind == 6 && (open() || std::min(now.spec.size.width, now.spec.size.height) >= 2)) {
      const auto side = [&](int64_t most) {
        return dice_.between(2, open() ? longest_side : most);
      };
      const Size size{side(now.spec.size.width), side(now.spec.size.height)};
      const RandomFill fill{dice_.soup(), size,
                            static_cast<Symmetry>(dice_.between(0, symmetry_names.size() - 1))};
      sim_.post(fill);
      const Bitmap cells = symmetric_soup(size, fill.soup, fill.symmetry);
      model_.restart({Cells(cells, centred(cells.size()).corner()).trimmed(), now.spec});
    } else if (kind == 2) {
      const std::string path = save();
      sim_(OpenFile{path});
      model_.restart(now, path);
    } else if (kind == 4) {
      open_slowly();
    } else if (kind == 3) {
      const Place home{far_or_near(), far_or_near()};
      const Cells cells = dice_.patch().moved(home);
      const BoardSpec spec{.edges = Edges::open, .rule = any_spec().rule};
      const Int generation = abs(far_or_near());
      sim_.post(OpenPattern{{.cells = cells, .rule = spec.rule, .generation = generation}});
      model_.restart({cells.trimmed(), spec, generation, home});
    } else {
      const SoupBoard board{any_spec(), dice_.soup()};
      sim_.post(NewBoard{board});
      model_.restart(board_of(board));
    }
  }

  // Mostly one that runs the board's rule.
  const EngineInfo& any_engine() {
    while (true) {
      const EngineInfo& info = dice_.pick(table_);
      if (info.rules.runs(model_.now().spec.rule) || dice_.one_in(10)) return info;
    }
  }

  // It rewinds at once, so that the model need not follow all the way.
  void tempt_auto() {
    const Int generation = model_.now().generation;
    select_default();
    const std::string& favourite = any_engine().name;
    const int64_t stride = dice_.between(10, 30);
    habits_.favour(favourite);
    for (int steps = 0; steps < 8; ++steps) {
      note(sim_(Step{stride}));
      if (sim_.status().engine().info->name == favourite) break;
    }
    sim_.post(GoTo{generation + 7});
    model_.go_to(generation + 7);
  }

  void change_engine() {
    const EngineInfo& row = any_engine();
    EngineInfo info = row;
    if (dice_.one_in(6)) {
      info.name = "added";
      info.guess.reset();
      sim_.post(AddEngine{info});
    }
    select(row, info.name);
    if (!dice_.one_in(4)) return;
    EngineOptions options = any_options();
    if (!info.block_shapes.empty()) options.block = dice_.pick(info.block_shapes);
    sim_.post(SetEngineOptions{options});
  }

  // How far it gets depends on the clock, so it then goes to a generation that does not.
  void run_a_moment() {
    const Int generation = sim_.settle().generation;
    sim_.post(command::Run{});
    select(any_engine());
    sim_.wait_for([&](const Status& now) { return now.generation > generation + 3; });
    sim_.post(GoTo{generation + 9});
    model_.go_to(generation + 9);
  }

  void leave_the_board_alone() {
    if (habits_.measures && dice_.one_in(3)) {
      sim_.post(Race{});
    } else if (habits_.measures && dice_.one_in(6)) {
      sim_.settle();
      sim_.post(Sweep{});
      sim_.wait_for([](const Status& now) { return now.busy.has_value(); });
      sim_(Cancel{});
    } else {
      const Box area = Box(dice_.area()).moved(model_.now().home);
      sim_.post(Select{area});
      sim_.post(SetViews{{{area, static_cast<int>(dice_.between(0, 4))}}});
    }
  }

  Dice dice_;
  const EngineTable& table_;
  const Habits& habits_;
  ScratchFolder folder_;
  Driver sim_;
  Model model_;
  uint64_t strokes_ = 0;
  int drops_untold_ = 0;
  int resets_untold_ = 0;
  bool may_be_saving_ = false;
  std::set<const EngineInfo*> maybe_pinned_;  // A choice may be refused.
  std::optional<EngineMove> last_move_;
};

}  // namespace

Sightings play_monkey(uint64_t seed, const EngineTable& table, const Habits& habits,
                      const std::function<bool()>& after_round) {
  Monkey monkey(seed, table, habits);
  int round = 0;
  do {
    SCOPED_TRACE(testing::Message() << "in round " << round++);
    monkey.round();
  } while (!testing::Test::HasFatalFailure() && after_round());
  return monkey.seen;
}

}  // namespace warplife
