#include "gpu/kernels/soups/kernels.hpp"
#include "gpu/kernels/soups/settle.cuh"
#include "gpu/kernels/soups/sha256.cuh"

namespace warplife::gpu::soups {
namespace {

// search::soup_rows again. The host would need several cores to hash soups as fast as they settle.
__global__ void make_soups(MakeJob job) {
  const int index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (index >= job.count) return;

  uint64_t number = job.first + index;
  uint64_t unit = 1;  // Of its next digit.
  int length = job.prefix_length + 1;
  for (; number / unit >= 10; unit *= 10) ++length;
  const Sha256 digest(length, [&](int i) -> uint32_t {
    if (i < job.prefix_length) return job.prefix[i];
    const auto digit = static_cast<uint32_t>(number / unit);
    number -= digit * unit;
    unit /= 10;
    return '0' + digit;
  });

  const uint8_t* placement = job.placements;
  const uint8_t* end = placement + 3 * job.placement_count;
  for (int y = 0; y < soup_rows; ++y) {
    uint32_t row = 0;
    for (; placement < end && placement[2] == y; placement += 3) {
      row |= digest.bit(placement[0]) << placement[1];
    }
    job.rows[index * soup_rows + y] = row;
  }
}

}  // namespace

std::shared_ptr<const Kernel> maker() { return builtin_kernel(make_soups); }

std::shared_ptr<const Kernel> conway_settler() { return builtin_kernel(settle_soups<Conway>); }

}  // namespace warplife::gpu::soups
