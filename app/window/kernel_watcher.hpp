// Reloads users' kernels when their files change, on a thread of its own.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "app/session/session.hpp"
#include "app/user_kernels/loading.hpp"

namespace warplife {

class KernelWatcher {
 public:
  // `wake` is called from that thread when there is news for serve().
  explicit KernelWatcher(std::function<void()> wake) : wake_(std::move(wake)) {}

  // Once a frame: watches the session's kernel files, and brings it what became of them.
  void serve(Session& session);

 private:
  // With neither a kernel nor a problem, the file is being loaded.
  struct News {
    std::string path;
    std::optional<LoadedKernel> kernel;
    std::string problem;
  };

  void watch(const std::stop_token& stop);
  void reload_if_changed(const std::string& path, const BoardSpec& board);
  void tell(News news);

  std::function<void()> wake_;

  std::mutex mutex_;  // For the next three.
  std::vector<std::string> paths_;
  BoardSpec board_;
  std::vector<News> news_;

  // The thread's own. A file that cannot be read has no text.
  std::map<std::string, std::optional<std::string>> last_texts_;
  std::optional<Trial> next_trial_;

  std::jthread thread_;  // Last, so that it ends first.
};

// Gives each file's latest version its time from the engine list, and announces the first. Returns
// whether any time changed.
bool note_kernel_times(Session& session);

}  // namespace warplife
