#include "app/panels/search/live_search.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <new>

#include "core/base/clock.hpp"

namespace warplife::panels {
namespace {

constexpr uint64_t no_end = std::numeric_limits<int64_t>::max();
constexpr Seconds between_findings{0.25};
constexpr double share_for_findings = 0.05;  // Naming thousands of kinds takes a while.

// On Linux this holds for one thread, and those that it starts. So the board goes first.
void yield_to_the_window() {
  constexpr int niceness = 5;
  setpriority(PRIO_PROCESS, gettid(), std::max(niceness, getpriority(PRIO_PROCESS, gettid())));
}

// Returns what ended it, unless that was a stop request.
std::optional<std::string> search_on(const Findings& so_far, const LiveSearch::Hire& hire,
                                     const std::function<void(Findings)>& show,
                                     const std::stop_token& stop) {
  search::Census census = so_far.census;
  Instant began = clock_now();
  const auto show_census = [&] {
    const uint64_t soups = census.soups - so_far.census.soups;
    if (soups == 0) return;
    Findings findings{census, search::commonest_first(census),
                      static_cast<double>(soups) / (clock_now() - began).count()};
    std::ranges::reverse(findings.rarest_first);
    show(std::move(findings));
  };
  std::optional<std::string> failure;
  try {
    const search::Crew crew = hire(census.recipe);
    yield_to_the_window();
    Instant due = began = clock_now();
    search::extend(census, no_end, crew, stop, [&] {
      const Instant now = clock_now();
      if (now < due) return;
      show_census();
      due = now + std::max(between_findings, (clock_now() - now) / share_for_findings);
    });
  } catch (const std::bad_alloc&) {
    failure = "there is not enough memory to go on";
  } catch (const std::exception& error) {
    failure = error.what();
  }
  show_census();
  return failure;
}

}  // namespace

LiveSearch::State LiveSearch::state() const {
  if (job_) return stopping_ ? State::pausing : State::running;
  return findings_ ? State::paused : State::idle;
}

void LiveSearch::start(const search::Recipe& recipe, Hire hire) {
  if (job_) return;
  findings_ = std::make_shared<const Findings>(Findings{{.recipe = recipe}});
  resume(std::move(hire));
}

void LiveSearch::resume(Hire hire) {
  if (job_ || !findings_) return;
  failure_.reset();
  stopping_ = false;
  post_ = std::make_shared<Post>();
  const auto show = [post = post_, wake = wake_](Findings findings) {
    auto fresh = std::make_shared<const Findings>(std::move(findings));
    {
      const std::scoped_lock lock(post->mutex);
      post->latest.swap(fresh);
    }
    wake();
  };
  job_.emplace(wake_,
               [so_far = findings_, hire = std::move(hire), show](const std::stop_token& stop) {
                 return search_on(*so_far, hire, show, stop);
               });
}

void LiveSearch::pause() {
  stopping_ = true;
  if (job_) job_->stop();
}

void LiveSearch::reset() {
  pause();
  post_.reset();
  findings_.reset();
  failure_.reset();
}

void LiveSearch::collect() {
  if (!job_) return;
  const bool done = job_->done();  // First, so that its last findings are not missed.
  if (post_) {
    const std::scoped_lock lock(post_->mutex);
    if (post_->latest) findings_ = post_->latest;
  }
  if (!done) return;
  std::optional<std::string> failure = finish(job_);
  if (post_) failure_ = std::move(failure);
}

}  // namespace warplife::panels
