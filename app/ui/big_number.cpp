#include "app/ui/big_number.hpp"

#include "app/ui/widgets.hpp"

namespace warplife::ui {

void big_number(const Int& number, ImU32 ink, int most_digits) {
  const std::string shown = short_number(number, most_digits);
  text(shown, ink);
  if (const std::string full = with_commas(number); full != shown) tooltip(full);
}

std::string short_size(const Box& box) {
  constexpr int most_digits = 9;
  return short_number(box.width, most_digits) + " × " + short_number(box.height, most_digits);
}

void size_tooltip(const Box& box) {
  const std::string full = with_commas(box.width) + " × " + with_commas(box.height);
  if (full != short_size(box)) tooltip(full);
}

}  // namespace warplife::ui
