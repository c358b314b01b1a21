#include "core/formats/gzip.hpp"

#define ZLIB_CONST
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <vector>

#include "core/base/error.hpp"

namespace warplife::formats {
namespace {

constexpr int gzip_window = MAX_WBITS + 16;

class Inflater {
 public:
  explicit Inflater(ByteSource source) : source_(std::move(source)) {
    if (inflateInit2(&stream_, gzip_window) != Z_OK) {
      throw OutOfMemory("there is no memory left to inflate the file");
    }
  }
  ~Inflater() { inflateEnd(&stream_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  size_t read(std::span<char> buffer) {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = buffer.size();
    while (stream_.avail_out == buffer.size()) {
      if (stream_.avail_in == 0) {
        stream_.next_in = reinterpret_cast<const Bytef*>(input_.data());
        stream_.avail_in = source_(input_);
      }
      if (code_ == Z_STREAM_END) {
        if (stream_.avail_in == 0) break;
        inflateReset(&stream_);  // Gzip files may be joined end to end.
      }
      code_ = inflate(&stream_, Z_NO_FLUSH);
      if (code_ == Z_BUF_ERROR) throw Error("the gzip data is cut short");
      if (code_ != Z_OK && code_ != Z_STREAM_END) throw Error("the gzip data is damaged");
    }
    return buffer.size() - stream_.avail_out;
  }

 private:
  ByteSource source_;
  std::vector<char> input_ = std::vector<char>(size_t{1} << 16);
  z_stream stream_{};
  int code_ = Z_OK;
};

}  // namespace

ByteSource inflated(ByteSource gzipped) {
  return [inflater = std::make_shared<Inflater>(std::move(gzipped))](std::span<char> buffer) {
    return inflater->read(buffer);
  };
}

ByteSource open_inflated(const std::filesystem::path& path) {
  gzFile opened = path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe");
  if (opened == nullptr) throw Error(std::generic_category().message(errno));
  return [file = std::shared_ptr<gzFile_s>(opened, gzclose)](std::span<char> buffer) {
    const int count = gzread(file.get(), buffer.data(), buffer.size());
    int code = Z_OK;
    gzerror(file.get(), &code);
    if (code == Z_ERRNO) throw Error(std::generic_category().message(errno));
    if (code == Z_BUF_ERROR) throw Error("the gzip data is cut short");
    if (code != Z_OK) throw Error("the gzip data is damaged");
    return static_cast<size_t>(count);
  };
}

void write_gzipped(const ByteProducer& produce, const ByteSink& sink) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, gzip_window, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw OutOfMemory("there is no memory left to compress the file");
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> cleanup(&stream, deflateEnd);
  std::vector<char> buffer(size_t{1} << 16);
  const auto compress = [&](std::string_view bytes, int flush) {
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    do {
      stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
      stream.avail_out = buffer.size();
      deflate(&stream, flush);
      sink({buffer.data(), buffer.size() - stream.avail_out});
    } while (stream.avail_out == 0);
  };
  produce([&](std::string_view bytes) { compress(bytes, Z_NO_FLUSH); });
  compress({}, Z_FINISH);
}

}  // namespace warplife::formats
