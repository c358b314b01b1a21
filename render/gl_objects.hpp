// OpenGL's objects, each deleted with its owner. All need the context to be current.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/geometry.hpp"
#include "render/palette.hpp"

namespace warplife::render {

using GlFunction = void (*)();

// Throws Error if the current context lacks OpenGL 3.3.
void load_gl(GlFunction (*find_function)(const char* name));

// Returns once all that was drawn is in the framebuffer.
void finish_drawing();

class GlName {
 public:
  using Deleter = void (*)(unsigned name);

  GlName(unsigned name, Deleter deleter) : name_(name), deleter_(deleter) {}
  ~GlName() { deleter_(name_); }
  GlName(const GlName&) = delete;
  GlName& operator=(const GlName&) = delete;

  unsigned get() const { return name_; }

 private:
  unsigned name_;
  Deleter deleter_;
};

enum class TextureFormat { r16, rgba8, rgba16, rgba32f };

class Texture {
 public:
  Texture(Size size, TextureFormat format);

  unsigned name() const { return name_.get(); }
  Size size() const { return size_; }

  // Writes unpadded rows of one value a texel at the corner.
  void upload(Size size, std::span<const uint16_t> texels);
  void upload(Size size, std::span<const Colour> texels);

 private:
  GlName name_;
  Size size_;
};

// Where passes draw: the window, or textures.
class Target {
 public:
  explicit Target(Size window);
  Target(std::initializer_list<const Texture*> textures);

  Size size() const { return size_; }

  // Draws go to `area`, counted from OpenGL's first row.
  void bind(Rect area) const;
  void clear(Colour colour) const;
  void copy_to(Texture& texture, Size size) const;  // From corner to corner.
  std::vector<uint8_t> read_rgb() const;            // The top row first.

 private:
  GlName name_;
  Size size_;
};

// A fragment shader from shaders/, run on every pixel of the bound area. It may be linked from
// several files.
class Pass {
 public:
  Pass(std::initializer_list<std::string_view> shader_paths);

  // Sets uniforms, then runs: pass.begin().set(...).set(...).run().
  Pass& begin();
  Pass& set(const char* name, double value);
  Pass& set(const char* name, glm::dvec2 value);
  Pass& set_flag(const char* name, bool value) { return set(name, value ? 1 : 0); }
  Pass& set(const char* name, const Texture& texture);
  Pass& set_colour(const char* name, Colour colour);
  void run(bool blend = false);

 private:
  int location(const char* name) const;

  GlName program_;
  GlName vertices_;
  int next_texture_unit_ = 0;
};

}  // namespace warplife::render
