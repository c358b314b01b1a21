// What a file may ask for. docs/formats.md states these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warplife::formats {

inline constexpr uint64_t max_text_bytes = uint64_t{1} << 38;  // After gzip is undone.
inline constexpr size_t max_line_bytes = size_t{1} << 31;
inline constexpr size_t max_comment_bytes = size_t{1} << 24;
inline constexpr int64_t max_macrocell_nodes = (int64_t{1} << 32) - 1;
inline constexpr int max_macrocell_level = 62;
inline constexpr int64_t max_coordinate = int64_t{1} << (max_macrocell_level - 1);
inline constexpr int64_t max_run = int64_t{1} << 58;  // Ten times this cannot overflow.

}  // namespace warplife::formats
