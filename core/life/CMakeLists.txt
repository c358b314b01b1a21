warplife_layer(life warplife_base)
warplife_embed(warplife_life shipped_rule_files "assets/rules/*")
