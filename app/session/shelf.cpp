#include "app/session/shelf.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "core/base/error.hpp"

namespace warplife {
namespace {

void check_folder(const std::string& path) {
  std::error_code failure;
  const std::filesystem::directory_iterator trial(path, failure);
  if (failure) throw Error(fmt::format("{} (cannot browse {})", failure.message(), path));
}

}  // namespace

void open_item(Session& session, const Shelf::Item& item) {
  session.shelf.chosen = item.name;
  session.shelf.chosen_is_new = true;
  session.editor.paste.reset();
  log_line("Opening " + item.name);
  session.post(item.classic != nullptr
                   ? Command(command::OpenPattern{*item.classic, /*browsing=*/true})
                   : command::OpenFile{item.name, /*browsing=*/true});
}

void open_neighbour(Session& session, bool forward) {
  const std::vector<Shelf::Item>& items = session.shelf.items;
  if (items.empty()) {
    if (std::exchange(find_panel(session, library_title).open, true)) {
      toast(session, Severity::info, "The library lists nothing to open.");
    }
    return;
  }
  const auto chosen = std::ranges::find(items, session.shelf.chosen, &Shelf::Item::name);
  const int64_t step = forward ? 1 : -1;
  int64_t place = chosen == items.end() && forward ? 0 : chosen - items.begin() + step;
  for (; place >= 0 && place < std::ssize(items); place += step) {
    if (!items[place].refused) return open_item(session, items[place]);
  }
  toast(session, Severity::info,
        fmt::format("The library has nothing to open {} this.", forward ? "after" : "before"));
}

void browse_folder(Session& session, const std::string& path) {
  session.settings.library_folder = std::filesystem::canonical(path);
  session.shelf.folder_is_new = true;
  find_panel(session, library_title).open = true;
}

void choose_folder(Session& session) {
  choose_file(session, {"Browse a folder", "", browse_folder, check_folder, /*folder=*/true});
}

}  // namespace warplife
