# Lets `target` and whatever links to it include "FOLDER/...". The project's root is on no include
# path, so an include that points up the layers fails to compile.
function(warplife_expose_folder target folder)
  set(root "${PROJECT_BINARY_DIR}/include/${folder}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${root}/${folder}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "${root}")
endfunction()

# CMake would make system headers of the precompiled ones, and so hide warnings in the project's own.
set(CMAKE_PCH_PROLOGUE "")

# Precompiles precompiled.hpp and the other arguments.
function(warplife_precompile target)
  target_precompile_headers(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp>" ${ARGN})
endfunction()

# Makes the library warplife_FOLDER of every .cpp file under the current folder, but for EXCEPT.
function(warplife_layer folder)
  cmake_parse_arguments(arg "" "" "EXCEPT" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  list(REMOVE_ITEM sources ${arg_EXCEPT})
  add_library(warplife_${folder} STATIC ${sources})
  warplife_expose_folder(warplife_${folder} ${folder})
endfunction()

# For code that runs once, or only lays out a panel. Lower levels would save little more, and the
# linker may pick these files' copies of inline functions for everyone.
function(warplife_optimise_lightly)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  if(NOT WARPLIFE_SANITIZE)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O1)
  endif()
endfunction()
