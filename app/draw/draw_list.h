#pragma once

// What the view shows, as plain data. OpenGL draws it in the window; tests and the SVG writer read it too.

#include <functional>
#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <string>
#include <variant>
#include <vector>

#include "app/draw/bitmap.h"
#include "app/draw/camera.h"
#include "app/draw/meshes.h"
#include "app/draw/palette.h"

namespace iklab {

using Outline = std::vector<Pixel>;

struct Stroke {
  Outline points;
  Colour colour;
  float width = 1;
  bool closed = false;
  float dash = 0;  ///< the length of a dash, or 0 for a solid line
};

/// A filled shape, all of which can be seen from its first point: a convex polygon, or a sector.
struct Fill {
  Outline points;
  Colour colour;
  bool convex = true;
};

struct Disc {
  Pixel centre;
  float radius;
  Colour fill;
  Colour rim{0};
  float rim_width = 0;
};

enum class TextStyle { Body, Small, Bold, SmallBold, Title, Code, Italic, Script, ScriptItalic };

struct Label {
  Pixel top_left;
  std::string text;
  Colour colour;
  TextStyle style = TextStyle::Body;
  bool halo = true;  ///< keeps it readable over a link
};

/// A bitmap laid over a lattice of n × n points, row by row from its bottom left. Four corners are enough
/// for a flat view; perspective needs more.
struct Image {
  std::shared_ptr<const Bitmap> bitmap;
  Outline lattice;
};

/// A soft shadow: at each point, the darkest of its blots.
struct Shadow {
  /// A rod with round ends, whose edge fades out over `blur` to either side.
  struct Blot {
    Pixel from, to;
    float radius, blur, opacity;
  };
  std::vector<Blot> blots;
  Colour colour;
  float flattening = 1;  ///< the floor is seen at a slant, so heights on the screen are this share of widths
};

using Mark = std::variant<Stroke, Fill, Disc, Label, Image, Shadow>;
using Marks = std::vector<Mark>;

/// A lit shape in space. But for a mesh, each is of unit size about the origin: from −1 to 1, with a cylinder along z.
struct Solid {
  /// `Built` is a closed mesh of our own, and `Mesh` one from a file.
  enum class Shape { Cylinder, Sphere, Box, Built, Mesh };
  Shape shape;
  Pose pose;
  Vec3 scale;
  Colour colour;
  /// 0 for an opaque solid. The solids of one see-through layer cover each pixel only once.
  int layer = 0;
  std::shared_ptr<const MeshPart> mesh;
  Eigen::AlignedBox3d bounds{-Vec3::Ones(), Vec3::Ones()};

  [[nodiscard]] bool operator==(const Solid& other) const {
    return shape == other.shape && pose == other.pose && scale == other.scale && colour == other.colour &&
           layer == other.layer && mesh == other.mesh;
  }
  /// Those of its bounds, in the world.
  [[nodiscard]] std::array<Vec3, 8> corners() const;
};

struct DrawList {
  Camera camera;
  Colour background;
  Marks under;
  std::vector<Solid> solids;
  Marks over;
  Colour outline{0};  ///< of the solids
  /// A gallery's pictures, each with a camera of its own. They lie between `under` and `over`.
  std::vector<DrawList> tiles;

  /// Itself and its tiles.
  [[nodiscard]] std::vector<const DrawList*> pictures() const;
  /// The part of the view that its own solids can cover.
  [[nodiscard]] Rect bounds_of_solids() const;
};

using MeasureText = std::function<Pixel(const std::string&, TextStyle)>;

/// The text, or as much of it as fits in `width` with an ellipsis.
[[nodiscard]] std::string elided(std::string text, float width, TextStyle style, const MeasureText& measure);

/// The distance from `p` to a line through these points.
[[nodiscard]] float distance_to(const Outline& line, Pixel p);
/// Points on a line, its middle first.
[[nodiscard]] Outline spots_on(const Outline& line);
/// The outline of a rod with round ends.
[[nodiscard]] Outline capsule(Pixel a, Pixel b, float radius);
/// The outline of a rectangle with round corners.
[[nodiscard]] Outline rounded(const Rect& rect, float radius);
/// `start` − `centre` swung about `axis` through `sweep`, as seen by the camera.
[[nodiscard]] Outline arc(const Camera& camera, const Vec3& centre, const Vec3& axis, const Vec3& radius, double sweep);
void add_arrow(Marks& marks, Pixel from, Pixel to, Colour colour, float width);
/// The pieces of a dashed line.
[[nodiscard]] std::vector<std::array<Pixel, 2>> dashes(const Stroke& stroke, const Rect& visible);

/// Adds `more` to `marks`, moved by `shift`.
void add_marks(Marks& marks, Marks more, Pixel shift);
[[nodiscard]] inline Outline corners_of(const Rect& rect) {
  return {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
}
[[nodiscard]] inline glm::u8vec4 texel_of(Colour colour) { return 255.0F * glm::clamp(colour, 0.0F, 1.0F) + 0.5F; }

}  // namespace iklab
