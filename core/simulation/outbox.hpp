// Notices on their way to the window, and the questions that await an answer.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/simulation/notice.hpp"

namespace warplife {

class Outbox {
 public:
  using Reaction = std::function<void(bool yes)>;

  template <typename Kind>
  void send(Kind notice) {
    notices_.emplace_back(std::move(notice));
  }

  void say(Severity severity, std::string text) { send(Toast{severity, std::move(text)}); }
  Say voice() {
    return [this](Severity severity, std::string text) { say(severity, std::move(text)); };
  }

  void ask(Question question, Reaction reaction) {
    question.id = ++asked_;
    reactions_[question.id] = std::move(reaction);
    send(std::move(question));
  }

  void answer(uint64_t question, bool yes) {
    if (auto reaction = reactions_.extract(question)) reaction.mapped()(yes);
  }

  bool empty() const { return notices_.empty(); }
  std::vector<Notice> take() { return std::exchange(notices_, {}); }

 private:
  std::vector<Notice> notices_;
  std::map<uint64_t, Reaction> reactions_;
  uint64_t asked_ = 0;
};

}  // namespace warplife
