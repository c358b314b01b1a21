// The values that options take. Each parser throws Error with what it expected.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "app/machine/searchers.hpp"
#include "core/base/geometry.hpp"
#include "core/life/topology.hpp"

namespace warplife {

Size parse_size(std::string_view text);  // N or WxH
Topology parse_edges(std::string_view text);
std::string parse_simd(std::string_view text);
std::string palette_names();                  // As typed: aurora, ember, green-on-white…
size_t parse_palette(std::string_view text);  // Its place in render::palettes.
uint64_t parse_soups(std::string_view text);
SearchDevice parse_device(std::string_view text);
double parse_density(std::string_view text);
uint64_t parse_memory(std::string_view text);  // 512M, 2G or 1.5GiB
uint64_t parse_count(std::string_view text, uint64_t most, uint64_t least = 0);

}  // namespace warplife
