# Sets `out` to the CMAKE_CUDA_ARCHITECTURES that serve `wanted`: a list, "all", or nothing for this
# machine's cards. `known` lists those that nvcc can compile for.
function(warplife_gpu_architectures out wanted known)
  if(wanted STREQUAL "all")
    set(wanted 75 80 86 89 90 100 120)
  elseif(NOT wanted)
    # Every card: CUDA orders them otherwise than nvidia-smi, and CUDA_VISIBLE_DEVICES picks any.
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE cards ERROR_QUIET RESULT_VARIABLE failed)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" wanted "${cards}")
    string(REPLACE "." "" wanted "${wanted}")
    if(failed OR NOT wanted)
      set(wanted 75) # Its PTX runs on every later card.
    endif()
  endif()

  # Each becomes the newest that this nvcc knows and that card can run, or else the oldest it knows.
  list(SORT known COMPARE NATURAL)
  list(GET known 0 oldest)
  set(architectures "")
  foreach(card IN LISTS wanted)
    if(card LESS 50)
      message(NOTICE "sm_${card} is too old for CUDA 12, so the GPU engines will not run on it.")
    elseif(card LESS oldest)
      message(NOTICE "sm_${card} is too old for this nvcc, so the GPU engines will not run on it. "
                     "Build with CUDA 12: WARPLIFE_CONDA=1 ./run")
    endif()
    set(best ${oldest})
    foreach(architecture IN LISTS known)
      if(architecture LESS_EQUAL card)
        set(best ${architecture})
      endif()
    endforeach()
    list(APPEND architectures ${best})
  endforeach()
  list(REMOVE_DUPLICATES architectures)
  list(SORT architectures COMPARE NATURAL)
  list(POP_BACK architectures newest) # It gets PTX as well as machine code.
  list(TRANSFORM architectures APPEND -real)
  set(${out} ${architectures} ${newest} PARENT_SCOPE)
endfunction()
