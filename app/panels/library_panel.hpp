#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/panels/library_card.hpp"

namespace warplife::panels {

// Browses the classics, Golly's collection or any folder. A click floats a classic under the
// pointer, as a paste does, and opens a file.
class LibraryPanel {
 public:
  void operator()(Session& session);

 private:
  enum Source { classics, golly, folder };

  void show(const Session& session, Source source);
  void sources(Session& session);
  bool search_box(Session& session);  // Returns whether Enter was pressed in it.
  void category_chips();
  void section_choice();
  void list_cards(Session& session);
  const LibraryCard* chosen_card(const Session& session) const;
  void move_choice(Session& session, int by);
  const LibraryCard* cards(Session& session);  // Returns the one under the pointer.
  void remarks(const Session& session) const;
  void details(Session& session, const LibraryCard* card) const;

  Source source_ = classics;
  std::optional<std::filesystem::path> golly_;
  std::shared_ptr<FolderBrowser> browser_;  // Null for the classics, or until there is a folder.
  std::string query_;
  std::string section_;  // A category or a subfolder. Empty for all.
  std::vector<LibraryCard> cards_;
  bool search_wants_keys_ = false;  // A click on a filter has taken them from it.
  bool filters_changed_ = true;
  bool scroll_to_chosen_ = false;
  bool pointing_ = false;
};

}  // namespace warplife::panels
