#include "app/window/entry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "app/options/starting_board.hpp"
#include "app/session/documents.hpp"
#include "app/session/notices.hpp"
#include "app/session/speed.hpp"
#include "app/window/kernel_watcher.hpp"
#include "app/window/window.hpp"
#include "core/base/error.hpp"
#include "core/base/xdg.hpp"

namespace warplife {

constexpr double opening_zoom = 5;  // Pixels a cell, at 96 dpi.

// Kernels load in the background, but for one that --engine names: nothing may stand in for it.
static EngineTable first_engines(const WindowOptions& options, const EngineTable& builtin) {
  const auto named = std::ranges::find(options.kernels, options.engine.name, kernel_name);
  if (named == options.kernels.end()) return builtin;
  return with_kernels(builtin, {&*named, 1}, {options.board.size.value_or(default_board_size)});
}

// Returns why any picture or recording that was finished on the way out failed.
static std::vector<std::string> show_window(WindowOptions options, const EngineTable& builtin) {
  std::error_code ignored;
  const bool browses = options.board.file && is_directory(*options.board.file, ignored);
  const auto folder = browses ? std::exchange(options.board.file, {}) : std::nullopt;
  const EngineTable engines = first_engines(options, builtin);
  StartingBoard board = starting_board(options.board);
  suit_engine(board, engines, options.engine.name);
  Window window({.size = {1440, 900}},
                {.engines = engines,
                 .engine = options.engine,
                 .file = options.board.file.value_or(""),
                 .running = !options.paused,
                 .speed = default_speed,
                 .recovery_directory = state_directory()},
                std::move(board.start));

  Session& session = window.session();
  std::optional<std::filesystem::path> settings_file = config_directory();
  if (settings_file) {
    *settings_file /= "settings.json";
    LoadedSettings loaded = load_settings(*settings_file);
    session.settings = std::move(loaded.settings);
    if (loaded.warning) board.warnings.push_back(*loaded.warning);
  }
  Settings saved = session.settings;

  // A young soup is mere noise from afar. Close in it is alive, and the map shows the rest.
  if (!options.board.file && !options.board.size && options.board.soup.density > 0) {
    session.navigation.set_zoom(std::round(opening_zoom * window.scale()));
  }
  if (options.board.soup.density > 0) session.editor.soup = options.board.soup;
  if (options.board.file) receive(session, Opened{*options.board.file});
  if (folder) attempt(session, [&] { open_path(session, *folder); });
  for (const std::string& warning : board.warnings) toast(session, Severity::warning, warning);

  KernelWatcher kernels(DesktopWindow::wake);
  for (const std::filesystem::path& path : options.kernels) watch_kernel(session, path);

  while (!session.quit) {
    window.wait_for_frame();
    kernels.serve(session);
    window.frame();
    if (note_kernel_times(session)) window.request_frame();
    if (settings_file && session.settings != saved) {
      saved = session.settings;
      attempt(session, [&] { save_settings(saved, *settings_file); });
    }
  }
  return window.lost_captures();
}

// The window closes first: an exception would keep the recovery files that the user has let go.
void run_window(const WindowOptions& options, const EngineTable& builtin) {
  const std::vector<std::string> failures = show_window(options, builtin);
  if (!failures.empty()) throw Error(fmt::format("{}", fmt::join(failures, "; ")));
}

}  // namespace warplife
