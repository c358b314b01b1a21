#include "core/host_memory.hpp"

#include <sys/mman.h>

#include <fstream>
#include <memory>
#include <string>

#include "core/error.hpp"

namespace warplife {

uint64_t free_host_bytes() {
  // sysinfo() would leave out the page cache, which the kernel gives up on demand.
  std::ifstream meminfo("/proc/meminfo");
  for (std::string word; meminfo >> word;) {
    if (uint64_t kibibytes = 0; word == "MemAvailable:" && meminfo >> kibibytes) {
      return kibibytes * 1024;
    }
  }
  throw Error("cannot read the free memory from /proc/meminfo");
}

void prefer_huge_pages(void* start, uint64_t bytes) {
  constexpr size_t huge_page = size_t{2} << 20;
  size_t room = bytes;
  if (std::align(huge_page, huge_page, start, room) == nullptr) return;
  madvise(start, room / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace warplife
