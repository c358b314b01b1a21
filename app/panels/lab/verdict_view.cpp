#include "app/panels/lab/verdict_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/ui/charts.hpp"
#include "app/ui/widgets.hpp"
#include "core/measure/wording.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using measure::Bound;
using measure::Memory;
using measure::Verdict;

std::string_view advice_on_cpu(const Verdict& verdict) {
  if (verdict.bound == Bound::memory) {
    return "It moves more bytes than it has work for. Fewer trips over the board would help.";
  }
  if (verdict.time.repeated > verdict.time.useful) {
    return "The board is small for its tiles, so most of what it computes is halo and padding.";
  }
  return "The vector units are the limit. The waiting is for cells to be brought in and out, and "
         "for the slowest thread.";
}

std::string_view advice(const Verdict& verdict) {
  if (verdict.bound == Bound::launches) {
    return "For most of the time no kernel is running. A larger board, or fewer launches, would "
           "help.";
  }
  if (verdict.by_delay) {
    return "No unit is busy: its threads wait for their loads, and there are too few others to run "
           "meanwhile. More threads would hide that.";
  }
  if (verdict.bound == Bound::memory) {
    return verdict.busiest_memory == Memory::first_cache
               ? "A warp's accesses are scattered, so the cache serves them a line at a time. "
                 "Neighbouring threads should take neighbouring cells."
               : "It moves bytes about as fast as they can go. Only fewer for each cell would "
                 "help.";
  }
  if (verdict.time.repeated > verdict.time.useful) {
    return "The logic units are the limit, but most of what they do is halo. A larger board gives "
           "each block more cells of its own.";
  }
  return "The logic units are the limit. Only fewer instructions for each cell would help.";
}

void show_time(const Verdict& verdict, bool on_gpu) {
  struct Part {
    std::string_view name;
    double share;
    ImU32 colour;
    std::string_view meaning;
  };
  const auto& [useful, repeated, waiting, idle] = verdict.time;
  const std::array<Part, 4> parts = {
      {{"Useful", useful, faded(colour::accent, 0.8F),
        "The busiest unit does what each cell needs once."},
       {"Repeated", repeated, faded(colour::warning, 0.7F),
        "It computes halos that others compute too, or serves a scattered access."},
       {"Waiting", waiting, faded(colour::muted, 0.45F),
        "The engine runs, and that unit does not."},
       {"Idle", idle, faded(colour::muted, 0.18F), "No kernel runs: the next is being launched."}}};

  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(12)});
  const Area bar = last_item();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  double begin = 0;
  for (const Part& part : parts) {
    const double end = begin + part.share;
    canvas.AddRectFilled(bar.at(static_cast<float>(begin), 0), bar.at(static_cast<float>(end), 1),
                         part.colour);
    begin = end;
  }
  const float half = ImGui::GetContentRegionAvail().x / 2;
  for (size_t i = 0; i < parts.size() - (on_gpu ? 0 : 1); ++i) {
    if (i % 2 == 1) ImGui::SameLine(0, 0);
    ImGui::Dummy({half, px(14)});
    const ImVec2 start = last_item().at(0, 0.5F);
    canvas.AddRectFilled(start - px(0, 4), start + px(8, 4), parts[i].colour);
    draw_text(start + px(14, 0),
              fmt::format("{} {}", parts[i].name, measure::format_percent(parts[i].share)),
              colour::text, Font::small, {0, 0.5F});
    tooltip(parts[i].meaning);
  }
}

}  // namespace

void subheading(std::string_view words) {
  ImGui::Dummy(px(0, 2));
  heading(words);
}

void share_bar(std::string_view label, const std::string& note, double share, bool stressed) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(22)});
  const Area box = last_item();
  draw_bar(box, std::min(share, 1.0),
           stressed ? faded(colour::accent, 0.4F) : faded(colour::muted, 0.25F));
  draw_text(box.at(0, 0.5F) + px(6, 0), label, colour::text, Font::small, {0, 0.5F});
  draw_text(box.at(1, 0.5F) - px(46, 0), note, colour::text, Font::small, {1, 0.5F});
  draw_text(box.at(1, 0.5F) - px(6, 0), measure::format_percent(share), colour::text, Font::small,
            {1, 0.5F});
}

void show_verdict(const measure::Measurement& result, const Verdict& verdict) {
  subheading(
      fmt::format("Bound by {}", verdict.by_delay ? "memory's delay" : to_string(verdict.bound)));
  show_time(verdict, result.on_gpu);

  constexpr std::array memories = {"Memory", "L2 cache", "L1 cache"};
  const measure::Timing& timing = result.timing.value();
  const Workload& work = result.workload;
  const auto rate = [&](double amount, std::string_view unit) {
    return measure::format_metric(amount / timing.median.count()) + std::string(unit);
  };
  share_bar(memories[static_cast<size_t>(verdict.busiest_memory)],
            verdict.busiest_memory == Memory::first_cache ? rate(work.cache_operations, " turns/s")
                                                          : rate(work.bytes, "B/s"),
            verdict.memory, verdict.bound == Bound::memory && !verdict.by_delay);
  tooltip("Its modelled traffic in the busiest level of memory, against what this machine can do.");
  if (work.operations > 0) {
    share_bar("Arithmetic", rate(work.operations + work.repeated_operations, "/s"),
              verdict.arithmetic, verdict.bound == Bound::arithmetic);
    tooltip("Its modelled 32-bit operations, halos included, against what this machine can do.");
  }
  paragraph(result.on_gpu ? advice(verdict) : advice_on_cpu(verdict), colour::muted, Font::small);
}

}  // namespace warplife::panels
