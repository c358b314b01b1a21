pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)

warplife_layer(cpu)
if(NOT WARPLIFE_SANITIZE)
  target_compile_options(warplife_cpu PRIVATE -O3)
endif()
target_link_libraries(warplife_cpu PUBLIC warplife_core PRIVATE PkgConfig::highway)
