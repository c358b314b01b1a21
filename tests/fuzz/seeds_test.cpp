// Replays the fuzzer's seeds through its checks, which abort when one fails.
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/support/scratch_folder.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace warplife {
namespace {

// In a buffer of its own, so that a sanitizer sees a read past its end.
void replay(std::string_view text) {
  const std::vector<uint8_t> bytes(text.begin(), text.end());
  LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
}

TEST(Seeds, PassTheChecksWholeCutShortAndWithAByteMissing) {
  constexpr size_t most_cuts = 200;
  int seeds = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(WARPLIFE_SOURCE_DIR "/tests/commands/cases")) {
    SCOPED_TRACE(file.path());
    const std::string seed = contents_of(file.path());
    replay(seed);
    for (size_t cut = 0; cut < std::min(seed.size(), most_cuts); ++cut) {
      replay(seed.substr(0, cut));
      replay(std::string(seed).erase(cut, 1));
    }
    ++seeds;
  }
  EXPECT_GE(seeds, 41);
}

}  // namespace
}  // namespace warplife
