include(Fonts)
find_package(ZLIB REQUIRED)

warplife_layer(core)
warplife_embed(warplife_core "assets/*;shaders/*;gpu/kernels/*;cpu/*pp" "${WARPLIFE_FONTS}")
target_compile_definitions(warplife_core PUBLIC WARPLIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplife_core PUBLIC fmt::fmt Threads::Threads
                                    PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
