#include "app/gl/solid_renderer.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "app/draw/primitives.h"

namespace iklab {
namespace {

glm::mat3 to_glm(const Mat3& m) {
  const Eigen::Matrix3f single = m.cast<float>();
  return glm::make_mat3(single.data());
}

}  // namespace

SolidRenderer::Triangles::Triangles(const std::vector<MeshVertex>& vertices) : vertex_count(count(vertices)) {
  glBindVertexArray(array.id());
  glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(MeshVertex)), vertices.data(),
               GL_STATIC_DRAW);
  for (const size_t attribute : {0, 1, 2}) {
    glEnableVertexAttribArray(attribute);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    const auto* offset = reinterpret_cast<const void*>(attribute * sizeof(glm::vec3));
    glVertexAttribPointer(attribute, attribute < 2 ? 3 : 2, GL_FLOAT, GL_FALSE, sizeof(MeshVertex), offset);
  }
}

SolidRenderer::SolidProgram::SolidProgram(std::string_view definitions)
    : program(load_program("solid", definitions)),
      clip_from_model(glGetUniformLocation(program.id(), "clip_from_model")),
      view_from_normal(glGetUniformLocation(program.id(), "view_from_normal")),
      colour(glGetUniformLocation(program.id(), "colour")) {}

void SolidRenderer::draw(const Solid& solid, const Camera& camera, const glm::mat4& clip_from_scaled_world) {
  const MeshPart& part = triangles_of(solid);
  Uploaded& uploaded = meshes_[&part];
  if (solid.mesh) uploaded.owner = solid.mesh;
  const bool is_fine = is_fine_ || part.coarse.empty(), is_textured = part.texture && solid.layer == 0;
  std::optional<Triangles>& triangles = uploaded.by_fineness[is_fine ? 1 : 0];
  if (!triangles) triangles.emplace(is_fine ? part.fine : part.coarse);
  if (is_textured) {
    if (!textured_) textured_.emplace("#define TEXTURED");
    if (!uploaded.texture) fill_texture(uploaded.texture.emplace(GlObject::Kind::Texture), *part.texture, true);
    glBindTexture(GL_TEXTURE_2D, uploaded.texture->id());
  }
  const SolidProgram& program = is_textured                                         ? *textured_
                                : solid.layer > 0 && solid.layer < kFirstGlassLayer ? ghost_
                                                                                    : plain_;
  glUseProgram(program.program.id());

  // Positions are taken relative to the view in doubles, so floats suffice for an arm of any size, anywhere.
  glm::mat4 model(to_glm(solid.pose.R * solid.scale.asDiagonal() / camera.half_span));
  const Vec3 place = (solid.pose.p - camera.centre) / camera.half_span;
  model[3] = glm::vec4(place.x(), place.y(), place.z(), 1);
  const Vec3 stretch = solid.scale.cwiseAbs().maxCoeff() * solid.scale.cwiseInverse();
  glUniformMatrix4fv(program.clip_from_model, 1, GL_FALSE, glm::value_ptr(clip_from_scaled_world * model));
  glUniformMatrix3fv(program.view_from_normal, 1, GL_FALSE,
                     glm::value_ptr(to_glm(camera.orientation().transpose() * solid.pose.R * stretch.asDiagonal())));
  glUniform4fv(program.colour, 1, glm::value_ptr(solid.colour));
  // A file's mesh may be open, mirrored, or wound either way.
  (solid.shape == Solid::Shape::Mesh ? glDisable : glEnable)(GL_CULL_FACE);
  glBindVertexArray(triangles->array.id());
  glDrawArrays(GL_TRIANGLES, 0, triangles->vertex_count);
}

glm::ivec4 SolidRenderer::in_layer(const Rect& rect, int samples) const {
  return samples * glm::ivec4(glm::vec4(rect.min.x - view_.min.x, view_.max.y - rect.max.y, rect.size()) * density_);
}

void SolidRenderer::draw_panes(const DrawList& picture, glm::ivec2 corner) {
  glDisable(GL_SCISSOR_TEST);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  for (const DrawList* each : picture.pictures()) draw_pane(*each, corner);
  for (const GLenum feature : {GL_STENCIL_TEST, GL_DEPTH_TEST, GL_CULL_FACE}) glDisable(feature);
}

