// The fonts that are installed, as fontconfig ranks them for the user's language.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warplife::ui {

// From ascender to descender, in ems, of face `index` in a font file's bytes. None if ImGui's
// rasteriser could not read it, as with WOFF, CFF2, bitmaps or a file that was cut short.
std::optional<float> line_height(std::string_view file, int index = 0);

struct SystemFont {
  std::string_view file;  // Its bytes.
  int index = 0;
  float line_height = 0;
};

// The best that has the character and that ImGui can read, or null. It lasts as long as the
// program. The first call starts fontconfig.
const SystemFont* system_font_for(char32_t character);

}  // namespace warplife::ui
