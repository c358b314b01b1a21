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
#include "core/history/history_status.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

// The file is gzipped RLE, so that Golly opens it too and gzip's checksum finds any damage. Its
// first comment is this, and the version.
constexpr std::string_view signature = "warplife recovery file, version ";
constexpr int64_t rle_version = 1;

// The board is in the tree file, and the RLE file holds only its version. A release that knows only
// version 1 would delete a folder without that file, and leaves one with a later version alone.
constexpr int64_t tree_version = 2;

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

// Version 1 is read into one bitmap, with 64-bit numbers, by a release that knows only two states,
// no B0 and plain edges.
bool fits_rle_version(const Pattern& pattern) {
  const BoardSpec spec = pattern.spec();
  if (!spec.rule.plain() || spec.rule.background() != Background::off || !spec.edges.native()) {
    return false;
  }
  const Box live = pattern.cells.bounds();
  return Box(0, 0, 0, 0).grown(power_of_two(60)).contains(live) &&
         bit_width(pattern.generation) < 63 && std::max(live.width, live.height) <= max_side &&
         Bitmap::bytes_for(size_of(live)) <= autosave_byte_limit;
}

void save_as_version(int64_t version, Pattern pattern, const fs::path& file) {
  std::vector<std::string>& comments = pattern.description.comments;
  comments.insert(comments.begin(), fmt::format("{}{}", signature, version));
  save_self_contained(pattern, file);
}

// Returns where the cells now are.
fs::path set_aside_files(const RecoveryFolder& folder) {
  const auto move_out = [](const fs::path& file, const char* extension) {
    const fs::path beside_folder = file.parent_path().string() + extension;
    fs::rename(file, beside_folder);
    return set_aside(beside_folder);
  };
  fs::path cells = move_out(folder.file(), ".rle.gz");
  if (fs::exists(folder.tree_file())) cells = move_out(folder.tree_file(), ".mc.gz");
  folder.discard();
  return cells;
}

void examine(const std::shared_ptr<RecoveryFolder>& folder, Leftovers& found) {
  const fs::path file = folder->file();
  if (!fs::exists(file)) return folder->discard();
  try {
    Pattern pattern = load_pattern(file).pattern;
    const int64_t version = take_version(pattern.description);
    if (version > tree_version) {
      found.warnings.push_back(
          fmt::format("{} holds unsaved work from a later version of warplife.", file.string()));
      return;
    }
    if (version == tree_version) {
      pattern = load_pattern(folder->tree_file()).pattern;
      take_version(pattern.description);
    }
    found.work.push_back({.folder = folder,
                          .pattern = std::move(pattern),
                          .path = folder->board_path(),
                          .written = std::chrono::time_point_cast<std::chrono::microseconds>(
                              std::chrono::file_clock::to_sys(fs::last_write_time(file)))});
  } catch (const OutOfMemory&) {
    throw;
  } catch (const Error& error) {
    found.warnings.push_back(fmt::format("A damaged recovery file was set aside as {} ({}).",
                                         set_aside_files(*folder).string(), error.what()));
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

// The RLE file says which of the two counts, so a crash between the steps leaves a whole board.
void RecoveryFolder::write(Pattern pattern) const {
  if (fits_rle_version(pattern)) {
    save_as_version(rle_version, std::move(pattern), file());
    fs::remove(tree_file());
  } else {
    save_as_version(tree_version, std::move(pattern), tree_file());
    save_as_version(tree_version, {}, file());
  }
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
