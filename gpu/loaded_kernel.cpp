// Running what NVRTC compiled. That takes the driver's API until CUDA 12.8.
#include <cuda.h>

#include "gpu/nvrtc.hpp"
#include "gpu/shared_library.hpp"

namespace warplife::gpu {
namespace {

struct Driver {
  SharedLibrary library{"libcuda.so.1"};
  WARPLIFE_IMPORT(cuFuncGetAttribute);
  WARPLIFE_IMPORT(cuLaunchKernelEx);
  WARPLIFE_IMPORT(cuModuleGetFunction);
  WARPLIFE_IMPORT(cuModuleLoadData);
  WARPLIFE_IMPORT(cuModuleUnload);
  WARPLIFE_IMPORT(cuOccupancyMaxActiveBlocksPerMultiprocessor);
};

// The driver works in the calling thread's context, which is the runtime's once the device is set.
const Driver& driver() {
  static const Driver loaded;
  thread_local const cudaError_t bound = cudaSetDevice(0);
  check(bound, "select the GPU");
  return loaded;
}

// The two APIs number their errors alike.
void check_driver(CUresult result, const char* action) {
  check(static_cast<cudaError_t>(result), action);
}

class LoadedKernel final : public Kernel {
 public:
  explicit LoadedKernel(const KernelBinary& binary) {
    CUmodule loaded = nullptr;
    check_driver(driver().cuModuleLoadData(&loaded, binary.code.c_str()), "load a kernel");
    module_ = {loaded, driver().cuModuleUnload};
    check_driver(driver().cuModuleGetFunction(&function_, loaded, binary.symbol.c_str()),
                 "find a kernel");
    can_wait_ = attribute(CU_FUNC_ATTRIBUTE_PTX_VERSION) >= first_to_launch_early;
  }

  void launch(Launch shape, void* argument) const override {
    CUlaunchAttribute early{};
    early.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
    early.value.programmaticStreamSerializationAllowed = 1;
    const CUlaunchConfig config{shape.grid.x,
                                shape.grid.y,
                                1,
                                shape.block.x,
                                shape.block.y,
                                1,
                                shape.shared_bytes,
                                shape.stream,
                                &early,
                                shape.early && can_wait_ ? 1U : 0U};
    check_driver(driver().cuLaunchKernelEx(&config, function_, &argument, nullptr),
                 "launch a kernel");
  }

  KernelResources resources(const Launch& shape) const override {
    int blocks = 0;
    check_driver(driver().cuOccupancyMaxActiveBlocksPerMultiprocessor(
                     &blocks, function_, static_cast<int>(shape.block.x * shape.block.y),
                     shape.shared_bytes),
                 "work out a kernel's occupancy");
    return describe_resources(shape, attribute(CU_FUNC_ATTRIBUTE_NUM_REGS),
                              attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES), blocks);
  }

 private:
  int attribute(CUfunction_attribute which) const {
    int value = 0;
    check_driver(driver().cuFuncGetAttribute(&value, which, function_), "inspect a kernel");
    return value;
  }

  std::shared_ptr<CUmod_st> module_;
  CUfunction function_ = nullptr;
  bool can_wait_ = false;
};

}  // namespace

std::shared_ptr<const Kernel> load_kernel(const KernelBinary& binary) {
  return std::make_shared<LoadedKernel>(binary);
}

}  // namespace warplife::gpu
