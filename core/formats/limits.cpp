#include "core/formats/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/units.hpp"

namespace warplife::formats {

void check_working_memory(uint64_t items, uint64_t bytes) {
  constexpr uint64_t items_between_checks = 1 << 16;
  if (items % items_between_checks != 0) return;
  if (const uint64_t free = free_host_bytes(); bytes > free) {
    throw OutOfMemory(
        fmt::format("the pattern is too large: a part of it already takes {}, with {} free",
                    format_bytes(bytes), format_bytes(free)));
  }
}

void make_room(std::string& buffer, size_t size, std::string_view what) {
  if (size <= buffer.capacity()) return;
  const size_t capacity = std::max(size, 2 * buffer.capacity());
  require_host_bytes(capacity, what);
  buffer.reserve(capacity);
}

}  // namespace warplife::formats
