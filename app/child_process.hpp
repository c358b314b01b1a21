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
  // Looks for the first word on the PATH. Throws Error if it cannot be started.
  explicit ChildProcess(std::vector<std::string> words);
  ~ChildProcess();  // Kills it, if it is still running.
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  int socket() const { return socket_; }

  // Its exit status, or minus the signal that ended it.
  std::optional<int> status() const;  // None while it runs.
  int wait() const;

 private:
  std::optional<int> ending(int options) const;

  pid_t id_ = 0;
  int socket_ = -1;
};

// Sends the bytes and then the end of the stream. False if the other side has gone.
bool send_all(int socket, std::string_view bytes);

// Up to the end of the stream, or only what has arrived.
std::string receive_all(int socket);
std::string receive_arrived(int socket);

}  // namespace warplife
