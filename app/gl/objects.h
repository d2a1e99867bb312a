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

#include "app/draw/bitmap.h"
#include "app/platform/system.h"

namespace iklab {

/// The first line of every shader. They keep to what OpenGL 3.3 and WebGL 2 have in common.
inline constexpr const char* kGlslVersion = kInBrowser ? "#version 300 es" : "#version 330 core";

/// The one owner of an OpenGL name. It must be destroyed while its context still exists.
class GlObject {
 public:
  enum class Kind { Buffer, VertexArray, Texture, Framebuffer, Program };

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

/// Builds the program from shaders/NAME.vert and shaders/NAME.frag, with `definitions` before each.
[[nodiscard]] GlObject load_program(std::string_view name, std::string_view definitions = {});

/// Somewhere to draw other than the window, with depth and stencil. Its colour and its depth are textures.
class RenderTarget {
 public:
  RenderTarget(int width, int height);

  [[nodiscard]] bool is_usable() const { return usable_; }
  [[nodiscard]] bool has_size(int width, int height) const { return width == width_ && height == height_; }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.id(); }
  [[nodiscard]] GLuint texture() const { return colour_.id(); }
  [[nodiscard]] GLuint depth_texture() const { return depth_.id(); }
  /// With the colours as they are, and no longer multiplied by their opacity.
  [[nodiscard]] Bitmap read_pixels() const;

 private:
  int width_, height_;
  GlObject framebuffer_{GlObject::Kind::Framebuffer};
  GlObject colour_{GlObject::Kind::Texture};
  GlObject depth_{GlObject::Kind::Texture};
  bool usable_ = false;
};

/// Loads OpenGL's functions for the current context.
[[nodiscard]] Result<> load_opengl(GlFunction (*get_address)(const char*));
/// Whether the processor is doing the drawing, as in a virtual machine.
[[nodiscard]] bool is_software_renderer();
/// Binds `framebuffer` and fills it with one colour.
void clear_framebuffer(GLuint framebuffer, int width, int height, const float* rgba);

/// A map is stretched smoothly to its edges. A mesh's texture repeats, and is seen from afar too.
void fill_texture(const GlObject& texture, const Bitmap& bitmap, bool is_for_a_mesh = false);

}  // namespace iklab
