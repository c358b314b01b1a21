// SHA-256 (FIPS 180-4) in one thread's registers.
#pragma once

#include <cstdint>

namespace warplife::gpu::soups {

struct Sha256 {
  uint32_t word[8] = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                      0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};

  // `byte_at(i)` gives the message, and is asked for each byte once, in order.
  template <typename ByteAt>
  __device__ Sha256(int length, ByteAt byte_at) {
    const int blocks = (length + 8) / 64 + 1;
    for (int block = 0; block < blocks; ++block) {
      uint32_t words[16];
#pragma unroll
      for (int j = 0; j < 16; ++j) {
        words[j] = 0;
#pragma unroll 1
        for (int i = 64 * block + 4 * j; i < 64 * block + 4 * j + 4; ++i) {
          words[j] = words[j] << 8 | (i < length ? byte_at(i) : i == length ? 0x80 : 0);
        }
      }
      if (block == blocks - 1) words[15] = 8 * length;
      absorb(words);
    }
  }

  // Bit 0 is the first byte's highest. An index into `word` would move it out of the registers.
  __device__ uint32_t bit(int index) const {
    uint32_t chosen = 0;
#pragma unroll
    for (int j = 0; j < 8; ++j) chosen |= word[j] & -(1U << index / 32 >> j & 1);
    return chosen >> (31 - index % 32) & 1;
  }

 private:
  __device__ static uint32_t turned(uint32_t bits, int by) {
    return __funnelshift_r(bits, bits, by);
  }

  __device__ __forceinline__ void absorb(uint32_t (&w)[16]) {
    constexpr uint32_t cube_roots[64] = {
        0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4,
        0xAB1C5ED5, 0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE,
        0x9BDC06A7, 0xC19BF174, 0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F,
        0x4A7484AA, 0x5CB0A9DC, 0x76F988DA, 0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7,
        0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967, 0x27B70A85, 0x2E1B2138, 0x4D2C6DFC,
        0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85, 0xA2BFE8A1, 0xA81A664B,
        0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070, 0x19A4C116,
        0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
        0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7,
        0xC67178F2};
    uint32_t v[8];
#pragma unroll
    for (int j = 0; j < 8; ++j) v[j] = word[j];
#pragma unroll
    for (int t = 0; t < 64; ++t) {
      if (t >= 16) {
        const uint32_t far = w[(t + 1) % 16];
        const uint32_t near = w[(t + 14) % 16];
        w[t % 16] += (turned(far, 7) ^ turned(far, 18) ^ far >> 3) + w[(t + 9) % 16] +
                     (turned(near, 17) ^ turned(near, 19) ^ near >> 10);
      }
      const uint32_t t1 = v[7] + (turned(v[4], 6) ^ turned(v[4], 11) ^ turned(v[4], 25)) +
                          ((v[4] & v[5]) | (~v[4] & v[6])) + cube_roots[t] + w[t % 16];
      const uint32_t t2 = (turned(v[0], 2) ^ turned(v[0], 13) ^ turned(v[0], 22)) +
                          ((v[0] & v[1]) | (v[2] & (v[0] | v[1])));
#pragma unroll
      for (int j = 7; j > 0; --j) v[j] = v[j - 1];
      v[4] += t1;
      v[0] = t1 + t2;
    }
#pragma unroll
    for (int j = 0; j < 8; ++j) word[j] += v[j];
  }
};

}  // namespace warplife::gpu::soups
