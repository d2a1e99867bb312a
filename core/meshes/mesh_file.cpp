#include "core/meshes/mesh_file.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <map>
#include <span>

#include "core/io/archive/file_tree.h"
#include "core/meshes/gltf_mesh.h"

namespace iklab {
namespace {

/// Gives assimp a mesh and its materials from wherever they are, and no other file.
class MeshFiles final : public Assimp::IOSystem {
 public:
  explicit MeshFiles(std::map<std::filesystem::path, std::string>& files) : files_(files) {}

  bool Exists(const char* name) const override {
    return files_.contains(name) || (extension_of(name) == ".mtl" && is_file(local_path(name)));
  }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!files_.contains(name)) {
      Result<std::string> bytes = Exists(name) ? read_file(local_path(name)) : Error{};
      if (!bytes) return nullptr;
      files_[name] = std::move(*bytes);
    }
    const std::string& bytes = files_[name];
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  std::map<std::filesystem::path, std::string>& files_;
};

MeshSurface surface_of(const aiMesh& mesh, bool has_normals, bool has_texture) {
  MeshSurface surface;
  surface.corners.reserve(3 * size_t{mesh.mNumFaces});
  const auto vector = [](const aiVector3D& v) { return Eigen::Vector3f(v.x, v.y, v.z); };
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    const auto corner = [&](int k) { return vector(mesh.mVertices[face.mIndices[k]]); };
    if (!has_area(corner(0), corner(1), corner(2))) continue;
    for (int k = 0; k < 3; ++k) {
      surface.corners.push_back(corner(k));
      if (has_normals) surface.normals.push_back(vector(mesh.mNormals[face.mIndices[k]]));
      if (has_texture) surface.texture_places.emplace_back(vector(mesh.mTextureCoords[0][face.mIndices[k]]).head<2>());
    }
  }
  return surface;
}

}  // namespace

bool has_area(const Eigen::Vector3f& a, const Eigen::Vector3f& b, const Eigen::Vector3f& c) {
  const float twice_area = (b - a).cross(c - a).norm();
  return twice_area > 0 && std::isfinite(twice_area);
}

Error too_many_triangles(const std::filesystem::path& path) {
  return error_at(path.string(), 0, fmt::format("a robot's meshes may have {} triangles in all", kMaxTriangles));
}

Result<std::vector<MeshSurface>> read_mesh(const std::filesystem::path& path, size_t max_triangles, FileSet* read) {
  const auto refusal = [&](const std::string& cause) { return error_at(path.string(), 0, cause); };
  const std::string extension = extension_of(path);
  const bool is_stl = extension == ".stl", is_gltf = extension == ".gltf" || extension == ".glb";
  if (!is_stl && !is_gltf && extension != ".dae" && extension != ".obj")
    return refusal("iklab reads STL, DAE, OBJ, glTF and GLB meshes");
  Result<std::string> bytes = read_file(path, kLargestMeshFile);
  if (!bytes) return bytes.error();
  if (is_gltf) return read_gltf_mesh(*bytes, path, max_triangles, read);
  // A binary STL is 84 bytes and then 50 for each triangle, so one with too many need not be parsed.
  if (is_stl && bytes->size() > 84 + 50 * max_triangles && (bytes->size() - 84) % 50 == 0)
    return too_many_triangles(path);

  std::map<std::filesystem::path, std::string> files;
  files[path] = std::move(*bytes);
  Assimp::Importer importer;
  importer.SetIOHandler(new MeshFiles(files));  // the importer owns it
  // In ROS, z is up whatever the file says.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  const aiScene* scene = importer.ReadFile(path.string(), aiProcess_Triangulate | aiProcess_PreTransformVertices);
  if (scene == nullptr) return refusal(importer.GetErrorString());
  for (const auto& file : files) {
    if (read != nullptr) read->insert(file.first);
  }
  // For an OBJ with no file of materials, assimp makes up a grey one, which would hide the colour that the robot gives
  // it.
  const bool has_materials = extension == ".dae" || files.size() > 1;
  std::vector<MeshSurface> surfaces;
  size_t triangles = 0;
  for (const aiMesh* source : std::span(scene->mMeshes, scene->mNumMeshes)) {
    triangles += source->mNumFaces;
    if (triangles > max_triangles) return too_many_triangles(path);
    const aiMaterial* material = has_materials && source->mMaterialIndex < scene->mNumMaterials
                                     ? scene->mMaterials[source->mMaterialIndex]
                                     : nullptr;
    aiString texture;
    const bool has_texture = material != nullptr && source->HasTextureCoords(0) &&
                             material->GetTexture(aiTextureType_DIFFUSE, 0, &texture) == AI_SUCCESS;
    // The normals of an STL file are only those of its faces, and often zero.
    MeshSurface surface = surface_of(*source, source->HasNormals() && !is_stl, has_texture);
    if (has_texture) surface.texture = path.parent_path() / local_path(texture.C_Str());
    if (aiColor4D colour; material != nullptr && material->Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
      surface.colour = Eigen::Vector3f(colour.r, colour.g, colour.b);
    if (!surface.corners.empty()) surfaces.push_back(std::move(surface));
  }
  if (surfaces.empty()) return refusal("it has no triangles");
  return surfaces;
}

}  // namespace iklab
