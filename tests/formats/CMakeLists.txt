warplife_tests(formats_tests warplife_cpu)
target_include_directories(formats_tests SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
