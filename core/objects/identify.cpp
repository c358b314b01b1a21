// The pattern runs a generation at a time, and three things can end that: the whole of it comes
// back, it is proven to have settled, or it is proven to grow. The last two are tried when the
// population has fallen into a rhythm, which is a hint and proves nothing.
#include "core/objects/identify.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/objects/ash.hpp"
#include "core/objects/board_parts.hpp"
#include "core/objects/growth.hpp"
#include "core/objects/names.hpp"
#include "core/objects/rhythm.hpp"
#include "core/objects/subject.hpp"
#include "core/objects/wording.hpp"

namespace warplife::objects {
namespace {

// No larger pattern has an apgcode, or is in the library.
constexpr int64_t most_cells_named = 8192;

// An earlier moment, to compare each later one with. Moving it up whenever the age has doubled is
// Brent's way to find a cycle.
class Mark {
 public:
  Mark(const Field& field, int64_t age) : field_(field), age_(age) {
    if (field.grid() && field.grid()->edges.grows()) cells_on_tube_ = field.shape();
  }

  int64_t age() const { return age_; }

  // How far the whole has moved, if it is the same again. On the plane, ships are found as
  // clusters.
  std::optional<Point> shift_to(const Field& later) {
    if (later.population() != field_.population()) return std::nullopt;
    if (later.odd() != field_.odd() && later.inquiry().stepper().flashing()) return std::nullopt;
    if (cells_on_tube_.empty()) {
      return later.same_cells(field_, witness_) ? std::optional(Point{}) : std::nullopt;
    }
    const std::optional<Point> shift = shift_between(cells_on_tube_, later.shape());
    const bool runs_across = later.grid()->edges.x.edges == Edges::open;
    return shift && (runs_across ? shift->y : shift->x) == 0 ? shift : std::nullopt;
  }

 private:
  Field field_;
  int64_t age_;
  Point witness_;
  Shape cells_on_tube_;
};

class Investigation {
 public:
  Investigation(const Subject& subject, const Int& generation, const IdentifyOptions& options)
      : subject_(&subject),
        first_generation_(generation),
        options_(&options),
        inquiry_(subject.rule, options.budget.work, options.stop),
        canon_(inquiry_) {}

  Identity run() {
    if (options_->report) inquiry_.watch([this] { report(); });
    try {
      watch();
    } catch (const OutOfWork&) {
      identity_ = {.limit = options_->stop.stop_requested() ? Limit::stopped : Limit::work};
    }
    if (identity_.limit) identity_.work = inquiry_.spent();
    identity_.rule = subject_->rule;
    identity_.origin = subject_->origin;
    identity_.seen_at = first_generation_ + age_;
    identity_.first_generation = first_generation_;
    identity_.generations = age_;
    if (!identity_.name && !subject_->grid && subject_->cells.population() <= most_cells_named) {
      Inquiry unlimited(subject_->rule);
      identity_.name = name_of_start(subject_->field(unlimited).shape(), subject_->rule);
    }
    return std::move(identity_);
  }

 private:
  void watch() {
    const Budget& budget = options_->budget;
    Field field = start();
    Mark mark(field, 0);
    int64_t next_check = 16;
    PopulationLog log;
    while (age_ < budget.generations) {
      field.step();
      ++age_;
      if (field.population() > budget.population) {
        identity_.limit = Limit::population;
        return;
      }
      if (field.population() == 0) return describe_repeat(field, {{}, 1});
      if (const std::optional<Point> shift = mark.shift_to(field)) {
        return describe_repeat(field, {*shift, age_ - mark.age()});
      }
      log.add(field.population());
      if (age_ < next_check && age_ < budget.generations) continue;
      next_check = age_ + std::max<int64_t>(16, age_ / 8);
      field.drop_empty_tiles();
      if (!subject_->grid && try_proofs(field, log.rhythm())) return;
      if (age_ >= 2 * mark.age()) mark = Mark(field, age_);
    }
    identity_.limit = Limit::generations;
  }

