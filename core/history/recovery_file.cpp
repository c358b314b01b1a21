#include "core/history/recovery_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <fstream>

#include "core/base/atomic_file.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/xdg.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

// The file is gzipped RLE, so that Golly opens it too and gzip's checksum finds any damage. Its
// first comment is this, and the version.
constexpr std::string_view signature = "warplife recovery file, version ";
constexpr int64_t format_version = 1;

constexpr std::string_view folder_prefix = "recovery-";

// The board's path is in a file of its own, so that a release which knows nothing of it still
// restores the board with exactly its own comments.
constexpr std::string_view path_file = "path";

int64_t take_version(Description& description) {
  std::vector<std::string>& comments = description.comments;
  if (comments.empty() || !comments[0].starts_with(signature)) throw Error("it has no version");
  const auto version = parse_integer(std::string_view(comments[0]).substr(signature.size()));
  if (!version) throw Error("its version is not a number");
  comments.erase(comments.begin());
  return *version;
}

void examine(const std::shared_ptr<RecoveryFolder>& folder, Leftovers& found) {
  const fs::path file = folder->file();
  if (!fs::exists(file)) return folder->discard();
  try {
    Pattern pattern = load_pattern(file).pattern;
    if (take_version(pattern.description) <= format_version) {
      found.work.push_back({.folder = folder,
                            .pattern = std::move(pattern),
                            .path = folder->board_path(),
                            .written = std::chrono::time_point_cast<std::chrono::microseconds>(
                                std::chrono::file_clock::to_sys(fs::last_write_time(file)))});
      return;
    }
    found.warnings.push_back(
        fmt::format("{} holds unsaved work from a later version of warplife.", file.string()));
  } catch (const OutOfMemory&) {
    throw;
  } catch (const Error& error) {
    const fs::path beside_folder = file.parent_path().string() + ".rle.gz";
    fs::rename(file, beside_folder);
    folder->discard();
    found.warnings.push_back(fmt::format("A damaged recovery file was set aside as {} ({}).",
                                         set_aside(beside_folder).string(), error.what()));
  }
}

}  // namespace

std::shared_ptr<RecoveryFolder> RecoveryFolder::create(const fs::path& directory) {
  std::error_code failure;
  fs::create_directories(directory, failure);
  // Until the folder is locked, an instance that is starting up may clear it away as empty.
  for (int attempt = 0; attempt < 3 && !failure; ++attempt) {
    std::string name = (directory / folder_prefix).string() + "XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      failure.assign(errno, std::generic_category());
    } else if (auto folder = claim(name)) {
      return folder;
    }
  }
  throw Error(fmt::format("cannot write in {}: {}", directory.string(),
                          failure ? failure.message() : "it does not support locks"));
}

std::shared_ptr<RecoveryFolder> RecoveryFolder::claim(const fs::path& folder) {
  // A lock file, as network file systems lock only what is open for writing.
  const fs::path name = folder / "lock";
  const int lock = open(name.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (lock < 0) return nullptr;
  std::shared_ptr<RecoveryFolder> claimed(new RecoveryFolder(folder, lock));
  return flock(lock, LOCK_EX | LOCK_NB) == 0 && fs::exists(name) ? claimed : nullptr;
}

RecoveryFolder::~RecoveryFolder() { close(lock_); }

void RecoveryFolder::write(Pattern pattern) const {
  std::vector<std::string>& comments = pattern.description.comments;
  comments.insert(comments.begin(), fmt::format("{}{}", signature, format_version));
  save_pattern(pattern, file());
}

std::string RecoveryFolder::board_path() const {
  std::error_code none;  // The work is worth offering without its name.
  if (fs::file_size(path_ / path_file, none) > PATH_MAX) return "";
  std::ifstream file(path_ / path_file);
  std::string path;
  std::getline(file, path, '\0');
  return path;
}

void RecoveryFolder::write_board_path(const std::string& path) const {
  write_atomically(path_ / path_file, fs::absolute(path).string());
}

void RecoveryFolder::discard() const {
  std::error_code ignored;  // At worst the work is offered once more.
  fs::remove_all(path_, ignored);
}

Leftovers find_leftovers(const fs::path& directory) {
  Leftovers found;
  std::error_code none_yet;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory, none_yet)) {
    if (!entry.path().filename().string().starts_with(folder_prefix)) continue;
    try {
      if (auto folder = RecoveryFolder::claim(entry.path())) examine(folder, found);
    } catch (const std::exception& error) {
      found.warnings.push_back(fmt::format("Unsaved work could not be read: {}.", error.what()));
    }
  }
  std::ranges::sort(found.work, std::greater{}, &AbandonedWork::written);
  return found;
}

}  // namespace warplife
