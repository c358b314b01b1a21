if(NOT WARPLIFE_HAS_CUDA)
  add_library(warplife_gpu STATIC engines.cpp absent.cpp)
  warplife_expose_folder(warplife_gpu gpu)
  target_precompile_headers(warplife_gpu REUSE_FROM warplife_core)
  target_link_libraries(warplife_gpu PUBLIC warplife_core)
  return()
endif()

warplife_layer(gpu EXCEPT absent.cpp)
target_precompile_headers(warplife_gpu REUSE_FROM warplife_core)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *.cu)
target_sources(warplife_gpu PRIVATE ${kernels})
target_compile_definitions(warplife_gpu PRIVATE WARPLIFE_HAS_CUDA=1)
target_compile_options(warplife_gpu PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-lineinfo>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xptxas=--warn-on-spills,--warn-on-local-memory-usage>")
target_link_libraries(warplife_gpu PUBLIC warplife_core PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
