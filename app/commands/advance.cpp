#include "app/commands/advance.hpp"

#include <new>
#include <system_error>

#include "core/base/error.hpp"

namespace warplife {

std::optional<std::string> advance_by_slices(const World& world, const Int& generations,
                                             const std::stop_token& stop, const Slice& slice) {
  const Int goal = world.generation() + generations;
  try {
    while (world.generation() < goal) {
      if (stop.stop_requested()) return "interrupted";
      slice(goal - world.generation());
    }
    return std::nullopt;
  } catch (const OutOfMemory& shortage) {
    return shortage.what();
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::system_error& refusal) {
    // A larger board's threads need memory too.
    return fmt::format("out of memory or threads ({})", refusal.what());
  } catch (const LimitReached& limit) {
    return limit.what();
  }
}

}  // namespace warplife
