#include "core/simulation/recovery_offer.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>

#include "core/base/digits.hpp"

namespace warplife {
namespace {

constexpr size_t longest_name = 60;  // In characters.

std::string shortened(const std::string& name) {
  size_t characters = 0;
  for (size_t byte = 0; byte < name.size(); ++byte) {
    const bool continues_character = (static_cast<unsigned char>(name[byte]) & 0xC0) == 0x80;
    if (!continues_character) ++characters;
    // Bytes that are no UTF-8 may continue for ever.
    if (characters > longest_name || byte >= 4 * longest_name) return name.substr(0, byte) + "…";
  }
  return name;
}

std::string name_of(const AbandonedWork& work) {
  const std::string file = shortened(std::filesystem::path(work.path).filename());
  const std::string pattern = shortened(work.pattern.description.name);
  if (file.empty()) return pattern.empty() ? "an untitled board" : pattern;
  return pattern.empty() || pattern == file ? file : fmt::format("{} ({})", file, pattern);
}

std::tm local_time(std::chrono::system_clock::time_point time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm local{};
  localtime_r(&seconds, &local);
  return local;
}

}  // namespace

Question recovery_offer(const AbandonedWork& work, size_t number, size_t offers) {
  const Int population = work.pattern.cells.population();
  return {.text = fmt::format("warplife ended with unsaved edits to {}. A copy from "
                              "{:%Y-%m-%d at %H:%M} has {} live cell{} at generation {}.",
                              name_of(work), local_time(work.written), short_number(population),
                              population == 1 ? "" : "s", short_number(work.pattern.generation)),
          .yes = "Restore",
          .no = "Discard",
          .title = "Restore unsaved work?" +
                   (offers > 1 ? fmt::format(" ({} of {})", number, offers) : ""),
          .later = "Later"};
}

}  // namespace warplife
