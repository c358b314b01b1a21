# What the build itself decides.
add_test(NAME toolchain_tests/GpuArchitectures
         COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/gpu_architectures_test.cmake")

# An empty entry means the current folder.
add_test(NAME toolchain_tests/RunpathHasNoEmptyEntry
         COMMAND "${CMAKE_READELF}" --dynamic "$<TARGET_FILE:warplife>")
set_tests_properties(toolchain_tests/RunpathHasNoEmptyEntry PROPERTIES
                     FAIL_REGULAR_EXPRESSION "\\[:|::|:]")

set_tests_properties(toolchain_tests/GpuArchitectures toolchain_tests/RunpathHasNoEmptyEntry
                     PROPERTIES LABELS toolchain_tests)
