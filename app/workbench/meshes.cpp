#include "app/workbench/meshes.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <glm/geometric.hpp>
#include <set>
#include <unordered_map>

#include "core/formats/mesh_paths.h"
#include "core/formats/text_file.h"

namespace iklab {
namespace {

/// Adds a triangle with its own flat normal, unless it has no area.
void add_flat(std::vector<MeshVertex>& vertices, const std::array<glm::vec3, 3>& corners) {
  const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const float length = glm::length(normal);
  if (!(length > 0 && std::isfinite(length))) return;
  for (const glm::vec3& corner : corners) vertices.push_back({corner, normal / length});
}

/// Vertex clustering: all the vertices in one cell of a grid become their mean, and triangles that collapse go.
std::vector<MeshVertex> coarsened(const std::vector<MeshVertex>& fine, const Eigen::AlignedBox3d& bounds) {
  constexpr int kCells = 20;
  const double cell = std::max(bounds.sizes().maxCoeff() / kCells, 1e-30);
  std::vector<int> cells;
  std::unordered_map<int, glm::vec4> sums;
  for (const MeshVertex& vertex : fine) {
    const Eigen::Vector3i index =
        ((Vec3(vertex.position.x, vertex.position.y, vertex.position.z) - bounds.min()) / cell).cast<int>();
    cells.push_back(index.x() + 32 * index.y() + 1024 * index.z());
    sums.try_emplace(cells.back(), 0).first->second += glm::vec4(vertex.position, 1);
  }
  std::vector<MeshVertex> coarse;
  std::set<std::array<int, 3>> seen;
  for (size_t i = 0; i < cells.size(); i += 3) {
    std::array key = {cells[i], cells[i + 1], cells[i + 2]};
    if (key[0] == key[1] || key[1] == key[2] || key[0] == key[2]) continue;
    std::rotate(key.begin(), std::min_element(key.begin(), key.end()), key.end());
    const auto mean = [&](int corner) { return glm::vec3(sums[key[corner]]) / sums[key[corner]].w; };
    if (seen.insert(key).second) add_flat(coarse, {mean(0), mean(1), mean(2)});
  }
  return coarse;
}

MeshPart part_of(const aiMesh& mesh, bool is_stl) {
  MeshPart part;
  part.fine.reserve(3 * size_t{mesh.mNumFaces});
  const auto vector = [](const aiVector3D& v) { return glm::vec3(v.x, v.y, v.z); };
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    const size_t first = part.fine.size();
    add_flat(part.fine, {vector(mesh.mVertices[face.mIndices[0]]), vector(mesh.mVertices[face.mIndices[1]]),
                         vector(mesh.mVertices[face.mIndices[2]])});
    // The normals of an STL file are only those of its faces, and often zero.
    for (size_t k = 0; first + k < part.fine.size() && mesh.HasNormals() && !is_stl; ++k) {
      const glm::vec3 normal = vector(mesh.mNormals[face.mIndices[k]]);
      if (glm::length(normal) > 0) part.fine[first + k].normal = normal;
    }
  }
  return part;
}

}  // namespace

Result<Mesh> load_mesh(const std::filesystem::path& path, size_t most_triangles) {
  const auto refusal = [&](std::string_view cause) { return error_at(path.string(), 0, cause); };
  const Error too_many = refusal(fmt::format("a robot's meshes may have {} triangles in all", kMostTriangles));
  const std::string extension = extension_of(path);
  if (extension != ".stl" && extension != ".dae" && extension != ".obj")
    return refusal("iklab draws STL, DAE and OBJ meshes");
  std::error_code unknown;
  const size_t bytes = std::filesystem::file_size(path, unknown);
  if (unknown) return refusal(unknown.message());
  if (bytes > kLargestMeshFile) return refusal(fmt::format("a mesh file may be {} MB long", kLargestMeshFile >> 20));

  // A binary STL is 84 bytes and then 50 for each triangle, so one with too many need not be read.
  if (extension == ".stl" && bytes > 84 + 50 * most_triangles && (bytes - 84) % 50 == 0) return too_many;

  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION,
                           true);  // in ROS, z is up whatever the file says
  const aiScene* scene = importer.ReadFile(path.string(), aiProcess_Triangulate | aiProcess_PreTransformVertices);
  if (scene == nullptr) return refusal(importer.GetErrorString());
  Mesh mesh;
  for (const aiMesh* source : std::span(scene->mMeshes, scene->mNumMeshes)) {
    if ((mesh.triangles += source->mNumFaces) > most_triangles) return too_many;
    MeshPart& part = mesh.parts.emplace_back(part_of(*source, extension == ".stl"));
    for (const MeshVertex& vertex : part.fine)
      mesh.bounds.extend(Vec3(vertex.position.x, vertex.position.y, vertex.position.z));
    aiColor4D colour;
    if (extension != ".stl" && source->mMaterialIndex < scene->mNumMaterials &&
        scene->mMaterials[source->mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
      part.colour = glm::vec4(colour.r, colour.g, colour.b, 1);
  }
  if (mesh.bounds.isEmpty()) return refusal("it has no triangles");
  for (MeshPart& part : mesh.parts) {
    if (mesh.triangles > 3000) part.coarse = coarsened(part.fine, mesh.bounds);
  }
  return mesh;
}

void MeshLoader::load(const std::shared_ptr<const Robot>& robot) {
  if (std::exchange(robot_, robot) == robot) return;
  std::set<std::string> addresses;
  for (const Link& link : robot->links) {
    for (const Shape& shape : link.visuals) {
      if (shape.kind == Shape::Kind::Mesh) addresses.insert(shape.mesh);
    }
  }
  std::vector<std::string> wanted{robot->mesh_folder};
  wanted.insert(wanted.end(), addresses.begin(), addresses.end());
  if (wanted == wanted_) return;
  stop();
  wanted_ = wanted;
  progress_ = {.total = count(addresses)};
  cancelled_ = false;
  if (addresses.empty()) return;
  worker_ = std::thread([this] {
    size_t triangles = 0;
    for (size_t i = 1; i < wanted_.size() && !cancelled_; ++i) {
      const std::optional<std::filesystem::path> file = find_mesh(wanted_[i], wanted_[0]);
      Result<Mesh> mesh = file ? load_mesh(*file, kMostTriangles - triangles) : Error{wanted_[i] + ": not found"};
      triangles += mesh ? mesh->triangles : 0;
      const std::lock_guard lock(mutex_);
      if (mesh) progress_.meshes[wanted_[i]] = std::make_shared<const Mesh>(std::move(*mesh));
      if (!mesh) progress_.failures.push_back(mesh.error().message);
      ++progress_.done;
      if (wake_) wake_();
    }
  });
}

void MeshLoader::wait() {
  if (worker_.joinable()) worker_.join();
}

void MeshLoader::stop() {
  cancelled_ = true;
  wait();
}

MeshLoader::Progress MeshLoader::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

}  // namespace iklab
