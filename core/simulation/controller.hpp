// The simulation thread's loop. It hands commands to the parts, lets each do what is due, and
// publishes what they report. Every failure on this thread is caught here.
#pragma once

#include <list>
#include <memory>
#include <optional>

#include "core/simulation/contests.hpp"
#include "core/simulation/document.hpp"
#include "core/simulation/end_notice.hpp"
#include "core/simulation/engine_list.hpp"
#include "core/simulation/live_timings.hpp"
#include "core/simulation/mailbox.hpp"
#include "core/simulation/runner.hpp"
#include "core/simulation/views_and_counts.hpp"

namespace warplife {

class Controller {
 public:
  Controller(SimulationSetup setup, Start start, Mailbox& mailbox);

  void run();  // Until the mailbox closes.

 private:
  template <typename Step>
  bool guarded(Step step);
  void release_copies();
  void device_lost(std::string_view cause);

  void take_commands();
  bool may_start(const Posted& posted) const;
  bool occupied() const;
  bool may_finish_opening() const;
  uint64_t commands_done() const;

  void tend();
  void hold_contest();
  Instant next_publication() const;
  void publish();

  // In controller_commands.cpp.
  void execute(Command command);
  void go_to(const Int& generation);
  void select_engine(const std::string& name);
  void switch_engine(EngineChoice choice);
  void add_engine(EngineInfo info);
  void cancel();

  SimulationSetup setup_;
  Mailbox& mailbox_;
  Outbox outbox_;
  EngineList engines_;
  Timeline timeline_;
  LiveTimings timings_;
  Runner runner_;
  EndNotice end_;
  Document document_;
  ViewsAndCounts views_and_counts_;
  Contests contests_{setup_};

  std::list<Posted> waiting_;
  uint64_t received_ = 0;
  uint64_t occupied_by_ = 0;  // The commands behind the long work under way.
  uint64_t opened_by_ = 0;
  uint64_t saved_by_ = 0;
  bool dragging_ = false;  // The journey under way is a GoTo.

  bool news_ = false;    // Worth a status once the window has taken the last.
  bool urgent_ = false;  // Worth one now.
  Lineage shown_;
  std::shared_ptr<const Description> description_;
};

}  // namespace warplife
