#pragma once

#include <string>
#include <string_view>

#include "app/session/session.hpp"
#include "core/formats/library.hpp"

namespace warplife::panels {

// Browses core/formats/library.hpp. A click floats a pattern under the pointer, as a paste does.
class LibraryPanel {
 public:
  static constexpr const char* title = "Pattern library";

  void operator()(Session& session);

 private:
  void filters();
  const LibraryEntry* cards(Session& session);  // Returns the one under the pointer.
  void details(Session& session, const LibraryEntry* entry) const;

  std::string query_;
  std::string_view category_;  // Empty for all.
  bool filters_changed_ = false;
  const LibraryEntry* chosen_ = nullptr;
};

}  // namespace warplife::panels
