// What a file may ask for. docs/formats.md states these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/geometry.hpp"

namespace warplife::formats {

inline constexpr uint64_t max_text_bytes = uint64_t{1} << 38;  // Once decompressed.
inline constexpr size_t max_line_bytes = size_t{1} << 31;
inline constexpr size_t max_comment_bytes = size_t{1} << 24;
inline constexpr int64_t max_macrocell_nodes = (int64_t{1} << 32) - 1;
inline constexpr int max_macrocell_level = 62;
inline constexpr int64_t max_coordinate = int64_t{1} << (max_macrocell_level - 1);
inline constexpr int64_t max_run = int64_t{1} << 58;  // Ten times this cannot overflow.

// Throws OutOfMemory, with the size and the memory it needs, if a pattern is too large to hold.
void check_pattern_fits(Size size);

// Call for each item of a growing collection: throws OutOfMemory once it outgrows what is free.
void check_working_memory(uint64_t items, uint64_t bytes);

// Throws OutOfMemory, which names `what`, unless this much is free.
void check_buffer_fits(std::string_view what, uint64_t bytes);

// Lets a growing buffer hold `size` bytes, with the same check.
void make_room(std::string& buffer, size_t size, std::string_view what);

}  // namespace warplife::formats
