warplife_tests(window_tests warplife_app)
add_dependencies(window_tests warplife)
target_compile_definitions(window_tests PRIVATE WARPLIFE_PROGRAM="$<TARGET_FILE:warplife>")
