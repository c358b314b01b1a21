// A pretend GPU that fails on demand, and the boards that these tests share.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <memory>
#include <string>

#include "core/life/engine_info.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/puppet.hpp"

namespace warplife {

struct PretendGpu {
  std::atomic<bool> lost = false;  // Every call throws DeviceLost.
  std::atomic<int> calls_until_lost = -1;
  std::atomic<int> calls_until_out_of_memory = -1;  // That one call throws.
  std::atomic<bool> allocation_fails = false;
  std::atomic<bool> fails_part_way = false;  // advance runs out of memory after one generation.
  std::atomic<uint64_t> free_bytes = uint64_t{1} << 40;
  std::atomic<bool> hangs = false;  // advance returns only when it is stopped.
  std::atomic<bool> hanging = false;
  std::atomic<bool> wrong = false;  // advance does nothing.
  std::atomic<bool> lazy = false;   // It does nothing but take a moment: enough for still lifes.

  std::atomic<int64_t> calls = 0;
  std::atomic<int64_t> engines_made = 0;
  std::atomic<int64_t> generations = 0;
  std::atomic<int64_t> counts = 0;
  std::atomic<int64_t> views = 0;
  std::atomic<int64_t> cells_read = 0;
  std::atomic<int64_t> cells_written = 0;
};

// A row that runs the default CPU engine underneath. It needs a byte for each cell.
EngineInfo pretend_engine(const std::shared_ptr<PretendGpu>& gpu, std::string name = "pretend");

// "tiles", which passes for `sparse`. hashlife computes its cells.
EngineInfo pretend_tiles(const std::shared_ptr<Strings>& strings);

// The CPU engines, then the pretend one, which is preferred to the other dense ones. `auto` tries
// none of them, so a board stays where it starts.
EngineTable table_with(const std::shared_ptr<PretendGpu>& gpu);
// The same without hashlife, so that the pretend one gets open edges too.
EngineTable dense_table_with(const std::shared_ptr<PretendGpu>& gpu);

// With no live timings.
SimulationSetup quiet_setup(EngineTable engines);

inline const Bitmap glider = picture(".o./..o/ooo");
inline const Bitmap block = picture("oo/oo");
inline const Bitmap gosper_gun = picture(
    "........................o/......................o.o/............oo......oo............oo/"
    "...........o...o....oo............oo/oo........o.....o...oo/oo........o...o.oo....o.o/"
    "..........o.....o.......o/...........o...o/............oo");
inline const Int far = power_of_two(100);
inline const SoupBoard small_soup{{.size = {40, 30}}, {.density = 0.4, .seed = 7}};
inline const Rect small_area = centred(small_soup.spec.size);

Bitmap small_soup_after(int64_t generations);
command::Apply stamp(const Place& corner, const Bitmap& cells, uint64_t stroke = 0);

inline bool tells_of_cropping(const Toast& toast) {
  return toast.text.starts_with("The cells beyond the new edges");
}

// Whether exactly one toast has come since the last call, and it says this.
testing::AssertionResult said(Driver& driver, std::string_view words);

}  // namespace warplife
