#include <array>

#include "core/formats/format.hpp"
#include "core/table_row.hpp"

namespace warplife::formats {

std::span<const Format> format_table() {
  // Those with a signature come first.
  static const std::array table = {
      WARPLIFE_ROW(Format, macrocell_format), WARPLIFE_ROW(Format, mcell_format),
      WARPLIFE_ROW(Format, life_106_format),  WARPLIFE_ROW(Format, life_105_format),
      WARPLIFE_ROW(Format, apgcode_format),   WARPLIFE_ROW(Format, rle_format),
      WARPLIFE_ROW(Format, plaintext_format), WARPLIFE_ROW(Format, png_format),
  };
  return table;
}

}  // namespace warplife::formats
