include(Fonts)

set(left_out no_window.cpp)
if(NOT WARPLIFE_WINDOW)
  file(GLOB_RECURSE left_out CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
       commands/*window*.cpp editor/*.cpp panels/*.cpp session/*.cpp ui/*.cpp window/*.cpp)
endif()
warplife_layer(app warplife_simulation warplife_search warplife_cpu warplife_gpu warplife_render
               OWN_HEADER EXCEPT main.cpp ${left_out})
warplife_embed(warplife_app app_files "assets/kernels/*" ${WARPLIFE_FONTS})
# Half of the files include the session, whose variants take longer to compile than most of them.
warplife_precompile(warplife_app <imgui.h> [["app/session/session.hpp"]])
warplife_optimise_lightly(commands/*.cpp panels/*.cpp session/*.cpp)
if(WARPLIFE_SANITIZE)
  target_compile_options(warplife_app PRIVATE -O0) # Only the command tests run it.
endif()
target_link_libraries(warplife_app PUBLIC nlohmann_json::nlohmann_json)

include(ImGui)
target_link_libraries(warplife_app PUBLIC warplife_imgui)

find_package(Fontconfig REQUIRED)
target_link_libraries(warplife_app PRIVATE Fontconfig::Fontconfig)

find_package(CLI11 REQUIRED)
target_link_libraries(warplife_app PRIVATE CLI11::CLI11)
# It runs once, and CLI11 takes several times longer to compile with optimisation.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

add_executable(warplife main.cpp)
target_precompile_headers(warplife REUSE_FROM warplife_base)
set_target_properties(warplife PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(warplife PRIVATE warplife_app)
