# Makes glad::glad, the OpenGL loader: GLAD 1 where it is prebuilt (conda-forge), else GLAD 2
# generated for OpenGL 3.3 core. render/gl.hpp includes whichever it is.
find_package(glad CONFIG QUIET)
if(TARGET glad::glad)
  target_compile_definitions(glad::glad INTERFACE WARPLIFE_GLAD_1)
  return()
endif()

# The script names the Python it was installed for, which need not be the first on PATH.
find_program(WARPLIFE_GLAD glad REQUIRED)
set(glad_folder "${PROJECT_BINARY_DIR}/glad")
add_custom_command(
  OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/include/glad/gl.h"
  COMMAND "${WARPLIFE_GLAD}" --quiet --reproducible --api gl:core=3.3 --extensions=
          --out-path "${glad_folder}" c
  COMMENT "Generating the OpenGL loader" VERBATIM)
add_library(warplife_glad STATIC "${glad_folder}/src/gl.c")
target_include_directories(warplife_glad SYSTEM PUBLIC "${glad_folder}/include")
add_library(glad::glad ALIAS warplife_glad)
