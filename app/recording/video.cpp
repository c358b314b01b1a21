#include "app/recording/video.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "app/process/child_process.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/units.hpp"

namespace warplife {
namespace {

// It goes with the object, or with the process, however that ends.
class NamelessFile {
 public:
  NamelessFile() {
    std::string name = std::filesystem::temp_directory_path() / "warplife-XXXXXX";
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0) fail();
    unlink(name.c_str());
  }
  ~NamelessFile() { close(descriptor_); }
  NamelessFile(const NamelessFile&) = delete;
  NamelessFile& operator=(const NamelessFile&) = delete;

  int descriptor() const { return descriptor_; }

  // Empty at the end.
  std::string piece_at(off_t offset) const {
    std::string piece(size_t{1} << 20, '\0');
    const ssize_t count = pread(descriptor_, piece.data(), piece.size(), offset);
    if (count < 0) fail();
    piece.resize(count);
    return piece;
  }

 private:
  [[noreturn]] static void fail() {
    throw Error(fmt::format("cannot use a temporary file for ffmpeg: {}", std::strerror(errno)));
  }

  int descriptor_ = -1;
};

// The codec is left to ffmpeg, which takes H.264 and VP9 if it was built with them.
std::vector<std::string> ffmpeg_command(const Video& video) {
  std::vector<std::string> words;
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  add({"ffmpeg", "-nostdin", "-y", "-loglevel", "error"});
  add({"-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", format_size(video.size)});
  add({"-framerate", std::to_string(video.pace.frame_rate), "-i", "pipe:0"});
  // Browsers play only 4:2:0, whose sides are even.
  add({"-vf",
       fmt::format("pad={}:{}:color=0x{:06X},scale=out_color_matrix=bt709",
                   round_up(video.size.width, 2), round_up(video.size.height, 2), video.padding)});
  add({"-pix_fmt", "yuv420p", "-colorspace", "bt709", "-crf", "18"});
  if (video.format == VideoFormat::mp4) {
    add({"-movflags", "+faststart", "-f", "mp4"});
  } else {
    add({"-b:v", "0", "-cpu-used", "5", "-f", "webm"});
  }
  add({"/dev/stdout"});  // As a file, unlike pipe:1, it can seek.
  return words;
}

// Its first line names the cause, and the rest what followed from it.
Error failure_of_ffmpeg(int status, std::string_view complaints) {
  constexpr size_t longest = 300;
  complaints = trimmed(complaints);
  std::string cause(complaints.substr(0, std::min(complaints.find('\n'), longest)));
  std::erase_if(cause, [](unsigned char byte) { return byte < ' ' || byte > '~'; });
  if (cause.empty()) {
    cause = status == 0  ? "it ended without making the whole video"
            : status > 0 ? fmt::format("its exit status was {}", status)
                         : strsignal(-status);
  }
  return Error("ffmpeg failed: " + cause);
}

}  // namespace

void require_ffmpeg() {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((std::filesystem::path(folder) / "ffmpeg").c_str(), X_OK) == 0) return;
  }
  throw Error("MP4 and WebM need ffmpeg, which is not on the PATH: install it, or record a GIF");
}

void encode_video(const Video& video, const std::function<Image()>& next_frame,
                  const ByteSink& sink, const std::stop_token& stop) {
  const NamelessFile output;
  const NamelessFile complaints;
  const ChildProcess ffmpeg(ffmpeg_command(video),
                            ChildProcess::Files{output.descriptor(), complaints.descriptor()});
  const std::stop_callback on_stop(stop, [&ffmpeg] { ffmpeg.end(); });

  bool taken = true;
  for (int64_t frame = 0; taken && frame < video.pace.frames; ++frame) {
    const Image image = next_frame();
    taken = send_part(ffmpeg.socket(),
                      {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size()});
  }
  send_all(ffmpeg.socket(), "");
  const int status = ffmpeg.wait();
  // It can say that the disk is full, and still end with a status of 0.
  const std::string complaint = complaints.piece_at(0);
  const bool disk_full = complaint.find(std::strerror(ENOSPC)) != complaint.npos;
  std::string piece = output.piece_at(0);
  if (status != 0 || !taken || disk_full || piece.empty()) {
    throw failure_of_ffmpeg(status, complaint);
  }
  for (off_t offset = 0; !piece.empty(); piece = output.piece_at(offset += std::ssize(piece))) {
    sink(piece);
  }
}

}  // namespace warplife
