#pragma once

#include <memory>

#include "core/ik/ik_problem.h"
#include "core/ik/iterative/objectives.h"
#include "core/ik/serial/serial_solver.h"
#include "core/kinematics/task.h"
#include "core/math/units.h"
#include "core/model/dh.h"
#include "core/motion/path.h"

namespace iklab {

struct NamedPose {
  std::string name;
  JointVector q;
  bool operator==(const NamedPose& other) const {
    return name == other.name && q.size() == other.q.size() && q == other.q;
  }
};

/// A pose that the arm ought to be able to reach.
struct ReachTarget {
  std::string name;
  Target target;
  bool operator==(const ReachTarget&) const = default;
};

/// A set of them, such as a shelf or a tray.
struct ReachSet {
  static constexpr int kMaxTargets = 1000;
  TaskKind task = TaskKind::Position;
  std::vector<ReachTarget> targets;
  bool operator==(const ReachSet&) const = default;
};

/// The document: all that the user has chosen, and nothing that can be worked out from it. It is a value, so undo
/// is a list of scenes. The robot is shared between copies and never changed; an edit replaces it.
struct Scene {
  std::shared_ptr<const Robot> robot;
  int base = 0;          ///< the link that the chain starts from
  FrameTargets targets;  ///< a serial chain and a closed chain have one, and a tree has any number
  /// The configuration that is drawn solid: of the chain, or with `body` of the whole robot. Which branch and which
  /// turn it is on depends on history, so it is stored.
  JointVector q;
  Mode mode = Mode::Inverse;
  bool limits_on = true;
  JointSet wanted_free;  ///< the redundant joints that the user chose to set by hand
  Units units;
  std::vector<NamedPose> poses;
  std::vector<NamedLength> named_lengths;
  /// What a student has typed to be checked, by what it is meant to be, such as "inverse".
  std::map<std::string, std::string> workings;
  ReachSet reach_set;
  CollisionWorld world;
  Preferences preferences;
  Path path;
  /// With this, the scene is about the whole robot, and not about one chain in it.
  std::optional<Body> body;
  /// With `body`: the link and the task of the chain that the saved poses and the other work above were made for. It
  /// has no goal, and nothing solves for it.
  FrameTarget remembered_tool;
  Path remembered_path;  ///< with `body`: that chain's path, while `path` is the body's own

  /// A serial chain's one target. A whole body's are in `targets`, and this then gives only `remembered_tool`.
  [[nodiscard]] FrameTarget& target() { return body ? remembered_tool : targets.front(); }
  [[nodiscard]] const FrameTarget& target() const { return body ? remembered_tool : targets.front(); }
  /// The link that the chain ends at.
  [[nodiscard]] int tip() const { return target().link; }
  [[nodiscard]] RobotWithChain arm() const { return {*robot, base, tip()}; }
  [[nodiscard]] Chain chain() const { return make_chain(*robot, base, tip()); }
  /// The values of that chain's joints: `q` itself, or their share of a whole body's.
  [[nodiscard]] JointVector chain_configuration() const;
  /// What each entry of `q` is: the chain itself, or a whole body's variables.
  [[nodiscard]] Chain variables() const;
  /// It reads the robot's meshes if that has not been done, and is null if `loading` does not wait for that.
  [[nodiscard]] std::shared_ptr<const RobotShape> shape(Loading loading = Loading::Wait,
                                                        Holding holding = Holding::Nothing) const;
  /// Null if there is nothing to collide with. It waits for the meshes.
  [[nodiscard]] std::shared_ptr<const Collider> collider() const;
  /// The same along the path, where a chain's tool may hold a block, or a pen over its paper.
  [[nodiscard]] std::shared_ptr<const Collider> path_collider() const;
  [[nodiscard]] SolverOptions solver_options() const { return {.wanted_free = wanted_free, .limits_on = limits_on}; }
  bool operator==(const Scene& other) const;
};

/// A scene for a robot that brings no pose: its own task, met in a comfortable configuration.
[[nodiscard]] Scene scene_for(RobotWithChain arm);

/// A variable's limits as its joint has them, before any servo narrows them.
[[nodiscard]] std::optional<Interval> own_limits(const Scene& scene, const Chain& chain, int variable);

/// Puts the target where the tool is, or each of a whole body's targets where its link is.
void target_the_tool(Scene& scene);

/// Replaces the robot or the choice of chain, in a scene with no whole body. Joints that are still there keep their
/// values, in saved poses too. A named length lets go of any cell that has been changed by other means.
void replace_robot(Scene& scene, RobotWithChain arm);

/// An obstacle of this kind, sized for the arm, near it but not in it if that can be.
[[nodiscard]] Obstacle fitting_obstacle(const Scene& scene, Obstacle::Kind kind);

}  // namespace iklab
