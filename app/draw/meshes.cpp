#include "app/draw/meshes.h"

#include <glm/geometric.hpp>
#include <set>
#include <unordered_map>

#include "core/io/archive/file_tree.h"
#include "core/meshes/mesh_paths.h"
#include "core/platform/parallel.h"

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
    const size_t first = coarse.size();
    if (seen.insert(key).second) add_flat(coarse, {mean(0), mean(1), mean(2)});
    for (size_t k = first; k < coarse.size(); ++k) coarse[k].place = fine[i].place;
  }
  return coarse;
}

MeshPart part_of(const MeshSurface& surface) {
  MeshPart part;
  part.fine.reserve(surface.corners.size());
  const auto vector = [](const Eigen::Vector3f& v) { return glm::vec3(v.x(), v.y(), v.z()); };
  for (size_t i = 0; i < surface.corners.size(); i += 3) {
    const size_t first = part.fine.size();
    add_flat(part.fine, {vector(surface.corners[i]), vector(surface.corners[i + 1]), vector(surface.corners[i + 2])});
    for (size_t k = 0; first + k < part.fine.size() && !surface.normals.empty(); ++k) {
      if (surface.normals[i + k].norm() > 0) part.fine[first + k].normal = vector(surface.normals[i + k]);
    }
    for (size_t k = 0; first + k < part.fine.size() && !surface.texture.empty(); ++k)
      part.fine[first + k].place = {surface.texture_places[i + k].x(), surface.texture_places[i + k].y()};
  }
  if (surface.colour) part.colour = glm::vec4(vector(*surface.colour), 1);
  return part;
}

}  // namespace

Result<Mesh> load_mesh(const std::filesystem::path& path, size_t max_triangles) {
  const Result<std::vector<MeshSurface>> surfaces = read_mesh(path, max_triangles);
  if (!surfaces) return surfaces.error();
  Mesh mesh;
  std::map<std::filesystem::path, std::shared_ptr<const Bitmap>> textures;
  for (const MeshSurface& surface : *surfaces) {
    mesh.triangles += surface.corners.size() / 3;
    MeshPart& part = mesh.parts.emplace_back(part_of(surface));
    // Makers' files often name a picture that they do not bring. The part then has its plain colour.
    if (!surface.texture.empty() && !textures.contains(surface.texture)) {
      const Result<std::string> picture = surface.texture_bytes ? *surface.texture_bytes : read_file(surface.texture);
      textures[surface.texture] = picture ? decode_texture(*picture) : nullptr;
    }
    part.texture = textures[surface.texture];
    if (part.texture) part.colour = glm::vec4(1);
    for (const Eigen::Vector3f& corner : surface.corners) mesh.bounds.extend(corner.cast<double>());
  }
  for (MeshPart& part : mesh.parts) {
    if (mesh.triangles > 3000) part.coarse = coarsened(part.fine, mesh.bounds);
  }
  return mesh;
}

void MeshLoader::load(const std::shared_ptr<const Robot>& robot) {
  if (std::exchange(robot_, robot) == robot) return;
  // What is to be looked at comes first.
  std::vector<MeshFile> wanted;
  std::set<std::string> addresses;
  std::vector<MeshUse> uses;
  for (const auto kind : {&Link::visuals, &Link::collisions}) {
    for (const Link& link : robot->links) {
      for (const Shape& shape : link.*kind) {
        if (shape.kind != Shape::Kind::Mesh) continue;
        uses.push_back({shape.mesh, shape.size, kind == &Link::collisions});
        if (!addresses.insert(shape.mesh).second) continue;
        std::error_code unknown;
        const std::optional<std::filesystem::path> path = find_mesh(shape.mesh, robot->mesh_folder);
        wanted.push_back({shape.mesh, path, std::filesystem::last_write_time(path.value_or(""), unknown)});
      }
    }
  }
  if (wanted == wanted_ && uses == uses_) return;
  stop();
  wanted_ = wanted;
  uses_ = uses;
  progress_ = {.total = count(wanted), .can_collide = wanted.empty()};
  cancelled_ = false;
  if (wanted.empty()) return solids_.reset();
  drawing_job_ = jobs_.start([this] { load_for_drawing(); });
  collision_job_ = jobs_.start([this, robot] {
    solids_ = robot_solids(*robot, Loading::Wait, [this] {
      share_processor();
      return cancelled_.load();
    });
    const std::lock_guard lock(mutex_);
    progress_.can_collide = solids_.has_value();
    jobs_.wake();
  });
}

void MeshLoader::load_for_drawing() {
  size_t triangles = 0;
  for (auto file = wanted_.begin(); file != wanted_.end() && !cancelled_; ++file) {
    share_processor();
    Result<Mesh> mesh =
        file->path ? load_mesh(*file->path, kMaxTriangles - triangles) : Error{file->address + ": not found"};
    triangles += mesh ? mesh->triangles : 0;
    const std::lock_guard lock(mutex_);
    if (mesh) progress_.meshes[file->address] = std::make_shared<const Mesh>(std::move(*mesh));
    if (!mesh) progress_.failures.push_back(mesh.error().message);
    ++progress_.done;
    jobs_.wake();
  }
}

void MeshLoader::wait() {
  drawing_job_.reset();
  collision_job_.reset();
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
