#include <malloc.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <system_error>
#include <variant>

#include "app/commands/bench.hpp"
#include "app/commands/bench_file.hpp"
#include "app/commands/engines.hpp"
#include "app/commands/identify.hpp"
#include "app/commands/record.hpp"
#include "app/commands/run.hpp"
#include "app/commands/search.hpp"
#include "app/machine/engine_table.hpp"
#include "app/options/options.hpp"
#include "app/process/terminal.hpp"
#include "app/user_kernels/trial.hpp"
#include "app/window/entry.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/job.hpp"

namespace warplife {
namespace {

enum ExitStatus { success = 0, failure = 1, wrong_usage = 2 };

// A command fails by throwing.
struct Commands {
  EngineTable engines;

  void operator()(const PrintText& print) const { write_standard_output(print.text); }
  void operator()(const RunOptions& options) const { run_board(options, engines); }
  void operator()(const RecordOptions& options) const { record_file(options, engines); }
  void operator()(const IdentifyFileOptions& options) const { identify_file(options, engines); }
  void operator()(const SearchOptions& options) const { search_soups(options); }
  void operator()(const EnginesOptions& options) const { list_engines(options, engines); }

  void operator()(const BenchOptions& options) const {
    (options.window ? bench_window : bench)(options, engines);
  }

  void operator()(const BenchFileOptions& options) const { bench_file(options, engines); }
  void operator()(const WindowOptions& options) const { run_window(options, engines); }
};

// glibc would map 64 MiB for each thread that allocates, and `ulimit -v` counts it all.
void share_one_heap_if_limited() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
}

ExitStatus obey(int argc, const char* const* argv) {
  try {
    if (argc == 2 && argv[1] == trial_argument) {
      serve_trial();
      return success;
    }
    if (argc == 2 && argv[1] == clipboard_argument) {
      print_clipboard();
      return success;
    }
    const Commands commands{builtin_engines()};
    std::visit(commands, parse_command_line(argc, argv, commands.engines));
    return success;
  } catch (const UsageError& mistake) {
    print_error(mistake.what());
    return wrong_usage;
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::system_error& error) {
    const bool no_thread = error.code() == std::errc::resource_unavailable_try_again;
    print_error(no_thread ? "the limits on memory and processes leave no room for another thread"
                          : error.what());
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return failure;
}

}  // namespace
}  // namespace warplife

int main(int argc, char** argv) {
  using namespace warplife;
  // A file size limit then fails the write, which is reported, and does not kill the process.
  std::signal(SIGXFSZ, SIG_IGN);
  share_one_heap_if_limited();
  const ExitStatus status = obey(argc, argv);
  if (jobs_alive == 0) return status;
  // Returning would destroy statics that an abandoned reader may be using.
  std::fflush(nullptr);
  std::quick_exit(status);
}
