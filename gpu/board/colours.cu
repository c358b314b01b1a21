// Reducing a board of many states to a view: each texel's shade, and the mean colour of its cells.
#include "gpu/board/operations.hpp"
#include "gpu/board/squares.cuh"

namespace warplife::gpu {
namespace {

// As ColourMix. A square's sums fit in 32 bits.
template <typename Sum>
struct Mix {
  Sum cells;
  Sum red;
  Sum green;
  Sum blue;

  __device__ void add(uint32_t colour, Sum count) {
    cells += count;
    red += (colour >> 16 & 0xFF) * count;
    green += (colour >> 8 & 0xFF) * count;
    blue += (colour & 0xFF) * count;
  }

  __device__ void paint(const ColouredTexels& texels, int level) const {
    texels.shades[linear_thread()] = shade(cells, level);
    texels.colours[linear_thread()] =
        cells == 0 ? 0 : red / cells << 16 | green / cells << 8 | blue / cells;
  }
};

// Each turn takes the first of the `wanted` cells, with all the others in its state. So a word
// costs by the states that it holds, and not by those that the rule has.
__device__ void mix_word(const Group (&planes)[most_planes], int j, uint32_t wanted,
                         const uint32_t* palette, Mix<uint32_t>& mix) {
  while (wanted != 0) {
    const uint32_t first = wanted & -wanted;
    uint32_t alike = wanted;
    int state = 0;
#pragma unroll
    for (int plane = 0; plane < most_planes; ++plane) {
      const uint32_t bits = planes[plane].word[j];
      const bool set = (bits & first) != 0;
      state |= set ? 1 << plane : 0;
      alike &= set ? bits : ~bits;
    }
    mix.add(palette[state], __popc(alike));
    wanted &= ~alike;
  }
}

__device__ Mix<uint32_t> mix_square(const Board& board, Point square, int level,
                                    const uint32_t* palette) {
  const int left = square.x << level;
  const int top = square.y << level;
  const int right = min(left + (1 << level), board.width);
  const int bottom = min(top + (1 << level), board.height);
  Mix<uint32_t> mix = {};
  if (board.layout == Layout::bytes) {
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const int state = board.row(y)[x];
        if (state != 0) mix.add(palette[state], 1);
      }
    }
    return mix;
  }
  const int column = left / group_cells;
  const Group inside = cell_range(left % group_cells, right - column * group_cells);
  for (int y = top; y < bottom; ++y) {
    Group planes[most_planes] = {};
#pragma unroll
    for (int plane = 0; plane < most_planes; ++plane) {
      if (plane < board.planes) planes[plane] = load_group(board, column, y, plane);
    }
#pragma unroll
    for (int j = 0; j < group_words; ++j) {
      uint32_t occupied = 0;
      for (const Group& plane : planes) occupied |= plane.word[j];
      mix_word(planes, j, occupied & inside.word[j], palette, mix);
    }
  }
  return mix;
}

__global__ void paint_squares(const Board board, const ViewRegion region,
                              const ColouredTexels texels) {
  const Point texel = own_place(region.texels);
  if (texel.y >= region.texels.bottom()) return;
  mix_square(board, texel, region.level, texels.palette).paint(texels, region.level);
}

__global__ void sum_mixes(const Board board, const ViewRegion region, const Rect squares,
                          const uint32_t* palette, Mix<Count>* totals) {
  const Point square = own_place(squares);
  if (square.y >= squares.bottom()) return;
  const Mix<uint32_t> mix = mix_square(board, square, max_square_level, palette);
  if (mix.cells == 0) return;
  Mix<Count>& total = totals[texel_over(square, region)];
  atomicAdd(&total.cells, Count{mix.cells});
  atomicAdd(&total.red, Count{mix.red});
  atomicAdd(&total.green, Count{mix.green});
  atomicAdd(&total.blue, Count{mix.blue});
}

__global__ void paint_totals(const Mix<Count>* totals, int64_t count, int level,
                             const ColouredTexels texels) {
  if (linear_thread() < count) totals[linear_thread()].paint(texels, level);
}

}  // namespace

uint64_t colour_scratch_bytes(ViewRegion region) {
  return region.level > max_square_level ? region.texels.size().cells() * sizeof(Mix<Count>) : 0;
}

void reduce_states(const Board& board, ViewRegion region, void* scratch, ColouredTexels texels,
                   cudaStream_t stream) {
  const int64_t count = region.texels.size().cells();
  if (region.level <= max_square_level) {
    launch(paint_squares, linear(count, stream), board, region, texels);
    return;
  }
  const Rect squares = squares_under(region, board);
  auto* totals = static_cast<Mix<Count>*>(scratch);
  launch(sum_mixes, linear(squares.size().cells(), stream), board, region, squares, texels.palette,
         totals);
  launch(paint_totals, linear(count, stream), totals, count, std::min(region.level, 31), texels);
}

}  // namespace warplife::gpu
