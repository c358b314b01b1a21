#include "core/base/pages.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/units.hpp"

namespace warplife {

Pages::Pages(uint64_t bytes, bool huge) {
  size_t length = bytes + (huge ? huge_page_bytes : 0);
  start_ = mmap(nullptr, length, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start_ == MAP_FAILED) {
    throw OutOfMemory(fmt::format("the system refused {} of memory", format_bytes(bytes)));
  }
  mapping_ = {start_, [length](void* start) { munmap(start, length); }};
  if (!huge) return;
  std::align(huge_page_bytes, bytes, start_, length);
  prefer_huge_pages(start_, bytes);
}

}  // namespace warplife
