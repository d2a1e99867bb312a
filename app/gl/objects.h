#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#elif __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

#include <string_view>
#include <utility>
#include <vector>

#include "app/platform/system.h"

namespace iklab {

/// The first line of every shader. They keep to what OpenGL 3.3 and WebGL 2 have in common.
inline constexpr const char* kGlslVersion = kInBrowser ? "#version 300 es" : "#version 330 core";

/// The one owner of an OpenGL name. It must be destroyed while its context still exists.
class GlObject {
 public:
  enum class Kind { Buffer, VertexArray, Texture, Renderbuffer, Framebuffer, Program };

  explicit GlObject(Kind kind);
  ~GlObject();
  GlObject(GlObject&& other) noexcept : kind_(other.kind_), id_(std::exchange(other.id_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(id_, other.id_);
    return *this;
  }

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  Kind kind_;
  GLuint id_ = 0;
};

/// Builds the program from shaders/NAME.vert and shaders/NAME.frag.
[[nodiscard]] GlObject load_program(std::string_view name);

/// Somewhere to draw other than the window, with depth and stencil. With one sample, its colour is a texture.
class RenderTarget {
 public:
  RenderTarget(int width, int height, int samples);

  [[nodiscard]] bool is_usable() const { return usable_; }
  [[nodiscard]] bool has_size(int width, int height) const { return width == width_ && height == height_; }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.id(); }
  [[nodiscard]] GLuint texture() const { return colour_.id(); }
  /// Red, green and blue bytes, top row first.
  [[nodiscard]] std::vector<unsigned char> read_pixels() const;

 private:
  int width_, height_;
  GlObject framebuffer_{GlObject::Kind::Framebuffer};
  GlObject colour_;
  GlObject depth_{GlObject::Kind::Renderbuffer};
  bool usable_ = false;
};

/// Loads OpenGL's functions for the current context.
[[nodiscard]] Result<> load_opengl(GlFunction (*get_address)(const char*));
/// Whether the processor is doing the drawing, as in a virtual machine.
[[nodiscard]] bool is_software_renderer();
/// Binds `framebuffer` and fills it with one colour.
void clear_framebuffer(GLuint framebuffer, int width, int height, const float* rgba);

/// Gives a texture a square of red, green, blue and opacity bytes.
void fill_texture(const GlObject& texture, int size, const void* texels);

}  // namespace iklab
