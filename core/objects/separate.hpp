// Splitting a cluster into its objects, as apgsearch does.
//
// Cells that touch, in one generation or from one to the next, are an island. Islands that each
// evolve alone as they do together are each an object, so a bi-block is two blocks. Otherwise they
// are dealt into the fewest groups that do so, and each group is split in its turn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/objects/apgcode.hpp"
#include "core/objects/cycle.hpp"

namespace warplife::objects {

struct Part {
  Cycle cycle;  // In the cluster's coordinates, and with its own period.
  Form form;
};

std::vector<Part> separate(Inquiry& inquiry, const Canon& canon, const Cycle& cluster);

// Whether a still life of Life is all joined up, by cells that touch and by empty places that stay
// empty through overcrowding. Several objects that are so are a pseudo still life.
bool crowds_together(const Shape& still_life);

// For a search. Making one costs more than using it, so each thread should keep its own.
class Separator {
 public:
  explicit Separator(const Rule& rule) : inquiry_(rule), canon_(inquiry_) {}

  // In ASCII order. None unless the cells, which are of an even generation, repeat within
  // `longest_period`. The rule must have apgcodes.
  std::optional<std::vector<std::string>> apgcodes(const Bitmap& cluster,
                                                   int64_t longest_period = 64);

 private:
  Inquiry inquiry_;
  Canon canon_;
};

}  // namespace warplife::objects
