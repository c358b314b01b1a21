#include "app/ui/fonts.hpp"

#include <imgui.h>

#include <array>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include "app/ui/files.hpp"
#include "app/ui/system_fonts.hpp"
#include "app/ui/theme.hpp"
#include "app/ui/unicode.hpp"

namespace warplife::ui {
namespace {

struct FontFace {
  std::string_view file;
  float size;
};

// In the order of Font.
constexpr std::array<FontFace, 7> faces = {{{"fonts/text", 16},
                                            {"fonts/bold", 16},
                                            {"fonts/text", 14},
                                            {"fonts/code", 16},
                                            {"fonts/code", 13},
                                            {"fonts/code", 22},
                                            {"fonts/bold", 21}}};

// Pairs of a first and a last character.
using Ranges = std::vector<ImWchar>;

// Latin, Greek and Cyrillic for names in files; punctuation, superscripts, arrows and a few signs.
constexpr std::array<ImWchar, 20> usual_ranges = {
    0x0020, 0x017F, 0x0391, 0x03C9, 0x0401, 0x045F, 0x2010, 0x2026, 0x2070, 0x2079,
    0x2190, 0x2194, 0x2212, 0x221E, 0x2248, 0x2265, 0x25B2, 0x25CF, 0x2713, 0x2717};

std::array<std::set<ImWchar>, faces.size()> asked_of_face;
bool outdated = false;
int version = 0;
std::deque<Ranges> ranges_in_use;  // ImGui keeps pointers into them.

void add_font(std::string_view file, float size, ImFontConfig config, Ranges ranges) {
  ranges.push_back(0);
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;  // Unhinted light text on a dark ground looks thin.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), file.size(), size,
                                             &config,
                                             ranges_in_use.emplace_back(std::move(ranges)).data());
}

// ImGui takes a character from the first file that has it, and so from the embedded one if it can.
void add_face(const FontFace& face, const std::set<ImWchar>& asked) {
  Ranges all(usual_ranges.begin(), usual_ranges.end());
  std::map<const SystemFont*, Ranges> borrowed;
  for (const ImWchar character : asked) {
    all.insert(all.end(), 2, character);
    if (const SystemFont* font = system_font_for(character)) {
      borrowed[font].insert(borrowed[font].end(), 2, character);
    }
  }
  const std::string_view file = embedded_file(font_files(), face.file);
  add_font(file, px(face.size), {}, std::move(all));
  for (auto& [font, ranges] : borrowed) {
    ImFontConfig config;
    config.MergeMode = true;
    config.FontNo = font->index;
    // ImGui's size is the line's height, but letters look alike at the same em.
    const float em = px(face.size) / line_height(file).value();
    add_font(font->file, em * font->line_height, config, std::move(ranges));
  }
}

bool has_glyph(ImFont& font, ImWchar character) {
#if IMGUI_VERSION_NUM >= 19200
  return font.IsGlyphInFont(character);
#else
  return font.FindGlyphNoFallback(character) != nullptr;
#endif
}

void ask_for(char32_t character) {
  constexpr size_t most_in_a_face = 8192;  // Before ImGui 1.92, all must fit in one texture.
  ImFont* font = ImGui::GetFont();
  if (character <= IM_UNICODE_CODEPOINT_MAX && has_glyph(*font, character)) return;
  const ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
  std::set<ImWchar>& asked = asked_of_face.at(fonts.find(font) - fonts.begin());
  // ImGui draws the mark for what no font has, or "?" if it was not given that either.
  outdated |= asked.insert(replacement_mark).second;
  if (character > IM_UNICODE_CODEPOINT_MAX || asked.size() >= most_in_a_face) return;
  outdated |= asked.insert(character).second;
}

}  // namespace

void load_fonts() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  if (!atlas.Fonts.empty()) atlas.Clear();
  ranges_in_use.clear();
  for (size_t face = 0; face < faces.size(); ++face) add_face(faces[face], asked_of_face[face]);
  outdated = false;
  ++version;
}

bool fonts_outdated() { return outdated; }

int fonts_version() { return version; }

void ask_for_glyphs(std::string_view words) {
  while (!words.empty()) {
    if (const char32_t character = take_character(words); character >= 0xA0) ask_for(character);
  }
}

std::string drawable(std::string_view words) {
  // One text must stay within ImGui's 16-bit indices, at four vertices a character.
  constexpr size_t most_characters = 8192;
  std::string text = legible(words, most_characters);
  ask_for_glyphs(text);
  return text;
}

}  // namespace warplife::ui
