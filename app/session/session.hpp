// All that panels and actions see and change. It holds no resources and no simulation logic: what
// should happen to the board is posted as a command.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/editor/editor.hpp"
#include "app/editor/inset.hpp"
#include "app/editor/navigation.hpp"
#include "app/recording/options.hpp"
#include "app/session/layout.hpp"
#include "app/session/settings.hpp"
#include "app/user_kernels/kernel_file.hpp"
#include "core/simulation/notice.hpp"
#include "core/simulation/status.hpp"

namespace warplife {

struct Session;

struct Identifying;  // identifying.hpp
std::shared_ptr<Identifying> make_identifying();

// Takes a path, or the text of a prompt's field. It may throw Error, which the user is shown.
using Reply = std::function<void(Session&, const std::string&)>;

// Takes the cells that the simulation was asked for. It may throw Error too.
using CellsReply = std::function<void(Session&, const AreaRead&)>;

inline constexpr std::string_view cancel_label = "Cancel";

// A modal question. Esc takes Cancel, or a choice that has no reply.
struct Prompt {
  struct Choice {
    std::string label;
    Reply reply;
  };

  std::string title;
  std::string text;
  std::optional<std::string> field;
  std::vector<Choice> choices;
  size_t highlighted = 0;  // What Enter takes: never, at first, a choice that destroys something.
  std::string refusal;     // Of what was last entered in the field.
  int frames_shown = 0;
};

struct FileRequest {
  std::string title;
  std::string suggestion;  // A name to save under, whose extension is the default. Empty to open.
  Reply reply;
  // Throws Error for a path that will not do, before anything is asked about replacing a file.
  std::function<void(const std::string&)> check;
  bool folder = false;  // To open, and not a file.
};

// A window of its own, opened from a menu. `draw` fills it, and keeps any state that it needs.
struct Panel {
  std::string title;
  std::string menu;
  std::string key;
  Size size;  // At 96 dpi; less if the window is small.
  std::function<void(Session&)> draw;
  std::optional<Command> starts;  // Posted on opening it, unless long work is under way.
  bool open = false;
  Size placed_for;      // The board's part of the window, when it was last given its place.
  bool raised = false;  // It comes to the front when it is next drawn.
};

// Something that a menu or a key can do.
struct Action {
  std::string menu;
  std::string label;
  std::vector<std::string> keys;  // As event::Key spells them, or a sign. The first is shown.
  std::function<void(Session&)> run;
  std::function<bool(const Session&)> enabled;  // Always, if there is none.
  std::function<bool(const Session&)> checked;
  bool repeats = false;  // While its key is held.
  // It opens no field, and needs nothing of the status that Asked does not foretell. So its key
  // need not wait for the simulation, or have a frame to itself.
  bool instant = false;
  bool starts_group = false;
  std::string family;  // Successive rows of one share a submenu, and a line on the F1 sheet.
};

struct ShownToast {
  Toast toast;
  double seconds_left = 0;
};

struct ViewPath {
  bool interop = false;
  std::string why_not;  // Empty if the cells are on the host anyway.

  bool operator==(const ViewPath&) const = default;
};

// The last copy, whose dead margins the clipboard's text does not bring back.
struct Copied {
  std::string text;
  Pattern pattern;
};

enum class PasteWait { none, overdue, cancelled };
inline constexpr std::string_view paste_wait_text =
    "The paste waits for the program that holds the clipboard…";

// A text field that shows a setting of the board, until the user types over it.
struct Field {
  std::string text;
  std::string setting;  // The one it was last filled with.
  std::string checked;  // The text that was last parsed,
  std::string mistake;  // and what was wrong with it, if anything.
};

struct SidePanel {
  std::string tab = "Board";
  bool drawer_open = false;  // Where the tabs have no room, the chosen one opens beside the panel.
  bool rule_takes_keys = false;  // The Rule tab's field, when it is next drawn.
  int most_engines = 0;  // That have had a row at once. Their room is kept, so no tab moves.
};

struct Recording {
  std::string path;
  std::optional<render::Camera> fixed;  // On a selection. With none, it is of the view.
  int frames = 0;
};

// A recording of exact generations, which are run on a copy of the board.
struct Filming {
  Pattern pattern;
  RecordingOptions options;
  std::string path;
  double done = 0;  // From 0 to 1.
  bool cancelled = false;
};

// The patterns that the library last listed, to open one after another even once it is closed.
struct Shelf {
  struct Item {
    std::string name;                  // A file's path, or a classic's name.
    const Pattern* classic = nullptr;  // Null for a file.
    bool refused = false;              // As far as is known.
  };