void SolidRenderer::draw_pane(const DrawList& picture, glm::ivec2 corner) {
  const glm::ivec4 place = in_layer(picture.camera.rect, samples_);
  glViewport(corner.x + place.x, corner.y + place.y, place.z, place.w);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  glDisable(GL_STENCIL_TEST);
  const glm::mat4 clip = picture.camera.clip_from_scaled_world();
  // The nearest come first, so that little is shaded only to be covered.
  std::vector<std::pair<double, const Solid*>> opaque;
  for (const Solid& solid : picture.solids) {
    if (solid.layer == 0) opaque.emplace_back(picture.camera.depth(solid.pose * solid.bounds.center()), &solid);
  }
  std::ranges::sort(opaque);
  for (const auto& [depth, solid] : opaque) draw(*solid, picture.camera, clip);

  // Each ghost stamps the pixels that it has tinted, so that its own overlaps do not show as darker blots.
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_STENCIL_TEST);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  glm::mat4 at_the_back = clip;
  for (int column = 0; column < 4; ++column) at_the_back[column].z = 0.9999F * clip[column].w;
  int stamp = 0;
  for (const Solid& solid : picture.solids) {
    if (solid.layer == 0) continue;
    if (std::exchange(stamp, solid.layer) != solid.layer) glStencilFunc(GL_NOTEQUAL, stamp, 0xFF);
    draw(solid, picture.camera, solid.layer < kFirstGlassLayer ? at_the_back : clip);
  }
}

void SolidRenderer::prepare(const DrawList& picture, float density, float scale, bool fine) {
  std::vector<Pane> panes;
  for (const DrawList* each : picture.pictures()) {
    const Camera& camera = each->camera;
    const Rect covered = each->bounds_of_solids();
    if (covered.size().x <= 0 || covered.size().y <= 0) continue;
    panes.push_back(
        {camera.rect, covered, camera.clip_from_scaled_world(), camera.centre, camera.half_span, each->solids});
    // Tiles are all seen alike.
    const auto half_pixels = static_cast<float>(density * camera.half_span / camera.metres_per_pixel(camera.centre));
    const auto depth_at = [&](float nearer) {
      const Vec3 p = nearer * camera.orientation().col(2);
      const glm::vec4 clip = panes.back().clip_from_scaled_world * glm::vec4(p.x(), p.y(), p.z(), 1);
      return clip.z / clip.w / 2;
    };
    depth_per_pixel_ = (depth_at(-0.5F) - depth_at(0.5F)) / half_pixels;
    crease_reach_ = 0.07F * half_pixels;
  }
  ink_ = picture.outline;
  scale_ = scale;
  if (is_fine_ && panes == panes_ && view_ == picture.camera.rect && density_ == density) return;
  panes_ = std::move(panes);
  view_ = picture.camera.rect;
  density_ = density;
  is_fine_ = fine;
  std::erase_if(meshes_, [](const auto& entry) { return entry.second.owner && entry.second.owner->expired(); });
  samples_ = 1;
  if (panes_.empty() || !fine) return;

  const auto has_layer = [&] {
    const glm::ivec4 whole = in_layer(view_, samples_);
    if (!layer_ || !layer_->has_size(whole.z, whole.w)) layer_.emplace(whole.z, whole.w);
    return layer_->is_usable();
  };
  constexpr float kMostSmoothedPixels = 9e6;  // beyond that, they are too small to be seen
  if (density < 2 && view_.size().x * view_.size().y <= kMostSmoothedPixels) samples_ = 2;
  while (!has_layer() && samples_ > 1) --samples_;
  constexpr std::array<float, 4> kClear{};
  clear_framebuffer(layer_->framebuffer(), 1, 1, kClear.data());
  draw_panes(picture, {0, 0});
}

void SolidRenderer::finish(const DrawList& picture, int framebuffer_height) {
  if (panes_.empty()) return;
  const glm::ivec2 corner(view_.min.x * density_,
                          framebuffer_height - static_cast<int>(view_.min.y * density_) - in_layer(view_, 1).w);
  is_fine_ ? blend_layer(corner) : draw_panes(picture, corner);
}

void SolidRenderer::blend_layer(glm::ivec2 corner) {
  const auto uniform = [&](const char* name) { return glGetUniformLocation(layer_program_.id(), name); };
  const glm::ivec4 whole = in_layer(view_, 1);
  glUseProgram(layer_program_.id());
  glUniform1i(uniform("depths"), 1);
  glUniform2f(uniform("corner"), static_cast<float>(corner.x), static_cast<float>(corner.y));
  glUniform1f(uniform("depth_per_pixel"), depth_per_pixel_);
  glUniform1i(uniform("pen"),
              std::max(1, static_cast<int>(std::lround(0.8F * scale_ * density_ * static_cast<float>(samples_)))));
  glUniform3fv(uniform("ink"), 1, glm::value_ptr(ink_));
  glUniform1i(uniform("samples"), samples_);
  glUniform1f(uniform("reach"), crease_reach_);
  const auto bind = [](GLuint colours, GLuint depths) {
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, depths);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, colours);
  };
  bind(layer_->texture(), layer_->depth_texture());
  glViewport(corner.x, corner.y, whole.z, whole.w);
  glEnable(GL_SCISSOR_TEST);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glBindVertexArray(no_vertices_.id());  // a core context needs one bound, though the shader reads none
  for (const Pane& pane : panes_) {
    const glm::ivec4 covered = in_layer(pane.covered, 1);
    glScissor(corner.x + covered.x, corner.y + covered.y, covered.z, covered.w);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
  bind(0, 0);
}

}  // namespace iklab
