#pragma once

#include <atomic>
#include <filesystem>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <mutex>

#include "app/draw/bitmap.h"
#include "app/platform/executor.h"
#include "core/collision/link_solids.h"
#include "core/meshes/mesh_file.h"

namespace iklab {

struct MeshVertex {
  glm::vec3 position, normal;
  glm::vec2 place{0};  ///< on the texture
};

/// The triangles of one colour, three vertices each.
struct MeshPart {
  std::vector<MeshVertex> fine;
  std::vector<MeshVertex> coarse;  ///< for a slow renderer while things move; empty if `fine` is light enough
  std::optional<glm::vec4> colour;
  std::shared_ptr<const Bitmap> texture;  ///< it takes the place of the colour
};

struct Mesh {
  std::vector<MeshPart> parts;
  Eigen::AlignedBox3d bounds;
  size_t triangles = 0;
};

/// Reads an STL, DAE or OBJ file of at most `max_triangles`.
[[nodiscard]] Result<Mesh> load_mesh(const std::filesystem::path& path, size_t max_triangles);

/// Meshes by the address that the robot gives them. They are shared, and never changed.
using Meshes = std::map<std::string, std::shared_ptr<const Mesh>>;

/// Loads a robot's meshes in the background, to draw and to collide with, so that its skeleton can be used at once.
class MeshLoader {
 public:
  explicit MeshLoader(Executor& jobs) : jobs_(jobs) {}
  ~MeshLoader() { stop(); }
  MeshLoader(const MeshLoader&) = delete;
  MeshLoader& operator=(const MeshLoader&) = delete;

  /// Starts on this robot's meshes and drops any others. It does nothing if they are the ones that it has.
  void load(const std::shared_ptr<const Robot>& robot);
  void wait();

  struct Progress {
    Meshes meshes;
    int done = 0;
    int total = 0;
    bool can_collide = true;  ///< `robot_solids` need not wait
    std::vector<std::string> failures;
  };
  [[nodiscard]] Progress progress() const;

 private:
  struct MeshFile {
    std::string address;
    std::optional<std::filesystem::path> path;
    std::filesystem::file_time_type written;
    bool operator==(const MeshFile&) const = default;
  };

  /// Where a shape is on its link makes no difference to what must be read.
  struct MeshUse {
    std::string address;
    Vec3 scale;
    bool is_for_collision;
    bool operator==(const MeshUse&) const = default;
  };

  void load_for_drawing();
  void stop();

  Executor& jobs_;
  std::shared_ptr<const Robot> robot_;
  std::vector<MeshFile> wanted_;
  std::vector<MeshUse> uses_;
  std::optional<RobotSolids> solids_;  ///< held so that they stay in memory
  std::unique_ptr<Job> drawing_job_, collision_job_;
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  Progress progress_;
};

}  // namespace iklab
