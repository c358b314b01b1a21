#include "app/commands/run_output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <new>
#include <system_error>

#include "app/process/terminal.hpp"
#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/units.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

// Whether the engine holds most of the live cells' bounding box anyway.
bool holds_every_cell(const World& world) {
  if (world.engine_info().dense()) return true;
  const std::optional<uint64_t> tiles = world.universe().tile_bytes();
  const Box live = tiles ? world.extent().bounds : Box{};
  return !live.empty() && bitmap_bytes(live) <= 2 * *tiles;
}

void save(const World& world, const fs::path& path) {
  if (!holds_every_cell(world) || !saves_rle(path)) {
    for (const std::string& warning : save_pattern(world.pattern(), path)) print_warning(warning);
    return;
  }
  const Box live = world.extent().bounds;
  const auto read = [&](Rect band) { return world.read(Box(band).moved(live.corner())).bitmap(); };
  save_rle(world.outline(), {live, read}, path);
}

// RLE takes the least memory, unless it would spell out a tree's repeats.
std::string_view rescue_extension(const World& world) {
  const bool repeats =
      world.engine_info().leaps && too_large_to_save(world.pattern().cells, "a.rle");
  return repeats ? ".mc" : ".rle";
}

template <typename Attempt>
std::optional<std::string> failure_of(Attempt attempt) {
  try {
    attempt();
    return std::nullopt;
  } catch (const DeviceLost&) {
    throw;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& failure) {
    return failure.what();
  }
}

// Makes the file, empty, so that no other run takes the same name.
fs::path claim_name_beside(const fs::path& target, std::string_view extension) {
  for (int number = 1;; ++number) {
    fs::path path = target.parent_path() /
                    fmt::format("{}-rescued{}{}", target.stem().string(),
                                number == 1 ? "" : fmt::format("-{}", number), extension);
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0) {
      close(file);
      return path;
    }
    if (errno != EEXIST) throw Error(std::generic_category().message(errno));
  }
}

fs::path rescue(const World& world, const fs::path& target) {
  fs::path path = claim_name_beside(target, rescue_extension(world));
  try {
    save(world, path);
  } catch (...) {
    unlink(path.c_str());
    throw;
  }
  return path;
}

}  // namespace

void check_room_to_save(const World& world, const Int& generations, const fs::path& path) {
  if (saves_rle(path) || world.spec().edges.grows() || !holds_every_cell(world)) return;
  const Size size = size_of(reach_of(world.spec(), world.extent().bounds, generations));
  const uint64_t needed = Bitmap::bytes_for(size) * world.spec().rule.planes();
  if (const uint64_t free = free_host_bytes(); needed > free) {
    throw OutOfMemory(fmt::format(
        "saving {} takes a copy of up to {} cells, which needs {} of memory, with {} free; "
        ".rle takes no copy",
        path.string(), format_size(size), format_bytes(needed), format_bytes(free)));
  }
}

SaveOutcome save_or_rescue(const World& world, const fs::path& path) {
  const std::optional<std::string> cause = failure_of([&] { save(world, path); });
  if (!cause) return {.path = path};
  if (path == "-") return {.failure = cause};
  SaveOutcome saved{.failure = fmt::format("{} was not saved: {}", path.string(), *cause)};
  // Holding more than --memory for a moment is better than losing the run.
  cap_host_memory(std::nullopt);
  if (const auto again = failure_of([&] { saved.path = rescue(world, path); })) {
    *saved.failure += "; nor was a rescue file beside it: " + *again;
  }
  return saved;
}

}  // namespace warplife
