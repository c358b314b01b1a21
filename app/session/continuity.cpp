#include "app/session/continuity.hpp"

#include <utility>

namespace warplife {
namespace {

constexpr int longest_step_with_trails = 32;

}  // namespace

bool is_upheaval(const Command& command) {
  using namespace command;
  if (const auto* apply = std::get_if<Apply>(&command)) {
    return !std::holds_alternative<Paint>(apply->edit);
  }
  return is_any<GoTo, GoToUnsaved, Reset, Undo, Redo, Reshape>(command);
}

Break Continuity::take(const Status& status) {
  const auto is_done = [&](uint64_t command) { return command <= status.commands_done; };
  const bool upset = std::erase_if(expected_, is_done) > 0;
  const bool new_board = std::exchange(board_, status.board) != status.board;
  const bool was_running = std::exchange(running_, status.running);
  const Int step = status.generation - std::exchange(generation_, status.generation);
  if (upset || new_board || step < 0) return Break::upheaval;
  const bool by_hand = !was_running && !status.running;
  return by_hand && step > longest_step_with_trails ? Break::long_step : Break::none;
}

}  // namespace warplife
