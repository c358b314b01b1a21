// Any bytes are either refused with an Error, or read as something that can be written and read
// back the same.
#include "core/formats/format.hpp"
#include "core/formats/formats.hpp"
#include "tests/fuzz/rule_checks.hpp"

namespace warplife {
namespace {

// A short text may hold a vast pattern.
bool is_slow(const formats::Format& format, const Cells& cells) {
  constexpr int most_bytes = 1 << 19;
  if (format.is_picture) return cells.frame().cells() > most_bytes;
  return format.bytes != nullptr && format.bytes(cells) > most_bytes;
}

void try_pattern(std::string_view text) {
  const auto loaded = unless_refused([&] { return parse_pattern(text); });
  if (!loaded) return;
  const Pattern& first = loaded->pattern;
  const Box& frame = first.cells.frame();
  require(first.cells.bounds() == frame && whole_plane().contains(frame));
  for (const formats::Format& format : formats::format_table()) {
    const bool is_read = format.read != nullptr || format.read_bytes != nullptr;
    if (!is_read || format.write == nullptr) continue;
    if (is_slow(format, first.cells)) continue;
    std::string file;
    const auto append = [&file](std::string_view bytes) { file += bytes; };
    const auto losses = unless_refused([&] { return format.write(first, append); });
    if (!losses || (!losses->empty() && formats::has_states(first))) continue;
    const Pattern again = parse_pattern(file).pattern;
    const Place shift = frame.corner() - again.cells.frame().corner();
    require(again.cells.moved(shift) == first.cells);
    if (losses->empty())
      require(again.spec() == first.spec() && again.generation == first.generation);
    if (again.positioned) require(shift == Place{});
  }
}

}  // namespace
}  // namespace warplife

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  warplife::try_rule(text);
  warplife::try_rule_file(text);
  warplife::try_pattern(text);
  return 0;
}
