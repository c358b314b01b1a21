warplife_layer(objects warplife_formats)
# Its loops over a tile's rows are written for the vectoriser.
if(NOT WARPLIFE_SANITIZE)
  set_source_files_properties(stepper.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()
