#include "app/panels/search/exhibits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/digits.hpp"
#include "core/base/text.hpp"
#include "core/objects/apgcode.hpp"
#include "core/soups/soups.hpp"

namespace warplife::panels {
namespace {

constexpr std::string_view oversized = "ov_";

// An apgcode begins xs, xp or xq, or for a large object ov_s, ov_p or ov_q, and then has a number.
std::string kind_of(std::string_view apgcode) {
  apgcode.remove_prefix(apgcode.starts_with(oversized) ? oversized.size() : 1);
  const std::string number =
      with_commas(parse_integer(apgcode.substr(1, apgcode.find('_') - 1)).value());
  if (apgcode.starts_with('s')) return fmt::format("Still life of {} cells", number);
  return fmt::format("{} of period {}", apgcode.starts_with('q') ? "Spaceship" : "Oscillator",
                     number);
}

Exhibit exhibit_of(const search::Find& find) {
  const uint64_t count = find.sightings.count;
  return {.apgcode = find.apgcode,
          .soups = find.sightings.soups,
          .title = find.name.empty() ? find.apgcode : find.name,
          .caption = with_commas(count),
          .about = fmt::format("{}, found {}.", kind_of(find.apgcode),
                               count == 1   ? "once"
                               : count == 2 ? "twice"
                                            : with_commas(count) + " times")};
}

Exhibit soup_exhibit(uint64_t soup, std::string caption, std::string about) {
  return {"", {soup}, fmt::format("Soup {}", soup), std::move(caption), std::move(about)};
}

Pattern centred_pattern(Bitmap cells, const Rule& rule, Description description) {
  const Point corner = centred(cells.size()).corner();
  return {.cells = Cells(std::move(cells), corner),
          .rule = rule,
          .description = std::move(description)};
}

}  // namespace

size_t exhibits_in(const Findings& findings, Wing wing) {
  const search::Census& census = findings.census;
  if (wing == Wing::objects) return findings.rarest_first.size();
  if (wing == Wing::long_lived) return census.longest_lived.size();
  return census.growing.soups.size() + census.unsettled.soups.size();
}

Exhibit exhibit_at(const Findings& findings, Wing wing, size_t index) {
  const search::Census& census = findings.census;
  if (wing == Wing::objects) return exhibit_of(findings.rarest_first.at(index));
  if (wing == Wing::long_lived) {
    const auto [soup, lifespan] = census.longest_lived.at(index);
    return soup_exhibit(soup, "lives " + with_commas(lifespan),
                        fmt::format("It settles at generation {}.", with_commas(lifespan)));
  }
  const std::vector<uint64_t>& growing = census.growing.soups;
  if (index < growing.size()) {
    return soup_exhibit(growing[index], "grows for ever", "It is proven to grow for ever.");
  }
  return soup_exhibit(census.unsettled.soups.at(index - growing.size()), "unsettled",
                      "It had not settled when the search gave it up.");
}

Exhibit brought_up_to_date(const Exhibit& exhibit, const Findings& findings) {
  const auto find =
      std::ranges::find(findings.rarest_first, exhibit.apgcode, &search::Find::apgcode);
  return find == findings.rarest_first.end() ? exhibit : exhibit_of(*find);
}

Pattern pattern_of(const Exhibit& exhibit, const search::Recipe& recipe) {
  if (exhibit.apgcode.empty() || exhibit.apgcode.starts_with(oversized)) {
    return soup_pattern(recipe, exhibit.soups.front());
  }
  const std::string origin =
      fmt::format("{}, from the {} soup with the seed {}.", exhibit.apgcode,
                  to_string(recipe.symmetry), recipe.seed(exhibit.soups.front()));
  return centred_pattern(objects::cells_of_apgcode(exhibit.apgcode), recipe.rule,
                         {.name = exhibit.title, .comments = {origin}});
}

Pattern soup_pattern(const search::Recipe& recipe, uint64_t soup) {
  const std::string origin =
      fmt::format("The {} soup with the seed {}.", to_string(recipe.symmetry), recipe.seed(soup));
  return centred_pattern(search::soup_cells(recipe, soup), recipe.rule,
                         {.name = "Soup " + recipe.seed(soup), .comments = {origin}});
}

}  // namespace warplife::panels
