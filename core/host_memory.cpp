#include "core/host_memory.hpp"

#include <fstream>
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

}  // namespace warplife
