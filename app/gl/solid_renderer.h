#pragma once

#include <map>
#include <optional>
#include <vector>

#include "app/draw/draw_list.h"
#include "app/gl/objects.h"

namespace iklab {

/// Draws the solids of a picture and of its tiles, between its flat marks.
class SolidRenderer {
 public:
  /// Before the frame is drawn. `density` is framebuffer pixels per window pixel, and `scale` is window pixels per
  /// point. With `fine`, the solids go into a layer of their own, from which they get smooth edges, outlines and shaded
  /// creases. That would cost a slow renderer half of its frames, so while things move they can be drawn plainly, from
  /// coarser shapes. Solids that are as they were when last drawn fine are not drawn again.
  void prepare(const DrawList& picture, float density, float scale, bool fine);
  /// Puts them into the bound framebuffer, which has a depth and a stencil and is `framebuffer_height` tall.
  void finish(const DrawList& picture, int framebuffer_height);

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
  /// `corner` is the bottom left of the view, in the bound framebuffer.
  void draw_panes(const DrawList& picture, glm::ivec2 corner);
  void draw_pane(const DrawList& picture, glm::ivec2 corner);
  void blend_layer(glm::ivec2 corner);
  /// As OpenGL counts: x and y from the bottom left of the layer, width and height.
  [[nodiscard]] glm::ivec4 in_layer(const Rect& rect, int samples) const;

  SolidProgram plain_{""}, ghost_{"#define GHOST"};
  std::optional<SolidProgram> textured_;
  GlObject layer_program_ = load_program("layer");
  GlObject no_vertices_{GlObject::Kind::VertexArray};
  std::map<const MeshPart*, Uploaded> meshes_;
  std::optional<RenderTarget> layer_;

  // What is in the layer.
  std::vector<Pane> panes_;
  Rect view_;
  Colour ink_{0};
  bool is_fine_ = false;
  int samples_ = 1;  ///< along each side of a pixel
  float density_ = 1, scale_ = 1, depth_per_pixel_ = 1, crease_reach_ = 1;
};

}  // namespace iklab
