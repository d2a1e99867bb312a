// The tree of an MJCF model's bodies as links and joints, and the equalities that tie them together.
#pragma once

#include "core/io/format.h"
#include "core/io/mjcf/model.h"
#include "core/io/robot_file.h"

namespace iklab::mjcf {

struct Bodies {
  RobotFile read;
  /// By MJCF's own names, of which each kind has its own. The first two are links, and the last are hinges and slides.
  std::map<std::string, int> bodies, sites, joints;
  std::set<std::string> left_out;  ///< the names within bodies that are no part of the robot
  /// For each joint, its value where the bodies are as the file places them.
  std::vector<double> references;

  /// Adds a link below `parent`, and returns it.
  int attach(int parent, const Joint& joint, const std::string& name, const XmlElement& source, double reference = 0);
};

[[nodiscard]] Bodies read_bodies(const Model& model);

/// Makes a mimic of each joint that an equality or a parallelogram ties to others, and doubts the joints of any other
/// loop. If the whole model is one planar loop of four or five bars, it returns that closed chain. In equalities.cpp.
[[nodiscard]] std::optional<Opened> apply_equalities(const Model& model, Bodies& bodies);

/// A <geom> as a shape, if it is one that a link can have. In geoms.cpp.
class Geoms {
 public:
  explicit Geoms(const Model& model);
  void add(const Styled& geom, const Pose& T_link_frame, Link& link) const;

 private:
  struct Mesh {
    std::string address;
    Vec3 scale;
    Pose T_geom_mesh;
  };
  [[nodiscard]] std::optional<Shape> shape_of(const Styled& geom, const Pose& T_link_geom) const;

  const Model& model_;
  std::map<std::string, Mesh> meshes_;
  std::map<std::string, Eigen::Vector4d> colours_;
};

}  // namespace iklab::mjcf
