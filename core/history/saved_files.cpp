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

void SavedFiles::record(const std::string& path, const Contents& saved) {
  const std::filesystem::path file = resolved(path);
  const Lineage& held = contents_[file].lineage;
  if (held.file && resolved(held.file->path) == file) held.file->owned = false;
  contents_[file] = saved;
  *saved.lineage.file = {.path = path, .owned = true};
}

bool SavedFiles::lack_edits(const BoardTip& tip) const {
  // Only restored work is edited from its start. Undone, it counts until it has been saved once.
  if (!tip.lineage.edited || (tip.undone && tip.lineage.file->owned)) return false;
  return std::ranges::none_of(contents_, [&](const auto& file) {
    return file.second.lineage.serial == tip.lineage.serial;
  });
}

bool SavedFiles::lack_description(const BoardTip& tip) const {
  const TypedDescription& typed = *tip.lineage.typed;
  return typed.text && std::ranges::none_of(contents_, [&](const auto& file) {
           return file.second.lineage.board == tip.lineage.board &&
                  file.second.typed_revision == typed.revision;
         });
}

}  // namespace warplife
