#include "app/commands/record.hpp"

#include "app/options/starting_board.hpp"
#include "app/process/interruption.hpp"
#include "app/process/terminal.hpp"
#include "app/recording/recorder.hpp"
#include "core/base/atomic_file.hpp"

namespace warplife {

void record_file(const RecordOptions& options, const EngineTable& engines) {
  check_recording_path(options.output);
  const StartingBoard loaded = starting_board(options.board);
  for (const std::string& warning : loaded.warnings) print_warning(warning);

  const Interruption interruption;
  ProgressBar bar;
  try {
    const Recorded recorded =
        record(std::get<Pattern>(loaded.start), options.recording, options.output,
               {engines, options.engine_options, interruption.token(),
                [&bar](double done) { bar.update(done, "recording"); }});
    bar.clear();
    write_standard_output(describe(recorded) + "\n");
  } catch (const RecordingStopped&) {
    throw Error(fmt::format("interrupted; nothing was written to {}", options.output.string()));
  }
}

}  // namespace warplife
