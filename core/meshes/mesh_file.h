#pragma once

#include <filesystem>
#include <memory>
#include <set>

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
  /// The picture itself, if it is within the mesh's file. `texture` then only tells it from others.
  std::shared_ptr<const std::string> texture_bytes;
};

using FileSet = std::set<std::filesystem::path>;

/// Reads an STL, DAE, OBJ, glTF or GLB file of at most `max_triangles`. `read` gains the files that this took.
[[nodiscard]] Result<std::vector<MeshSurface>> read_mesh(const std::filesystem::path& path, size_t max_triangles,
                                                         FileSet* read = nullptr);

[[nodiscard]] bool has_area(const Eigen::Vector3f& a, const Eigen::Vector3f& b, const Eigen::Vector3f& c);
[[nodiscard]] Error too_many_triangles(const std::filesystem::path& path);

}  // namespace iklab
