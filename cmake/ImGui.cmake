# Makes warplife_imgui: Dear ImGui 1.86 to 1.92 with its GLFW and OpenGL 3 backends, and GLFW.
# It is found by its files, as conda-forge's CMake config also demands SDL and Vulkan.
find_package(glfw3 3.3 REQUIRED)
find_path(WARPLIFE_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(WARPLIFE_IMGUI_BACKENDS imgui_impl_glfw.h HINTS "${WARPLIFE_IMGUI_HEADERS}"
          PATH_SUFFIXES backends REQUIRED)
find_path(WARPLIFE_IMGUI_STDLIB imgui_stdlib.h HINTS "${WARPLIFE_IMGUI_HEADERS}"
          PATH_SUFFIXES misc/cpp REQUIRED)
find_library(WARPLIFE_IMGUI_LIBRARY imgui REQUIRED)

add_library(warplife_imgui INTERFACE)
target_include_directories(warplife_imgui SYSTEM INTERFACE "${WARPLIFE_IMGUI_HEADERS}"
                           "${WARPLIFE_IMGUI_BACKENDS}" "${WARPLIFE_IMGUI_STDLIB}")
target_compile_definitions(warplife_imgui INTERFACE GLFW_INCLUDE_NONE)
target_link_libraries(warplife_imgui INTERFACE "${WARPLIFE_IMGUI_LIBRARY}" glfw ${CMAKE_DL_LIBS})

# Debian's archive leaves its font rasteriser to the stb library.
if(WARPLIFE_IMGUI_LIBRARY MATCHES "\\.a$")
  find_library(WARPLIFE_STB_LIBRARY stb REQUIRED)
  target_link_libraries(warplife_imgui INTERFACE "${WARPLIFE_STB_LIBRARY}")
endif()
