# warplife_gpu again, as plain C++: its own sources, but for those that talk to other libraries.
find_library(BOOST_CONTEXT boost_context REQUIRED)
find_path(BOOST_HEADERS boost/context/fiber.hpp REQUIRED)

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/gpu/*.cu")
file(GLOB_RECURSE host_code CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/gpu/*.cpp")
list(FILTER host_code EXCLUDE REGEX "/gpu/(absent|interop|loaded_kernel|nvrtc|profiler)\\.cpp$")
set_source_files_properties(${kernels} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS "-xc++")

add_library(gpu_shim STATIC runtime.cpp threads.cpp ${kernels} ${host_code})
target_include_directories(gpu_shim BEFORE PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(gpu_shim PUBLIC "${PROJECT_BINARY_DIR}/include/gpu")
target_include_directories(gpu_shim SYSTEM PRIVATE "${BOOST_HEADERS}")
target_compile_definitions(gpu_shim PRIVATE WARPLIFE_HAS_CUDA=1)
target_compile_options(gpu_shim PUBLIC "SHELL:-include cuda_runtime.h" -fno-strict-aliasing
                                       -Wno-unknown-pragmas -Wno-pass-failed PRIVATE -O1)
target_link_libraries(gpu_shim PUBLIC warplife_soups PRIVATE warplife_gpu_files "${BOOST_CONTEXT}")
