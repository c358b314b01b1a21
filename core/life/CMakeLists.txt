warplife_layer(life warplife_base)
