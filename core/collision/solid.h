#pragma once

#include <memory>

#include "core/collision/triangle_tree.h"

namespace iklab {

/// A `CollisionSolid` where it is for the moment. It does not own its mesh, so it is cheap to make.
struct PlacedSolid {
  Segment core;
  double radius;
  const TriangleTree* mesh;
  Pose pose;

  /// A sphere that holds it all.
  [[nodiscard]] Vec3 centre() const { return core.at(0.5); }
  [[nodiscard]] double reach() const { return core.length() / 2 + radius; }

  /// Offers `nearest` the approach of its surface to that of the other shape.
  void approach_to(const Convex& convex, const Pose& T_convex, Nearest& nearest) const;
  void approach_to(const PlacedSolid& other, Nearest& nearest) const;
};

/// One piece of a robot, as it collides: a capsule, which may be a sphere, or else a mesh.
struct CollisionSolid {
  Segment core;  ///< of the capsule; for a mesh, of a sphere that holds it
  double radius = 0;
  std::shared_ptr<const TriangleTree> mesh;
  Pose pose;  ///< of the mesh

  [[nodiscard]] CollisionSolid moved(const Pose& T) const { return {T * core, radius, mesh, T * pose}; }
  [[nodiscard]] PlacedSolid placed() const { return {core, radius, mesh.get(), pose}; }
};

/// In the link's frame. `mesh` is that of a shape that has one, already scaled.
[[nodiscard]] CollisionSolid solid_of(const Shape& shape, std::shared_ptr<const TriangleTree> mesh = nullptr);

}  // namespace iklab
