// A board reduced to something of the window's size: one shade for each square of cells.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/geometry.hpp"

namespace warplife {

// Texel (x, y) stands for the square of side 2^level whose corner is cell (x, y) * 2^level.
struct ViewRegion {
  Rect texels;  // Not empty, and every texel touches the board. Cells off it count as dead.
  int level = 0;

  bool operator==(const ViewRegion&) const = default;
};

// A square's density, rounded up: only an empty one is 0, so a lone cell stays visible. Sixteen
// bits tell one cell more from one less in a square of 128x128, which is how a change shows from
// afar.
using Shade = uint16_t;
inline constexpr Shade full_shade = 65535;

// For a population below 2^48, and a level below 32.
constexpr Shade shade(uint64_t population, int level) {
  if (population == 0) return 0;
  return static_cast<Shade>(((population * full_shade - 1) >> (2 * level)) + 1);
}

// From 0 to 255, and likewise rounded up.
constexpr uint8_t in_a_byte(Shade shade) { return static_cast<uint8_t>((shade + 256) / 257); }

// The shades of a region, wherever they are. Immutable, and safe to share between threads.
class ViewImage {
 public:
  explicit ViewImage(Size size) : size_(size) {}
  virtual ~ViewImage() = default;

  Size size() const { return size_; }

  // Row after row, unpadded. Copies from the GPU if the image is there.
  virtual std::vector<Shade> shades() const = 0;

  // Under a rule with more than two states, each texel also has the mean of the state_colours of
  // its cells that are not dead.
  virtual bool coloured() const { return false; }
  virtual std::vector<uint32_t> colours() const { return {}; }

 private:
  Size size_;
};

class HostViewImage final : public ViewImage {
 public:
  HostViewImage(Size size, std::vector<Shade> shades, std::vector<uint32_t> colours = {})
      : ViewImage(size), shades_(std::move(shades)), colours_(std::move(colours)) {}

  std::vector<Shade> shades() const override { return shades_; }
  bool coloured() const override { return !colours_.empty(); }
  std::vector<uint32_t> colours() const override { return colours_; }

 private:
  std::vector<Shade> shades_;
  std::vector<uint32_t> colours_;
};

}  // namespace warplife
