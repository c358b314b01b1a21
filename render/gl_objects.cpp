#include "render/gl_objects.hpp"

#include <array>
#include <string>

#include "core/base/error.hpp"
#include "render/files.hpp"
#include "render/gl.hpp"

namespace warplife::render {
namespace {

GLuint generate(void (*generator)(GLsizei, GLuint*)) {
  GLuint name = 0;
  generator(1, &name);
  return name;
}

void delete_framebuffer(unsigned name) { glDeleteFramebuffers(1, &name); }

float channel(Colour colour, int shift) { return static_cast<float>(colour >> shift & 255) / 255; }

void attach_shader(GLuint program, GLenum stage, std::string_view path) {
  const GlName shader(glCreateShader(stage), glDeleteShader);
  const char* source = embedded_file(shader_files(), path).data();
  glShaderSource(shader.get(), 1, &source, nullptr);
  glCompileShader(shader.get());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader.get(), log.size(), nullptr, log.data());
    throw Error("the OpenGL driver cannot compile " + std::string(path) + ": " + log.data());
  }
  glAttachShader(program, shader.get());
}

}  // namespace

void load_gl(GlFunction (*find_function)(const char* name)) {
#ifdef WARPLIFE_GLAD_1
  gladLoadGLLoader(reinterpret_cast<GLADloadproc>(find_function));
#else
  gladLoadGL(find_function);
#endif
  if (GLAD_GL_VERSION_3_3 == 0) throw Error("the window needs OpenGL 3.3");
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
}

void finish_drawing() { glFinish(); }

Texture::Texture(Size size, TextureFormat format)
    : name_(generate(glGenTextures), [](unsigned name) { glDeleteTextures(1, &name); }),
      size_(size) {
  constexpr std::array<GLint, 4> formats = {GL_R16, GL_RGBA8, GL_RGBA16, GL_RGBA32F};
  glBindTexture(GL_TEXTURE_2D, name());
  glTexImage2D(GL_TEXTURE_2D, 0, formats[static_cast<size_t>(format)], size.width, size.height, 0,
               GL_RED, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::upload(Size size, std::span<const uint16_t> texels) {
  glBindTexture(GL_TEXTURE_2D, name());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RED, GL_UNSIGNED_SHORT,
                  texels.data());
}

void Texture::upload(Size size, std::span<const Colour> texels) {
  glBindTexture(GL_TEXTURE_2D, name());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_BGRA,
                  GL_UNSIGNED_INT_8_8_8_8_REV, texels.data());
}

Target::Target(Size window) : name_(0, delete_framebuffer), size_(window) {}

Target::Target(std::initializer_list<const Texture*> textures)
    : name_(generate(glGenFramebuffers), delete_framebuffer), size_((*textures.begin())->size()) {
  glBindFramebuffer(GL_FRAMEBUFFER, name_.get());
  std::vector<GLenum> attachments;
  for (const Texture* texture : textures) {
    attachments.push_back(GL_COLOR_ATTACHMENT0 + attachments.size());
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachments.back(), GL_TEXTURE_2D, texture->name(), 0);
  }
  glDrawBuffers(attachments.size(), attachments.data());
}

void Target::bind(Rect area) const {
  glBindFramebuffer(GL_FRAMEBUFFER, name_.get());
  glViewport(area.x, area.y, area.width, area.height);
}

void Target::clear(Colour colour) const {
  bind(whole(size_));
  glClearColor(channel(colour, 16), channel(colour, 8), channel(colour, 0), 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Target::copy_to(Texture& texture, Size size) const {
  bind(whole(size_));
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.width, size.height);
}

std::vector<uint8_t> Target::read_rgb() const {
  bind(whole(size_));
  const int64_t stride = 3 * size_.width;
  std::vector<uint8_t> pixels(stride * size_.height);
  glReadPixels(0, 0, size_.width, size_.height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
  for (int64_t y = 0; y < size_.height / 2; ++y) {
    const auto row = pixels.begin() + y * stride;
    std::swap_ranges(row, row + stride, pixels.end() - (y + 1) * stride);
  }
  return pixels;
}

Pass::Pass(std::initializer_list<std::string_view> shader_paths)
    : program_(glCreateProgram(), glDeleteProgram),
      vertices_(generate(glGenVertexArrays),
                [](unsigned name) { glDeleteVertexArrays(1, &name); }) {
  attach_shader(program_.get(), GL_VERTEX_SHADER, "shaders/cover.vert");
  for (const auto path : shader_paths) attach_shader(program_.get(), GL_FRAGMENT_SHADER, path);
  glLinkProgram(program_.get());
  GLint linked = GL_FALSE;
  glGetProgramiv(program_.get(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    throw Error("the OpenGL driver cannot link " + std::string(*shader_paths.begin()));
  }
}

Pass& Pass::begin() {
  glUseProgram(program_.get());
  next_texture_unit_ = 0;
  return *this;
}

int Pass::location(const char* name) const { return glGetUniformLocation(program_.get(), name); }

Pass& Pass::set(const char* name, double value) {
  glUniform1f(location(name), value);
  return *this;
}

Pass& Pass::set(const char* name, glm::dvec2 value) {
  glUniform2f(location(name), value.x, value.y);
  return *this;
}

Pass& Pass::set(const char* name, const Texture& texture) {
  glActiveTexture(GL_TEXTURE0 + next_texture_unit_);
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glUniform1i(location(name), next_texture_unit_++);
  return *this;
}

Pass& Pass::set_colour(const char* name, Colour colour) {
  glUniform3f(location(name), channel(colour, 16), channel(colour, 8), channel(colour, 0));
  return *this;
}

void Pass::run(bool blend) {
  if (blend) glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glBindVertexArray(vertices_.get());
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_BLEND);
}

}  // namespace warplife::render
