#include "core/search/census_json.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/atomic_file.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/life/rules/text.hpp"

namespace warplife::search {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view format_name = "warplife search";
constexpr int format_version = 1;

template <size_t kept>
Json json_of(const SightingsOf<kept>& sightings, const Recipe& recipe) {
  Json seeds = Json::array();
  for (const uint64_t soup : sightings.soups) seeds.push_back(recipe.seed(soup));
  return {{"count", sightings.count}, {"seeds", seeds}};
}

// nlohmann would take -1 or 2.5 for one.
uint64_t count_in(const Json& value) {
  if (!value.is_number_unsigned()) throw Error(excerpt(value.dump()) + " is not a count");
  return value;
}

uint64_t soup_in(const Json& seed, const Census& census) {
  const std::string text = seed;
  const auto soup =
      parse_integer<uint64_t>(text.substr(std::min(census.recipe.prefix.size(), text.size())));
  if (!soup || *soup >= census.soups || census.recipe.seed(*soup) != text) {
    throw Error(excerpt(text) + " is not one of its seeds");
  }
  return *soup;
}

template <size_t kept>
void read(const Json& json, const Census& census, SightingsOf<kept>& sightings) {
  SightingsOf<kept> listed{count_in(json.at("count"))};
  for (const Json& seed : json.at("seeds")) listed.soups.push_back(soup_in(seed, census));
  sightings.add(listed);
}

Census census_in(const Json& json) {
  if (!json.is_object() || json.value("format", "") != format_name) {
    throw Error("it was not written by warplife search");
  }
  if (count_in(json.at("version")) > format_version) throw Error("it is from a newer warplife");
  Census census{.recipe = {json.at("prefix"), parse_rule(json.at("rule").get<std::string>()),
                           parse_symmetry(json.at("symmetry").get<std::string>())},
                .soups = count_in(json.at("soups"))};
  for (const Json& object : json.at("objects")) {
    read(object, census, census.objects[object.at("apgcode")]);
  }
  read(json.at("growing"), census, census.growing);
  read(json.at("unsettled"), census, census.unsettled);
  for (const Json& life : json.at("longest_lived")) {
    census.add(LongLife{soup_in(life.at("seed"), census),
                        static_cast<int64_t>(count_in(life.at("lifespan")))});
  }
  return census;
}

}  // namespace

std::string census_json(const Census& census, double soups_per_second) {
  const Recipe& recipe = census.recipe;
  Json objects = Json::array();
  for (const Find& find : commonest_first(census)) {
    objects.push_back(
        {{"apgcode", find.apgcode}, {"name", find.name.empty() ? Json() : Json(find.name)}});
    objects.back().update(json_of(find.sightings, recipe));
  }
  Json lives = Json::array();
  for (const LongLife life : census.longest_lived) {
    lives.push_back({{"seed", recipe.seed(life.soup)}, {"lifespan", life.lifespan}});
  }
  const Json json = {{"format", format_name},
                     {"version", format_version},
                     {"prefix", recipe.prefix},
                     {"rule", to_string(recipe.rule)},
                     {"symmetry", to_string(recipe.symmetry)},
                     {"soups", census.soups},
                     {"soups_per_second", soups_per_second},
                     {"growing", json_of(census.growing, recipe)},
                     {"unsettled", json_of(census.unsettled, recipe)},
                     {"longest_lived", lives},
                     {"objects", objects}};
  return json.dump() + "\n";
}

void save_census(const std::filesystem::path& path, const Census& census, double soups_per_second) {
  write_atomically(path, census_json(census, soups_per_second));
}

std::optional<Census> load_census(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!is_regular_file(path, ignored) || file_size(path, ignored) == 0) return std::nullopt;
  const auto refusal = [&](std::string_view cause) {
    return Error(fmt::format("cannot resume from {}: {}", path.string(), cause));
  };
  std::ifstream file(path);
  if (!file) throw refusal(std::strerror(errno));
  try {
    return census_in(Json::parse(file));
  } catch (const Json::parse_error& error) {
    throw refusal(fmt::format("it is not JSON, from byte {} on", error.byte));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw refusal(message.substr(message.find("] ") + 2));  // After nlohmann's tag.
  } catch (const Error& error) {
    throw refusal(error.what());
  }
}

}  // namespace warplife::search
