warplife_tests(released_tests)
target_link_libraries(released_tests PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(released_tests warplife)
target_compile_definitions(released_tests PRIVATE WARPLIFE_PROGRAM="$<TARGET_FILE:warplife>")
