find_package(CLI11 REQUIRED)

warplife_layer(options warplife_machine warplife_recording)
target_link_libraries(warplife_options PRIVATE CLI11::CLI11)
# It runs once, and CLI11 takes several times longer to compile with optimisation.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
