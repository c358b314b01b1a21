// One pattern in the library, be it a classic or a file: its card, and the words about it.
#pragma once

#include <string>

#include "app/panels/folder_browser.hpp"
#include "app/session/session.hpp"
#include "core/formats/library.hpp"

namespace warplife::panels {

struct LibraryCard {
  std::string section;
  const LibraryEntry* classic = nullptr;  // Exactly one of these two is set.
  const FolderBrowser::Entry* file = nullptr;

  const std::string& name() const { return classic ? classic->name() : file->file.path.native(); }
  Shelf::Item item() const;
};

Size thumbnail_room();  // In this screen's pixels.

// Returns whether it was clicked.
bool draw_card(const LibraryCard& card, float width, bool chosen);

std::string card_title(const LibraryCard& card);
void describe_card(const Session& session, const LibraryCard& card);

}  // namespace warplife::panels
