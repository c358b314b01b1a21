find_package(LibArchive 3.4 REQUIRED)
find_package(PNG 1.6.22 REQUIRED)
find_package(ZLIB REQUIRED)

warplife_layer(formats warplife_soups warplife_images)
warplife_embed(warplife_formats library_files "assets/patterns/*")
target_link_libraries(warplife_formats PRIVATE LibArchive::LibArchive PNG::PNG ZLIB::ZLIB)
