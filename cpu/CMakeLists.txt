pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)

warplife_layer(cpu warplife_life)
warplife_embed(warplife_cpu cpu_files "cpu/*pp")
if(NOT WARPLIFE_SANITIZE)
  target_compile_options(warplife_cpu PRIVATE -O3)
endif()
# Without it, a prefetch for writing becomes one for reading. The precompiled header lacks it.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set_source_files_properties(simd/pipeline.cpp PROPERTIES COMPILE_OPTIONS -mprfchw
                                                           SKIP_PRECOMPILE_HEADERS ON)
endif()
target_link_libraries(warplife_cpu PRIVATE PkgConfig::highway)
