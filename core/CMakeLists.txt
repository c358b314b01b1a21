include(Fonts)
find_package(ZLIB REQUIRED)

warplife_layer(core)
warplife_precompile(warplife_core)
warplife_optimise_lightly(measure/csv.cpp measure/export.cpp)
warplife_embed(warplife_core "assets/*;shaders/*;gpu/kernels/*;core/bits.hpp;core/edges.hpp;cpu/*pp" "${WARPLIFE_FONTS}")
target_compile_definitions(warplife_core PUBLIC WARPLIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplife_core PUBLIC fmt::fmt Threads::Threads
                                    PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)

find_package(GIF 5.1 REQUIRED)
find_package(PNG 1.6.22 REQUIRED)
find_package(LibArchive 3.4 REQUIRED)
target_link_libraries(warplife_core PRIVATE GIF::GIF PNG::PNG LibArchive::LibArchive)
