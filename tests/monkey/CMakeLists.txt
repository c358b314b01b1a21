# monkey_tests plays on this machine's GPU, if it has one, and shim_monkey_tests on the shim's.
add_library(monkey OBJECT auto_test.cpp model.cpp monkey.cpp)
warplife_test_code(monkey)
target_include_directories(monkey PRIVATE "${PROJECT_BINARY_DIR}/include/gpu")
target_link_libraries(monkey PUBLIC test_support warplife_cpu)

warplife_tests(monkey_tests SOURCES monkey_test.cpp LINK monkey warplife_gpu)
warplife_tests(shim_monkey_tests SOURCES "${PROJECT_BINARY_DIR}/tests/empty.cpp"
               LINK monkey "$<LINK_ONLY:gpu_shim>")
