// What a file may ask for. docs/formats.md states these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace warplife::formats {

inline constexpr uint64_t max_text_bytes = uint64_t{1} << 38;  // Once decompressed.
inline constexpr size_t max_line_bytes = size_t{1} << 31;
inline constexpr size_t max_comment_bytes = size_t{1} << 24;
inline constexpr size_t max_enclosed_rule_bytes = size_t{1} << 24;
inline constexpr int64_t max_macrocell_nodes = (int64_t{1} << 32) - 1;
inline constexpr int max_macrocell_level = 1024;

// In RLE and MCell a state is one of so many capitals, and a small letter before it adds as many.
inline constexpr int states_per_prefix = 24;

// Longer runs are counted in an Int. Ten times this cannot overflow.
inline constexpr int64_t max_run = int64_t{1} << 58;

// A file that is written may take the larger of these. So a dense board is never refused.
inline constexpr uint64_t max_saved_bytes = uint64_t{1} << 30;
inline constexpr uint64_t max_saved_bytes_per_byte_held = 16;

// Call for each item of a growing collection: throws OutOfMemory once it outgrows what is free.
void check_working_memory(uint64_t items, uint64_t bytes);

// Lets a growing buffer hold `size` bytes. Throws OutOfMemory, which names `what`, if it cannot.
void make_room(std::string& buffer, size_t size, std::string_view what);

}  // namespace warplife::formats
