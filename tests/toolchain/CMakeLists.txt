# What the build itself decides, and what it installs.
add_test(NAME toolchain_tests/GpuArchitectures
         COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/gpu_architectures_test.cmake")

# An empty entry means the current folder.
add_test(NAME toolchain_tests/RunpathHasNoEmptyEntry
         COMMAND "${CMAKE_READELF}" --dynamic "$<TARGET_FILE:warplife>")
set_tests_properties(toolchain_tests/RunpathHasNoEmptyEntry PROPERTIES
                     FAIL_REGULAR_EXPRESSION "\\[:|::|:]")

add_test(NAME toolchain_tests/MimeFileLeavesBitmapsAlone
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/mime_test.sh"
                 "${PROJECT_SOURCE_DIR}/packaging/warplife.xml")
set_tests_properties(toolchain_tests/MimeFileLeavesBitmapsAlone PROPERTIES SKIP_RETURN_CODE 77)

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS toolchain_tests)
