include(Glad)
find_package(glm REQUIRED)

warplife_layer(render)
target_precompile_headers(warplife_render REUSE_FROM warplife_core)
target_link_libraries(warplife_render PUBLIC warplife_core glm::glm PRIVATE glad::glad)
