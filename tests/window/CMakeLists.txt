warplife_tests(window_tests warplife_window)
add_dependencies(window_tests warplife)
target_compile_definitions(window_tests PRIVATE WARPLIFE_PROGRAM="$<TARGET_FILE:warplife>")

# The program on the shim's GPU. The shim's objects come first, so none of warplife_gpu is linked.
add_executable(shim_warplife "${PROJECT_SOURCE_DIR}/app/main.cpp" ../shim/window_stubs.cpp
                             "$<FILTER:$<TARGET_OBJECTS:gpu_shim>,EXCLUDE,/limits/measure>")
target_precompile_headers(shim_warplife REUSE_FROM warplife_base)
set_target_properties(shim_warplife PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(shim_warplife PRIVATE warplife_window "$<LINK_ONLY:gpu_shim>")
add_dependencies(window_tests shim_warplife)
set_source_files_properties(work_test.cpp PROPERTIES COMPILE_DEFINITIONS
                            WARPLIFE_SHIM_PROGRAM="$<TARGET_FILE:shim_warplife>")
