// Rectangles for the soup search. Unlike Rect they are 32-bit, and need no standard library, which
// kernels compiled at run time lack.
#pragma once

// For code that both processors run.
#ifdef __CUDACC__
#define WARPLIFE_PORTABLE __device__ __forceinline__
#else
#define WARPLIFE_PORTABLE inline
#endif

namespace warplife::search {

struct Spot {
  int x;
  int y;

  friend constexpr Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Spot operator*(Spot a, int times) { return {a.x * times, a.y * times}; }
};

struct alignas(16) Patch {
  int left;
  int top;
  int right;  // These two are one past the last cell.
  int bottom;

  constexpr int width() const { return right - left; }
  constexpr int height() const { return bottom - top; }
  constexpr bool empty() const { return right <= left; }
  constexpr Spot corner() const { return {left, top}; }
  constexpr bool fits(int side) const { return width() <= side && height() <= side; }

  constexpr Patch grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
  constexpr Patch operator+(Spot by) const {
    return {left + by.x, top + by.y, right + by.x, bottom + by.y};
  }
  constexpr Patch operator-(Spot by) const { return *this + by * -1; }

  // The smallest that holds both.
  constexpr Patch operator|(Patch other) const {
    return {left < other.left ? left : other.left, top < other.top ? top : other.top,
            right > other.right ? right : other.right,
            bottom > other.bottom ? bottom : other.bottom};
  }
  constexpr bool holds(Patch other) const {
    return left <= other.left && top <= other.top && other.right <= right && other.bottom <= bottom;
  }
};

// The bounds of no cells. It is so far inside out that it stays empty when grown or moved, adds
// nothing to a union, and lies beyond everything on every side.
constexpr Patch nowhere() { return {1 << 28, 1 << 28, -(1 << 28), -(1 << 28)}; }

constexpr Patch square_at(Spot corner, int side) {
  return {corner.x, corner.y, corner.x + side, corner.y + side};
}

// Whether cells in `a` and in `b` share no neighbour, now or as `a` drifts on.
constexpr bool parting(Patch a, Patch b, Spot drift) {
  return (a.left >= b.right + 2 && drift.x >= 0) || (a.right + 2 <= b.left && drift.x <= 0) ||
         (a.top >= b.bottom + 2 && drift.y >= 0) || (a.bottom + 2 <= b.top && drift.y <= 0);
}

}  // namespace warplife::search
