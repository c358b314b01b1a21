#include "core/life/world.hpp"

#include <fmt/format.h>

#include <atomic>
#include <utility>

#include "core/base/error.hpp"
#include "core/life/auto/choice.hpp"
#include "core/life/auto/scout.hpp"
#include "core/life/dense/growth.hpp"
#include "core/life/states.hpp"

namespace warplife {
namespace {

// A dense board gives way rather than grow by more than this for one edit.
constexpr int most_growth_for_an_edit = 64;

uint64_t next_serial() {
  static std::atomic<uint64_t> serials = 0;
  return ++serials;
}

Place way_to_middle(const Box& live) { return centred(live).corner() - live.corner(); }

// The smallest centred grid that holds `live` where it is.
Box grid_for(const Box& live) {
  return {0, 0, std::max<Int>(-2 * live.x, 2 * live.right() - 1),
          std::max<Int>(-2 * live.y, 2 * live.bottom() - 1)};
}

// A pinned engine lets go when the board turns to a kind of rule that it is not for.
EngineChoice choice_for(const EngineTable& table, EngineChoice choice, const Rule& rule) {
  if (choice.name.empty()) return choice;
  const RuleSupport& rules = find_engine(table, choice.name).rules;
  if (!rules.runs(rule.plain() ? Rule() : rule)) choice.name.clear();
  return choice;
}

}  // namespace

// What the choice of an engine goes by.
struct World::Layout {
  BoardSpec spec;
  Box live;
  Ground ground = Ground::soup;
  Int population;
  std::optional<Int> planned;
};

World::World(const EngineTable& table, EngineChoice choice, const Start& start,
             const std::optional<Int>& planned)
    : table_(&table), choice_(std::move(choice)), scout_(std::make_unique<Scout>()) {
  begin(start, false, planned);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World::Layout World::layout_of(const Start& start) {
  if (const auto* board = std::get_if<SoupBoard>(&start)) {
    const Box live = board->soup.density > 0 ? centred(board->spec.size) : Rect{};
    const bool open = board->spec.edges == Edges::open;
    // However thin it is, a soup is made cell by cell.
    const Ground ground =
        open || live.empty() ? ground_of(board->spec.edges, {live.cells(), live}) : Ground::soup;
    return {board->spec, live, live.cells() > max_side ? Ground::soup : ground,
            Int(to_double(live.cells()) * board->soup.density)};
  }
  const auto& pattern = std::get<Pattern>(start);
  const BoardSpec spec = pattern.spec();
  Box live = pattern.cells.bounds();
  require_on_plane(live);
  if (!within_limit(pattern.generation)) {
    throw Error(fmt::format("the generation is over the limit of 2^{}", limit_exponent));
  }
  if (const Box board = limits_of(spec); !board.contains(live)) {
    if (!pattern.positioned) live = centred(live);
    if (!board.contains(live)) {
      throw Error(fmt::format("the pattern does not fit a {} board: it needs {}",
                              format_size(whole(spec.size)), format_size(grid_for(live))));
    }
  }
  // A tree that is far smaller than its bitmap repeats itself, however crowded it is.
  const bool repeats = 64 * Int(pattern.cells.bytes()) < live.cells();
  return {spec, live, ground_of(spec.edges, {repeats ? 0 : pattern.cells.population(), live}),
          pattern.cells.population()};
}

const EngineInfo& World::pick(const EngineChoice& choice, const Layout& layout) const {
  if (!choice.name.empty()) return find_engine(*table_, choice.name);
  // Of a pattern on the plane nothing can be guessed, and only one engine is ever far ahead there.
  if (layout.planned && layout.ground != Ground::open) {
    const Survey board{
        layout.spec, {layout.population, layout.live}, choice.options.thread_count()};
    if (const EngineInfo* info = quickest_engine(*table_, board, *layout.planned)) return *info;
  }
  return default_engine(*table_, layout.spec, layout.ground, layout.live);
}

void World::touch() { revision_ = next_serial(); }

void World::touch_engine() { engine_serial_ = revision_ = next_serial(); }

void World::adopt(std::unique_ptr<Universe> universe, const EngineInfo& info,
                  const BoardSpec& spec) {
  engine_name_ = info.name;
  touch_engine();
  scout_->start_over(info);
  last_move_.reset();
  universe_ = std::move(universe);
  edges_ = spec.edges;
  rule_ = spec.rule;
}

void World::begin(const Start& start, bool keeps_engine, const std::optional<Int>& planned) {
  Layout layout = layout_of(start);
  layout.planned = planned;
  const auto put_cells = [&](Universe& universe) {
    if (layout.live.empty()) return;
    if (const auto* board = std::get_if<SoupBoard>(&start)) {
      return universe.fill(layout.live, board->soup);
    }
    const Cells cells =
        limited_to(std::get<Pattern>(start).cells.trimmed(), layout.spec.rule.states());
    universe.paste(cells.moved(layout.live.corner() - cells.frame().corner()), Blend::copy);
  };
  const bool same_grid =
      universe_ && layout.spec.rule == rule_ && grid_of(layout.spec) == grid_of(spec());
  // There may be no memory for a second dense board, and this one cannot fail to take the cells.
  const bool same_board = same_grid && engine() != nullptr &&
                          engine()->spec() == dense_board(layout.spec, layout.live) &&
                          (keeps_engine || !choice_.name.empty() || layout.ground != Ground::open);
  if (same_board || (same_grid && keeps_engine && engine() == nullptr)) {
    touch();
    scout_->start_over(engine_info());
    if (!keeps_engine) last_move_.reset();
    universe_->clear(layout.live);
    put_cells(*universe_);
  } else {
    const bool stays =
        keeps_engine && same_grid && !obstacle(engine_info(), layout.spec, layout.live);
    const EngineChoice choice =
        universe_ ? choice_for(*table_, choice_, layout.spec.rule) : choice_;
    const EngineInfo& info = stays ? engine_info() : pick(choice, layout);
    std::unique_ptr<Universe> fresh =
        make_universe(info, layout.spec, layout.live, choice_.options);
    put_cells(*fresh);
    adopt(std::move(fresh), info, layout.spec);
    choice_ = choice;
  }
  const auto* pattern = std::get_if<Pattern>(&start);
  generation_ = pattern != nullptr ? pattern->generation : 0;
  description_ = pattern != nullptr ? pattern->description : Description{};
}

void World::load(const Start& start) { begin(start, false, std::nullopt); }

void World::restore(const Start& start) { begin(start, true, std::nullopt); }

BoardSpec World::spec() const { return {size_of(area()), edges_, rule_}; }

Pattern World::outline() const {
  return {.rule = rule_,
          .grid = grid_of(spec()),
          .generation = generation_,
          .description = description_};
}

Pattern World::pattern() const {
  Pattern result = outline();
  result.cells = read(extent().bounds);
  return result;
}

Extent World::live_extent() const {
  if (!rule_.marks()) return extent();
  const Cells live = read(extent().bounds).plane(0);
  return {live.population(), live.bounds()};
}

std::vector<Int> World::state_counts() const {
  const Extent all = extent();
  if (rule_.states() == 2) return {0, all.population};
  std::vector<Int> counts = warplife::state_counts(read(all.bounds));
  counts.resize(rule_.states());
  return counts;
}

void World::advance_here(const Int& at_most, Seconds budget, const std::stop_token& stop,
                         Progress& done) {
  const auto count_in = [&] {
    if (done.generations > 0) touch();
    generation_ += done.generations;
  };
  universe_->set_odd(odd());
  try {
    universe_->advance(at_most, budget, stop, done);
  } catch (...) {
    count_in();
    throw;
  }
  count_in();
}

Progress World::advance_slice(const Int& at_most, Seconds budget, const std::stop_token& stop) {
  static const Int last_generation = power_of_two(limit_exponent);
  Progress done;
  if (at_most <= 0) return done;
  if (generation_ >= last_generation) {
    throw LimitReached(fmt::format("the generation count would pass 2^{}", limit_exponent));
  }
  const Int most = std::min<Int>(at_most, last_generation - generation_);
  if (choice_.name.empty()) return advance_on_auto(most, budget, stop);
  advance_here(most, budget, stop, done);
  return done;
}

Progress World::advance(const Int& generations, const std::stop_token& stop) {
  Progress total;
  while (total.generations < generations && !stop.stop_requested()) {
    total += advance_slice(generations - total.generations, Seconds(1), stop);
  }
  return total;
}

void World::advance_uncounted() {
  touch();
  universe_->set_odd(odd());
  for (Progress done; done.generations == 0;) universe_->advance(1, Seconds(1), {}, done);
}

Cells World::next_generation(const Cells& cells, const BoardSpec& spec) const {
  if (cells.population() == 0) return {};
  Pattern alone{.cells = cells, .rule = spec.rule, .generation = generation_ % 2};
  // Cells that cannot feel the edges are spared a second board, which may be vast.
  if (!limits_of(spec).contains(cells.bounds().grown(spec.rule.range())))
    alone.grid = grid_of(spec);
  World scratch(*table_, {.options = choice_.options}, alone, /*planned=*/1);
  scratch.advance_uncounted();
  return scratch.pattern().cells;
}

void World::make_room(const Box& cells) {
  if (!edges_.grows() || cells.empty()) return;
  require_on_plane(cells);
  if (edges_ == Edges::open && engine() != nullptr && choice_.name.empty() &&
      enclosing(area(), cells).cells() > most_growth_for_an_edit * area().cells()) {
    carry_to(choice_, spec(), cells);
  }
  try {
    universe_->make_room(cells);
  } catch (const OutOfMemory&) {
    if (!try_refuge(cells, [&](Universe& roomier) { roomier.make_room(cells); })) throw;
  }
}

// A board is changed in place, so a failure may come halfway. The others refuse a change whole, and
// what is too large for tiles may be small as a tree.
template <typename Change>
void World::change(const Box& coming, Change change) {
  make_room(coming);
  if (engine() != nullptr) touch();
  try {
    change(*universe_);
  } catch (const OutOfMemory&) {
    if (engine() != nullptr || engine_info().leaps || !try_refuge(coming, change)) throw;
  }
  touch();
}

void World::paste(const Cells& cells, Blend blend) {
  const Cells known = limited_to(cells, rule_.states());
  if (blend == Blend::toggle && rule_.states() > 2) {
    const Cells old = read(known.bounds());
    const Cells placed = known.blended(old, Blend::erase).crop(old.frame());
    return paste(old.blended(known, Blend::erase).blended(placed, Blend::add).crop(old.frame()));
  }
  change(edges_.grows() && blend != Blend::erase ? known.bounds() : Box{},
         [&](Universe& universe) { universe.paste(known, blend); });
}

void World::fill(const Box& cells, Soup soup) {
  change(soup.density > 0 ? cells : Box{}, [&](Universe& universe) { universe.fill(cells, soup); });
}

// Copies the cells to a new universe that also has room for `coming`, then lets the old one go.
void World::carry_to(const EngineChoice& choice, const BoardSpec& spec, const Box& coming) {
  const Extent now = extent();
  const bool bounding = edges_.grows() && spec.edges != edges_;
  const Place shift =
      bounding && !limits_of(spec).contains(now.bounds) ? way_to_middle(now.bounds) : Place{};
  const Box live = enclosing(now.bounds.moved(shift), coming);
  // A board that has leapt may need to again, so that engine stays for as long as it can.
  const bool stays =
      choice.name.empty() && engine() == nullptr && !obstacle(engine_info(), spec, live);
  const EngineInfo& info =
      stays ? engine_info()
            : pick(choice, {spec, live, ground_of(spec.edges, {now.population, live})});
  std::unique_ptr<Universe> fresh = make_universe(info, spec, live, choice.options);
  if (spec.rule.states() == rule_.states() && spec.rule.marks() == rule_.marks()) {
    fresh->copy_from(*universe_, now.bounds, shift);
  } else if (!now.bounds.empty()) {
    fresh->paste(converted(read(now.bounds), rule_, spec.rule).moved(shift), Blend::copy);
  }
  adopt(std::move(fresh), info, spec);
}

void World::switch_engine(EngineChoice choice) {
  carry_to(choice, spec(), {});
  choice_ = std::move(choice);
}

void World::reshape(const BoardSpec& spec) {
  const EngineChoice choice = choice_for(*table_, choice_, spec.rule);
  carry_to(choice, spec, {});
  choice_ = choice;
}

void World::turn(Turn turn) {
  if (!edges_.native()) {
    throw Error("a twisted grid or a tube cannot be turned. Select the cells, and turn those");
  }
  const Box live = extent().bounds;
  const bool open = edges_ == Edges::open;
  if (open) require_on_plane(turned_in_place(live, turn));
  if (universe_->try_turn(turn)) return touch();

  const BoardSpec after{turned(spec().size, turn), edges_, rule_};
  const Cells cells = read(live).crop(open ? live : area()).turned(turn);
  std::unique_ptr<Universe> fresh =
      make_universe(engine_info(), after, cells.bounds(), choice_.options);
  fresh->paste(cells.trimmed(), Blend::copy);
  adopt(std::move(fresh), engine_info(), after);
}

}  // namespace warplife
