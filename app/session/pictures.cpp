#include "app/session/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "app/recording/recorder.hpp"
#include "app/session/documents.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace warplife {
namespace {

// Shows exactly these cells, in at most 720 pixels a side.
render::Camera framing(const render::Camera& like, const Box& cells) {
  const glm::dvec2 size = like.pixels_round(cells);
  const double room = 720 / std::max(size.x, size.y);
  const double zoom = room >= 1 ? std::min(std::floor(room), 16.0) : room;
  const auto pixels = [=](double side) { return std::max<int64_t>(std::llround(side * zoom), 1); };
  return {{0, 0, pixels(size.x), pixels(size.y)}, render::centre_of(cells), zoom, like.hexagonal};
}

// Other programs go by a file's name, so it must not promise another format.
void check_name(const std::string& path, std::string_view extension) {
  if (!lowered(path).ends_with(extension)) {
    throw Error(fmt::format("the name must end in {}, the only format for this (cannot write {})",
                            extension, path));
  }
  check_writable(path);
}

void ask_to_record(Session& session, const std::optional<render::Camera>& fixed) {
  choose_picture_file(
      session, "Record an animation", suggested_name(session, ".gif"),
      [=](Session& later, const std::string& path) { later.recording = Recording{path, fixed}; });
}

}  // namespace

void choose_picture_file(Session& session, std::string title, const std::string& suggestion,
                         Reply reply) {
  const std::string extension = lowered(std::filesystem::path(suggestion).extension().string());
  choose_file(session, {std::move(title), suggestion, std::move(reply),
                        [=](const std::string& path) { check_name(path, extension); }});
}

void save_picture(Session& session) {
  choose_picture_file(session, "Save a picture of the view", suggested_name(session, ".png"),
                      [](Session& later, const std::string& path) { later.picture_path = path; });
}

void record_view(Session& session) { ask_to_record(session, std::nullopt); }

void record_selection(Session& session) {
  ask_to_record(session, framing(session.navigation.camera(), *session.editor.selection));
}

Reply starts_filming(const Pattern& pattern, const RecordingOptions& options) {
  return [=](Session& session, const std::string& path) {
    if (session.filming) throw Error("Another recording is under way.");
    session.filming = Filming{pattern, options, path};
  };
}

void record_generations(Session& session, const RecordingOptions& options,
                        std::string_view extension, const std::optional<Box>& part) {
  const Status& status = *session.status;
  std::optional<Grid> grid;
  if (!part) grid = grid_of(status.spec);
  const auto ask_for_file = [options, grid, name = suggested_name(session, extension)](
                                Session& asking, const AreaRead& read) {
    const Pattern pattern{.cells = read.pattern.cells.trimmed(),
                          .rule = read.pattern.rule,
                          .grid = grid,
                          .generation = read.pattern.generation};
    if (pattern.cells.frame().empty()) throw Error("There are no live cells to record.");
    choose_file(asking,
                {record_panel_title, name, starts_filming(pattern, options), check_recording_path});
  };
  // The bounds in the status are behind those of a running board.
  session.ask_for_cells(command::ReadArea{part.value_or(limits_of(status.spec))}, ask_for_file);
}

}  // namespace warplife
