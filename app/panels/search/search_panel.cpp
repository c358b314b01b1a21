// The Search panel: what to search, the buttons that run it, and its gallery.
#include "app/panels/search/search_panel.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <random>

#include "app/machine/searchers.hpp"
#include "app/panels/parts.hpp"
#include "app/panels/search/gallery.hpp"
#include "app/ui/fonts.hpp"
#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/search/census_json.hpp"
#include "gpu/gpu.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using State = LiveSearch::State;

// So that nobody searches the soups that everybody else has.
std::string fresh_prefix() {
  constexpr std::string_view letters = "abcdefghjkmnpqrstuvwxyz23456789";
  std::random_device dice;
  std::string prefix;
  while (prefix.size() < 8) prefix += letters[dice() % letters.size()];
  return prefix + "_";
}

// A rule that cannot be searched at all is refused elsewhere.
Rule rule_to_search(const Rule& board) {
  try {
    return search::searchable(board);
  } catch (const Error&) {
    return {};
  }
}

constexpr std::string_view quit_title = "Save the search before you quit?";

class SearchPanel final : public BackgroundSearch,
                          public std::enable_shared_from_this<SearchPanel> {
 public:
  explicit SearchPanel(Poke wake) : search_(std::move(wake)) {}

  void draw(Session& session) {
    collect();
    recipe_fields();
    rule_and_device(session);
    const std::optional<std::string> refusal =
        search_.findings() ? std::nullopt : refusal_to_start(session);
    buttons(session, refusal.has_value());
    if (const auto& trouble = refusal ? refusal : search_.failure()) {
      paragraph(as_sentence(session, *trouble) + ".", refusal ? colour::warning : colour::error,
                Font::small);
    }
    if (search_.findings()) {
      progress(*search_.findings());
      gallery_.draw(session, search_.findings());
    } else {
      paragraph(
          "This runs 16×16 soups on the plane until they settle, and counts every object that they "
          "leave. A soup's seed is the prefix and then its number, as in apgsearch. Nothing is "
          "sent anywhere.",
          colour::muted);
    }
  }

  bool running() override {
    collect();
    return search_.state() == State::running;
  }

  bool lets_quit(Session& session) override {
    collect();
    if (std::exchange(let_go_, false) || soups() == soups_saved_) return true;
    if (std::ranges::count(session.prompts, quit_title, &Prompt::title) > 0) return false;
    session.prompts.push_front(
        {.title = std::string(quit_title),
         .text = unsaved_text(),
         .choices = {{"Save and quit", reply(&SearchPanel::choose_last_file)},
                     {"Quit without saving", reply(&SearchPanel::quit)},
                     {std::string(cancel_label)}}});
    return false;
  }

 private:
  uint64_t soups() const { return search_.findings() ? search_.findings()->census.soups : 0; }

  void collect() {
    const State before = search_.state();
    const bool had_soups = soups() > 0;
    search_.collect();
    if (!had_soups && soups() > 0) log_line("Search has results");
    if (before == State::paused || search_.state() != State::paused) return;
    log_line(fmt::format("Search paused after {} soups{}", soups(),
                         search_.failure() ? ": " + *search_.failure() : ""));
  }

  // The results are of one recipe, so it stays until they are reset.
  void recipe_fields() {
    const bool fixed = search_.findings() != nullptr;
    const DisabledIf disabled(fixed);
    field_label("Prefix");
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(96));
    ask_for_glyphs(prefix_);
    ImGui::InputText("##prefix", &prefix_, ImGuiInputTextFlags_AutoSelectAll);
    tooltip(fixed ? "Reset the search to change it." : "Every seed begins with this.");
    ImGui::SameLine(0, px(4));
    symmetry_menu(symmetry_);
  }

  void rule_and_device(const Session& session) {
    const Rule& board = session.status->spec.rule;
    const Rule& rule = search_.findings() ? search_.findings()->census.recipe.rule : board;
    field_label("Rule");
    const float device_x = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - px(92);
    text(shortened(to_string(rule), ImGui::GetContentRegionAvail().x - px(100)));
    tooltip("A search takes the board's rule when it starts.", to_string(rule));

    ImGui::SameLine(device_x);
    const std::optional<std::string> no_gpu = gpu::search_unavailable(rule_to_search(rule));
    if (no_gpu) device_ = SearchDevice::cpu;
    const DisabledIf disabled(no_gpu || search_.state() == State::running);
    constexpr std::array<std::string_view, 2> labels = {"GPU", "CPU"};
    if (int chosen = device_ == SearchDevice::cpu ? 1 : 0; segmented("device", labels, chosen)) {
      device_ = chosen == 0 ? SearchDevice::gpu : SearchDevice::cpu;
    }
    tooltip(no_gpu ? as_sentence(session, *no_gpu)
                   : "Both give the same results. Pause to go on with the other.");
  }

  search::Recipe recipe(const Session& session) const {
    search::check_prefix(prefix_);
    return {prefix_, search::searchable(session.status->spec.rule), symmetry_};
  }

  std::optional<std::string> refusal_to_start(const Session& session) const {
    try {
      recipe(session);
      return std::nullopt;
    } catch (const Error& refusal) {
      return refusal.what();
    }
  }

  // It leaves a core to the board and the window.
  LiveSearch::Hire hire(const Session& session) const {
    const int threads = std::max(session.status->engine_options.thread_count() - 1, 1);
    return [threads, device = device_](const search::Recipe& recipe) {
      return search_crew(recipe, device, threads, std::numeric_limits<uint64_t>::max());
    };
  }

  void run_button(Session& session, ImVec2 size, bool refused) {
    const State state = search_.state();
    const bool hopeless = state == State::paused && search::explodes(search_.findings()->census);
    const DisabledIf disabled(refused || hopeless || state == State::pausing);
    if (state == State::idle || !search_.findings()) {
      if (!primary_button("Start###run", size)) return;
      session.search = shared_from_this();
      attempt(session, [&] { search_.start(recipe(session), hire(session)); });
    } else if (state == State::paused) {
      if (!primary_button("Resume###run", size)) return;
      attempt(session, [&] { search_.resume(hire(session)); });
    } else if (ImGui::Button("Pause###run", size)) {
      search_.pause();
    }
  }

  void buttons(Session& session, bool refused) {
    const ImVec2 size(std::floor((ImGui::GetContentRegionAvail().x - px(8)) / 3), 0);
    run_button(session, size, refused);
    ImGui::SameLine(0, px(4));
    const DisabledIf disabled(!search_.findings());
    if (ImGui::Button("Reset", size)) ask_to_reset(session);
    tooltip("Drops the results, to search with another prefix, symmetry or rule.");
    ImGui::SameLine(0, px(4));
    if (ImGui::Button("Save…", size)) {
      choose_file(session, {"Save the search", "search.json", reply(&SearchPanel::save)});
    }
    tooltip("Saves the results as JSON, from which warplife search --output goes on.");
  }

  Reply reply(void (SearchPanel::*act)(Session&, const std::string&)) {
    return [self = shared_from_this(), act](Session& session, const std::string& text) {
      ((*self).*act)(session, text);
    };
  }

  void save(Session& session, const std::string& path) {
    collect();
    const std::shared_ptr<const Findings> findings = search_.findings();
    if (!findings) throw Error("the search was reset, so there is nothing to save");
    search::save_census(path, findings->census, findings->soups_per_second);
    soups_saved_ = findings->census.soups;
    toast(session, Severity::info, "Saved " + path);
  }

  void choose_last_file(Session& session, const std::string& /*text*/) {
    choose_file(session, {"Save the search", "search.json", reply(&SearchPanel::save_and_quit)});
  }

  void save_and_quit(Session& session, const std::string& path) {
    save(session, path);
    quit(session, "");
  }

  void quit(Session& session, const std::string& /*text*/) { let_go_ = session.quitting = true; }

  std::string unsaved_text() const {
    return fmt::format("The results of {} soups are in no file.",
                       with_commas(soups() - soups_saved_));
  }

  void reset(Session& /*session*/, const std::string& /*text*/) {
    search_.reset();
    gallery_ = {};
    soups_saved_ = 0;
  }

  void ask_to_reset(Session& session) {
    if (soups() == soups_saved_) return reset(session, "");
    session.prompts.push_back(
        {.title = "Reset the search?",
         .text = unsaved_text(),
         .choices = {{"Reset the search", reply(&SearchPanel::reset)}, {std::string(cancel_label)}},
         .highlighted = 1});
  }

  void progress(const Findings& findings) const {
    text(with_commas(findings.census.soups) + " soups", colour::text, Font::bold);
    if (search_.state() != State::running) return aside("paused");
    const Int rate = std::round(findings.soups_per_second);
    aside(findings.census.soups == 0 ? "starting…" : with_commas(rate) + " a second",
          device_ == SearchDevice::gpu ? colour::gpu : colour::cpu);
  }

  std::string prefix_ = fresh_prefix();
  Symmetry symmetry_ = Symmetry::c1;
  SearchDevice device_ = SearchDevice::gpu;
  uint64_t soups_saved_ = 0;
  bool let_go_ = false;  // For the quit that is under way.
  Gallery gallery_;
  LiveSearch search_;
};

}  // namespace

std::function<void(Session&)> search_panel(Poke wake) {
  return [panel = std::make_shared<SearchPanel>(std::move(wake))](Session& session) {
    panel->draw(session);
  };
}

}  // namespace warplife::panels
