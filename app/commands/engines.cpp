#include "app/commands/engines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/atomic_file.hpp"

namespace warplife {
namespace {

// Of RuleSupport's labels.
constexpr std::pair<std::string_view, std::string_view> meanings[] = {
    {"Life-like", "Two states, by the count of the eight neighbours; B0 only with S8"},
    {"any", "Two states, by any 3x3 table, as in Hensel or MAP; B0 only with S8"},
    {"multi-state", "Generations, History, Super, rule files, and B0 without S8"},
    {"all-3x3", "Every rule but Larger than Life and HROT"},
    {"Generations", "3x3 rules whose cells age through further states"},
    {"counting", "Generations, History, and small rule files that only count, as WireWorld does"},
    {"ranged", "Larger than Life and HROT"},
};

std::string_view rules_of(const EngineInfo& info) {
  // An engine states its own rules, so those of one that the build left out are not known.
  const bool built = info.rules != RuleSupport::life_like ||
                     (info.dense() ? info.bytes_needed({1, 1}, {}) > 0 : info.universe != nullptr);
  return built ? info.rules.label : "unknown";
}

std::string as_json(const EngineTable& engines) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const EngineInfo& info : engines) {
    const std::optional<std::string> reason = info.processor.unavailable();
    list.push_back({{"name", info.name},
                    {"available", !reason},
                    {"reason", reason ? Json(*reason) : Json()},
                    {"rules", std::string(rules_of(info))}});
  }
  return list.dump(2) + "\n";
}

std::string as_table(const EngineTable& engines) {
  const auto row = [](std::string_view name, std::string_view rules, std::string_view status) {
    return fmt::format("{:<19}{:<13}{}\n", name, rules, status);
  };
  std::string text = row("engine", "rules", "status");
  for (const EngineInfo& info : engines) {
    const std::optional<std::string> reason = info.processor.unavailable();
    text += row(info.name, rules_of(info), reason ? "unavailable: " + *reason : "available");
  }
  text += "\n";
  for (const auto& [label, meaning] : meanings) {
    if (std::ranges::count(engines, label, rules_of) == 0) continue;
    text += fmt::format("{:<13}{}\n", label, meaning);
  }
  return text;
}

}  // namespace

void list_engines(const EnginesOptions& options, const EngineTable& engines) {
  write_standard_output(options.json ? as_json(engines) : as_table(engines));
}

}  // namespace warplife
