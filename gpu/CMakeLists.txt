warplife_layer(gpu)
target_link_libraries(warplife_gpu PUBLIC warplife_core)
