add_library(warplife_gpu_files STATIC)
warplife_embed(warplife_gpu_files gpu_files
               "gpu/kernels/*;core/soups/settle/*;core/base/bits.hpp;core/life/edges.hpp;core/life/launch_shape.hpp")
target_link_libraries(warplife_gpu_files PRIVATE warplife_base)

if(NOT WARPLIFE_HAS_CUDA)
  add_library(warplife_gpu STATIC engines.cpp absent.cpp kernels/planes/rules.cpp)
  warplife_expose_folder(warplife_gpu)
  target_precompile_headers(warplife_gpu REUSE_FROM warplife_base)
  target_link_libraries(warplife_gpu PUBLIC warplife_soups PRIVATE warplife_gpu_files)
  return()
endif()

warplife_layer(gpu warplife_soups EXCEPT absent.cpp)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *.cu)
target_sources(warplife_gpu PRIVATE ${kernels})
target_compile_definitions(warplife_gpu PRIVATE WARPLIFE_HAS_CUDA=1)
target_compile_options(warplife_gpu PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xptxas=--warn-on-spills,--warn-on-local-memory-usage>")
# Source lines, for profilers. With them, nvcc 12.0 crashes on the probe that only waits, for sm_90.
list(FILTER kernels EXCLUDE REGEX "/limits/probes.cu$")
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -lineinfo)
target_link_libraries(warplife_gpu PRIVATE warplife_gpu_files CUDA::cudart_static ${CMAKE_DL_LIBS})
