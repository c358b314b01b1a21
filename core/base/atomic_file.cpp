#include "core/base/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <mutex>
#include <random>
#include <set>
#include <system_error>

#include "core/base/error.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

void require(bool succeeded, const fs::path& path, int code) {
  if (succeeded) return;
  throw Error(
      fmt::format("{} (cannot write {})", std::generic_category().message(code), path.string()));
}

// Renaming onto a link would replace the link, not the file it names.
fs::path followed(fs::path path) {
  constexpr int most_links = 40;
  std::error_code not_a_link;
  for (int link = 0; link < most_links; ++link) {
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

fs::path folder_of(const fs::path& path) { return path.parent_path() / "."; }

class File {
 public:
  // Errors speak of `name`, the file that the user asked for.
  File(const fs::path& path, const char* mode, fs::path name)
      : name_(std::move(name)), file_(std::fopen(path.c_str(), mode)) {
    check(file_ != nullptr);
  }
  ~File() { std::fclose(file_); }
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  int descriptor() const { return fileno(file_); }
  void check(bool succeeded) const { require(succeeded, name_, errno); }

  void write(const ByteProducer& produce) const {
    produce([this](std::string_view bytes) {
      check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_) == 1);
    });
    check(std::fflush(file_) == 0);
  }

 private:
  fs::path name_;
  std::FILE* file_;
};

// The files being written, each beside the one that it is to replace.
std::mutex drafts_mutex;
std::set<fs::path> drafts;

}  // namespace

void check_writable(const fs::path& path) {
  struct stat old{};
  if (stat(path.c_str(), &old) == 0) {
    require(!S_ISDIR(old.st_mode), path, EISDIR);
    if (access(path.c_str(), W_OK) != 0) require(false, path, errno);
    if (!S_ISREG(old.st_mode)) return;
  }
  if (access(folder_of(followed(path)).c_str(), W_OK) != 0) require(false, path, errno);
}

void write_atomically(const fs::path& path, const ByteProducer& produce) {
  check_writable(path);
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    File(path, "we", path).write(produce);
    return;
  }
  const fs::path target = followed(path);
  const fs::path draft =
      folder_of(target) / fmt::format(".warplife-{:08x}.part", std::random_device()());
  std::unique_lock lock(drafts_mutex);
  const File file(draft, "wxe", path);
  try {
    drafts.insert(draft);
    lock.unlock();
    // Not checked: some file systems, such as FAT, have no permissions to set.
    if (exists) fchmod(file.descriptor(), old.st_mode & 0777);
    file.write(produce);
    file.check(fsync(file.descriptor()) == 0);
    lock.lock();
    file.check(std::rename(draft.c_str(), target.c_str()) == 0);
    drafts.erase(draft);
  } catch (...) {
    if (!lock) lock.lock();
    unlink(draft.c_str());
    drafts.erase(draft);
    throw;
  }
}

void abandon_writes() {
  drafts_mutex.lock();
  for (const fs::path& draft : drafts) unlink(draft.c_str());
}

void write_atomically(const fs::path& path, std::string_view contents) {
  write_atomically(path, [contents](const ByteSink& sink) { sink(contents); });
}

void write_standard_output(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), bytes.size(), 1, stdout) != 1 || std::fflush(stdout) != 0) {
    require(false, "the standard output", errno);
  }
}

}  // namespace warplife
