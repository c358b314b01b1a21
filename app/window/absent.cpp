// entry.hpp, for a build without the window.
#include "app/window/entry.hpp"
#include "core/base/error.hpp"

namespace warplife {

constexpr const char* no_window = "this build has no window; configure it with WARPLIFE_WINDOW=ON";

void run_window(const WindowOptions& /*options*/, const EngineTable& /*engines*/) {
  throw Error(no_window);
}

void bench_window(const BenchOptions& /*options*/, const EngineTable& /*engines*/) {
  throw Error(no_window);
}

void print_clipboard() { throw Error(no_window); }

}  // namespace warplife
