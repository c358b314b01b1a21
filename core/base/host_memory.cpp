#include "core/base/host_memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <memory>

#include "core/base/cgroup.hpp"
#include "core/base/error.hpp"
#include "core/base/kernel_figures.hpp"
#include "core/base/units.hpp"

namespace warplife {
namespace {

constexpr uint64_t unlimited = std::numeric_limits<uint64_t>::max();
static_assert(RLIM_INFINITY == unlimited);

std::atomic<uint64_t>& own_cap() {
  static std::atomic<uint64_t> bytes = unlimited;
  return bytes;
}

// What a limit leaves, given the line of /proc/self/status that counts against it.
uint64_t left_of(uint64_t limit, std::string_view held_key) {
  if (limit == unlimited) return unlimited;
  return limit - std::min(limit, kernel_figure("/proc/self/status", held_key).value_or(0) * 1024);
}

uint64_t soft_limit(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : unlimited;
}

}  // namespace

uint64_t free_physical_bytes() {
  // sysinfo() would leave out the page cache, which the kernel gives up on demand.
  const std::optional<uint64_t> kibibytes = kernel_figure("/proc/meminfo", "MemAvailable:");
  if (!kibibytes) throw Error("cannot read the free memory from /proc/meminfo");
  static const std::vector<std::filesystem::path> groups = memory_cgroups("/proc/self");
  return std::min({*kibibytes * 1024, free_cgroup_bytes(groups).value_or(unlimited),
                   left_of(own_cap(), "VmRSS:")});
}

uint64_t free_address_bytes() {
  return std::min(left_of(soft_limit(RLIMIT_AS), "VmSize:"),
                  left_of(soft_limit(RLIMIT_DATA), "VmData:"));
}

uint64_t free_host_bytes() { return std::min(free_physical_bytes(), free_address_bytes()); }

void require_host_bytes(uint64_t bytes, std::string_view what) {
  constexpr uint64_t not_worth_asking = uint64_t{16} << 20;
  if (bytes <= not_worth_asking) return;
  if (const uint64_t free = free_host_bytes(); bytes > free) {
    throw OutOfMemory(fmt::format("{} needs {} of memory, with {} free", what, format_bytes(bytes),
                                  format_bytes(free)));
  }
}

void cap_host_memory(std::optional<uint64_t> bytes) { own_cap() = bytes.value_or(unlimited); }

void prefer_huge_pages(void* start, uint64_t bytes) {
  constexpr size_t huge_page = size_t{2} << 20;
  size_t room = bytes;
  if (std::align(huge_page, huge_page, start, room) == nullptr) return;
  madvise(start, room / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace warplife
