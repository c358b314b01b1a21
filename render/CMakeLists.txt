include(Glad)
find_package(glm REQUIRED)

warplife_layer(render warplife_life)
warplife_embed(warplife_render shader_files "shaders/*")
target_link_libraries(warplife_render PUBLIC glm::glm PRIVATE glad::glad)
