// Making room in a full store, by moving what is worth keeping to a new one.
//
// Any result can be worked out again, so forgetting only costs time. The pattern must stay, and so
// must the work under way, or it would never end. The rest of the room goes to the results that
// were used most, and among those to the newest.
//
// The squares of the old store are only read, so the pattern can be shown and saved meanwhile.
#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "cpu/hashlife/store.hpp"

namespace warplife::cpu::hashlife {

struct Collected {
  std::unique_ptr<Store> store;  // It has no table yet.
  Id pattern = 0;
  bool kept_work = false;  // If not, the work under way is too much for this budget.
};

// `spare` is whether to keep any more than is needed. After a stop request neither store is usable.
Collected collect(Store& old, const Limits& limits, Id pattern, const std::vector<Id>& under_way,
                  bool spare, Workers& workers, const std::stop_token& stop);

}  // namespace warplife::cpu::hashlife
