#include "app/panels/folder_browser.hpp"

#include <algorithm>

#include "app/session/session.hpp"
#include "core/base/digits.hpp"

namespace warplife::panels {
namespace {

// A file that takes longer than this no longer holds up the others.
constexpr Seconds slow{1};
constexpr int64_t most_quick_readers = 2;

}  // namespace

FolderBrowser::FolderBrowser(const std::filesystem::path& folder, Size thumbnail_room,
                             const std::string& first)
    : thumbnail_room_(thumbnail_room) {
  listing_.emplace([] {},
                   [folder, first](const std::stop_token& stop) {
                     FolderListing listing = list_folder(folder, stop);
                     std::ranges::stable_partition(listing.files, [&](const FolderFile& file) {
                       return file.section.starts_with(first);
                     });
                     return listing;
                   });
}

FolderBrowser::~FolderBrowser() {
  abandon(listing_);
  for (Reader& reader : readers_) abandon(reader.job);
}

void FolderBrowser::take_listing() {
  try {
    FolderListing listing = finish(listing_);
    for (FolderFile& file : listing.files) entries_.push_back({.file = std::move(file)});
    if (listing.cut_short) {
      remark_ = fmt::format("this folder is too large, so only {} patterns near its top are shown",
                            with_commas(entries_.size()));
    } else if (listing.unreadable_folders > 0) {
      remark_ =
          fmt::format("{} of the folders in this one cannot be read", listing.unreadable_folders);
    }
  } catch (const std::exception& failure) {
    remark_ = failure.what();
  }
  log_line(fmt::format("Listed {} patterns", entries_.size()));
}

bool FolderBrowser::collect() {
  bool changed = listing_ && listing_->done();
  if (changed) take_listing();
  for (Reader& reader : readers_) {
    if (!reader.job || !reader.job->done()) continue;
    Entry& entry = entries_[reader.entry];
    try {
      std::optional<Preview> preview = finish(reader.job);
      entry.state = preview ? State::previewed : State::too_large;
      if (preview) entry.preview = std::move(*preview);
    } catch (const std::exception& refusal) {
      entry.state = State::refused;
      entry.refusal = refusal.what();
      changed = true;
      log_line(
          fmt::format("No preview of {}: {}", entry.file.path.filename().string(), entry.refusal));
    }
  }
  return changed;
}

void FolderBrowser::preview(std::span<const size_t> wanted) {
  const Instant now = clock_now();
  int64_t quick = std::ranges::count_if(
      readers_, [=](const Reader& reader) { return reader.job && now - reader.started < slow; });
  for (const size_t index : wanted) {
    Entry& entry = entries_[index];
    if (entry.state != State::waiting) continue;
    const auto idle = std::ranges::find_if(readers_, [](const Reader& one) { return !one.job; });
    if (idle == readers_.end() || quick++ >= most_quick_readers) return;
    idle->job.emplace([] {},
                      [path = entry.file.path, room = thumbnail_room_](
                          const std::stop_token& stop) { return preview_file(path, room, stop); });
    idle->entry = index;
    idle->started = now;
    entry.state = State::reading;
  }
}

bool FolderBrowser::working() const {
  return listing() ||
         std::ranges::any_of(readers_, [](const Reader& one) { return one.job.has_value(); });
}

}  // namespace warplife::panels
