warplife_layer(session warplife_editor warplife_recording warplife_user_kernels OWN_HEADER)
# The session's variants take longer to compile than most of the files that include them.
warplife_precompile(warplife_session <imgui.h> [["app/session/session.hpp"]])
warplife_optimise_lightly(*.cpp)
target_link_libraries(warplife_session PRIVATE nlohmann_json::nlohmann_json)
