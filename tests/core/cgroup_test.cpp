// On made-up folders, laid out as the kernel's are.
#include "core/base/cgroup.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

class Cgroups : public testing::Test {
 protected:
  void write(std::string_view name, std::string_view contents) const {
    std::filesystem::create_directories((folder / name).parent_path());
    folder.write(name, contents);
  }

  void mount(std::string_view root, std::string_view type_and_options) const {
    write("mountinfo", fmt::format("22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n"
                                   "36 32 0:33 {} {} rw,relatime shared:9 - {}\n",
                                   root, (folder / "top").string(), type_and_options));
  }

  std::optional<uint64_t> free_bytes() const {
    return free_cgroup_bytes(memory_cgroups(folder.path()));
  }

  ScratchFolder folder;
};

TEST_F(Cgroups, InVersion2TheTightestGroupAboveCounts) {
  mount("/", "cgroup2 cgroup2 rw,nsdelegate");
  write("cgroup", "1:name=systemd:/other\n0::/user/job\n");
  write("top/other/memory.max", "1\n");
  write("top/user/job/memory.max", "max\n");
  write("top/user/job/memory.current", "100\n");
  EXPECT_EQ(free_bytes(), std::nullopt);
  write("top/user/job/memory.max", "1000\n");
  EXPECT_EQ(free_bytes(), 900);
  write("top/user/memory.max", "2000\n");
  write("top/user/memory.current", "1800\n");
  write("top/user/memory.stat", "anon 1400\nfile 400\ninactive_file 200\nactive_file 100\n");
  EXPECT_EQ(free_bytes(), 500);
  write("top/user/job/memory.high", "50\n");
  EXPECT_EQ(free_bytes(), 0);
}

TEST_F(Cgroups, InVersion1OnlyTheMemoryControllerCounts) {
  mount("/", "cgroup cgroup rw,memory");
  write("cgroup", "5:cpu,cpuacct:/other\n4:memory:/slurm/job\n0::/\n");
  write("top/other/memory.limit_in_bytes", "1\n");
  write("top/slurm/job/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(free_bytes(), std::nullopt);
  write("top/slurm/memory.limit_in_bytes", "1000\n");
  write("top/slurm/memory.usage_in_bytes", "700\n");
  write("top/slurm/memory.stat", "inactive_file 5\ntotal_inactive_file 200\n");
  EXPECT_EQ(free_bytes(), 500);
}

TEST_F(Cgroups, AContainerSeesOnlyItsOwnBranch) {
  mount("/docker/abc", "cgroup cgroup rw,memory");
  write("cgroup", "4:memory:/docker/abc/task\n");
  write("top/memory.limit_in_bytes", "1000\n");
  EXPECT_EQ(free_bytes(), 1000);
  write("top/task/memory.limit_in_bytes", "600\n");
  EXPECT_EQ(free_bytes(), 600);
}

}  // namespace
}  // namespace warplife
