#pragma once

#include <gtest/gtest.h>

#include "core/base/units.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/world.hpp"
#include "core/measure/verify.hpp"
#include "gpu/gpu.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {

// Each of the two programs that link the suite says which engines it is for.
const EngineTable& engines_under_test();

inline std::string engine_name(const testing::TestParamInfo<size_t>& test) {
  std::string name = engines_under_test()[test.param].name;
  std::ranges::replace(name, '-', '_');
  return name;
}

inline std::vector<size_t> rows_for_life(bool only_dense) {
  std::vector<size_t> rows;
  for (size_t row = 0; row < engines_under_test().size(); ++row) {
    const EngineInfo& info = engines_under_test()[row];
    if (info.rules.runs(Rule()) && (info.dense() || !only_dense)) rows.push_back(row);
  }
  return rows;
}

inline constexpr std::array bounded_edges = {Edges::torus, Edges::dead, Edges::clamp};

inline std::string name_of(const BoardSpec& spec) {
  return format_size(spec.size) + " " + std::string(to_string(spec.edges)) + " " +
         to_string(spec.rule);
}

// No symmetry and no pattern, so that nothing can be mixed up unnoticed.
inline Rule lopsided_rule(uint64_t seed) {
  const Bitmap bits = soup_bitmap({Rule::neighbourhoods, 1}, {0.45, seed});
  return Rule::from_function([&](unsigned cells) { return cells != 0 && bits.get({cells, 0}); });
}

inline void expect_like_oracle(Engine& engine, int64_t generations) {
  const BoardSpec& spec = engine.spec();
  const Bitmap start = soup_bitmap(spec.size, {0.4, static_cast<uint64_t>(spec.size.cells())});
  engine.write({}, start);
  EXPECT_EQ(engine.advance(generations, {}).generations, generations);
  const Bitmap expected = oracle(start, spec.edges, spec.rule, generations);
  EXPECT_EQ(engine.read(whole(spec.size)), expected) << name_of(spec) << " +" << generations;
  EXPECT_EQ(engine.live_cells(), expected.live_cells()) << name_of(spec);
}

// Runs check(). With no room for the board, the test goes on, but can no longer count as passed.
template <typename Check>
void if_it_fits(const EngineInfo& info, const BoardSpec& spec, Check check) {
  if (const auto reason = obstacle(info, spec)) GTEST_SKIP() << info.name << ": " << *reason;
  check();
}

// For a board that is too large for the oracle.
inline void expect_verified(const EngineInfo& info, const BoardSpec& spec) {
  if_it_fits(info, spec, [&] {
    const auto engine = make_engine(info, spec);
    engine->fill(whole(spec.size), {0.35, 5});
    EXPECT_FALSE(measure::verify(*engine, {})) << info.name << ' ' << name_of(spec);
  });
}

inline bool on_the_shim() { return gpu::info()->name == "CPU shim"; }

class NeedsGpu : public testing::Test {
  void SetUp() override {
    if (!gpu::info()) GTEST_SKIP() << "no GPU";
  }
};

}  // namespace warplife