  // Failed proofs may take only a share of the work, and a smaller one if there was no hint.
  bool try_proofs(const Field& field, const std::optional<Rhythm>& rhythm) {
    const int64_t before = inquiry_.spent();
    const int64_t allowed = rhythm ? before / 3 + 200'000 : before / 16;
    if (wasted_ > allowed && age_ < options_->budget.generations) return false;
    if (!rhythm && age_ < 256) return false;
    if (rhythm && rhythm->growth > 0) {
      const std::vector<Emitter> emitters = prove_growth(field, rhythm->period, age_);
      if (!emitters.empty()) {
        describe_growth(emitters);
        return true;
      }
    } else if (!rhythm || rhythm->growth == 0) {
      const int64_t longest = std::max({int64_t{16}, rhythm ? 2 * rhythm->period : 0,
                                        std::min(age_ / 8, int64_t{16} << failures_)});
      if (std::optional<std::vector<Track>> clusters = settled_clusters(field, longest)) {
        describe_ash({std::move(*clusters)});
        return true;
      }
      failures_ = std::min(failures_ + 1, 30);
    }
    wasted_ += inquiry_.spent() - before;
    return false;
  }

  void describe_repeat(const Field& field, Velocity repeat) {
    proven();
    const auto [shift, period] = repeat;
    // The start, and the cycle as it would have been then, run side by side until they agree.
    Field early = start();
    Field cycling = field;
    cycling.advance((period - age_ % period) % period);
    if (shift != Point{}) {
      const Shape cells = cycling.shape();
      cycling = Field(inquiry_, subject_->odd, subject_->grid);
      cycling.add(cells, -repeat.travel(round_up(age_, period)));
    }
    Point witness;
    int64_t lifespan = 0;
    for (; !early.same_cells(cycling, witness) && (options_->lifespan || lifespan == 0);
         ++lifespan) {
      early.step();
      cycling.step();
    }
    if (options_->lifespan) identity_.settled_at = first_generation_ + lifespan;

    stage_ = Stage::counting;
    const BoardParts parts = parts_of_repeating(field, period);
    identity_.objects =
        census_of(inquiry_, canon_, parts.repeating, parts.lumps, options_->sightings);
    identity_.kind = Kind::settles;
    identity_.period = period;
    if (lifespan == 0) describe_cycle(period, shift);
  }

  void describe_ash(const Ash& ash) {
    proven();
    if (options_->lifespan) {
      identity_.settled_at =
          first_generation_ + age_ + settling_time(ash.clusters, start(), -age_).value();
    }
    stage_ = Stage::counting;
    identity_.objects = census_of(inquiry_, canon_, ash.clusters, {}, options_->sightings);
    identity_.kind = Kind::settles;
    identity_.period = ash.period();

    const Velocity velocity = ash.clusters.front().cycle->velocity().reduced();
    const auto keeps_pace = [&](const Track& track) {
      return track.cycle->velocity().reduced() == velocity;
    };
    if (std::ranges::all_of(ash.clusters, keeps_pace) && is_just(ash.clusters, start(), -age_)) {
      describe_cycle(ash.period(), shift_in(ash.period(), velocity));
    }
  }

  // For a pattern that repeats as a whole, from its start.
  void describe_cycle(const Int& period, const Place& shift) {
    const bool moves = shift != Place();
    identity_.kind = moves ? Kind::spaceship : period == 1 ? Kind::still_life : Kind::oscillator;
    identity_.shift = shift;
    identity_.settled_at = first_generation_;
    Field field = start();
    name_cycle(field, period, moves);
    // Unrelated oscillators side by side can have a period too long to go through.
    if (period * field.tile_count() > options_->budget.work) return;
    PopulationRange range{field.population(), field.population()};
    int64_t changes = 0;
    for (int64_t time = 0; time < period; ++time) {
      field.step();
      range = {std::min(range.least, field.population()), std::max(range.most, field.population())};
      changes += field.changes();
    }
    identity_.population = range;
    identity_.heat = ratio(changes, period);
  }

