#include "core/life/universe.hpp"

#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/life/dense/growth.hpp"
#include "core/life/dense/universe.hpp"

namespace warplife {
namespace {

// Golly would open such a grid as a larger one, so no board is given one. A part that is timed may.
std::optional<std::string> unfit(const BoardSpec& spec) {
  if (auto reason = misfit(spec)) return reason;
  const int least = 2 * spec.rule.range();
  if (spec.rule.ranged() == nullptr || spec.edges.grows() ||
      std::min(spec.size.width, spec.size.height) >= least) {
    return std::nullopt;
  }
  return fmt::format("a rule of range {} needs a board of at least {}x{}", least / 2, least, least);
}

std::optional<std::string> too_wide(const EngineInfo& info, const BoardSpec& spec,
                                    const Box& live) {
  if (!spec.edges.grows()) return std::nullopt;
  if (!info.dense()) {
    if (!info.widest || (live.width <= *info.widest && live.height <= *info.widest)) {
      return std::nullopt;
    }
    return fmt::format("the pattern is over {} cells across", with_commas(*info.widest));
  }
  if (!over_max_side(roomy_board(live, spec))) return std::nullopt;
  return fmt::format("it holds every cell, and the pattern is over {} cells across",
                     with_commas(max_side / 5 * 4));
}

}  // namespace

std::optional<std::string> obstacle(const EngineInfo& info, const BoardSpec& spec,
                                    const Box& live) {
  const BoardSpec least = info.dense() ? BoardSpec{.size = {1, 1}, .rule = spec.rule} : spec;
  if (auto reason = obstacle(info, least)) return reason;
  if (auto reason = unfit(spec)) return reason;
  if (auto reason = too_wide(info, spec, live)) return reason;
  return info.dense() ? obstacle(info, dense_board(spec, live)) : std::nullopt;
}

std::unique_ptr<Universe> make_universe(const EngineInfo& info, const BoardSpec& spec,
                                        const Box& live, const EngineOptions& options) {
  if (const auto reason = unfit(spec)) throw Error(*reason);
  if (const auto reason = too_wide(info, spec, live)) {
    throw OutOfMemory(fmt::format("{} cannot run: {}", info.name, *reason));
  }
  if (info.dense()) return std::make_unique<DenseUniverse>(info, spec, live, options);
  if (const auto reason = obstacle(info, spec)) {
    throw Error(fmt::format("{} cannot run: {}", info.name, *reason));
  }
  return info.universe(spec, options);
}

}  // namespace warplife
