find_package(GIF REQUIRED)
warplife_tests(commands_tests warplife_commands GIF::GIF)
add_dependencies(commands_tests warplife)
target_compile_definitions(commands_tests PRIVATE WARPLIFE_PROGRAM="$<TARGET_FILE:warplife>")
target_sources(commands_tests PRIVATE ../simulation/fixtures.cpp) # The pretend GPU
