#include "core/meshes/mesh_file.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <span>

#include "core/math/units.h"

namespace iklab {
namespace {

MeshSurface surface_of(const aiMesh& mesh, bool has_normals, bool has_texture) {
  MeshSurface surface;
  surface.corners.reserve(3 * size_t{mesh.mNumFaces});
  const auto vector = [](const aiVector3D& v) { return Eigen::Vector3f(v.x, v.y, v.z); };
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    const auto corner = [&](int k) { return vector(mesh.mVertices[face.mIndices[k]]); };
    const float twice_area = (corner(1) - corner(0)).cross(corner(2) - corner(0)).norm();
    if (!(twice_area > 0 && std::isfinite(twice_area))) continue;
    for (int k = 0; k < 3; ++k) {
      surface.corners.push_back(corner(k));
      if (has_normals) surface.normals.push_back(vector(mesh.mNormals[face.mIndices[k]]));
      if (has_texture) surface.texture_places.emplace_back(vector(mesh.mTextureCoords[0][face.mIndices[k]]).head<2>());
    }
  }
  return surface;
}

}  // namespace

Result<std::vector<MeshSurface>> read_mesh(const std::filesystem::path& path, size_t max_triangles) {
  const auto refusal = [&](const std::string& cause) { return Error{path.string() + ": " + cause}; };
  const Error too_many = refusal(fmt::format("a robot's meshes may have {} triangles in all", kMaxTriangles));
  const std::string extension = lower_case(path.extension().string());
  if (extension != ".stl" && extension != ".dae" && extension != ".obj")
    return refusal("iklab reads STL, DAE and OBJ meshes");
  std::error_code unknown;
  const size_t bytes = std::filesystem::file_size(path, unknown);
  if (unknown) return refusal(unknown.message());
  if (bytes > kLargestMeshFile) return refusal(fmt::format("a mesh file may be {} MB long", kLargestMeshFile >> 20));

  // A binary STL is 84 bytes and then 50 for each triangle, so one with too many need not be read.
  const bool is_stl = extension == ".stl";
  if (is_stl && bytes > 84 + 50 * max_triangles && (bytes - 84) % 50 == 0) return too_many;

  Assimp::Importer importer;
  // In ROS, z is up whatever the file says.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  const aiScene* scene = importer.ReadFile(path.string(), aiProcess_Triangulate | aiProcess_PreTransformVertices);
  if (scene == nullptr) return refusal(importer.GetErrorString());
  std::vector<MeshSurface> surfaces;
  size_t triangles = 0;
  for (const aiMesh* source : std::span(scene->mMeshes, scene->mNumMeshes)) {
    triangles += source->mNumFaces;
    if (triangles > max_triangles) return too_many;
    const aiMaterial* material =
        !is_stl && source->mMaterialIndex < scene->mNumMaterials ? scene->mMaterials[source->mMaterialIndex] : nullptr;
    aiString texture;
    const bool has_texture = material != nullptr && source->HasTextureCoords(0) &&
                             material->GetTexture(aiTextureType_DIFFUSE, 0, &texture) == AI_SUCCESS;
    // The normals of an STL file are only those of its faces, and often zero.
    MeshSurface surface = surface_of(*source, source->HasNormals() && !is_stl, has_texture);
    if (has_texture) surface.texture = path.parent_path() / texture.C_Str();
    if (aiColor4D colour; material != nullptr && material->Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
      surface.colour = Eigen::Vector3f(colour.r, colour.g, colour.b);
    if (!surface.corners.empty()) surfaces.push_back(std::move(surface));
  }
  if (surfaces.empty()) return refusal("it has no triangles");
  return surfaces;
}

}  // namespace iklab
