#include "app/gl/objects.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "core/io/embedded.h"

namespace iklab {

std::span<const EmbeddedFile> shader_files();

GlObject::GlObject(Kind kind) : kind_(kind) {
  switch (kind) {
    case Kind::Buffer: glGenBuffers(1, &id_); break;
    case Kind::VertexArray: glGenVertexArrays(1, &id_); break;
    case Kind::Texture: glGenTextures(1, &id_); break;
    case Kind::Framebuffer: glGenFramebuffers(1, &id_); break;
    case Kind::Program: id_ = glCreateProgram(); break;
  }
}

GlObject::~GlObject() {
  switch (kind_) {  // OpenGL ignores 0, the moved-from state
    case Kind::Buffer: glDeleteBuffers(1, &id_); break;
    case Kind::VertexArray: glDeleteVertexArrays(1, &id_); break;
    case Kind::Texture: glDeleteTextures(1, &id_); break;
    case Kind::Framebuffer: glDeleteFramebuffers(1, &id_); break;
    case Kind::Program: glDeleteProgram(id_); break;
  }
}

GlObject load_program(std::string_view name, std::string_view definitions) {
  GlObject program(GlObject::Kind::Program);
  for (const auto& [context, extension] :
       {std::pair{GL_VERTEX_SHADER, ".vert"}, std::pair{GL_FRAGMENT_SHADER, ".frag"}}) {
    const std::string source = std::string(kGlslVersion) + "\nprecision highp float;\nprecision highp sampler2D;\n" +
                               std::string(definitions) + "\n" +
                               std::string(embedded(shader_files(), std::string(name) + extension));
    const GLuint shader = glCreateShader(context);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program.id(), shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program.id());
  GLint linked = 0;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked != 0) return program;
  std::string log(1000, '\0');
  glGetProgramInfoLog(program.id(), static_cast<GLsizei>(log.size()), nullptr, log.data());
  throw std::runtime_error("the graphics driver refused the shader \"" + std::string(name) +
                           "\": " + log.substr(0, log.find('\0')));
}

RenderTarget::RenderTarget(int width, int height) : width_(width), height_(height) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  const auto attach = [&](const GlObject& texture, GLenum place, GLint kind, GLenum format, GLenum type) {
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexImage2D(GL_TEXTURE_2D, 0, kind, width, height, 0, format, type, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
      glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, place, GL_TEXTURE_2D, texture.id(), 0);
  };
  attach(colour_, GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
  attach(depth_, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
  glBindTexture(GL_TEXTURE_2D, 0);
  usable_ = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

Bitmap RenderTarget::read_pixels() const {
  Bitmap bitmap{width_, height_, std::vector<glm::u8vec4>(static_cast<size_t>(width_) * height_)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.texels.data());
  for (glm::u8vec4& texel : bitmap.texels) {
    if (texel.a > 0 && texel.a < 255) texel = {glm::min(glm::ivec3(texel) * 255 / int{texel.a}, 255), texel.a};
  }
  return bitmap;
}

#ifdef __EMSCRIPTEN__
Result<> load_opengl(GlFunction (* /*get_address*/)(const char*)) { return {}; }
#else
Result<> load_opengl(GlFunction (*get_address)(const char*)) {
#ifdef GLAD_MAKE_VERSION
  const bool loaded = gladLoadGL(get_address) != 0;
#else  // glad 1
  const bool loaded = gladLoadGLLoader(reinterpret_cast<GLADloadproc>(reinterpret_cast<GlFunction>(get_address))) != 0;
#endif
  if (!loaded || GLAD_GL_VERSION_3_3 == 0) return Error{"the graphics driver does not offer OpenGL 3.3"};
  return {};
}
#endif

bool is_software_renderer() {
  constexpr GLenum kUnmaskedRenderer = 0x9246;  // of WEBGL_debug_renderer_info
  const auto* name = reinterpret_cast<const char*>(glGetString(kInBrowser ? kUnmaskedRenderer : GL_RENDERER));
  return name != nullptr && std::ranges::any_of(std::array{"llvmpipe", "softpipe", "Software", "SwiftShader"},
                                                [&](const char* word) { return std::strstr(name, word) != nullptr; });
}

void clear_framebuffer(GLuint framebuffer, int width, int height, const float* rgba) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, width, height);
  glDisable(GL_SCISSOR_TEST);
  glClearBufferfv(GL_COLOR, 0, rgba);
}

void fill_texture(const GlObject& texture, const Bitmap& bitmap, bool is_for_a_mesh) {
  glBindTexture(GL_TEXTURE_2D, texture.id());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap.width, bitmap.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               bitmap.texels.data());
  if (is_for_a_mesh) glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_for_a_mesh ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  for (const GLenum edge : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, edge, is_for_a_mesh ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

}  // namespace iklab
