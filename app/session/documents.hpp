// What the board is called, and starting or opening another.
#pragma once

#include <string>

#include "app/session/session.hpp"

namespace warplife {

// The pattern's own name, else its file's, else "Untitled". It is legible, and of a line or two.
std::string document_name(const Session& session);

// A name to offer when saving something of this pattern. The extension has its dot.
std::string suggested_name(const Session& session, std::string_view extension);

// For a board that has just been asked for, or opened: drops the selection, and fits the view.
void begin_document(Session& session);
void start_board(Session& session, const SoupBoard& board);

// Takes the place of any other file of the same name.
void watch_kernel(Session& session, const std::string& path);

// A pattern, a folder for the library, or a kernel if the name ends in .cu.
void open_path(Session& session, const std::string& path);
void open_with_dialog(Session& session);

}  // namespace warplife
