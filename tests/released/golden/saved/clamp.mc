[M2] (warplife 0.1.0)
#R B3/S2-i34q:P21,16
#G 50
#N Café, "the" R
#O Ada Løvelace
#C First comment: 100% = #1!
#C 生命 https://example.org/a?b=c
#C warplife format 1: edges = clamp
$$.......*$
$**$..*$*..*$.**$
4 1 2 0 0
5 0 0 3 0
