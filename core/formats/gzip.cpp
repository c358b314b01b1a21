#include "core/formats/gzip.hpp"

#define ZLIB_CONST
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <vector>

#include "core/error.hpp"

namespace warplife::formats {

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
  constexpr int gzip_window = MAX_WBITS + 16;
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
