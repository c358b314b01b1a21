#include "app/window/window.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <thread>

#include "app/machine/machine.hpp"
#include "app/panels/covered.hpp"
#include "app/panels/panels.hpp"
#include "app/session/actions.hpp"
#include "app/session/documents.hpp"
#include "app/session/drawing_state.hpp"
#include "app/session/ending.hpp"
#include "app/session/notices.hpp"
#include "app/session/saving.hpp"
#include "app/session/selection.hpp"
#include "app/session/work.hpp"
#include "app/ui/fonts.hpp"
#include "app/ui/unicode.hpp"
#include "core/base/digits.hpp"
#include "core/base/units.hpp"
#include "core/measure/wording.hpp"
#include "cpu/engines.hpp"
#include "gpu/gpu.hpp"

namespace warplife {
namespace {

// ImGui sizes a new window on one frame and shows it, or gives its field the keys, on the next.
constexpr int frames_to_settle = 3;

SimulationSetup with_hooks(SimulationSetup setup) {
  setup.wake = DesktopWindow::wake;
  setup.measure_limits = gpu::measure_limits;
  setup.cpu_rivals = cpu::simd_variants;
  setup.notices_the_end = true;
  setup.mark_phase = mark_for_profiler;
  return setup;
}

bool prompt_opening(const Session& session) {
  return !session.prompts.empty() && session.prompts.front().frames_shown < frames_to_settle;
}

void log_contest(const std::string& name, const std::shared_ptr<const measure::Report>& before,
                 const std::shared_ptr<const measure::Report>& now) {
  if (now == before || now->state == measure::Report::State::running) return;
  for (const measure::Measurement& result : now->results) {
    if (!result.timing) continue;
    log_line(fmt::format("{}: {} at {}, {} ms", name, result.engine, format_size(result.spec.size),
                         measure::format_figure(result.timing->milliseconds())));
  }
  log_line(name + " ended");
}

void log_changes(const Status& before, const Status& now) {
  if (before.running && !now.running) {
    log_line("Paused at generation " + short_number(now.generation));
  }
  if (now.ending && now.ending->exact &&
      (now.ending != before.ending || now.board != before.board)) {
    log_line(ending_text(*now.ending));
  }
  if (before.timings_pending && !now.timings_pending) {
    for (const EngineStatus& row : now.engines) {
      if (!row.timing) continue;
      log_line(fmt::format("List: {}, {} ms", row.info->name,
                           measure::format_figure(row.timing->ms_per_generation)));
    }
    log_line("Every engine is timed");
  }
  log_contest("Race", before.race, now.race);
  log_contest("Sweep", before.sweep, now.sweep);
}

std::optional<Inset> inset_of(const Session& session, double scale) {
  if (!session.settings.inset) return std::nullopt;
  const bool aiming =
      session.editor.paste || session.editor.gesture || shown_work_map(session) != nullptr;
  const auto covers_it = [place = inset_place(session.layout.board, scale)](Rect part) {
    return !intersection(part, place).empty();
  };
  if (std::ranges::any_of(session.navigation.overlays().covered, covers_it)) return std::nullopt;
  return inset_for(session.navigation.camera(), *session.status, focus(session), scale, aiming);
}

// The work overlay is about memory, where rows lie square.
bool shows_hexagons(const Session& session) {
  return session.settings.hexagons && session.status->spec.rule.hexagonal() &&
         shown_work_map(session) == nullptr;
}

std::string title(const Session& session) {
  const Status& status = *session.status;
  return (status.unsaved ? "*" : "") + document_name(session) + " [" +
         ui::legible(status.engine().info->name) + "] - warplife";
}

}  // namespace

Window::Window(const DesktopOptions& desktop, SimulationSetup setup, Start start)
    : desktop_(desktop), simulation_(with_hooks(std::move(setup)), std::move(start)) {
  session_.status = simulation_.status();
  session_.panels = make_panels(DesktopWindow::wake);
  session_.actions = make_actions(session_.panels);
  session_.navigation.fit(session_.status->area);
  session_.fit_when_done = session_.status->area.empty();
  panels_settling_ = frames_to_settle;  // Or a panel opened at once would count for the first fit.
}

std::optional<Seconds> Window::patience() const {
  if (desktop_.framebuffer().cells() == 0) return std::nullopt;
  if (frames_owed_ > 0 || session_.navigation.moving() || session_.navigation.fitting() ||
      prompt_opening(session_) || clipboard_.answer_due()) {
    return Seconds(0);
  }
  // Toasts expire, a caret blinks, a dialog ends and a delay runs out without any event.
  const bool ticking = !session_.toasts.empty() || ImGui::GetIO().WantTextInput ||
                       file_dialog_.open() || clipboard_.reading() || capture_.busy() ||
                       identifier_.busy() || session_.status->busy || session_.quitting ||
                       !caught_up();
  return ticking ? std::optional(Seconds(0.2)) : std::nullopt;
}

void Window::wait_for_frame() {
  const bool input_waits = !desktop_.events().empty();
  desktop_.wait(input_waits ? Seconds(0) : patience());

  // Not every display makes a swap wait, so frames keep the monitor's pace by the clock.
  const Seconds period = desktop_.frame_period();
  frame_due_ = std::max(frame_due_ + period, clock_now());
  std::this_thread::sleep_for(frame_due_ - clock_now());
  desktop_.wait(Seconds(0));
}

// A press should act on what the one before it did: Ctrl+V follows Ctrl+C. So it waits for the
// simulation, but not through long work.
bool Window::caught_up() const {
  constexpr Seconds longest_wait(1);
  return session_.status->commands_done >= last_command_ || session_.status->busy ||
         clock_now() - waiting_since_ > longest_wait;
}

Intake Window::intake() const {
  if (prompt_opening(session_) || panels_settling_ > 0 || clipboard_.answer_due()) {
    return {.ready = false};
  }
  Intake intake{.ready = caught_up()};
  if (session_.prompts.empty() && (intake.ready || !session_.asked.more)) {
    intake.instant = [this](std::string_view key) { return is_instant(session_, key); };
  }
  return intake;
}

void Window::take_news() {
  const std::shared_ptr<const Status> before = session_.status;
  // A notice comes before the status that shows its command done, so look for them on both sides.
  std::vector<Notice> notices = simulation_.take_notices();
  session_.status = simulation_.status();
  for (Notice& late : simulation_.take_notices()) {
    notices.push_back(std::move(late));
    session_.status = simulation_.status();
  }
  for (const Notice& notice : notices) receive(session_, notice);
  if (!notices.empty()) frames_owed_ = frames_to_settle;

  const Status& status = *session_.status;
  log_changes(*before, status);
  if (status.race != before->race) frames_owed_ = frames_to_settle;  // Its panel changes size.
  if (status.commands_done != before->commands_done) waiting_since_ = clock_now();
  if (border(status) && border(status) != border(*before)) session_.navigation.fit(status.area);
  // Undo may bring back another pattern, which the view would make look like an empty board.
  session_.fit_when_done |= status.board != before->board && !border(status) &&
                            (status.file.path != before->file.path ||
                             status.description->name != before->description->name);
  if (session_.fit_when_done && status.commands_done >= last_command_ && !status.extent_stale) {
    session_.navigation.fit_pattern(status);
    session_.fit_when_done = false;
  }
  const bool all_answered = status.commands_done >= last_command_ && session_.commands.empty();
  if (all_answered) session_.asked = {};
  keep_selection_in_step(session_, all_answered);
  keep_state_in_rule(session_);
  if (all_answered) attempt(session_, [&] { act_on_ending(session_, clock_now()); });
  carry_on_quitting(session_, last_command_);
}

void Window::update_view(Size framebuffer, double seconds) {
  const double scale = gui_->scale();
  session_.layout = lay_out(framebuffer, scale, session_.settings.sidebar);
  session_.navigation.set_hexagonal(shows_hexagons(session_));
  session_.navigation.update(*session_.status, session_.layout.board, scale, seconds);
  session_.inset = inset_of(session_, scale);
  scene_.update(session_, scale);
  if (!scene_.image(main_view) || scene_.view_path() == logged_path_) return;
  logged_path_ = session_.view_path = scene_.view_path();
  log_line("View: " + describe(session_.view_path));
}

void Window::serve_clipboard() {
  if (gui_->take_paste_request()) {
    session_.clipboard_request = [this](Session&, const std::string& text) { gui_->paste(text); };
  }
  const bool asked = session_.clipboard_request || clipboard_.reading();
  attempt(session_, [&] { clipboard_.serve(session_); });
  if (asked && !clipboard_.reading()) frames_owed_ = frames_to_settle;
}

void Window::post_commands() {
  std::vector<ViewRequest> views = view_requests(session_);
  if (views != requested_views_) simulation_.post(command::SetViews{views});
  requested_views_ = std::move(views);

  for (Command& command : std::exchange(session_.commands, {})) {
    if (session_.status->commands_done >= last_command_) waiting_since_ = clock_now();
    if (std::holds_alternative<command::Pause>(command)) log_line("Pausing");
    const bool upsets = is_upheaval(command);
    last_command_ = simulation_.post(std::move(command));
    if (upsets) scene_.expect_upheaval(last_command_);
  }
}

// While the window is minimised only a close matters, and the question it may raise must be seen.
void Window::serve_unseen() {
  abandon_drag(session_.editor);
  while (!desktop_.events().empty()) {
    for (const Event& event : gui_->take_events(desktop_.events(), {})) {
      // The pointer can enter a window that is coming back before it counts as shown.
      if (std::holds_alternative<event::Crossing>(event) ||
          std::holds_alternative<event::Move>(event)) {
        input_.route(session_, {&event, 1}, {});
      }
      if (!std::holds_alternative<event::Close>(event)) continue;
      request_quit(session_);
      take_news();
      if (!session_.quit) desktop_.restore();
    }
  }
}

void Window::frame() {
  const Instant now = clock_now();
  const double seconds = (now - std::exchange(last_frame_time_, now)).count();
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  if (!gui_ || gui_->scale() != desktop_.scale()) gui_.emplace(desktop_.handle(), desktop_.scale());

  const Size framebuffer = desktop_.framebuffer();
  if (framebuffer.cells() == 0) {
    serve_unseen();
    return;
  }

  take_news();

  const std::vector<Event> events = gui_->take_events(desktop_.events(), intake());
  if (!events.empty()) frames_owed_ = frames_to_settle;

  gui_->begin_frame(framebuffer);
  const ImGuiIO& io = ImGui::GetIO();
  const bool in_menu = session_.prompts.empty() && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  input_.route(session_, events,
               {.pointer = io.WantCaptureMouse, .keys = io.WantTextInput || in_menu});
  file_dialog_.serve(session_);
  // After an idle spell, a glide starts from its beginning.
  update_view(framebuffer, session_.navigation.moving() ? std::min(seconds, 0.1) : 0.016);
  capture_.serve(session_, scene_, file_dialog_.open());
  draw_panels(session_, std::min(seconds, 0.25));
  session_.navigation.set_overlays({panels::covered_parts(session_), session_.settings.inset});
  const int64_t open_panels = std::ranges::count(session_.panels, true, &Panel::open);
  const bool changed = open_panels != std::exchange(open_panels_, open_panels);
  panels_settling_ = changed ? frames_to_settle : std::max(panels_settling_ - 1, 0);
  frames_owed_ = std::max(frames_owed_, panels_settling_);
  identifier_.serve(session_, session_.status->commands_done >= last_command_);
  if (std::exchange(session_.frame_wanted, false)) request_frame();
  if (ui::fonts_outdated()) frames_owed_ = frames_to_settle;
  serve_clipboard();
  post_commands();

  scene_.draw(session_, framebuffer);
  gui_->draw();
  desktop_.set_title(title(session_));
  desktop_.set_full_screen(session_.full_screen);
  desktop_.present();
}

}  // namespace warplife
