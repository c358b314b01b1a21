#pragma once

#include <memory>
#include <string>
#include <utility>

#include "core/base/clock.hpp"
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

  // Takes RGB or RGBA of the encoder's size. A GIF's delays are in hundredths of a second, from 2,
  // so what one gains or loses is made up by the next: 30 frames a second are 3, 4, 3, 3, 4, 3.
  void add_frame(const Image& frame, Seconds delay);

  size_t bytes_so_far() const { return file_.size(); }
  std::string take_bytes() { return std::exchange(file_, {}); }  // To write the file in parts.

  // The contents of the file, less what was taken. Throws Error if there were no frames.
  std::string finish() &&;

 private:
  Size size_;
  std::string file_;
  double hundredths_owed_ = 0;
  bool has_frames_ = false;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;  // Writes to file_ as it closes.
};

}  // namespace warplife
