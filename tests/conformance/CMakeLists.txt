# One suite, linked twice: shim_tests runs the kernels on the CPU, and gpu_tests on a real GPU.
add_library(conformance OBJECT advice_test.cpp engines_test.cpp families_test.cpp ranged_test.cpp
                                search_test.cpp sparse_test.cpp states_test.cpp universes_test.cpp)
warplife_test_code(conformance)
target_include_directories(conformance PRIVATE "${PROJECT_BINARY_DIR}/include/gpu")
target_link_libraries(conformance PUBLIC test_support warplife_cpu warplife_search)

# These see the CUDA runtime's header, or the shim's, which must come first.
set_source_files_properties(fused_test.cpp shim_test.cpp stops_test.cpp PROPERTIES
                            SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(user_kernels_test.cpp work_map_test.cpp PROPERTIES
                            SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O1) # They hold kernels.
warplife_tests(shim_tests SOURCES fused_test.cpp shim_test.cpp stops_test.cpp user_kernels_test.cpp
               work_map_test.cpp LINK conformance gpu_shim)
if(WARPLIFE_HAS_CUDA)
  warplife_tests(gpu_tests SOURCES device_test.cpp fused_test.cpp user_compiler_test.cpp
                 LINK conformance warplife_gpu CUDA::cudart_static)
  warplife_embed(gpu_tests example_kernels "assets/kernels/*")
endif()
