# Lets `target` and whatever links to it include the current folder, by its path from the project's
# root. That root is on no include path, so an include that points up the layers fails to compile.
function(warplife_expose_folder target)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  cmake_path(GET folder FILENAME name)
  cmake_path(GET folder PARENT_PATH parent)
  set(root "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${root}/${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${folder}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "${root}")
endfunction()

# CMake would make system headers of the precompiled ones, and so hide warnings in the project's own.
set(CMAKE_PCH_PROLOGUE "")

# Precompiles precompiled.hpp and the other arguments.
function(warplife_precompile target)
  target_precompile_headers(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp>" ${ARGN})
endfunction()

# Makes the library warplife_NAME of every .cpp file under the current folder, but for EXCEPT. The
# other arguments are the layers that it may include. It shares the precompiled header of the layer
# HEADER_OF, or else of the lowest, unless it has OWN_HEADER.
function(warplife_layer name)
  cmake_parse_arguments(arg "OWN_HEADER" "HEADER_OF" "EXCEPT" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  list(REMOVE_ITEM sources ${arg_EXCEPT})
  add_library(warplife_${name} STATIC ${sources})
  warplife_expose_folder(warplife_${name})
  target_link_libraries(warplife_${name} PUBLIC ${arg_UNPARSED_ARGUMENTS})
  if(arg_HEADER_OF)
    target_precompile_headers(warplife_${name} REUSE_FROM ${arg_HEADER_OF})
  elseif(NOT arg_OWN_HEADER)
    target_precompile_headers(warplife_${name} REUSE_FROM warplife_base)
  endif()
endfunction()

# For code that runs once, or only lays out a panel. Lower levels would save little more, and the
# linker may pick these files' copies of inline functions for everyone.
function(warplife_optimise_lightly)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  # GCC 13 turns these on from -O2, and rejects a precompiled header that was made otherwise.
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-munroll-only-small-loops WARPLIFE_HAS_SMALL_LOOPS_FLAG)
  set(options -O1)
  if(WARPLIFE_HAS_SMALL_LOOPS_FLAG)
    list(APPEND options -munroll-only-small-loops -mvzeroupper)
  endif()
  if(NOT WARPLIFE_SANITIZE)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${options}")
  endif()
endfunction()
