[M2] (warplife 0.1.0)
#R B3/S23:T10,7
#G 2
