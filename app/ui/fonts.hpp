// ImGui's fonts: the embedded ones, and from the system's, the characters that those lack. Nothing
// is looked up until such a character is shown, so it is a mark for its first frame.
#pragma once

#include <string>
#include <string_view>

namespace warplife::ui {

// Replaces the current context's fonts. Call it between frames.
void load_fonts();

// Whether text has asked for new characters since load_fonts().
bool fonts_outdated();

// Changes with each load_fonts(), after which text may measure differently.
int fonts_version();

// Asks for the characters that the current font lacks, for text that ImGui holds itself.
void ask_for_glyphs(std::string_view words);

// The text as ImGui should get it, which is cut after some pages: LongText shows more. It also asks
// for its glyphs.
std::string drawable(std::string_view words);

}  // namespace warplife::ui
