#include "app/options/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/int.hpp"
#include "core/base/text.hpp"
#include "cpu/simd/targets.hpp"
#include "render/palette.hpp"

namespace warplife {
namespace {

Error expected(std::string_view what, std::string_view text) {
  return Error(fmt::format("expected {}, not {}", what, excerpt(text)));
}

std::string as_one_word(std::string_view name) {
  std::string word = lowered(name);
  std::ranges::replace(word, ' ', '-');
  return word;
}

}  // namespace

Size parse_size(std::string_view text) {
  const size_t cross = text.find_first_of("xX");
  const int64_t width = parse_integer(text.substr(0, cross)).value_or(0);
  const int64_t height =
      cross == text.npos ? width : parse_integer(text.substr(cross + 1)).value_or(0);
  if (std::min(width, height) < 1 || std::max(width, height) > max_side) {
    throw expected(fmt::format("N or WxH, with sides from 1 to {}", max_side), text);
  }
  return {width, height};
}

Topology parse_edges(std::string_view text) {
  for (const Topology& edges : named_topologies) {
    if (to_string(edges) == lowered(text)) return edges;
  }
  throw expected("torus, dead, clamp, open, klein, cross or sphere", text);
}

std::string parse_simd(std::string_view text) {
  const std::vector<std::string> names = cpu::simd::targets();
  for (const std::string& name : names) {
    if (lowered(name) == lowered(text)) return name;
  }
  throw Error(fmt::format("this CPU has {}, and not {}", fmt::join(names, ", "), excerpt(text)));
}

std::string palette_names() {
  std::vector<std::string> names(render::palettes.size());
  std::ranges::transform(render::palettes, names.begin(), as_one_word, &render::Palette::name);
  return fmt::format("{}", fmt::join(names, ", "));
}

size_t parse_palette(std::string_view text) {
  for (size_t index = 0; index < render::palettes.size(); ++index) {
    if (as_one_word(render::palettes[index].name) == as_one_word(text)) return index;
  }
  throw expected("one of " + palette_names(), text);
}

uint64_t parse_soups(std::string_view text) {
  const Int soups = parse_generations(text);
  // Then the count of any object fits in 64 bits too.
  if (soups > 1'000'000'000'000'000) throw Error(excerpt(text) + " is over the limit of 10^15");
  return to_int64(soups);
}

SearchDevice parse_device(std::string_view text) {
  if (text == "auto") return SearchDevice::automatic;
  if (text == "cpu") return SearchDevice::cpu;
  if (text == "gpu") return SearchDevice::gpu;
  throw Error("expected auto, cpu or gpu, not " + excerpt(text));
}

double parse_density(std::string_view text) {
  double density = -1;
  const char* stop = std::from_chars(text.data(), text.data() + text.size(), density).ptr;
  if (stop == text.data() + text.size() && density >= 0 && density <= 1) return density;
  throw expected("a density from 0 to 1, such as 0.25", text);
}

uint64_t parse_memory(std::string_view text) {
  double bytes = 0;
  const char* stop =
      std::from_chars(text.data(), text.data() + text.size(), bytes, std::chars_format::fixed).ptr;
  const std::string unit = lowered(trimmed(text.substr(stop - text.data())));
  if (!unit.empty() && unit != "b") {
    const size_t prefix = std::string_view("kmgt").find(unit[0]);
    const std::string ending = unit.substr(1);
    const bool binary = ending.empty() || ending == "i" || ending == "ib";
    const bool known = prefix != unit.npos && (binary || ending == "b");
    bytes = known ? bytes * std::pow(binary ? 1024 : 1000, prefix + 1) : 0;
  }
  // Less than the program itself takes can only be a forgotten unit.
  if (bytes >= 1e6 && bytes < 0x1p63) return static_cast<uint64_t>(bytes);
  throw expected("a size of 1M or more, such as 512M, 2G or 1.5GiB", text);
}

uint64_t parse_count(std::string_view text, uint64_t most, uint64_t least) {
  const std::optional<uint64_t> count = parse_integer<uint64_t>(text);
  if (!count || *count < least || *count > most) {
    throw expected(fmt::format("a whole number from {} to {}", least, most), text);
  }
  return *count;
}

}  // namespace warplife