  void name_cycle(const Field& field, const Int& period, bool moves) {
    const std::vector<Tally>& objects = identity_.objects;
    if (objects.size() == 1 && objects[0].count == 1 && objects[0].object.kind == identity_.kind &&
        objects[0].object.velocity.period == period) {
      identity_.apgcode = objects[0].object.apgcode;
      identity_.name = objects[0].object.name;
      return;
    }
    if (subject_->grid) return;
    const std::optional<Cycle> cycle =
        field.population() <= most_cells_named && period * field.population() <= most_cells_in_cycle
            ? find_cycle(inquiry_, field.shape(), field.odd(), to_int64(period))
            : std::nullopt;
    if (cycle) {
      const Form form = canon_.form_of(*cycle);
      identity_.apgcode = form.apgcode;
      identity_.name = name_of(form, subject_->rule);
      identity_.pseudo = identity_.kind == Kind::still_life && total(objects) > 1 &&
                         subject_->rule == Rule() && crowds_together(cycle->phases.front());
    } else if (has_apgcodes(subject_->rule) && field.population() > most_cells_named) {
      identity_.apgcode = oversized_code(field.population(), period, moves);
    }
  }

  void describe_growth(const std::vector<Emitter>& emitters) {
    proven();
    Int period = 1;
    identity_.kind = Kind::gun;
    for (const Emitter& emitter : emitters) {
      period = lcm(period, Int(emitter.engine.cycle->period()));
      if (emitter.engine.cycle->moves()) identity_.kind = Kind::puffer;
    }
    identity_.period = period;
    const Velocity velocity = emitters.front().engine.cycle->velocity().reduced();
    const auto keeps_pace = [&](const Emitter& emitter) {
      return emitter.engine.cycle->velocity().reduced() == velocity;
    };
    if (std::ranges::all_of(emitters, keeps_pace)) identity_.shift = shift_in(period, velocity);

    if (emitters.size() == 1) {
      const std::optional<EngineName> known =
          name_of_engine(*emitters[0].engine.cycle, subject_->rule, summary(identity_), start());
      if (known) (known->from_the_start ? identity_.name : identity_.becomes) = known->name;
    }

    std::vector<Track> output;
    for (const Emitter& emitter : emitters) {
      const Int laps = period / emitter.engine.cycle->period();
      if (emitter.trail || laps > 4096) return;
      for (int64_t lap = 0; lap < laps; ++lap) {
        output.insert(output.end(), emitter.output.begin(), emitter.output.end());
      }
    }
    identity_.output = census_of(inquiry_, canon_, output, {}, false);
  }

  static Place shift_in(const Int& period, Velocity velocity) {
    return {period * velocity.shift.x / velocity.period,
            period * velocity.shift.y / velocity.period};
  }

  Field start() { return subject_->field(inquiry_); }

  void proven() {
    identity_.work = inquiry_.spent();
    inquiry_.lift_limit();
    stage_ = Stage::dating;
  }

  // Dating repeats the run, so it takes about as much work.
  void report() const {
    const Budget& budget = options_->budget;
    const int64_t spent = inquiry_.spent();
    const double share = stage_ == Stage::running
                             ? std::max(ratio(age_, budget.generations), ratio(spent, budget.work))
                         : stage_ == Stage::dating
                             ? ratio(spent - identity_.work, identity_.work + 1)
                             : 1;
    options_->report({stage_, age_, std::min(share, 1.0)});
  }

  const Subject* subject_;
  Int first_generation_;
  const IdentifyOptions* options_;
  Inquiry inquiry_;
  Canon canon_;
  Identity identity_;
  int64_t age_ = 0;
  int64_t wasted_ = 0;  // Work on proofs that failed.
  int failures_ = 0;
  Stage stage_ = Stage::running;
};

}  // namespace

Identity identify(const Pattern& pattern, const IdentifyOptions& options) {
  const std::optional<Subject> subject = subject_of(pattern);
  if (!subject) return {.limit = Limit::width};
  if (subject->cells.population() == 0) return {.kind = Kind::empty, .rule = subject->rule};
  if (subject->cells.population() > options.budget.population) return {.limit = Limit::population};
  return Investigation(*subject, pattern.generation, options).run();
}

Budget budget_for(const Cells& cells, int64_t effort) {
  // Enough for a soup of that many cells to settle.
  constexpr int64_t work_for_each_cell = 100;
  const Budget usual;
  const auto scaled = [&](const Int& amount) {
    return std::min(to_int64(amount * effort), endless_work);
  };
  return {scaled(usual.generations), usual.population,
          scaled(usual.work + cells.population() * work_for_each_cell)};
}

}  // namespace warplife::objects
