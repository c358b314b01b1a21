#include "app/commands/engines.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/atomic_file.hpp"

namespace warplife {
namespace {

std::string as_json(const EngineTable& engines) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const EngineInfo& info : engines) {
    const std::optional<std::string> reason = info.processor.unavailable();
    list.push_back(
        {{"name", info.name}, {"available", !reason}, {"reason", reason ? Json(*reason) : Json()}});
  }
  return list.dump(2) + "\n";
}

std::string_view rules_of(const EngineInfo& info) {
  // An engine states its own rules, so those of one that the build left out are not known.
  const bool built = info.dense() ? info.bytes_needed({1, 1}, {}) > 0 : info.universe != nullptr;
  return built ? info.rules.label : "unknown";
}

std::string as_table(const EngineTable& engines) {
  const auto row = [](std::string_view name, std::string_view rules, std::string_view status) {
    return fmt::format("{:<19}{:<11}{}\n", name, rules, status);
  };
  std::string text = row("engine", "rules", "status");
  for (const EngineInfo& info : engines) {
    const std::optional<std::string> reason = info.processor.unavailable();
    text += row(info.name, rules_of(info), reason ? "unavailable: " + *reason : "available");
  }
  return text;
}

}  // namespace

void list_engines(const EnginesOptions& options, const EngineTable& engines) {
  write_standard_output(options.json ? as_json(engines) : as_table(engines));
}

}  // namespace warplife
