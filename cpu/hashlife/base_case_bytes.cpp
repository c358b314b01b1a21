// The base case with more than two states: 16x16 cells, up to 4 generations, down the rule's tree.
//
// A walk down the tree costs as much as hundreds of cells of the two-state circuit, so the leaves
// are smaller, and few cells take the walk: at first those in sight of life, and from then on only
// those in sight of a change. In a machine of wires and signals that is a small share.
#include <bit>
#include <cstring>

#include "cpu/hashlife/base_case.hpp"

namespace warplife::cpu::hashlife {
namespace {

constexpr int half = ByteLeaf::side;
constexpr int side = 2 * half;
constexpr int most_generations = side / 4;

struct alignas(64) States : std::array<uint8_t, size_t{side} * side> {};  // In reading order.

constexpr int words = side * side / 64;
using CellSet = std::array<uint64_t, words>;  // A bit for each of those.

// What is known after each generation: a ring less than after the one before.
constexpr std::array<CellSet, most_generations> known_after = [] {
  std::array<CellSet, most_generations> known{};
  for (int ring = 1; ring <= most_generations; ++ring) {
    for (int y = ring; y < side - ring; ++y) {
      for (int cell = y * side + ring; cell < (y + 1) * side - ring; ++cell) {
        known[ring - 1][cell / 64] |= uint64_t{1} << cell % 64;
      }
    }
  }
  return known;
}();

// The ends of rows spill into each other, but they are never known anyway.
template <int neighbours>
CellSet in_sight_of(const CellSet& cells) {
  CellSet seen;
  for (int word = 0; word < words; ++word) {
    const uint64_t own = cells[word];
    uint64_t column = own | own << side | own >> side;
    if (word > 0) column |= cells[word - 1] >> (64 - side);
    if (word + 1 < words) column |= cells[word + 1] << (64 - side);
    const uint64_t across = neighbours == 8 ? column : own;
    seen[word] = column | across << 1 | across >> 1;
  }
  return seen;
}

template <int neighbours>
uint8_t next_state(const uint32_t* entries, uint32_t node, const uint8_t* cell) {
#pragma GCC unroll 9
  for (size_t turn = 8 - neighbours; turn < tree_order.size(); ++turn) {
    const int place = tree_order[turn];
    node = entries[node + cell[(place / 3 - 1) * side + place % 3 - 1]];
  }
  return node;
}

void assemble(const Four<ByteLeaf>& leaves, States& square) {
  for (int y = 0; y < side; ++y) {
    for (int east = 0; east < 2; ++east) {
      std::memcpy(&square[y * side + east * half],
                  &leaves[y / half * 2 + east]->states[y % half * half], half);
    }
  }
}

CellSet not_dead(const States& square) {
  CellSet cells{};
  for (int first = 0; first < side * side; first += 8) {
    cells[first / 64] |= uint64_t{which_have(&square[first], 0xFF)} << first % 64;
  }
  return cells;
}

template <int neighbours>
void advance_square(const RuleTree& tree, int generations, States& square) {
  const uint32_t* entries = tree.entries.data();
  const uint32_t root = tree.root;
  CellSet changed = not_dead(square);
  for (int done = 0; done < generations; ++done) {
    const States before = square;
    const CellSet stirred = in_sight_of<neighbours>(changed);
    for (int word = 0; word < words; ++word) {
      uint64_t changes = 0;
      for (uint64_t left = stirred[word] & known_after[done][word]; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        const int cell = 64 * word + bit;
        const uint8_t next = next_state<neighbours>(entries, root, &before[cell]);
        square[cell] = next;
        changes |= uint64_t{next != before[cell]} << bit;
      }
      changed[word] = changes;
    }
  }
}

}  // namespace

void BaseCase::advance(std::span<const Four<ByteLeaf>> squares, int reach, bool /*odd*/,
                       ByteLeaf* middles) const {
  const int generations = reach >> ByteLeaf::scale;
  for (const Four<ByteLeaf>& leaves : squares) {
    States square;
    assemble(leaves, square);
    if (generations > 0) {
      (tree_->neighbours == 8 ? advance_square<8> : advance_square<4>)(*tree_, generations, square);
    }
    for (int y = 0; y < half; ++y) {
      std::memcpy(&middles->states[y * half], &square[(y + half / 2) * side + half / 2], half);
    }
    ++middles;
  }
}

}  // namespace warplife::cpu::hashlife
