cmake_minimum_required(VERSION 3.25)
project(warplife VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Game of Life on the GPU: draw, switch kernels and compare them live")

option(WARPLIFE_CUDA "Build the GPU engines where nvcc 12 or newer is found" ON)
option(WARPLIFE_WINDOW "Build the window, and not only the commands" ON)
option(WARPLIFE_TESTS "Build the tests" OFF)
option(WARPLIFE_FUZZ "Build the libFuzzer target for the readers and the rule parser" OFF)
option(WARPLIFE_WERROR "Treat warnings as errors" OFF)
set(WARPLIFE_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Compiler)
include(Cuda)
include(Layer)
include(Embed)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(core)
add_subdirectory(cpu)
add_subdirectory(gpu)
add_subdirectory(render)
add_subdirectory(app)
include(Package)

if(WARPLIFE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
