# The rooms, from the bottom up. Each sees only those that it links to.
set(rooms process machine recording options user_kernels commands)
if(WARPLIFE_WINDOW)
  list(APPEND rooms ui editor session panels)
endif()
foreach(room IN LISTS rooms ITEMS window)
  add_subdirectory(${room})
endforeach()

add_executable(warplife main.cpp)
target_precompile_headers(warplife REUSE_FROM warplife_base)
set_target_properties(warplife PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(warplife PRIVATE warplife_window)
