#include "core/formats/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <clocale>
#include <memory>

#include "core/base/error.hpp"
#include "core/formats/limits.hpp"

namespace warplife::formats {
namespace {

namespace fs = std::filesystem;

using Archive = std::shared_ptr<archive>;

[[noreturn]] void fail_with(const Archive& file) {
  const char* cause = archive_error_string(file.get());
  const std::string_view line = cause == nullptr ? "it is damaged" : cause;
  throw Error(fmt::format("the archive cannot be read: {}", line.substr(0, line.find('\n'))));
}

// Null if this is not an archive.
Archive open_archive(const fs::path& path) {
  // A look into a pipe would use up its first bytes.
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return nullptr;
  Archive file(archive_read_new(), archive_read_free);
  for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                             archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5, archive_read_support_filter_gzip,
                             archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                             archive_read_support_filter_zstd}) {
    support(file.get());
  }
  constexpr size_t block_bytes = size_t{1} << 16;
  if (archive_read_open_filename(file.get(), path.c_str(), block_bytes) != ARCHIVE_OK) {
    return nullptr;
  }
  return file;
}

// Moves to the next regular file, and gives its name.
std::optional<std::string> next_file(const Archive& file) {
  // libarchive converts names to the thread's locale, and in "C" it loses all that are not ASCII.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  using Restore = std::unique_ptr<std::remove_pointer_t<locale_t>, locale_t (*)(locale_t)>;
  const Restore restore(uselocale(utf8), uselocale);
  while (true) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(file.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail_with(file);
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* name = archive_entry_pathname(entry);
    return fs::path(name == nullptr ? "" : name).lexically_normal().relative_path().string();
  }
}

}  // namespace

std::optional<std::vector<std::string>> list_archive(const fs::path& path) {
  const Archive file = open_archive(path);
  if (file == nullptr) return std::nullopt;
  std::vector<std::string> names;
  uint64_t bytes = 0;
  while (std::optional<std::string> name = next_file(file)) {
    bytes += sizeof(std::string) + name->size();
    names.push_back(std::move(*name));
    check_working_memory(names.size(), bytes);
  }
  return names;
}

ByteSource open_archived(const fs::path& path, size_t index) {
  const Archive file = open_archive(path);
  for (size_t i = 0; i <= index; ++i) {
    if (file == nullptr || !next_file(file)) throw Error("the archive changed while it was read");
  }
  return [file](std::span<char> buffer) {
    const la_ssize_t count = archive_read_data(file.get(), buffer.data(), buffer.size());
    if (count < 0) fail_with(file);
    return static_cast<size_t>(count);
  };
}

}  // namespace warplife::formats
