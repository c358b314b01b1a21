#include "app/commands/advance.hpp"

#include <new>
#include <system_error>

#include "core/base/error.hpp"

namespace warplife {

std::optional<std::string> what_cuts_short(const std::function<bool()>& work) {
  try {
    return work() ? std::nullopt : std::optional("interrupted");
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

std::optional<std::string> advance_by_slices(const World& world, const Int& generations,
                                             const std::stop_token& stop, const Slice& slice,
                                             const std::function<bool()>& far_enough) {
  const Int goal = world.generation() + generations;
  return what_cuts_short([&] {
    while (world.generation() < goal && !(far_enough && far_enough())) {
      if (stop.stop_requested()) return false;
      slice(goal - world.generation());
    }
    return true;
  });
}

}  // namespace warplife
