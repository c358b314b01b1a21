// The recursion knows only squares and their middles. This frames a pattern in a square whose
// middle is the pattern's future, on the plane or on a torus.
#pragma once

#include <optional>

#include "core/life/tree/nodes.hpp"

namespace warplife::cpu::hashlife {

using Torus = std::optional<Box>;  // None for the plane. Its sides are powers of two.

// The square whose result holds the pattern 2^stride generations on.
tree::Square framed(tree::Builder& nodes, tree::Square pattern, const Torus& torus, int stride);

// That pattern, given the result.
tree::Square unframed(tree::Builder& nodes, const tree::Square& frame, tree::Id result,
                      const Torus& torus);

}  // namespace warplife::cpu::hashlife
