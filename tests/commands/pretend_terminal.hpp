#pragma once

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cstdlib>
#include <regex>
#include <stdexcept>
#include <string>

namespace warplife {

// For a Process's standard error, where it then draws its progress bar.
class PretendTerminal {
 public:
  PretendTerminal() : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    if (grantpt(master_) != 0 || unlockpt(master_) != 0) throw std::runtime_error("no terminal");
  }
  ~PretendTerminal() { close(master_); }
  PretendTerminal(const PretendTerminal&) = delete;
  PretendTerminal& operator=(const PretendTerminal&) = delete;

  const char* path() const { return ptsname(master_); }

  // Reads on until the pattern appears. Throws what it has read if the program ends first.
  void await(const char* pattern) const {
    const std::regex wanted(pattern);
    std::string shown;
    for (char c = 0; !std::regex_search(shown, wanted); shown += c) {
      pollfd ready{.fd = master_, .events = POLLIN};
      if (poll(&ready, 1, 60'000) != 1 || read(master_, &c, 1) != 1) {
        throw std::runtime_error(pattern + (" is not in " + shown));
      }
    }
  }

 private:
  int master_;
};

}  // namespace warplife
