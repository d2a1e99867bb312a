#pragma once

#include <map>
#include <optional>
#include <vector>

#include "app/draw/draw_list.h"
#include "app/gl/objects.h"

namespace iklab {

/// Draws the solids of a picture and of its tiles into a see-through layer, which is then laid between its flat marks.
class SolidRenderer {
 public:
  /// `density` is framebuffer pixels per window pixel, and `scale` is window pixels per point. Smooth edges, shaded
  /// creases and finely cut shapes would cost a slow renderer most of its frames, so they can be left out while things
  /// move. Solids that are as they were when last drawn `fine` are not drawn again.
  void render(const DrawList& picture, float density, float scale, bool fine);
  /// Blends the layer into the bound framebuffer, which is `framebuffer_height` tall.
  void blend_layer(int framebuffer_height);

 private:
  struct Triangles {
    explicit Triangles(const std::vector<MeshVertex>& vertices);
    GlObject array{GlObject::Kind::VertexArray}, buffer{GlObject::Kind::Buffer};
    int vertex_count;
  };
  struct Uploaded {
    std::optional<std::weak_ptr<const MeshPart>> owner;  ///< a unit shape has none, and stays
    std::array<std::optional<Triangles>, 2> by_fineness;
    std::optional<GlObject> texture;
  };
  struct SolidProgram {
    explicit SolidProgram(std::string_view definitions);
    GlObject program;
    GLint clip_from_model, view_from_normal, colour;
  };
  /// All that the layer's part for one picture depends on.
  struct Pane {
    Rect rect, covered;
    glm::mat4 clip_from_scaled_world;
    Vec3 centre;
    double half_span;
    std::vector<Solid> solids;
    bool operator==(const Pane&) const = default;
  };

  void draw(const Solid& solid, const Camera& camera, const glm::mat4& clip_from_scaled_world);
  void draw_pane(const DrawList& picture);
  /// As OpenGL counts: x and y from the bottom left of the layer, width and height.
  [[nodiscard]] glm::ivec4 in_layer(const Rect& rect, int samples) const;

  SolidProgram plain_{""};
  std::optional<SolidProgram> textured_;
  std::array<std::optional<GlObject>, 2> layer_programs_;
  GlObject no_vertices_{GlObject::Kind::VertexArray};
  std::map<const MeshPart*, Uploaded> meshes_;
  std::array<std::optional<RenderTarget>, 2> layers_;  ///< with one sample along each side of a pixel, and with two

  // What is in the layer.
  std::vector<Pane> panes_;
  Rect view_;
  Colour ink_{0};
  bool is_fine_ = false;
  int samples_ = 1;
  float density_ = 1, scale_ = 1, depth_per_pixel_ = 1, crease_reach_ = 1;
};

}  // namespace iklab