  std::vector<Item> items;
  std::string chosen;          // An item's name.
  bool chosen_is_new = false;  // The library has yet to show it.
  bool folder_is_new = false;  // The same for Settings::library_folder.
};

// What the commands that the simulation has not yet answered will bring about.
struct Asked {
  std::optional<bool> running;
  std::optional<double> speed;
  std::optional<std::string> engine;
  bool more = false;  // One has effects that only the simulation can tell.

  void note(const Command& command);
};

// The last ending that the window saw, which makes it pause only once.
struct SeenEnding {
  uint64_t board = 0;
  Int since;
  Instant at;
};

// What the rest of the window needs of the soup search, which goes on while its panel is closed.
class BackgroundSearch {
 public:
  virtual ~BackgroundSearch() = default;
  virtual bool running() = 0;
  // If it has results that are in no file, it asks about them and returns false.
  virtual bool lets_quit(Session& session) = 0;
};

struct Session {
  std::shared_ptr<const Status> status;
  std::vector<Command> commands;  // Posted at the end of the frame.
  Asked asked;
  std::map<uint64_t, CellsReply> awaiting_cells;  // By ticket.
  uint64_t last_ticket = 0;

  Layout layout;
  std::optional<Place> pointer;       // Its cell, if it is over the board.
  std::optional<Place> last_pointer;  // The same, but it stays when the pointer leaves.
  render::Pixel pointer_pixel{-1, -1};
  std::optional<Inset> inset;
  ViewPath view_path;

  Settings settings;
  Editor editor;
  Navigation navigation;
  bool fit_when_done = false;  // Fits the pattern once the commands so far have run.
  std::optional<SeenEnding> seen_ending;
  std::optional<Copied> copied;
  Reply clipboard_request;  // Gets the clipboard's text, some frames later.
  PasteWait paste_wait = PasteWait::none;

  std::optional<std::string> picture_path;  // Where to save the next frame.
  std::optional<Recording> recording;
  std::optional<Filming> filming;
  bool captures_unwritten = false;  // Some picture or recording is in no file yet.

  std::shared_ptr<Identifying> identifying = make_identifying();

  std::shared_ptr<BackgroundSearch> search;  // Null until one is started.

  Shelf shelf;
  bool frame_wanted = false;  // A panel waits for something that will not wake the window.

  std::vector<KernelFile> kernels;
  std::vector<Panel> panels;
  std::vector<Action> actions;
  std::deque<Prompt> prompts;
  std::optional<FileRequest> file_request;
  std::vector<ShownToast> toasts;
  double busy_seconds = 0;
  SidePanel side;
  Field size_field;
  Field soup_field;
  Field rule_field;
  bool full_screen = false;
  bool quitting = false;  // Once the commands so far have run, unless edits are unsaved then.
  bool quit = false;

  // An edit is for the board that is shown now.
  void post(Command command);

  // Posts a ReadArea or an AdvanceCells. If that fails, a toast says why and there is no reply.
  template <typename Request>
  void ask_for_cells(Request request, CellsReply reply) {
    request.ticket = ++last_ticket;
    awaiting_cells.emplace(request.ticket, std::move(reply));
    post(std::move(request));
  }

  // As last asked for, which the status may not show yet.
  bool running() const { return asked.running.value_or(status->running); }
  double speed() const { return asked.speed.value_or(status->speed); }
};

void post_any(Session& session, std::optional<Command> command);

// With a capital, unless it starts with a name or a path.
std::string as_sentence(const Session& session, std::string message);

void toast(Session& session, Severity severity, std::string text);

// Runs the user's action; a failure becomes a toast.
void attempt(Session& session, const std::function<void()>& action);

// Opens the desktop's file dialog, or else a path field.
inline void choose_file(Session& session, FileRequest request) {
  session.file_request = std::move(request);
}

// Floats the pattern under the pointer, and says so if its rule is not the board's.
void start_paste(Session& session, const Pattern& pattern);

// Lands it there, and says so if part of it falls outside a bounded board.
void paste_at(Session& session, const Place& pointer);

// Throws Error if no panel has that title.
Panel& find_panel(Session& session, std::string_view title);

void open_panel(Session& session, Panel& panel);

// The pointer's cell, or else the one in the middle of the view.
Place focus(const Session& session);

std::string describe(const ViewPath& path);

// Writes a line to the standard error if WARPLIFE_LOG is set.
void log_line(std::string_view line);

}  // namespace warplife
