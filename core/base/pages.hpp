#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace warplife {

// Zeroed memory straight from the system. Only the pages that are touched take any.
class Pages {
 public:
  Pages() = default;
  Pages(uint64_t bytes, bool huge);  // Throws OutOfMemory.

  template <typename Item>
  Item* as() const {
    return static_cast<Item*>(start_);
  }

 private:
  std::shared_ptr<void> mapping_;
  void* start_ = nullptr;
};

inline constexpr uint64_t huge_page_bytes = uint64_t{2} << 20;

}  // namespace warplife
