warplife_layer(app EXCEPT main.cpp)
target_link_libraries(warplife_app PUBLIC warplife_core warplife_cpu warplife_gpu warplife_render
                                          nlohmann_json::nlohmann_json)

include(ImGui)
target_link_libraries(warplife_app PUBLIC warplife_imgui)
