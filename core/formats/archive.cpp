#include "core/formats/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <clocale>
#include <cwchar>
#include <exception>
#include <memory>

#include "core/base/error.hpp"
#include "core/formats/limits.hpp"

namespace warplife::formats {
namespace {

namespace fs = std::filesystem;

using Archive = std::shared_ptr<archive>;

constexpr size_t block_bytes = size_t{1} << 16;

std::string_view cause_in(const Archive& file) {
  const char* cause = archive_error_string(file.get());
  const std::string_view text = cause == nullptr ? "it is damaged" : cause;
  return text.substr(0, text.find('\n'));
}

[[noreturn]] void fail_with(const Archive& file) {
  throw Error(fmt::format("the archive cannot be read: {}", cause_in(file)));
}

// The thread's locale, while the result lives.
auto use_utf8() {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  using Restore = std::unique_ptr<std::remove_pointer_t<locale_t>, locale_t (*)(locale_t)>;
  return Restore(uselocale(utf8), uselocale);
}

Archive new_reader() {
  Archive file(archive_read_new(), archive_read_free);
  for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                             archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5, archive_read_support_filter_gzip,
                             archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                             archive_read_support_filter_zstd, archive_read_support_filter_lzma,
                             archive_read_support_filter_lzip, archive_read_support_filter_lz4,
                             archive_read_support_filter_compress}) {
    support(file.get());
  }
  return file;
}

// Null if this is not an archive.
Archive open_archive(const fs::path& path) {
  // A look into a pipe would use up its first bytes.
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return nullptr;
  Archive file = new_reader();
  if (archive_read_open_filename(file.get(), path.c_str(), block_bytes) != ARCHIVE_OK) {
    return nullptr;
  }
  return file;
}

// Moves to the next regular file, and gives its name.
std::optional<std::string> next_file(const Archive& file) {
  // libarchive converts names to the thread's locale, and in "C" it loses all that are not ASCII.
  const auto restore = use_utf8();
  while (true) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(file.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail_with(file);
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* name = archive_entry_pathname(entry);
    return fs::path(name == nullptr ? "unnamed" : name).lexically_normal().relative_path().string();
  }
}

class Decompressor {
 public:
  explicit Decompressor(ByteSource source) : source_(std::move(source)) {
    archive_read_support_format_raw(file_.get());
    archive_read_support_format_empty(file_.get());
    require(archive_read_open(file_.get(), this, nullptr, fetch, nullptr) == ARCHIVE_OK);
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(file_.get(), &entry);
    const int format = archive_format(file_.get());
    is_empty_ = format == ARCHIVE_FORMAT_EMPTY;
    if (format != ARCHIVE_FORMAT_RAW && format != 0 && !is_empty_) {
      throw Error(
          "this is an archive, and one cannot be read from a pipe or from inside another: make it "
          "a file of its own first");
    }
    require(status == ARCHIVE_OK || is_empty_);
  }
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;

  size_t read(std::span<char> buffer) {
    if (is_empty_) return 0;
    const la_ssize_t count = archive_read_data(file_.get(), buffer.data(), buffer.size());
    require(count >= 0);
    return count;
  }

 private:
  static la_ssize_t fetch(archive* /*file*/, void* self, const void** bytes) {
    Decompressor& that = *static_cast<Decompressor*>(self);
    *bytes = that.block_.data();
    try {
      if (!that.source_failure_) return static_cast<la_ssize_t>(that.source_(that.block_));
    } catch (...) {
      that.source_failure_ = std::current_exception();
    }
    return ARCHIVE_FATAL;
  }

  void require(bool succeeded) const {
    if (source_failure_) std::rethrow_exception(source_failure_);
    if (!succeeded) {
      throw Error(fmt::format("the compressed data is damaged or cut short: {}", cause_in(file_)));
    }
  }

  ByteSource source_;
  std::exception_ptr source_failure_;
  std::vector<char> block_ = std::vector<char>(block_bytes);
  Archive file_ = new_reader();
  bool is_empty_ = false;
};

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

ByteSource decompressed(ByteSource source) {
  return [stream = std::make_shared<Decompressor>(std::move(source))](std::span<char> buffer) {
    return stream->read(buffer);
  };
}

std::string legible(std::string_view name) {
  const auto restore = use_utf8();
  std::string text;
  while (!name.empty()) {
    const auto first = static_cast<unsigned char>(name[0]);
    std::mbstate_t state{};
    size_t length = std::mbrlen(std::to_address(name.begin()), name.size(), &state);
    if (length == 0 || length > name.size()) {
      text += fmt::format("%{:02X}", first);
      length = 1;
    } else {
      text += first < ' ' || first == 0x7F ? "?" : name.substr(0, length);
    }
    name.remove_prefix(length);
  }
  return text;
}

}  // namespace warplife::formats
