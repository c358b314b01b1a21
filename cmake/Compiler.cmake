# The language level, warnings, RUNPATH and sanitizers of all C++ in the project.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${WARPLIFE_WERROR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG") # cpu/ asks for -O3; elsewhere it only slows the build

# Designated initializers leave the other members at their defaults on purpose.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>")
# GCC 12 warns falsely inside std::string's operator+ (GCC bug 105329).
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)

# One RUNPATH, built or installed. To make room for a second, CMake pads the first with empty
# entries, and those load libraries from the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # Such as conda-forge's libraries.

if(WARPLIFE_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -fno-omit-frame-pointer")
  add_compile_options(-fsanitize=${WARPLIFE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${WARPLIFE_SANITIZE})
endif()

# On every layer, since Clang rejects a precompiled header that was made otherwise.
if(WARPLIFE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
