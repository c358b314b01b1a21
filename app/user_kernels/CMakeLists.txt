warplife_layer(user_kernels warplife_process warplife_gpu warplife_measure)
warplife_embed(warplife_user_kernels example_kernels "assets/kernels/*")
