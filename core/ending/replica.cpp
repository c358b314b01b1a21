#include "core/ending/replica.hpp"

namespace warplife {

Replica::Replica(const World& world) : rule_(world.spec().rule), generation_(world.generation()) {
  const Box live = world.extent().bounds;
  universe_ = make_universe(world.engine_info(), world.spec(), live, world.choice().options);
  if (!live.empty()) universe_->copy_from(world.universe(), live, {});
}

bool Replica::advance(const Int& generations, const std::stop_token& stop) {
  constexpr Seconds slice{0.1};
  const Int goal = generation_ + generations;
  while (generation_ < goal && !stop.stop_requested()) {
    Progress done;
    universe_->set_odd(bit_of(generation_, 0));
    universe_->advance(goal - generation_, slice, stop, done);
    generation_ += done.generations;
  }
  return generation_ == goal;
}

}  // namespace warplife
