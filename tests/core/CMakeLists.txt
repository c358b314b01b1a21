warplife_tests(core_tests)
