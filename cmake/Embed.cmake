# Builds files into `target`, and defines `EmbeddedFiles warplife::FUNCTION()` to list them: those of
# `globs` under their paths from the project's root, and each further NAME=PATH under NAME.
function(warplife_embed target function globs)
  if(globs)
    list(TRANSFORM globs PREPEND "${PROJECT_SOURCE_DIR}/")
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${globs})
  endif()
  list(TRANSFORM names REPLACE "(.+)" "\\1=${PROJECT_SOURCE_DIR}/\\1")
  list(APPEND names ${ARGN})

  set(index 0)
  foreach(entry IN LISTS names)
    string(REGEX MATCH "^([^=]+)=(.+)$" _ "${entry}")
    list(APPEND paths "${CMAKE_MATCH_2}")
    string(APPEND data "WARPLIFE_EMBED(${function}${index}, \"${CMAKE_MATCH_2}\");\n")
    string(APPEND rows "      {\"${CMAKE_MATCH_1}\", {${function}${index}, ${function}${index}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded_files.cpp.in" "${source}" @ONLY)
  # ccache cannot see that the embedded files have changed. It never caches under -save-temps.
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}"
                              COMPILE_OPTIONS -save-temps=obj SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE "${source}")
endfunction()
