#include "app/window/kernel_watcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/panels/kernels_panel.hpp"
#include "core/base/error.hpp"
#include "core/measure/wording.hpp"

namespace warplife {
namespace {

// Editors save in so many ways (in place, by renaming, over a network) that looking is surer than
// being notified.
constexpr std::chrono::milliseconds time_between_looks(100);

void show_problem(Session& session, const KernelFile& file, const std::string& problem) {
  log_line(kernel_name(file.path) + ": " + problem);
  find_panel(session, panels::kernels_title).open = true;
}

// A row holds the version before for a moment after a reload.
std::optional<KernelTime> latest_time(const Status& status, const KernelFile& file) {
  for (const EngineStatus& row : status.engines) {
    if (row.timing && !row.timing->stale && row.measurement &&
        row.info->name == kernel_name(file.path) &&
        row.info->sources.front().text == file.versions.back().text) {
      return KernelTime{row.measurement->spec, row.timing->ms_per_generation};
    }
  }
  return std::nullopt;
}

}  // namespace

void KernelWatcher::serve(Session& session) {
  if (session.kernels.empty()) return;
  std::vector<News> arrived;
  {
    const std::scoped_lock lock(mutex_);
    paths_.clear();
    for (const KernelFile& file : session.kernels) paths_.push_back(file.path);
    board_ = session.status->spec;
    if (session.status->area.empty()) board_.size = {512, 512};  // A trial needs some board.
    arrived = std::exchange(news_, {});
  }
  if (!thread_.joinable()) thread_ = std::jthread(std::bind_front(&KernelWatcher::watch, this));

  for (News& news : arrived) {
    const auto file = std::ranges::find(session.kernels, news.path, &KernelFile::path);
    if (file == session.kernels.end()) continue;
    file->loading = !news.kernel && news.problem.empty();
    if (file->loading) continue;
    file->problem = news.problem;
    if (!news.kernel) {
      show_problem(session, *file, news.problem);
      continue;
    }
    const KernelVersion& version = file->versions.emplace_back(std::move(news.kernel->version));
    session.post(command::AddEngine{std::move(news.kernel->engine)});
    toast(session, Severity::info, "Loaded " + kernel_name(file->path));
    if (version.flaw) show_problem(session, *file, describe(*version.flaw));
  }
}

void KernelWatcher::watch(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    const std::vector<std::string> paths = paths_;
    const BoardSpec board = board_;
    lock.unlock();
    std::erase_if(last_texts_,
                  [&](const auto& seen) { return !std::ranges::count(paths, seen.first); });
    for (const std::string& path : paths) reload_if_changed(path, board);
    std::this_thread::sleep_for(time_between_looks);
  }
}

void KernelWatcher::reload_if_changed(const std::string& path, const BoardSpec& board) {
  const auto is_new = [&](const std::optional<std::string>& text) {
    const auto [last, first] = last_texts_.try_emplace(path);
    return std::exchange(last->second, text) != text || first;
  };
  SourceFile source;
  try {
    source = read_kernel(path);
  } catch (const Error& error) {
    if (is_new(std::nullopt)) tell({.path = path, .problem = error.what()});
    return;
  }
  if (!is_new(source.text)) return;

  tell({.path = path});
  try {
    if (!next_trial_) next_trial_.emplace();
    tell({.path = path, .kernel = load_kernel(source, board, *next_trial_)});
  } catch (const Error& error) {
    tell({.path = path, .problem = error.what()});
  }
  // A trial serves once. The next one warms up while the user edits.
  try {
    if (next_trial_ && next_trial_->used()) next_trial_.emplace();
  } catch (const Error&) {
    next_trial_.reset();  // The next reload tries again, and reports it.
  }
}

void KernelWatcher::tell(News news) {
  const std::scoped_lock lock(mutex_);
  news_.push_back(std::move(news));
  wake_();
}

bool note_kernel_times(Session& session) {
  bool changed = false;
  for (KernelFile& file : session.kernels) {
    if (file.versions.empty()) continue;
    const std::optional<KernelTime> time = latest_time(*session.status, file);
    if (!time || time == file.versions.back().time) continue;
    changed = true;
    if (std::exchange(file.versions.back().time, time)) continue;
    const std::string comparison = against_previous(file, file.versions.size() - 1);
    toast(session, Severity::info,
          fmt::format("Version {} of {} takes {} ms a generation{}{}", file.versions.size(),
                      kernel_name(file.path), measure::format_figure(time->ms_per_generation),
                      comparison.empty() ? "" : ": ", comparison));
  }
  return changed;
}

}  // namespace warplife
