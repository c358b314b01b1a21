warplife_layer(panels warplife_session warplife_options HEADER_OF warplife_session)
warplife_optimise_lightly(*.cpp)
