// All that main() sees of the window. absent.cpp stands behind it in a build without one.
#pragma once

#include <string_view>

#include "app/options/options.hpp"

namespace warplife {

// Returns when the user closes the window. Throws Error if it cannot be opened.
void run_window(const WindowOptions& options, const EngineTable& engines);

// `warplife bench --window`: how smooth the real window is at unlimited speed, and what it costs.
void bench_window(const BenchOptions& options, const EngineTable& engines);

// On X11, ClipboardReader starts this program with this one argument, for print_clipboard().
inline constexpr std::string_view clipboard_argument = "--print-clipboard";
void print_clipboard();

}  // namespace warplife
