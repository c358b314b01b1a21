pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)

warplife_layer(cpu)
target_compile_options(warplife_cpu PRIVATE $<$<NOT:$<BOOL:${WARPLIFE_SANITIZE}>>:-O3>)
target_link_libraries(warplife_cpu PUBLIC warplife_core PRIVATE PkgConfig::highway)
