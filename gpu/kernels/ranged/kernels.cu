#include "gpu/kernels/ranged/slide.cuh"
#include "gpu/kernels/ranged/spans.cuh"

namespace warplife::gpu::ranged {
namespace {

Launch for_spans(int threads, cudaStream_t stream) {
  return {dim3(divide_up(threads, block_threads)), dim3(block_threads), stream};
}

Launch for_slide(int64_t threads, const Outcomes& outcomes, cudaStream_t stream) {
  return {dim3(divide_up(threads, block_threads)), dim3(block_threads), stream,
          static_cast<unsigned>(outcomes.summary_bytes)};
}

auto slide_kernel(const Outcomes& outcomes) {
  return outcomes.shift > 0 ? slide_window<true> : slide_window<false>;
}

}  // namespace

void queue_index(const Board& board, const RowIndex& index, cudaStream_t stream) {
  const dim3 block(warp_lanes, block_threads / warp_lanes);
  launch(index_rows, {dim3(divide_up(index.rows, block.y)), block, stream}, board, index);
}

void queue_slide(const Generation& job, Window window, int band_rows, cudaStream_t stream) {
  const int64_t threads = words_for(job.from.width) * divide_up(job.from.height, band_rows);
  launch(slide_kernel(job.outcomes), for_slide(threads, job.outcomes, stream), job, window,
         band_rows);
}

void queue_spans(const Generation& job, const Span* spans, int count, Stretch stretch,
                 cudaStream_t stream) {
  launch(sum_spans, for_spans(stretch.words, stream), job, spans, count, stretch);
}

KernelResources slide_resources(const Outcomes& outcomes) {
  return kernel_resources(slide_kernel(outcomes), for_slide(1, outcomes, nullptr));
}

KernelResources spans_resources() { return kernel_resources(sum_spans, for_spans(1, nullptr)); }

}  // namespace warplife::gpu::ranged
