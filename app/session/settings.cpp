#include "app/session/settings.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/atomic_file.hpp"
#include "core/base/error.hpp"
#include "core/base/xdg.hpp"
#include "render/palette.hpp"

namespace warplife {
namespace {

// Later formats only add fields, and every field but this one may be missing.
constexpr int format_version = 1;
constexpr int64_t longest_plain_step = 1'000'000'000;  // A longer one is also written as text.
constexpr size_t most_recent_files = 10;
constexpr std::array<std::string_view, 3> at_end_names = {"carry_on", "pause", "next_soup"};

constexpr std::array<std::pair<const char*, bool Settings::*>, 7> switches = {{
    {"grid", &Settings::grid},
    {"hexagons", &Settings::hexagons},
    {"trails", &Settings::trails},
    {"inset", &Settings::inset},
    {"names", &Settings::names},
    {"sidebar", &Settings::sidebar},
    {"welcomed", &Settings::welcomed},
}};

Settings from_json(const nlohmann::json& json) {
  if (json.at("format").get<int>() < 1) throw Error("no such format");
  Settings settings;
  const std::string palette = json.value("palette", "");
  for (size_t index = 0; index < render::palettes.size(); ++index) {
    if (render::palettes[index].name == palette) settings.palette = index;
  }
  const std::string at_end = json.value("at_end", "");
  for (size_t index = 0; index < at_end_names.size(); ++index) {
    if (at_end_names[index] == at_end) settings.at_end = static_cast<AtEnd>(index);
  }
  for (const auto& [name, on] : switches) settings.*on = json.value(name, settings.*on);
  settings.step =
      std::clamp<int64_t>(json.value("step", to_int64(settings.step)), 1, longest_plain_step);
  if (json.contains("long_step")) {
    settings.step = std::max<Int>(parse_generations(json.at("long_step").get<std::string>()), 1);
  }
  settings.recent_files = json.value("recent_files", settings.recent_files);
  settings.library_folder = json.value("library_folder", settings.library_folder);
  return settings;
}

}  // namespace

void remember_file(Settings& settings, const std::filesystem::path& file) {
  std::error_code missing;
  const std::string path = std::filesystem::canonical(file, missing).string();
  if (missing) return;  // The standard input, or an apgcode.
  std::vector<std::string>& recent = settings.recent_files;
  std::erase(recent, path);
  recent.insert(recent.begin(), path);
  if (recent.size() > most_recent_files) recent.resize(most_recent_files);
}

LoadedSettings load_settings(const std::filesystem::path& file) {
  std::ifstream stream(file);
  if (!stream) return {};
  try {
    return {from_json(nlohmann::json::parse(stream))};
  } catch (const std::exception&) {
    const std::string damage = "The settings file is damaged, so the defaults are in use. ";
    try {
      return {.warning = damage + "It is now " + set_aside(file).string()};
    } catch (const Error& error) {
      return {.warning = damage + error.what()};
    }
  }
}

void save_settings(const Settings& settings, const std::filesystem::path& file) {
  nlohmann::json json = {{"format", format_version},
                         {"palette", std::string(render::palettes[settings.palette].name)},
                         {"at_end", at_end_names[static_cast<size_t>(settings.at_end)]},
                         {"step", to_int64(std::min<Int>(settings.step, longest_plain_step))},
                         {"library_folder", settings.library_folder},
                         {"recent_files", settings.recent_files}};
  for (const auto& [name, on] : switches) json[name] = settings.*on;
  if (settings.step > longest_plain_step) json["long_step"] = settings.step.get_str();
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(file.parent_path(), reported_by_the_write);
  // A file's name need not be UTF-8.
  write_atomically(file, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace warplife
