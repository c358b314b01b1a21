# monkey_tests plays on this machine's GPU, if it has one, and shim_monkey_tests on the shim's.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(monkey OBJECT ${sources})
warplife_test_code(monkey)
target_include_directories(monkey PRIVATE "${PROJECT_BINARY_DIR}/include/gpu")
target_link_libraries(monkey PUBLIC test_support warplife_cpu)

set(nothing "${PROJECT_BINARY_DIR}/tests/empty.cpp")
warplife_tests(monkey_tests SOURCES "${nothing}" LINK monkey warplife_gpu)
warplife_tests(shim_monkey_tests SOURCES "${nothing}" LINK monkey "$<LINK_ONLY:gpu_shim>")
