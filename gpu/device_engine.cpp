#include "gpu/device_engine.hpp"

#include <climits>
#include <utility>

#include "core/life/state_looks.hpp"
#include "gpu/board/operations.hpp"
#include "gpu/device_image.hpp"
#include "gpu/gpu.hpp"
#include "gpu/limits/probes.hpp"

namespace warplife::gpu {
namespace {

int64_t pitch_of(int64_t width, Layout layout) {
  return round_up(width, group_cells) / (layout == Layout::bytes ? 1 : 8);
}

// Launches only queue work, so a stop request is heard no sooner than the queue is drained. This
// much board is some milliseconds' worth.
constexpr uint64_t bytes_between_stop_checks = uint64_t{1} << 33;

}  // namespace

uint64_t board_bytes(Size size, Layout layout, int planes) {
  return pitch_of(size.width, layout) * size.height * (layout == Layout::bytes ? 1 : planes);
}

DeviceEngine::DeviceEngine(const BoardSpec& spec, Layout layout)
    : Engine(spec),
      layout_(layout),
      current_(board_bytes(spec.size, layout, spec.rule.planes())),
      spare_(current_.bytes()),
      rule_(spec.rule, stream_) {
  stream_.zero(current_.as<void>(), current_.bytes());
  stream_.zero(spare_.as<void>(), spare_.bytes());
  if (spec.rule.states() > 2) {
    std::vector<uint32_t> colours = state_colours(spec.rule);
    colours.resize(Rule::most_states);
    palette_.reserve(colours.size() * sizeof(uint32_t));
    stream_.copy(palette_.as<void>(), colours.data(), palette_.bytes());
  }
  stream_.wait();
}

Board DeviceEngine::board_in(const DeviceBuffer& buffer, Size size) const {
  return {buffer.as<uint8_t>(),
          pitch_of(size.width, layout_),
          static_cast<int>(size.width),
          static_cast<int>(size.height),
          edges(),
          layout_,
          spec().rule.planes()};
}

Advanced DeviceEngine::advance(int64_t generations, const std::stop_token& stop) {
  const ProfilerRange range("advance");
  const int full_pass = generations_per_pass();
  if (generations % full_pass != 0) prepare_pass(static_cast<int>(generations % full_pass));
  int64_t done = 0;
  Seconds earlier{};
  const Seconds elapsed = stopwatch_.time(stream_, [&] {
    for (uint64_t queued = 0; done < generations; queued += current_.bytes()) {
      if (queued >= bytes_between_stop_checks && stop.stop_possible()) {
        stream_.wait();
        queued = 0;
      }
      if (stop.stop_requested()) break;
      const int64_t left = generations - done;
      const int pass = left >= full_pass ? full_pass : short_pass(static_cast<int>(left));
      Unfinished begun = std::exchange(unfinished_, {});
      if (begun.generations != pass || begun.odd != odd()) begun = {};
      earlier += begun.elapsed;
      pass_ = {stop, begun.launches};
      launch_pass(board(), board_in(spare_, spec().size), pass);
      if (const std::optional<int> launches = std::exchange(pass_, {})->stopped_after) {
        // After whole passes, its own share of the time is not known.
        if (done == 0) unfinished_ = {pass, odd(), *launches, earlier};
        break;
      }
      std::swap(current_, spare_);
      passed(pass);
      done += pass;
    }
  });
  if (done > 0) return {done, earlier + elapsed};
  unfinished_.elapsed += elapsed;
  return {};
}

bool DeviceEngine::wants_launch() {
  if (!pass_) return true;
  const int launch = pass_->offered++;
  if (launch < pass_->done_before || pass_->stopped_after) return false;
  if (launch == pass_->done_before || !pass_->stop.stop_possible()) return true;
  stream_.wait();
  if (pass_->stop.stop_requested()) pass_->stopped_after = launch;
  return !pass_->stopped_after;
}

std::optional<Seconds> DeviceEngine::time_queued() {
  const double passes = launches_in_a_hold / (workload().launches * generations_per_pass());
  const int64_t generations =
      std::max(static_cast<int64_t>(passes), int64_t{1}) * generations_per_pass();
  Seconds best = Seconds::max();
  for (int run = 0; run < 2; ++run) {
    queue_hold(stream());
    best = std::min(best, advance(generations, {}).elapsed);
  }
  return best / generations;
}

Bitmap DeviceEngine::read(Rect area) const {
  const ProfilerRange range("read");
  Bitmap cells(area.size(), spec().rule.planes());
  for_each_band(area, [&](Rect band) {
    const uint64_t bytes = Bitmap::bytes_for(band.size());
    staging_.reserve(bytes);
    for (int plane = 0; plane < cells.planes(); ++plane) {
      export_cells(board(), band, plane, staging_.as<uint64_t>(), stream());
      stream_.copy(cells.row(band.y - area.y, plane).data(), staging_.as<void>(), bytes);
    }
  });
  return cells;
}

void DeviceEngine::write(Point corner, const Bitmap& cells) {
  const ProfilerRange range("write");
  unfinished_ = {};
  for_each_band(rect_at(corner, cells.size()), [&](Rect band) {
    const uint64_t bytes = Bitmap::bytes_for(band.size());
    staging_.reserve(bytes);
    for (int plane = 0; plane < cells.planes(); ++plane) {
      stream_.copy(staging_.as<void>(), cells.row(band.y - corner.y, plane).data(), bytes);
      import_cells(board(), band, plane, staging_.as<uint64_t>(), stream());
    }
    clear_planes(board(), band, cells.planes(), stream());
    stream_.wait();
  });
}

void DeviceEngine::fill(Rect area, Soup soup) {
  if (area.empty()) return;
  const ProfilerRange range("fill");
  unfinished_ = {};
  fill_cells(board(), area, soup, spec().rule.soup_states(), stream());
  stream_.wait();
}

void DeviceEngine::copy_from(const Engine& source, Rect area, Point corner) {
  const auto* on_device = dynamic_cast<const DeviceEngine*>(&source);
  if (on_device == nullptr || area.empty()) return Engine::copy_from(source, area, corner);
  const ProfilerRange range("copy");
  unfinished_ = {};
  copy_cells(board(), rect_at(corner, area.size()), on_device->board(), area.corner(), stream());
  stream_.wait();
}

bool DeviceEngine::try_turn(Turn turn) {
  if (layout_ != Layout::groups) return false;
  const ProfilerRange range("turn");
  unfinished_ = {};
  // Rows are padded, so the turned board may need more room. Whatever can fail comes first.
  const Size swapped = turned(spec().size, Turn::transpose);
  spare_.reserve(board_bytes(swapped, layout_, spec().rule.planes()));
  if (!swaps_axes(turn)) {
    transpose(Turn::transpose);
    transpose(turn == Turn::flip_x ? Turn::clockwise : Turn::anticlockwise);
    return true;
  }
  DeviceBuffer next_spare(current_.bytes() < spare_.bytes() ? spare_.bytes() : 0);
  prepare_for(swapped);
  transpose(turn);
  if (next_spare.bytes() > 0) spare_ = std::move(next_spare);
  return true;
}

void DeviceEngine::transpose(Turn turn) {
  const Size swapped = turned(spec().size, turn);
  transpose_cells(board(), board_in(spare_, swapped), turn, stream());
  stream_.wait();
  std::swap(current_, spare_);
  set_size(swapped);
}

LiveCells DeviceEngine::live_cells() const {
  const ProfilerRange range("census");
  Tally tally{.population = 0, .left = INT_MAX, .top = INT_MAX, .right = 0, .bottom = 0};
  staging_.reserve(sizeof tally);
  stream_.copy(staging_.as<void>(), &tally, sizeof tally);
  tally_cells(board(), staging_.as<Tally>(), stream());
  stream_.copy(&tally, staging_.as<void>(), sizeof tally);
  if (tally.population == 0) return {};
  return {static_cast<int64_t>(tally.population),
          {tally.left, tally.top, tally.right - tally.left, tally.bottom - tally.top}};
}

std::shared_ptr<const ViewImage> DeviceEngine::reduce(ViewRegion region) const {
  const ProfilerRange range("view");
  const bool coloured = spec().rule.states() > 2;
  auto image = std::make_shared<DeviceImage>(region.texels.size(), coloured);
  if (const uint64_t bytes = coloured ? colour_scratch_bytes(region) : view_scratch_bytes(region);
      bytes > 0) {
    staging_.reserve(bytes);
    stream_.zero(staging_.as<void>(), bytes);
  }
  if (coloured) {
    reduce_states(board(), region, staging_.as<void>(),
                  {palette_.as<uint32_t>(), image->texels(), image->texel_colours()}, stream());
  } else {
    reduce_cells(board(), region, staging_.as<void>(), image->texels(), stream());
  }
  stream_.wait();
  return image;
}

}  // namespace warplife::gpu
