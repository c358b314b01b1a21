#include "core/simulation/simulation.hpp"

#include <thread>

#include "core/simulation/controller.hpp"
#include "core/simulation/mailbox.hpp"

namespace warplife {

struct Simulation::Parts {
  Parts(SimulationSetup setup, Start start)
      : mailbox(setup.wake),
        controller(std::move(setup), std::move(start), mailbox),
        thread([this] { controller.run(); }) {}

  Mailbox mailbox;
  Controller controller;
  std::jthread thread;
};

Simulation::Simulation(SimulationSetup setup, Start start)
    : parts_(std::make_unique<Parts>(std::move(setup), std::move(start))) {}

Simulation::~Simulation() { parts_->mailbox.close(); }

uint64_t Simulation::post(Command command) { return parts_->mailbox.post(std::move(command)); }

std::shared_ptr<const Status> Simulation::status() { return parts_->mailbox.take_status(); }

std::vector<Notice> Simulation::take_notices() { return parts_->mailbox.take_notices(); }

}  // namespace warplife
