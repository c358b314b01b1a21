find_package(GIF 5.1 REQUIRED)
find_package(PNG 1.6.22 REQUIRED)

warplife_layer(images warplife_base)
target_link_libraries(warplife_images PRIVATE GIF::GIF PNG::PNG)
