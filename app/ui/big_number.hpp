// Numbers that may have hundreds of digits: short in the layout, and in full on hovering.
#pragma once

#include <string>

#include "app/ui/theme.hpp"
#include "core/base/digits.hpp"
#include "core/base/plane.hpp"

namespace warplife::ui {

void big_number(const Int& number, ImU32 ink = colour::text, int most_digits = 12);

// "500 × 400", and the tooltip that gives the last item those two in full if they were shortened.
std::string short_size(const Box& box);
void size_tooltip(const Box& box);

}  // namespace warplife::ui
