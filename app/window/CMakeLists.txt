if(NOT WARPLIFE_WINDOW)
  add_library(warplife_window STATIC absent.cpp)
  warplife_expose_folder(warplife_window)
  target_link_libraries(warplife_window PUBLIC warplife_commands)
  return()
endif()

warplife_layer(window warplife_panels warplife_commands HEADER_OF warplife_session EXCEPT absent.cpp)
