// Numbers that may have hundreds of digits: short in the layout, and in full on hovering.
#pragma once

#include <string>
#include <string_view>

#include "core/base/digits.hpp"
#include "core/base/plane.hpp"

namespace warplife::ui {

// "1 sector", "2,048 blocks"
std::string counted(const Int& count, std::string_view one, std::string_view ending = "s");

// "500 × 400", and the tooltip that gives the last item those two in full if they were shortened.
std::string short_size(const Box& box);
void size_tooltip(const Box& box);

}  // namespace warplife::ui
