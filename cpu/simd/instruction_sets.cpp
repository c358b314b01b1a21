#include "cpu/simd/instruction_sets.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "core/base/geometry.hpp"

namespace warplife::cpu::simd {
namespace {

struct Code {
  std::vector<uint8_t> bytes;

  void put(std::initializer_list<int> more) {
    for (const int byte : more) bytes.push_back(byte);
  }
  void put_word(uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8) bytes.push_back(word >> shift);
  }
};

namespace x86 {

// An instruction's fields, as Intel's manual names them.
struct Fields {
  int map = 1;     // 1 is 0F, and 3 is 0F 3A.
  int prefix = 1;  // 1 is 66, and 2 is F3.
  int opcode = 0;
  int reg = 0;
  int vvvv = 0;
  int rm = 0;  // A vector register, or with an offset the one that holds an address.
  std::optional<int> offset;
};

// The prefixes keep the high bits of a register's number inverted.
int inverted_bit(int number, int bit) { return ~number >> bit & 1; }

void put(Code& code, bool wide, const Fields& fields) {
  const auto& [map, prefix, opcode, reg, vvvv, rm, offset] = fields;
  const int high_bits =
      inverted_bit(reg, 3) << 7 | inverted_bit(rm, 4) << 6 | inverted_bit(rm, 3) << 5 | map;
  const int source = (~vvvv & 15) << 3 | 4 | prefix;
  if (wide) {  // EVEX, for 512 bits.
    code.put(
        {0x62, high_bits | inverted_bit(reg, 4) << 4, source, 0x40 | inverted_bit(vvvv, 4) << 3});
  } else {  // VEX, for 256.
    code.put({0xC4, high_bits, source});
  }
  code.put({opcode, (offset ? 0x80 : 0xC0) | reg % 8 << 3 | rm % 8});
  if (offset) code.put_word(*offset);
}

// The same gate with that input first.
Gate starting_with(int input, Gate gate) {
  while (gate.inputs[0] != input) {
    std::ranges::rotate(gate.inputs, gate.inputs.begin() + 1);
    unsigned table = 0;
    for (unsigned abc = 0; abc < 8; ++abc)
      table |= (gate.table >> abc & 1U) << (abc % 4 * 2 + abc / 4);
    gate.table = table;
  }
  return gate;
}

void put_three_input_gate(Code& code, int target, Gate gate) {
  if (std::ranges::count(gate.inputs, target) == 0) {
    put(code, true, {.opcode = 0x6F, .reg = target, .rm = gate.inputs[0]});  // vmovdqa32
    gate.inputs[0] = target;
  }
  const auto [inputs, table] = starting_with(target, gate);
  put(code, true, {.map = 3, .opcode = 0x25, .reg = target, .vvvv = inputs[1], .rm = inputs[2]});
  code.put({table});  // vpternlogd
}

void put_two_input_gate(Code& code, int target, const Gate& gate) {
  const int opcode = gate.table == Gate::both     ? 0xDB   // vpand
                     : gate.table == Gate::either ? 0xEB   // vpor
                     : gate.table == Gate::differ ? 0xEF   // vpxor
                                                  : 0xDF;  // vpandn
  put(code, false, {.opcode = opcode, .reg = target, .vvvv = gate.inputs[0], .rm = gate.inputs[1]});
}

template <bool wide>
std::vector<uint8_t> spell(const Listing& listing) {
  constexpr std::array bases = {7, 6, 2, 1, 8, 9, 0, 10};  // rdi rsi rdx rcx r8 r9 rax r10
  const int frame = listing.stack_bytes + 64;
  Code code;
  code.put({0xF3, 0x0F, 0x1E, 0xFA});        // endbr64
  code.put({0x48, 0x8B, 0x44, 0x24, 0x08});  // mov rax, [rsp + 8]: the seventh argument
  code.put({0x48, 0x81, 0xEC});              // sub rsp, frame
  code.put_word(frame);
  code.put({0x4C, 0x8D, 0x54, 0x24, 0x3F});  // lea r10, [rsp + 63]
  code.put({0x49, 0x83, 0xE2, 0xC0});        // and r10, -64
  for (const auto& [kind, target, address, gate] : listing.instructions) {
    if (kind == Instruction::Kind::gate) {
      (wide ? put_three_input_gate(code, target, gate) : put_two_input_gate(code, target, gate));
    } else {  // vmovdqu
      put(code, wide,
          {.prefix = 2,
           .opcode = kind == Instruction::Kind::load ? 0x6F : 0x7F,
           .reg = target,
           .rm = bases[address.base],
           .offset = address.offset});
    }
  }
  code.put({0x48, 0x81, 0xC4});  // add rsp, frame
  code.put_word(frame);
  code.put({0xC5, 0xF8, 0x77, 0xC3});  // vzeroupper; ret
  return code.bytes;
}

}  // namespace x86

namespace arm {

// v8 to v15 are the caller's.
uint32_t vector_register(int number) { return number < 8 ? number : number + 8; }

std::vector<uint8_t> spell(const Listing& listing) {
  constexpr uint32_t stack_pointer = 31;
  const auto pages = static_cast<uint32_t>(divide_up(listing.stack_bytes, 4096));
  Code code;
  code.put_word(0xD14003FF | pages << 10);  // sub sp, sp, pages << 12
  for (const auto& [kind, target, address, gate] : listing.instructions) {
    if (kind == Instruction::Kind::gate) {
      const uint32_t opcode = gate.table == Gate::both     ? 0x4E201C00   // and
                              : gate.table == Gate::either ? 0x4EA01C00   // orr
                              : gate.table == Gate::differ ? 0x6E201C00   // eor
                                                           : 0x4E601C00;  // bic
      code.put_word(opcode | vector_register(gate.inputs[0]) << 16 |
                    vector_register(gate.inputs[1]) << 5 | vector_register(target));
    } else {
      const uint32_t opcode =
          kind == Instruction::Kind::load ? 0x3DC00000 : 0x3D800000;  // ldr, str
      const uint32_t base = address.base == Address::stack ? stack_pointer : address.base;
      code.put_word(opcode | address.offset / 16 << 10 | base << 5 | vector_register(target));
    }
  }
  code.put_word(0x914003FF | pages << 10);  // add sp, sp, pages << 12
  code.put_word(0xD65F03C0);                // ret
  return code.bytes;
}

}  // namespace arm

// Highway has targets of these names on 32-bit processors too, whose functions are called
// otherwise.
constexpr bool is_64_bit = sizeof(void*) == 8;

constexpr std::array<InstructionSet, 3> instruction_sets = {{
    {"AVX-512", GateInputs::three, {.count = 32, .bytes = 64}, x86::spell<true>},
    {"AVX2", GateInputs::two, {.count = 16, .bytes = 32}, x86::spell<false>},
    {"NEON", GateInputs::two, {.count = 24, .bytes = 16}, arm::spell},
}};

}  // namespace

// Later versions of Highway have several of each, such as AVX3_ZEN4 and NEON_BF16.
const InstructionSet* instruction_set(std::string_view target) {
  if (target.starts_with("AVX3") || target.starts_with("AVX10")) target = "AVX-512";
  const auto found = std::ranges::find_if(
      instruction_sets, [&](const InstructionSet& set) { return target.starts_with(set.target); });
  return is_64_bit && found != instruction_sets.end() ? &*found : nullptr;
}

}  // namespace warplife::cpu::simd
