// The GPU's rows of the engine table. A build without CUDA lists them too, as unavailable.
#include <initializer_list>
#include <type_traits>

#include "gpu/files.hpp"
#include "gpu/gpu.hpp"
#include "gpu/kernels/planes/rules.hpp"

#if WARPLIFE_HAS_CUDA
#include "gpu/step_engine.hpp"
#endif

namespace warplife::gpu {

struct StepKernel;

StepKernel shift_kernel();
StepKernel row_per_thread_kernel();
StepKernel column_per_thread_kernel();
StepKernel per_cell_kernel();
StepKernel tiled_kernel();
StepKernel packed_kernel();
EngineInfo fused_engine();
EngineInfo sparse_engine();
EngineInfo lookup_engine();
EngineInfo planes_engine();
EngineInfo ranged_engine();
EngineInfo absent_engine(bool dense);

// The function is a template argument, so that a build without it does not refer to it.
template <auto describe, bool dense = true>
static EngineInfo built() {
#if WARPLIFE_HAS_CUDA
  if constexpr (std::is_same_v<decltype(describe()), StepKernel>) {
    return step_engine(describe());
  } else {
    return describe();
  }
#else
  return absent_engine(dense);
#endif
}

// A build without CUDA must know these too, to say why an engine is not for a rule.
template <auto describe>
static EngineInfo built(const RuleSupport& rules) {
  EngineInfo info = built<describe>();
  info.rules = rules;
  return info;
}

// Each of `paths` is a file of gpu/kernels, or the start of several names there.
static EngineInfo row(const char* name, int preference, EngineInfo info,
                      std::initializer_list<const char*> paths, const char* idea) {
  info.name = name;
  info.preference = Preference::everywhere(preference);
  info.idea = idea;
  for (const char* path : paths) {
    for (SourceFile& file : sources_at(gpu_files(), std::string("gpu/kernels/") + path)) {
      info.sources.push_back(std::move(file));
    }
  }
  return info;
}

EngineTable engines() {
  return {
      row("shift", 30, built<shift_kernel>(), {"shift.cu", "neighbours.cuh"},
          "Shifts the whole board eight ways and adds the copies, with a launch and a temporary "
          "for each operation. It pays for 16 launches and 40 bytes of traffic a cell."),
      row("row-per-thread", 31, built<row_per_thread_kernel>(),
          {"row_per_thread.cu", "walk.cuh", "neighbours.cuh"},
          "A thread walks along a row, as a CPU's loop would. A warp's loads are a row apart, so "
          "each one is 32 transactions."),
      row("column-per-thread", 32, built<column_per_thread_kernel>(),
          {"column_per_thread.cu", "walk.cuh", "neighbours.cuh"},
          "A thread walks down a column, so a warp's loads coalesce into one transaction. A thread "
          "for each column is still too few to hide memory's delay."),
      row("per-cell", 33, built<per_cell_kernel>(), {"per_cell.cu", "neighbours.cuh"},
          "One launch, with a thread for each cell that reads its neighbours and looks the rule "
          "up. It spends dozens of instructions on every cell."),
      row("tiled", 34, built<tiled_kernel>(), {"tiled.cu", "neighbours.cuh"},
          "A block stages a tile and its halo in shared memory with 16-byte loads, and sums four "
          "cells at once. It is limited by moving a byte for each cell."),
      row("packed", 35, built<packed_kernel>(), {"packed.cu", "fused/layout", "fused/circuit"},
          "One bit for each cell, bitwise adders, and neighbours by warp shuffle. It is limited by "
          "reading and writing the board every generation."),
      row("fused", 36, built<fused_engine>(),
          {"fused/strips", "fused/pipeline", "fused/circuit", "fused/layout", "fused/tiles",
           "fused/beyond", "fused/other_rules", "fused/plan.cpp"},
          "Packed bits stay in registers for many generations of one launch. It is limited by the "
          "rule's logic gates, 7.5 for 32 cells of Life."),
      row("sparse", 2, built<sparse_engine, false>(),
          {"sparse/pass", "sparse/square", "sparse/directory", "sparse/pool"},
          "Keeps only the tiles that hold life, and lets a tile sleep while nothing near it "
          "changes. It is limited by how many are awake, and with few, by the delay of a launch."),
      row("lookup", 37, built<lookup_engine>(RuleSupport::many_states),
          {"lookup/kernel.cu", "neighbours.cuh"},
          "Each cell walks down the rule's decision tree, so it runs any 3x3 rule of up to 256 "
          "states. It is limited by nine loads for every cell, each waiting for the last."),
      row("planes", 38, built<planes_engine>(rules_of_planes),
          {"planes/pipeline", "planes/circuits", "fused/strips", "fused/other_rules",
           "fused/layout"},
          "Each bit of the states is a packed plane, and all stay in registers for several "
          "generations. It is limited by the rule's logic gates, and with many planes by memory."),
      row("ranged", 39, built<ranged_engine>(RuleSupport::ranged),
          {"ranged/slide", "ranged/totals", "ranged/index", "ranged/spans", "ranged/states"},
          "Sums every row once, then slides a square window down and counts only what enters and "
          "leaves. It is limited by instructions: ten a cell, or for other shapes, four a row."),
  };
}

}  // namespace warplife::gpu
