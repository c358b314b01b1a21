warplife_layer(process warplife_base)
