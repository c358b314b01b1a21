include(Fonts)
find_package(ZLIB REQUIRED)

warplife_layer(core)
warplife_embed(warplife_core "assets/*;shaders/*;gpu/kernels/*;core/bits.hpp;core/edges.hpp;cpu/*pp" "${WARPLIFE_FONTS}")
target_compile_definitions(warplife_core PUBLIC WARPLIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplife_core PUBLIC fmt::fmt Threads::Threads
                                    PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)

find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif)
target_include_directories(warplife_core SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
target_link_libraries(warplife_core PRIVATE PkgConfig::cgif)
