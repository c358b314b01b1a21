// The host's side of `ranged`: the rule as tables, and the board as launches.
#include <algorithm>
#include <array>
#include <vector>

#include "core/life/ranged.hpp"
#include "gpu/device.hpp"
#include "gpu/device_engine.hpp"
#include "gpu/kernels/ranged/jobs.hpp"

namespace warplife::gpu {
namespace {

using namespace ranged;

// It holds every total up to range 63, and leaves room for several blocks on a multiprocessor.
constexpr int64_t longest_summary = 16 << 10;

// A band this long hides its start, and is still done in milliseconds.
constexpr int64_t longest_band = 4096;

// What a multiprocessor sums in some tens of milliseconds, counting a word's span as one.
constexpr int64_t spans_in_a_launch = int64_t{1} << 24;

// Over half of these kernels' instructions go to other units than the logic units, so what limits
// them is how fast they are issued: twice the rate of logic operations.
constexpr double instruction = 0.5;

// For a word of cells, counted in the code for sm_90.
constexpr double to_index = 55 * instruction;
constexpr double to_start_a_row = 118 * instruction;
constexpr double to_slide = 271 * instruction;
constexpr double to_consult_a_summary = 247 * instruction;
constexpr double to_sum_a_span = 139 * instruction;
constexpr double to_finish_spans = 290 * instruction;

template <typename Element>
DeviceBuffer on_device(const std::vector<Element>& elements) {
  DeviceBuffer buffer(elements.size() * sizeof(Element));
  Stream().copy(buffer.as<void>(), elements.data(), buffer.bytes());
  return buffer;
}

class OutcomesOnDevice {
 public:
  explicit OutcomesOnDevice(const Rule& step) {
    const Ranged& rule = *step.ranged();
    std::vector<uint8_t> by_total(rule.birth.size() + 1);
    for (size_t neighbours = 0; neighbours < rule.birth.size(); ++neighbours) {
      if (rule.birth[neighbours]) by_total[neighbours] |= born;
      if (rule.survival[neighbours]) by_total[neighbours + 1] |= survives;
    }
    const int64_t last = std::ssize(by_total) - 1;
    while (last >> shift_ >= longest_summary) ++shift_;
    std::vector<uint8_t> summary(round_up((last >> shift_) + 1, sizeof(uint4)));
    for (int64_t total = 0; total <= last; ++total) {
      uint8_t& entry = summary[total >> shift_];
      const bool first = total % (1 << shift_) == 0;
      entry = first || entry == by_total[total] ? by_total[total] : uint8_t{mixed};
    }
    by_total_ = on_device(by_total);
    summary_ = on_device(summary);
  }

  Outcomes get() const {
    return {by_total_.as<uint8_t>(), summary_.as<uint4>(), static_cast<int>(summary_.bytes()),
            shift_};
  }

 private:
  DeviceBuffer by_total_;
  DeviceBuffer summary_;
  int shift_ = 0;
};

// A slide reads one word past its window, and ends one row past its band.
RowIndex index_for(Size size, const Rule& rule, CountedWord* data = nullptr) {
  const int margin = words_for(rule.range());
  return {.data = data,
          .pitch = static_cast<int>(round_up(words_for(size.width) + 2 * margin + 1, 4)),
          .rows = static_cast<int>(size.height + 2 * rule.range() + 1),
          .words_left = margin,
          .rows_above = rule.range()};
}

uint64_t index_bytes(Size size, const Rule& rule) {
  const RowIndex index = index_for(size, rule);
  return sizeof(CountedWord) * index.pitch * index.rows;
}

// All but the second launch.
class RangedEngine : public DeviceEngine {
 public:
  explicit RangedEngine(const BoardSpec& spec)
      : DeviceEngine(spec, Layout::bits),
        index_(index_bytes(spec.size, spec.rule)),
        outcomes_{OutcomesOnDevice(spec.rule.at_parity(false)),
                  OutcomesOnDevice(spec.rule.at_parity(true))} {}

 protected:
  Outcomes outcomes() const { return outcomes_[odd() ? 1 : 0].get(); }
  int64_t words_across() const { return words_for(spec().size.width); }
  int64_t words() const { return words_across() * spec().size.height; }

  // Both launches read the board, and the index is written once and read at least once.
  Workload with_index(Workload step) const {
    const auto index = static_cast<double>(index_bytes(spec().size, spec().rule));
    step.launches += 1;
    step.bytes += 2 * index + 3.0 * sizeof(uint32_t) * words() * spec().rule.planes();
    step.operations += index / sizeof(CountedWord) * to_index;
    return step;
  }

 private:
  virtual void launch_step(const Generation& job) = 0;

