// Any bytes are either refused with an Error, or read as something that can be written and read
// back the same.
#include <cstdlib>
#include <optional>

#include "core/base/error.hpp"
#include "core/formats/format.hpp"
#include "core/formats/formats.hpp"
#include "core/life/rules/text.hpp"

namespace warplife {
namespace {

template <typename Parse>
auto unless_refused(Parse parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const Error&) {
    return std::nullopt;
  }
}

void require(bool holds) {
  if (!holds) std::abort();
}

void try_rule(std::string_view text) {
  const auto parsed = unless_refused([text] { return parse_rule_and_grid(text); });
  if (!parsed) return;
  const RuleAndGrid again = parse_rule_and_grid(to_string(parsed->rule, parsed->grid));
  require(again.rule == parsed->rule && again.grid == parsed->grid);
}

void try_pattern(std::string_view text) {
  const ReadOptions small = {.check_size = [](Size size, const std::optional<Grid>& /*grid*/) {
    if (Bitmap::bytes_for(size) > 1 << 16) throw OutOfMemory("too slow to fuzz");
  }};
  const auto loaded = unless_refused([&] { return parse_pattern(text, small); });
  if (!loaded) return;
  const Pattern& first = loaded->pattern;
  require(first.cells.census().bounds == whole(first.cells.size()));
  for (const formats::Format& format : formats::format_table()) {
    const bool is_read = format.read != nullptr || format.read_bytes != nullptr;
    if (!is_read || format.write == nullptr) continue;
    std::string file;
    const auto append = [&file](std::string_view bytes) { file += bytes; };
    if (!unless_refused([&] { return format.write(first, append); })) continue;
    require(parse_pattern(file).pattern.cells == first.cells);
  }
}

}  // namespace
}  // namespace warplife

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  warplife::try_rule(text);
  warplife::try_pattern(text);
  return 0;
}
