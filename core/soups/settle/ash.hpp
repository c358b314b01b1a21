// Cuts a field that has stopped changing into clusters, each of which would go on the same alone.
//
// Two cells are in one cluster if they are at most a knight's move apart, in any phases. Cells two
// apart on a diagonal share one neighbour, which has no others: were it born, it would link them.
#pragma once

#include "core/soups/settle/field.hpp"

namespace warplife::search {

// Makes the older plane alive wherever any phase is.
template <typename Machine>
WARPLIFE_PORTABLE void trace_phases(const Machine& machine, const Field<Machine>& field,
                                    Patch area) {
  using Window = typename Machine::Window;
  for (int x = area.left; x < area.right; x += exact_side) {
    for (int y = area.top; y < area.bottom; y += exact_side) {
      const Spot corner{x - step_generations, y - step_generations};
      Window phase = machine.load(field.now(), corner);
      if (machine.bounds(phase).empty()) continue;
      Window swept = phase;
      for (int i = 1; i < step_generations; ++i) {
        phase = machine.advanced(phase, 1);
        swept = swept | phase;
      }
      const Patch exact = square_at({step_generations, step_generations}, exact_side);
      machine.store(field.before(), corner, swept, machine.mask(exact));
    }
  }
}

// Hands over the cluster that has a cell here, and rubs out its trace. False if it is too large.
template <typename Machine>
WARPLIFE_PORTABLE bool take_cluster(Machine& machine, const Field<Machine>& field, Spot cell) {
  using Window = typename Machine::Window;
  Spot corner = cell - Spot{window_side / 2, window_side / 2};
  for (int attempt = 0; attempt < 2; ++attempt) {
    const Window trace = machine.load(field.before(), corner);
    Window cluster = machine.mask(square_at(cell - corner, 1));
    for (Window more = cluster; !machine.bounds(more).empty();) {
      const Window near = machine.widened(machine.heightened(cluster));
      more = without((machine.widened(near) | machine.heightened(near)) & trace, cluster);
      cluster = cluster | more;
    }
    const Patch box = machine.bounds(cluster);
    if (square_at({0, 0}, window_side).holds(box.grown(2))) {
      machine.store(field.before(), corner, Window{}, cluster);
      const Window cells = machine.load(field.now(), corner) & cluster;
      return machine.found(cells, machine.bounds(cells));
    }
    // It may fit in a window that is centred on what was seen of it.
    corner = corner + Spot{(box.left + box.right - window_side) / 2,
                           (box.top + box.bottom - window_side) / 2};
  }
  return false;
}

template <typename Machine>
WARPLIFE_PORTABLE bool take_ash(Machine& machine, Field<Machine>& field) {
  field.measure();
  const Patch area = field.extent().grown(step_generations);
  trace_phases(machine, field, area);
  for (int x = area.left; x < area.right; x += window_side) {
    for (int y = area.top; y < area.bottom;) {
      const typename Machine::Window trace = machine.load(field.before(), {x, y});
      const Patch left_over = machine.bounds(trace);
      if (left_over.empty()) {
        y += window_side;
      } else if (!take_cluster(machine, field,
                               Spot{x, y} + first_cell(machine, trace, left_over))) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace warplife::search
