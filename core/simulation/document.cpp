#include "core/simulation/document.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/base/error.hpp"
#include "core/history/board_snapshot.hpp"
#include "core/life/marks.hpp"
#include "core/simulation/losses.hpp"
#include "core/simulation/next_board.hpp"
#include "core/simulation/recovery_offer.hpp"

namespace warplife {
namespace {

Restart restart_from(Start start, std::string path = "") {
  return {.start = std::make_shared<const Start>(std::move(start)), .path = std::move(path)};
}

// Why the world has left that engine. None if the board only suits another better.
std::optional<std::string> why_it_gave_way(const EngineInfo& before, const World& world,
                                           bool for_an_edit) {
  const EngineInfo& after = world.engine_info();
  const bool open = world.spec().edges == Edges::open;
  const Ground ground = open ? Ground::open : Ground::bounded;
  const bool stepped_down = before.preference.on(ground) > after.preference.on(ground);
  if (&before == &after || !(stepped_down || for_an_edit)) return std::nullopt;
  if (auto reason = obstacle(before, world.spec(), open ? world.extent().bounds : Box{})) {
    return reason;
  }
  if (stepped_down && before.dense()) return "there was no room for two boards";
  return std::nullopt;
}

std::string file_name(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename();
  return name.empty() ? path : name;
}

Error too_late_for(std::string_view what) {
  return Error(fmt::format(
      "the {} was not made: the board that it was meant for has just been replaced", what));
}

// The loader's errors start with the path, as suits a terminal. In the window the cause leads.
LoadedPattern load_or_say_why(const std::string& path) {
  try {
    return load_pattern(path);
  } catch (const Error& error) {
    std::string_view cause = error.what();
    const size_t colon = cause.find(": ", path.size());  // An archive's member may come first.
    if (!cause.starts_with(path) || colon == cause.npos) throw;
    const std::string_view member = cause.substr(path.size(), colon - path.size());
    cause.remove_prefix(colon + 2);
    throw Error(fmt::format("{} (cannot open {}{})", cause, file_name(path), member));
  }
}

}  // namespace

Document::Document(const SimulationSetup& setup, Timeline& timeline, Outbox& outbox, Hooks hooks)
    : timeline_(timeline),
      outbox_(outbox),
      hooks_(std::move(hooks)),
      autosave_(setup.recovery_directory, outbox.voice(), hooks_.poke) {
  timeline.lineage().file->path = setup.file;
  if (!setup.recovery_directory) return;
  searching_.emplace(hooks_.poke, [directory = *setup.recovery_directory](const std::stop_token&) {
    return find_leftovers(directory);
  });
}

void Document::perform(Change change, std::string_view name, uint64_t stroke) {
  const auto* edit = std::get_if<Edit>(&change);
  if (edit == nullptr || std::holds_alternative<TurnBoard>(*edit)) hooks_.before_new_engine();
  if (std::holds_alternative<Restart>(change)) cancel_opening();
  const bool is_edit = edit != nullptr;
  const std::optional<std::string> loss =
      loss_by(timeline_, saved_, change, stroke == browsing_stroke_);
  const World& world = timeline_.world();
  const EngineInfo& before = world.engine_info();
  const bool was_pinned = !world.choice().name.empty();
  timeline_.perform(std::move(change), name, stroke);
  if (loss) outbox_.say(Severity::warning, *loss);
  if (const auto refusal = before.rules.refusal(world.spec().rule)) {
    if (!was_pinned) return;
    outbox_.say(Severity::info, fmt::format("{} cannot run this rule: {}. auto has chosen {}.",
                                            before.name, *refusal, world.engine_info().name));
  } else if (const auto reason = why_it_gave_way(before, world, is_edit)) {
    outbox_.say(Severity::warning, fmt::format("{} cannot run: {}. {} takes over.", before.name,
                                               *reason, world.engine_info().name));
  }
}

void Document::change(Change change, std::string_view name, const std::function<void()>& then,
                      uint64_t stroke) {
  if (std::holds_alternative<Restart>(change)) before_leaving();
  std::optional<Question> question = question_before(timeline_, saved_, change, name);
  auto go_on = [this, pending = std::move(change), board = timeline_.lineage().board, name, then,
                stroke](bool yes) mutable {
    if (!yes) return;
    // A file that was being read may have arrived while the question was open.
    if (replaced(board) && !std::holds_alternative<Restart>(pending)) throw too_late_for("change");
    perform(std::move(pending), name, stroke);
    then();
  };
  if (!question) return go_on(true);
  outbox_.ask(std::move(*question), std::move(go_on));
}

void Document::edit(command::Apply apply) {
  if (replaced(apply.board)) {
    if (apply.stroke != 0 && std::exchange(refused_stroke_, apply.stroke) == apply.stroke) return;
    throw too_late_for("edit");
  }
  const std::string_view name = edit_name(apply.edit);
  // A question cannot be put in the middle of a stroke.
  if (apply.stroke != 0) return perform(std::move(apply.edit), name, apply.stroke);
  change(std::move(apply.edit), name);
}

void Document::reshape(const command::Reshape& change) {
  const BoardSpec old = timeline_.world().spec();
  const BoardSpec spec = reshaped(timeline_.world(), change);
  if (spec == old) return;
  const char* what = spec.edges != old.edges ? "change of edges" : "change of rule";
  const auto tell = [this, loss = loss_in_reshaping(timeline_.world(), spec)] {
    if (loss) outbox_.say(Severity::warning, *loss + " Undo returns them.");
  };
  this->change(spec, change.size && spec.size != old.size ? "resize" : what, tell);
}

void Document::restart(Start start, std::string_view name) {
  change(restart_from(std::move(start)), name);
}

void Document::open(Pattern pattern, const std::string& path, bool browsing) {
  // Undo must stop at a board that was described, which leaves no entry in the log.
  if (timeline_.lineage().typed->text) --browsing_stroke_;
  const World& world = timeline_.world();
  Start start = std::move(pattern);
  const std::optional<std::string> warning =
      world.choice().name.empty() ? std::nullopt : drop_marks_for(world.engine_info(), start);
  const auto announce = [this, path, warning] {
    hooks_.after_opening();
    outbox_.send(Opened{path});
    if (warning) outbox_.say(Severity::warning, *warning);
  };
  change(restart_from(std::move(start), path), "opening", announce,
         browsing ? browsing_stroke_ : 0);
}

void Document::describe(const command::Describe& text) {
  if (replaced(text.board)) {
    throw Error("the text was not kept: the board that it was meant for has just been replaced");
  }
  const Description& old = timeline_.world().description();
  Description next{text.name.value_or(old.name), text.author.value_or(old.author),
                   text.comments.value_or(old.comments)};
  if (next != old) timeline_.describe(std::move(next));
}

void Document::reset() {
  const uint64_t before = timeline_.lineage().serial;
  timeline_.reset();
  if (timeline_.lineage().serial == before) return;
  outbox_.say(Severity::info, "Reset took back the later edits. Redo returns them.");
}

void Document::open_file(const command::OpenFile& file) {
  cancel_opening();
  being_opened_ = file;
  opening_.emplace(hooks_.poke,
                   [path = file.path](const std::stop_token&) { return load_or_say_why(path); });
}

void Document::finish_opening() {
  LoadedPattern loaded = finish(opening_);
  open(std::move(loaded.pattern), being_opened_.path, being_opened_.browsing);
  for (std::string& warning : loaded.warnings) outbox_.say(Severity::warning, std::move(warning));
}

void Document::go_to_unsaved() {
  for (const BoardTip& tip : timeline_.tips()) {
    if (saved_.lack(tip)) return timeline_.go_to(tip);
  }
}

void Document::save_file(const command::SaveFile& save) {
  const std::string& path = save.path;
  if (replaced(save.board)) {
    throw Error(
        fmt::format("the board was replaced before the save could start, so {} was not saved. "
                    "Go back to it with Undo or Redo, and save again",
                    path));
  }
  check_save_path(path);
  const World& world = timeline_.world();
  saving_path_ = path;
  // Edits that were rewound past are not in the world, so they will not be in the file.
  const Lineage& lineage = timeline_.history().lineage(timeline_.now().changes);
  being_saved_ = {lineage, lineage.typed->revision};
  // It takes no stop request: closing the window must not cut a save short.
  saving_.emplace(hooks_.poke,
                  [path, board = BoardSnapshot(world)](const std::stop_token&) mutable {
                    return save_pattern(board.take({}), path);
                  });
}

void Document::finish_saving() {
  std::vector<std::string> warnings = finish(saving_);
  if (saves_a_pattern(saving_path_)) saved_.record(saving_path_, being_saved_);
  for (std::string& warning : warnings) outbox_.say(Severity::warning, std::move(warning));
  outbox_.send(Saved{saving_path_});
}

void Document::offer(AbandonedWork work, size_t number, size_t offers) {
  Question question = recovery_offer(work, number, offers);
  Restart restart = restart_from(std::move(work.pattern), work.path);
  restart.unsaved = true;
  outbox_.ask(std::move(question), [this, restart, folder = work.folder](bool yes) {
    if (!yes) return folder->discard();
    change(restart, "recovery", [this, folder] {
      autosave_.adopt(timeline_.lineage(), folder);
      hooks_.after_opening();
      outbox_.send(Opened{});
    });
  });
}

bool Document::tend(const Extent& extent) {
  if (searching_ && searching_->done()) {
    Leftovers found = finish(searching_);
    for (std::string& warning : found.warnings) outbox_.say(Severity::warning, std::move(warning));
    size_t number = 0;
    for (AbandonedWork& work : found.work) offer(std::move(work), ++number, found.work.size());
  }
  if (saving_ && saving_->done()) finish_saving();
  return autosave_.tend(timeline_, saved_, extent);
}

void Document::report(Status& status) const {
  status.board = timeline_.lineage().board;
  status.file = *timeline_.lineage().file;
  for (const BoardTip& tip : timeline_.tips()) {
    if (!saved_.lack(tip)) continue;
    status.unsaved |= tip.boards_back == 0;
    status.unsaved_boards.push_back({.boards_back = tip.boards_back,
                                     .generation = tip.moment.generation,
                                     .in_view = tip.moment == timeline_.now(),
                                     .path = tip.lineage.file->path});
  }
  status.autosave = autosave_.state();
  if (opening()) status.busy = Busy{Activity::opening, "Opening " + being_opened_.path};
  if (saving()) status.busy = Busy{Activity::saving, "Saving " + saving_path_};
}

}  // namespace warplife
