find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
warplife_expose_folder(test_support)
target_precompile_headers(test_support REUSE_FROM warplife_base)
target_compile_definitions(test_support PUBLIC WARPLIFE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC warplife_simulation GTest::gmock)

# Test bodies run for less time than optimising them takes, and all share one precompiled header.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(test_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_compile_options(test_headers PUBLIC -O0)
target_link_libraries(test_headers PUBLIC test_support)
warplife_precompile(test_headers <gmock/gmock.h>)

function(warplife_test_code target)
  target_link_libraries(${target} PRIVATE test_headers)
  target_precompile_headers(${target} REUSE_FROM test_headers)
endfunction()

# Makes build/tests/NAME of the current folder's .cpp files, linked to the other arguments.
# With SOURCES ... LINK ..., it takes only those files.
function(warplife_tests name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINK" ${ARGN})
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  warplife_test_code(${name})
  target_link_libraries(${name} PRIVATE test_support GTest::gtest_main ${arg_LINK}
                                        ${arg_UNPARSED_ARGUMENTS})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_PREFIX ${name}/
                       PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT WARPLIFE_WINDOW)
  list(FILTER suites EXCLUDE REGEX "/(editor|session|window)/CMakeLists.txt$")
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
