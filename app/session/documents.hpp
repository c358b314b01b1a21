// Opening, saving and quitting: the actions that take more than one command.
#pragma once

#include <string>

#include "app/session/session.hpp"

namespace warplife {

// The pattern's own name, else its file's, else "Untitled". It is legible, and of a line or two.
std::string document_name(const Session& session);

// A name to offer when saving something of this pattern. The extension has its dot.
std::string suggested_name(const Session& session, std::string_view extension);

void start_board(Session& session, const SoupBoard& board);
// Takes the place of any other file of the same name.
void watch_kernel(Session& session, const std::string& path);

// A pattern, a folder for the library, or a kernel if the name ends in .cu.
void open_path(Session& session, const std::string& path);
void open_with_dialog(Session& session);
void save(Session& session);
void save_as(Session& session);

void request_quit(Session& session);
// Call with each new status. After request_quit it ends long work, so that what waits behind that
// is done, and has any recording written. Then it quits, or asks about unsaved edits.
void carry_on_quitting(Session& session, uint64_t last_command_posted);

void receive(Session& session, const Notice& notice);

}  // namespace warplife
