// Owners of CUDA's memory, streams and events. Releasing ignores errors: after a sticky one every
// call fails, and there is nothing left to release.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <type_traits>

#include "core/life/engine.hpp"
#include "gpu/check.hpp"

namespace warplife::gpu {

template <auto release>
struct ReleaseWith {
  void operator()(auto* handle) const { release(handle); }
};

template <typename Handle, auto release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, ReleaseWith<release>>;

class DeviceBuffer {
 public:
  DeviceBuffer() = default;
  explicit DeviceBuffer(uint64_t bytes) { reserve(bytes); }

  // Growing loses the contents. A failure loses nothing.
  void reserve(uint64_t bytes) {
    if (bytes <= bytes_) return;
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), "allocate GPU memory");
    memory_.reset(memory);
    bytes_ = bytes;
  }

  uint64_t bytes() const { return bytes_; }

  template <typename Element>
  Element* as() const {
    return static_cast<Element*>(memory_.get());
  }

 private:
  Owned<void*, cudaFree> memory_;
  uint64_t bytes_ = 0;
};

class Stream {
 public:
  // The window's blocks are scheduled ahead of the simulation's, and those ahead of a search's.
  enum class For { search, simulation, window };

  explicit Stream(For user = For::simulation) {
    int lowest = 0;
    int highest = 0;
    check(cudaDeviceGetStreamPriorityRange(&lowest, &highest), "rank streams");
    const int priority = user == For::window   ? highest
                         : user == For::search ? lowest
                                               : (lowest + highest) / 2;
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority),
          "create a stream");
    stream_.reset(stream);
  }

  cudaStream_t get() const { return stream_.get(); }
  void wait() const { check(cudaStreamSynchronize(get()), "finish its work"); }

  // For long work: wait() is quicker to notice the end, but keeps a core busy until then.
  void sleep() const {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventBlockingSync), "create an event");
    const Owned<cudaEvent_t, cudaEventDestroy> owner(event);
    check(cudaEventRecord(event, get()), "record an event");
    check(cudaEventSynchronize(event), "finish its work");
  }

  // Either way between host and device. Returns once it is done, with all the work before it.
  void copy(void* to, const void* from, uint64_t bytes) const {
    // A copy of pageable memory would wait too, but hold up other threads' calls meanwhile.
    wait();
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, get()), "copy memory");
    wait();
  }

  void zero(void* memory, uint64_t bytes) const {
    check(cudaMemsetAsync(memory, 0, bytes, get()), "clear memory");
  }

 private:
  Owned<cudaStream_t, cudaStreamDestroy> stream_;
};

// Times work by the GPU's own clock.
class Stopwatch {
 public:
  // `queue` puts the work on `stream`. Returns once the work is done.
  template <typename Queue>
  Seconds time(const Stream& stream, Queue queue) const {
    check(cudaEventRecord(start_.get(), stream.get()), "record an event");
    queue();
    check(cudaEventRecord(end_.get(), stream.get()), "record an event");
    stream.wait();
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start_.get(), end_.get()), "time its work");
    return Seconds(milliseconds / 1e3);
  }

 private:
  using Event = Owned<cudaEvent_t, cudaEventDestroy>;

  static Event make_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event), "create an event");
    return Event(event);
  }

  Event start_ = make_event();
  Event end_ = make_event();
};

}  // namespace warplife::gpu
