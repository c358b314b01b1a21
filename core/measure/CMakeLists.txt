warplife_layer(measure warplife_life)
warplife_optimise_lightly(csv.cpp export.cpp json.cpp)
target_link_libraries(warplife_measure PRIVATE nlohmann_json::nlohmann_json)
