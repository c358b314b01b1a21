#include "app/ui/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <vector>

namespace warplife::ui {
namespace {

// Bytes past the end count as absent.
uint32_t big_endian(std::string_view bytes, size_t place, size_t length) {
  uint32_t value = 0;
  for (const char byte : bytes.substr(std::min(place, bytes.size()), length)) {
    value = value << 8 | static_cast<unsigned char>(byte);
  }
  return value;
}

// By tag. Empty unless the face is OpenType, with every table whole.
std::map<std::string_view, std::string_view> tables_of(std::string_view file, size_t index) {
  const size_t start = file.starts_with("ttcf") ? big_endian(file, 12 + 4 * index, 4) : 0;
  const std::string_view face = file.substr(std::min(start, file.size()));
  if (big_endian(face, 0, 4) != 0x10000 && !face.starts_with("OTTO")) return {};
  const size_t directory_end = 12 + size_t{16} * big_endian(face, 4, 2);
  if (directory_end > face.size()) return {};
  std::map<std::string_view, std::string_view> tables;
  for (size_t record = 12; record < directory_end; record += 16) {
    const size_t offset = big_endian(face, record + 8, 4);
    const size_t length = big_endian(face, record + 12, 4);
    if (offset + length > file.size()) return {};
    tables[face.substr(record, 4)] = file.substr(offset, length);
  }
  return tables;
}

// Empty if it cannot be read.
std::string bytes_of(const std::string& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  std::string bytes(error ? 0 : size, '\0');
  std::ifstream stream(path, std::ios::binary);
  return stream.read(bytes.data(), std::ssize(bytes)) ? bytes : std::string();
}

bool is_set(const FcPattern* font, const char* property) {
  FcBool value = FcFalse;
  FcPatternGetBool(font, property, 0, &value);
  return value == FcTrue;
}

struct Candidate {
  std::string path;
  int index = 0;
  std::shared_ptr<FcCharSet> characters;  // None, once the file has proved unreadable.
  std::string bytes;                      // Read when it is first needed.
  std::optional<SystemFont> font;
};

std::vector<Candidate> ranked_fonts() {
  const std::shared_ptr<FcPattern> wish(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")),
                                        FcPatternDestroy);
  FcConfigSubstitute(nullptr, wish.get(), FcMatchPattern);
  FcDefaultSubstitute(wish.get());
  FcResult result = FcResultMatch;
  const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts(
      FcFontSort(nullptr, wish.get(), /*trim=*/FcFalse, nullptr, &result), FcFontSetDestroy);

  std::vector<Candidate> ranked;
  for (int rank = 0; fonts && rank < fonts->nfont; ++rank) {
    const FcPattern* font = fonts->fonts[rank];
    FcChar8* path = nullptr;
    FcCharSet* characters = nullptr;
    int index = 0;
    FcPatternGetString(font, FC_FILE, 0, &path);
    FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    if (path == nullptr || characters == nullptr) continue;
    if (is_set(font, FC_COLOR) || is_set(font, FC_SYMBOL)) continue;
    // The index's upper half names an instance of a variable font. ImGui draws the default one.
    ranked.push_back({.path = reinterpret_cast<const char*>(path),
                      .index = index & 0xFFFF,
                      .characters = {FcCharSetCopy(characters), FcCharSetDestroy}});
  }
  return ranked;
}

}  // namespace

std::optional<float> line_height(std::string_view file, int index) {
  const std::map<std::string_view, std::string_view> tables = tables_of(file, index);
  const auto has = [&](std::string_view tag) { return tables.contains(tag); };
  const bool outlines = has("glyf") ? has("loca") : has("CFF ");
  if (!outlines || !has("cmap") || !has("head") || !has("hhea") || !has("hmtx")) {
    return std::nullopt;
  }
  const int em = static_cast<int>(big_endian(tables.at("head"), 18, 2));
  const int ascender = static_cast<int16_t>(big_endian(tables.at("hhea"), 4, 2));
  const int descender = static_cast<int16_t>(big_endian(tables.at("hhea"), 6, 2));
  if (em == 0 || ascender <= descender) return std::nullopt;
  return static_cast<float>(ascender - descender) / em;
}

const SystemFont* system_font_for(char32_t character) {
  static std::vector<Candidate> candidates = ranked_fonts();
  for (Candidate& each : candidates) {
    if (!each.characters || FcCharSetHasChar(each.characters.get(), character) == FcFalse) continue;
    if (each.font) return &*each.font;
    std::string bytes = bytes_of(each.path);
    if (const std::optional<float> height = line_height(bytes, each.index)) {
      each.bytes = std::move(bytes);
      return &each.font.emplace(SystemFont{each.bytes, each.index, *height});
    }
    each.characters.reset();
  }
  return nullptr;
}

}  // namespace warplife::ui
