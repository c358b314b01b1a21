pkg_check_modules(gmp REQUIRED IMPORTED_TARGET GLOBAL gmpxx)

warplife_layer(base OWN_HEADER)
warplife_precompile(warplife_base)
target_compile_definitions(warplife_base PUBLIC WARPLIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplife_base PUBLIC fmt::fmt PkgConfig::gmp Threads::Threads)
