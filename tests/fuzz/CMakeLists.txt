# The same checks on the seeds alone, with any compiler.
warplife_tests(fuzz_tests)

# Needs Clang. docs/formats.md has the commands.
if(NOT WARPLIFE_FUZZ)
  return()
endif()

add_executable(fuzz_readers readers.cpp)
set_target_properties(fuzz_readers PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_include_directories(fuzz_readers PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_readers PRIVATE warplife_formats)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
