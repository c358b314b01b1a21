# Sets WARPLIFE_HAS_CUDA, and turns the CUDA language on if it is true.
set(WARPLIFE_CUDA_ARCH "" CACHE STRING
    "GPU architectures, such as 89 or 75;90, or 'all'. Empty means this machine's cards, else 75")
set(WARPLIFE_HAS_CUDA OFF)
if(NOT WARPLIFE_CUDA)
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER)
  find_program(nvcc NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin /opt/cuda/bin NO_CACHE)
else()
  set(nvcc "${CMAKE_CUDA_COMPILER}")
endif()
if(nvcc)
  execute_process(COMMAND "${nvcc}" --version OUTPUT_VARIABLE banner)
  string(REGEX MATCH "release ([0-9]+)" _ "${banner}")
endif()
if(NOT nvcc OR CMAKE_MATCH_1 LESS 12)
  message(NOTICE "No nvcc 12 or newer was found, so only the CPU engines are built. For the GPU "
                 "engines, install the CUDA Toolkit, or use WARPLIFE_CONDA=1 ./run")
  return()
endif()

execute_process(COMMAND "${nvcc}" --list-gpu-code OUTPUT_VARIABLE known)
string(REGEX MATCHALL "[0-9]+" known "${known}")
include(GpuArchitectures)
warplife_gpu_architectures(CMAKE_CUDA_ARCHITECTURES "${WARPLIFE_CUDA_ARCH}" "${known}")

set(CMAKE_CUDA_COMPILER "${nvcc}" CACHE FILEPATH "The CUDA compiler")
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)
set(CMAKE_CUDA_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20) # Debian 12's CMake is too old to know it.
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
find_package(CUDAToolkit REQUIRED)
# NVRTC is loaded on demand, and the toolkit's folder is often not on the loader's path.
list(APPEND CMAKE_INSTALL_RPATH "${CUDAToolkit_LIBRARY_DIR}" /usr/local/cuda/lib64)
set(WARPLIFE_HAS_CUDA ON)
message(STATUS "GPU architectures: ${CMAKE_CUDA_ARCHITECTURES}")
