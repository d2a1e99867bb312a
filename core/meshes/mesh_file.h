#pragma once

#include <filesystem>

#include "core/model/robot.h"

namespace iklab {

/// Far above any real robot, which has well under a million.
inline constexpr size_t kMaxTriangles = 5'000'000;
inline constexpr size_t kLargestMeshFile = size_t{256} << 20;

/// The triangles of one material, three corners each. Triangles of zero area are left out.
struct MeshSurface {
  std::vector<Eigen::Vector3f> corners;
  std::vector<Eigen::Vector3f> normals;  ///< one for each corner, or none if the faces are flat
  std::optional<Eigen::Vector3f> colour;
  /// The picture that is laid over it, and where each corner is on that, from its bottom left. Both or neither are
  /// empty.
  std::filesystem::path texture;
  std::vector<Eigen::Vector2f> texture_places;
};

/// Reads an STL, DAE or OBJ file of at most `max_triangles`.
[[nodiscard]] Result<std::vector<MeshSurface>> read_mesh(const std::filesystem::path& path, size_t max_triangles);

}  // namespace iklab
