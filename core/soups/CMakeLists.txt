find_package(OpenSSL REQUIRED COMPONENTS Crypto)

warplife_layer(soups warplife_life)
target_link_libraries(warplife_soups PRIVATE OpenSSL::Crypto)
