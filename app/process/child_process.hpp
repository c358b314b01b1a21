#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warplife {

// Another program, started with no shell. One socket is its standard input and output.
class ChildProcess {
 public:
  // Open files for its standard output and error. Such a child works for this process alone, so it
  // is also kept from the terminal's Ctrl+C.
  struct Files {
    int output = -1;
    int errors = -1;
  };

  // Looks for the first word on the PATH. Throws Error if it cannot be started.
  explicit ChildProcess(std::vector<std::string> words,
                        const std::optional<Files>& files = std::nullopt);
  ~ChildProcess();  // Kills it, if it is still running.
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  int socket() const { return socket_; }

  // Kills it, and so frees any thread that is sending to it or waiting for it.
  void end() const;

  // Its exit status, or minus the signal that ended it.
  std::optional<int> status() const;  // None while it runs.
  int wait() const;

 private:
  std::optional<int> ending(int options) const;

  pid_t id_ = 0;
  int socket_ = -1;
};

// False if the other side has gone. send_all also ends the stream.
bool send_part(int socket, std::string_view bytes);
bool send_all(int socket, std::string_view bytes);

// Up to the end of the stream, or only what has arrived.
std::string receive_all(int socket);
std::string receive_arrived(int socket);

}  // namespace warplife
