#include "app/session/selection.hpp"

#include <utility>

#include "core/base/error.hpp"

namespace warplife {

void nudge_selection(Session& session, Point by) {
  const BoardSpec& spec = session.status->spec;
  if (spec.edges != Edges::open && !session.editor.paste) {
    const Box board = limits_of(spec);
    const Box held = intersection(*session.editor.selection, board);
    if (!board.contains(held.moved(by))) {
      throw Error(
          "The selection is at the edge of the board, and cells beyond that would be lost.");
    }
  }
  post_any(session, nudge(session.editor, by));
}

void advance_selection(Session& session) {
  Editor& editor = session.editor;
  if (!editor.paste) return session.post(command::Apply{AdvanceArea{*editor.selection}});
  editor.advancing = editor.paste;
  session.ask_for_cells(command::AdvanceCells{*editor.paste},
                        [](Session& later, const AreaRead& next) {
                          take_advanced_paste(later.editor, next.pattern.cells);
                        });
}

void select_all(Session& session) {
  // A slow count lags, and would leave out what has just been drawn.
  const bool stale = session.status->extent_stale;
  session.editor.selection = stale ? whole_plane() : session.status->extent.bounds;
  if (stale) session.post(command::ShrinkSelection{});
}

void grow_selection(Session& session) {
  session.editor.selection = intersection(session.editor.selection->grown(1), whole_plane());
}

void fit_selection(Session& session) {
  session.navigation.set_following(false);
  session.navigation.fit(*session.editor.selection);
}

void keep_selection_in_step(Session& session, bool caught_up) {
  Editor& editor = session.editor;
  if (caught_up) {
    follow_edits(editor, session.status->history.traces);
    if (std::exchange(editor.fits_selection, false) && editor.selection) fit_selection(session);
  }
  post_any(session, tell_selection(editor));
}

}  // namespace warplife
