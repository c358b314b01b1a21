#include "core/history/saved_files.hpp"

#include <algorithm>

namespace warplife {
namespace {

// One name for a file, however it was spelt.
std::filesystem::path resolved(const std::string& path) {
  std::error_code failure;
  const std::filesystem::path real = std::filesystem::canonical(path, failure);
  return failure ? std::filesystem::path(path) : real;
}

}  // namespace

void SavedFiles::record(const std::string& path, const Lineage& saved) {
  const std::filesystem::path file = resolved(path);
  Lineage& held = contents_[file];
  if (held.file && resolved(held.file->path) == file) held.file->owned = false;
  held = saved;
  *held.file = {.path = path, .owned = true};
}

bool SavedFiles::lack(const BoardTip& tip) const {
  // Only restored work is edited from its start. Undone, it counts until it has been saved once.
  if (!tip.lineage.edited || (tip.undone && tip.lineage.file->owned)) return false;
  return std::ranges::none_of(
      contents_, [&](const auto& file) { return file.second.serial == tip.lineage.serial; });
}

}  // namespace warplife
