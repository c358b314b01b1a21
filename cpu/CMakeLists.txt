warplife_layer(cpu)
target_compile_options(warplife_cpu PRIVATE $<$<NOT:$<BOOL:${WARPLIFE_SANITIZE}>>:-O3>)
target_link_libraries(warplife_cpu PUBLIC warplife_core)
