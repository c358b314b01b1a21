#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "core/images/image.hpp"

struct GifFileType;

namespace warplife {

// Builds a looping GIF in memory. Each frame gets its own 256 colours, exact if it has no more.
// A frame takes some milliseconds a megapixel, so keep large ones off the UI thread.
class GifEncoder {
 public:
  explicit GifEncoder(Size size);  // Throws Error unless each side is from 1 to 65535.
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  // Takes RGB or RGBA of the encoder's size. Delays are in hundredths of a second, from 2.
  void add_frame(const Image& frame, std::chrono::milliseconds delay);

  size_t bytes_so_far() const { return file_.size(); }

  // The contents of the file, for write_atomically. Throws Error if there were no frames.
  std::string finish() &&;

 private:
  Size size_;
  std::string file_;
  bool has_frames_ = false;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;  // Writes to file_ as it closes.
};

}  // namespace warplife
