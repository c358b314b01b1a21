#include "core/formats/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/units.hpp"

namespace warplife::formats {
namespace {

// So little memory that it is not worth asking whether it is free.
constexpr uint64_t small_bytes = uint64_t{1} << 22;

}  // namespace

void check_pattern_fits(Size size) {
  const double bytes = 8.0 * static_cast<double>(divide_up(size.width, 64)) * size.height;
  if (bytes <= small_bytes) return;
  const uint64_t budget = free_host_bytes() / 2;
  const bool too_long = std::max(size.width, size.height) > max_side;
  if (!too_long && bytes <= static_cast<double>(budget)) return;
  throw OutOfMemory(fmt::format(
      "the pattern is too large: it is {} and needs {}, and {}", format_size(size),
      bytes < 0x1p63 ? format_bytes(static_cast<uint64_t>(bytes))
                     : fmt::format("{:.1e} bytes", bytes),
      too_long ? fmt::format("a side may be at most {}", max_side)
               : fmt::format("the limit is {}, half of free memory", format_bytes(budget))));
}

void check_working_memory(uint64_t items, uint64_t bytes) {
  constexpr uint64_t items_between_checks = 1 << 18;
  if (items % items_between_checks != 0) return;
  if (const uint64_t free = free_host_bytes(); bytes > free) {
    throw OutOfMemory(
        fmt::format("the pattern is too large: a part of it already takes {}, with {} free",
                    format_bytes(bytes), format_bytes(free)));
  }
}

void check_buffer_fits(std::string_view what, uint64_t bytes) {
  if (bytes <= small_bytes) return;
  if (const uint64_t free = free_host_bytes(); bytes > free) {
    throw OutOfMemory(fmt::format("{} needs {} of memory, with {} free", what, format_bytes(bytes),
                                  format_bytes(free)));
  }
}

void make_room(std::string& buffer, size_t size, std::string_view what) {
  if (size <= buffer.capacity()) return;
  const size_t capacity = std::max(size, 2 * buffer.capacity());
  check_buffer_fits(what, capacity);
  buffer.reserve(capacity);
}

}  // namespace warplife::formats
