// What becomes of the path that the user gives for a FileRequest.
#pragma once

#include <string>

#include "app/session/session.hpp"

namespace warplife {

// Such as ".rle", or ".mc.gz".
std::string full_extension(const std::string& path);

// Completes and checks the path, asks before a file is replaced, and replies. `confirmed` if the
// desktop's dialog has already asked about that. Throws Error for a path that will not do.
void deliver_path(Session& session, const FileRequest& request, std::string path, bool confirmed);

// Asks with a field that starts as `place`.
void ask_for_path(Session& session, const FileRequest& request, const std::string& place);

// Throws Error for a folder, or a file that is missing or forbidden.
void check_readable(const std::string& path);

}  // namespace warplife
