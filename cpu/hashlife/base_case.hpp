// Where the recursion ends: the only part of it that knows the rule.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "core/life/rule_tree.hpp"
#include "cpu/hashlife/leaves.hpp"
#include "cpu/simd/rule_program.hpp"

namespace warplife::cpu::hashlife {

class BaseCase {
 public:
  explicit BaseCase(const Rule& rule);

  Leaves leaves() const { return tree_ ? Leaves::bytes : Leaves::bits; }
  bool flashing() const { return flashing_; }

  // For each square, the leaf in its middle after a change has had time to spread by `reach` bits
  // of a tile, from 0 to 16. `odd` is the parity of the generation that it starts from.
  void advance(std::span<const Four<BitLeaf>> squares, int reach, bool odd, BitLeaf* middles) const;
  void advance(std::span<const Four<ByteLeaf>> squares, int reach, bool odd,
               ByteLeaf* middles) const;

 private:
  bool flashing_;
  std::array<simd::RuleProgram, 2> programs_;  // With two states: from even and odd generations.
  std::shared_ptr<const RuleTree> tree_;       // With more.
};

}  // namespace warplife::cpu::hashlife
