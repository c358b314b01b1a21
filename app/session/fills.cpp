#include "app/session/fills.hpp"

#include <fmt/format.h>

#include "app/ui/big_number.hpp"
#include "core/base/error.hpp"

namespace warplife {
namespace {

// Random cells share nothing, so a tree takes about a byte for each, and seconds for each GiB.
constexpr int64_t most_cells_unasked = int64_t{1} << 28;
constexpr int64_t most_cells = int64_t{1} << 36;

// Beyond its own board, any engine may give way to a tree.
void fill_with_care(Session& session, const Box& selected, bool in_a_tree, const Reply& fill) {
  const Status& status = *session.status;
  const Box area =
      status.spec.edges == Edges::open ? selected : intersection(selected, limits_of(status.spec));
  const bool in_place = !in_a_tree && status.area.contains(area);
  if (in_place || area.cells() <= most_cells_unasked) return fill(session, "");
  if (area.cells() > most_cells) {
    throw Error(fmt::format("{} cells are too many to fill at random. Choose a smaller area.",
                            ui::short_size(area)));
  }
  session.prompts.push_back(
      {.title = "Fill so large an area at random?",
       .text = fmt::format("A random fill of {} cells may take long and use much memory, and it "
                           "cannot be cancelled once it has begun.",
                           ui::short_size(area)),
       .choices = {{"Fill at random", fill}, {std::string(cancel_label)}},
       .highlighted = 1});
}

// The view stays as the user has it, unless the soup would be out of it or too small to make out.
void bring_into_view(Session& session, Size size) {
  constexpr double least_pixels = 24;
  constexpr int64_t most_margin = 256;
  const render::Camera& camera = session.navigation.heading();
  const Box soup = centred(size);
  const int64_t side = std::max(size.width, size.height);
  if (camera.visible().contains(soup) && camera.zoom * static_cast<double>(side) >= least_pixels)
    return;
  session.navigation.fit(soup.grown(std::min(2 * side, most_margin)));
}

}  // namespace

void fill_selection(Session& session) {
  const FillArea fill{*session.editor.selection,
                      {session.editor.soup.density, session.editor.soup.seed + 1}};
  const uint64_t board = session.status->board;  // Another may arrive while the question is open.
  fill_with_care(session, fill.area, leaps(*session.status),
                 [=](Session& later, const std::string&) {
                   later.editor.next_seed = fill.soup.seed;
                   later.commands.emplace_back(command::Apply{.edit = fill, .board = board});
                 });
}

void fill_board(Session& session, uint64_t seed) {
  // `auto` chooses afresh for a new soup.
  const bool in_a_tree = leaps(*session.status) && !session.status->automatic;
  const Size size = session.editor.soup_size.value_or(session.status->soup_size);
  fill_with_care(session, centred(size), in_a_tree, [=](Session& later, const std::string&) {
    Editor& editor = later.editor;
    editor.soup.seed = seed;
    if (!border(*later.status)) {
      // A symmetric soup may come out smaller, which the next must not go by.
      if (editor.symmetry != Symmetry::c1) editor.soup_size = size;
      bring_into_view(later, size);
    }
    later.post(command::RandomFill{editor.soup, editor.soup_size, editor.symmetry});
  });
}

}  // namespace warplife
