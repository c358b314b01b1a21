// A search's findings as cards, with the chosen one's details beneath.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "app/panels/search/exhibits.hpp"
#include "app/session/session.hpp"
#include "app/ui/thumbnail.hpp"

namespace warplife::panels {

// For one search. It takes the rest of the window.
class Gallery {
 public:
  void draw(Session& session, const std::shared_ptr<const Findings>& latest);

 private:
  void wings();
  void cards(Session& session);
  void card(Session& session, const Exhibit& exhibit, ImVec2 size);
  void details(Session& session) const;

  Wing wing_ = Wing::objects;
  std::shared_ptr<const Findings> shown_;
  Instant aiming_until_;  // The cards keep their places while the pointer is on or near one.
  std::optional<Exhibit> chosen_;
  std::map<std::string, ui::ObjectPicture> pictures_;  // By Exhibit::key.
};

}  // namespace warplife::panels
