// A search's soup by its seed: soup:SEED, or soup:SYMMETRY:SEED.
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/soups/soups.hpp"

namespace warplife::formats {
namespace {

using search::soup_scheme;

// One line, as a post may start with these letters too.
bool recognises(std::string_view head) {
  const std::string_view line = first_line(head);
  return line.starts_with(soup_scheme) &&
         first_line(head.substr(line.data() + line.size() - head.data())).empty();
}

void read(Reading& reading) {
  std::string_view seed;
  while (seed.empty()) seed = trimmed(*reading.lines.next());
  seed.remove_prefix(soup_scheme.size());
  Symmetry symmetry = Symmetry::c1;
  if (const size_t colon = seed.find(':'); colon != seed.npos) {
    symmetry = parse_symmetry(seed.substr(0, colon));
    seed.remove_prefix(colon + 1);
  }
  if (seed.empty()) throw Error("it needs a seed after it, such as soup:warplife_0");
  const Bitmap cells = search::soup_cells(std::string(seed), symmetry);
  reading.centre(Cells(cells).trimmed(), {cells.size().width, cells.size().height});
  reading.set_name(seed);
}

}  // namespace

Format soup_format() { return {.recognises = recognises, .read = read, .is_own_name = true}; }

}  // namespace warplife::formats
