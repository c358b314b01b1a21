// The OpenGL functions, from GLAD 1 or 2.
#pragma once

#ifdef WARPLIFE_GLAD_1
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif
