include(Fonts)
include(ImGui)
find_package(Fontconfig REQUIRED)

warplife_layer(ui warplife_formats warplife_imgui)
warplife_embed(warplife_ui font_files "" ${WARPLIFE_FONTS})
target_link_libraries(warplife_ui PRIVATE Fontconfig::Fontconfig)