  void launch_pass(const Board& from, const Board& to, int /*generations*/) final {
    const RowIndex index = index_for(spec().size, spec().rule, index_.as<CountedWord>());
    if (wants_launch()) queue_index(from, index, stream());
    launch_step({from, to, index, outcomes(), spec().rule.states()});
  }

  DeviceBuffer index_;
  std::array<OutcomesOnDevice, 2> outcomes_;  // From even and odd generations.
};

class SlideEngine final : public RangedEngine {
 public:
  explicit SlideEngine(const BoardSpec& spec)
      : RangedEngine(spec),
        window_(spec.rule.ranged()->neighbourhood.front()),
        resources_(slide_resources(outcomes())),
        band_rows_(best_band_rows()) {}

  Workload workload() const override {
    const double row = to_slide + (outcomes().shift > 0 ? to_consult_a_summary : 0);
    const auto starts = static_cast<double>(
        words_across() * divide_up(spec().size.height, band_rows_) * window_.height);
    return with_index({.launches = 1,
                       .bytes = starts * sizeof(CountedWord),
                       .operations = row * words(),
                       .kernel = resources_,
                       .repeated_operations = starts * to_start_a_row,
                       .source = "slide.cuh"});
  }

 private:
  // Every band pays for its start, so there are only as many as the GPU runs at once.
  int best_band_rows() const {
    const auto resident =
        static_cast<int64_t>(resources_.occupancy * device().threads_per_multiprocessor) *
        device().info.multiprocessors;
    const int64_t bands = std::max<int64_t>(resident / words_across(), 1);
    return std::clamp(divide_up(spec().size.height, bands), 4 + window_.height / 8, longest_band);
  }

  void launch_step(const Generation& job) override {
    const Window window{static_cast<int>(window_.x), static_cast<int>(window_.y),
                        static_cast<int>(window_.right()), static_cast<int>(window_.bottom())};
    if (wants_launch()) queue_slide(job, window, band_rows_, stream());
  }

  Rect window_;
  KernelResources resources_;
  int band_rows_;
};

std::vector<Span> spans_of(const Ranged& rule) {
  std::vector<Span> spans;
  for (const Rect part : rule.neighbourhood) {
    for (int y = part.y; y < part.bottom(); ++y) {
      spans.push_back({static_cast<int16_t>(part.x), static_cast<int16_t>(part.right()), y});
    }
  }
  return spans;
}

class SpansEngine final : public RangedEngine {
 public:
  explicit SpansEngine(const BoardSpec& spec)
      : RangedEngine(spec), spans_(on_device(spans_of(*spec.rule.ranged()))) {}

  // For a span, a warp loads the span itself, and three lines twice at each of its ends.
  Workload workload() const override {
    return with_index({.launches = static_cast<double>(divide_up(words(), words_in_a_launch())),
                       .operations = (to_sum_a_span * span_count() + to_finish_spans) * words(),
                       .kernel = spans_resources(),
                       .cache_operations = 13.0 * span_count() * words() / warp_lanes,
                       .source = "spans.cuh"});
  }

 private:
  int span_count() const { return static_cast<int>(spans_.bytes() / sizeof(Span)); }

  // Fewer than a block on each multiprocessor would be no quicker.
  int64_t words_in_a_launch() const {
    return std::max<int64_t>(spans_in_a_launch / (span_count() + 2), block_threads) *
           device().info.multiprocessors;
  }

  void launch_step(const Generation& job) override {
    const int64_t most = words_in_a_launch();
    for (int64_t first = 0; first < words(); first += most) {
      const Stretch stretch{static_cast<int>(first % words_across()),
                            static_cast<int>(first / words_across()),
                            static_cast<int>(std::min(most, words() - first))};
      if (wants_launch()) queue_spans(job, spans_.as<Span>(), span_count(), stretch, stream());
    }
  }

  DeviceBuffer spans_;
};

std::unique_ptr<Engine> make_ranged(const BoardSpec& spec, const EngineOptions& /*options*/) {
  if (spec.rule.ranged()->neighbourhood.size() == 1) return std::make_unique<SlideEngine>(spec);
  return std::make_unique<SpansEngine>(spec);
}

}  // namespace

EngineInfo ranged_engine() {
  return {
      .processor = device_processor(),
      .guess = Guess{.generation = Seconds(1e-5), .cell = Seconds(5e-13), .copy = Seconds(1e-12)},
      .bytes_needed =
          [](Size size, const Rule& rule) {
            return 2 * board_bytes(size, Layout::bits, rule.planes()) + index_bytes(size, rule);
          },
      .factory = make_ranged};
}

}  // namespace warplife::gpu
