#include "app/commands/engines.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/base/atomic_file.hpp"

namespace warplife {
namespace {

constexpr std::string_view unknown = "unknown";

std::string_view rules_of(const EngineInfo& info) {
  // An engine states its own rules, so those of one that the build left out are not known.
  const bool built = info.rules != RuleSupport::life_like ||
                     (info.dense() ? info.bytes_needed({1, 1}, {}) > 0 : info.universe != nullptr);
  return built ? info.rules.label : unknown;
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
  std::set<std::string_view> explained = {unknown};
  for (const EngineInfo& info : engines) {
    if (!explained.insert(rules_of(info)).second) continue;
    text += fmt::format("{:<13}{}\n", info.rules.label, info.rules.meaning);
  }
  return text;
}

}  // namespace

void list_engines(const EnginesOptions& options, const EngineTable& engines) {
  write_standard_output(options.json ? as_json(engines) : as_table(engines));
}

}  // namespace warplife
