pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)

warplife_layer(cpu warplife_soups)
warplife_embed(warplife_cpu cpu_files "cpu/*pp")
if(WARPLIFE_SANITIZE)
  # Instrumenting the unrolled loops takes a quarter of a minute for each instruction set.
  target_compile_definitions(warplife_cpu PRIVATE "HWY_BROKEN_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3)")
else()
  target_compile_options(warplife_cpu PRIVATE -O3)
endif()
# Without it, a prefetch for writing becomes one for reading. The precompiled header lacks it.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set_source_files_properties(simd/pipeline.cpp planes/pipeline.cpp
                              PROPERTIES COMPILE_OPTIONS -mprfchw SKIP_PRECOMPILE_HEADERS ON)
endif()
# Its loops are a few instructions each. One that straddles a cache line is a quarter slower, and
# where it falls would otherwise change with every link, and with it every speed-up.
set_source_files_properties(array.cpp PROPERTIES COMPILE_OPTIONS -falign-loops=64
                                                 SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(warplife_cpu PRIVATE PkgConfig::highway)
