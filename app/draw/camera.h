#pragma once

#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <span>

#include "core/math/pose.h"

namespace iklab {

/// A place on the screen, from the window's top left corner.
using Pixel = glm::vec2;

struct Rect {
  Pixel min{0};
  Pixel max{0};

  [[nodiscard]] Pixel size() const { return max - min; }
  [[nodiscard]] Pixel centre() const { return (min + max) / 2.0F; }
  [[nodiscard]] bool contains(Pixel p) const { return p.x >= min.x && p.y >= min.y && p.x < max.x && p.y < max.y; }
  [[nodiscard]] bool overlaps(const Rect& other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }
  bool operator==(const Rect&) const = default;
};

struct Ray {
  Vec3 origin;
  Vec3 direction;

  /// Where it meets a plane, unless it runs almost along it or points away.
  [[nodiscard]] std::optional<Vec3> on_plane(const Vec3& point, const Vec3& normal) const;
};

enum class StandardView { Angled, Front, Side, Top };

/// The least that either side of `Camera::shape` can be.
inline constexpr double kNarrowestShape = 0.5;

/// Looks squarely at a plane, with no perspective, or orbits a point in space with z up.
struct Camera {
  Camera() { look_from(StandardView::Angled); }

  Rect rect;
  std::optional<Pose> plane;
  Vec3 centre = Vec3::Zero();
  /// What is kept in sight, whatever the shape of `rect`, is a rectangle about the centre. This is half its longer
  /// side, in metres.
  double half_span = 1;
  Vec2 shape = Vec2::Ones();  ///< its width and its height, as shares of the longer
  Pixel margin{0};            ///< it keeps this far from the sides, and from the top and the bottom
  double floor = 0;           ///< the height of the grid

  /// Columns: right, up, and toward the viewer.
  [[nodiscard]] const Mat3& orientation() const { return plane ? plane->R : R_world_eye_; }
  [[nodiscard]] double yaw() const { return yaw_; }
  [[nodiscard]] double pitch() const { return pitch_; }
  [[nodiscard]] Pixel project(const Vec3& p) const;
  [[nodiscard]] Ray ray(Pixel pixel) const;
  /// How far in front of the eye `p` is, as a multiple of the centre's distance. Always 1 for a plane.
  [[nodiscard]] double depth(const Vec3& p) const;
  [[nodiscard]] double metres_per_pixel(const Vec3& at) const;
  /// The same view, for points that are given in this frame and not in the world's. It is for projecting, not moving.
  [[nodiscard]] Camera in_frame(const Pose& T_world_frame) const;
  /// From the world, with `centre` subtracted and divided by `half_span`, to OpenGL's clip space over `rect`.
  [[nodiscard]] glm::mat4 clip_from_scaled_world() const;

  void orbit(Pixel by);
  void pan(Pixel by);
  /// Keeps the point under `about` where it is.
  void zoom(double factor, Pixel about);
  void aim(double yaw, double pitch);
  void look_from(StandardView view);
  /// Keeps these points in sight, and little else, as they are seen from where it now looks.
  void frame(std::span<const Vec3> points);
  /// The rectangle round them on the screen.
  [[nodiscard]] Rect bounds_of(std::span<const Vec3> points) const;

 private:
  /// How many pixels `half_span` covers at the centre.
  [[nodiscard]] double half_pixels() const;

  double yaw_ = 0, pitch_ = 0;
  Mat3 R_world_eye_;
};

}  // namespace iklab
