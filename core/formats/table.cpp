#include <array>

#include "core/formats/format.hpp"

namespace warplife::formats {

Format macrocell_format();
Format mcell_format();
Format life_106_format();
Format life_105_format();
Format apgcode_format();
Format soup_format();
Format rle_format();
Format plaintext_format();
Format png_format();

std::span<const Format> format_table() {
  // Those with a signature come first.
  static const std::array table = {
      macrocell_format(), mcell_format(), life_106_format(),  life_105_format(), apgcode_format(),
      soup_format(),      rle_format(),   plaintext_format(), png_format(),
  };
  return table;
}

}  // namespace warplife::formats
