# Sets WARPLIFE_HAS_CUDA, and turns the CUDA language on if it is true.
set(WARPLIFE_CUDA_ARCH "" CACHE STRING
    "GPU architectures, such as 89 or 75;90, or 'all'. Empty means this machine's card, else 75")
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
list(SORT known COMPARE NATURAL)

set(wanted ${WARPLIFE_CUDA_ARCH})
if(wanted STREQUAL "all")
  set(wanted 75 80 86 89 90 100 120)
elseif(NOT wanted)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE card ERROR_QUIET)
  set(wanted 75) # Its PTX runs on every later card.
  if(card MATCHES "^([0-9]+)\\.([0-9])")
    set(wanted ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
  endif()
endif()

# Each becomes the newest that this nvcc knows and that card can run, or else the oldest it knows.
set(architectures "")
foreach(card IN LISTS wanted)
  list(GET known 0 best)
  foreach(architecture IN LISTS known)
    if(architecture LESS_EQUAL card)
      set(best ${architecture})
    endif()
  endforeach()
  list(APPEND architectures ${best})
endforeach()
list(REMOVE_DUPLICATES architectures)
list(POP_BACK architectures newest) # The last gets PTX as well as machine code.
list(TRANSFORM architectures APPEND -real)

set(CMAKE_CUDA_ARCHITECTURES ${architectures} ${newest})
set(CMAKE_CUDA_COMPILER "${nvcc}" CACHE FILEPATH "The CUDA compiler")
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)
set(CMAKE_CUDA_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20) # Debian 12's CMake is too old to know it.
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
find_package(CUDAToolkit REQUIRED)
list(APPEND CMAKE_BUILD_RPATH "${CUDAToolkit_LIBRARY_DIR}") # Where NVRTC is looked for.
set(WARPLIFE_HAS_CUDA ON)
message(STATUS "GPU architectures: ${CMAKE_CUDA_ARCHITECTURES}")
