#include "app/ui/big_number.hpp"

#include "app/ui/widgets.hpp"

namespace warplife::ui {

std::string counted(const Int& count, std::string_view one, std::string_view ending) {
  return (short_number(count) + " ").append(one).append(count == 1 ? "" : ending);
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
