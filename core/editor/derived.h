#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/stretches.h"
#include "core/ik/parallel/parallel_ik.h"
#include "core/ik/prioritized/prioritized_ik.h"
#include "core/ik/serial/singularities.h"
#include "core/ik/serial_ik.h"
#include "core/kinematics/singularity.h"
#include "core/scene/scene_solver.h"
#include "core/scene/tool_point.h"

namespace iklab {

/// With one redundant joint: the configurations that keep the tool still, and the joint that they swing furthest.
struct SelfMotion {
  std::vector<JointVector> configurations;  ///< in order along the curve
  std::vector<Vec3> path;                   ///< where that joint is in each
  int joint = -1;
};

/// These need the robot's meshes. Until those are read, they are null and verdicts on collisions are pending.
struct Collisions {
  bool is_pending = false;
  std::shared_ptr<const RobotShape> shape;
  std::shared_ptr<const Collider> collider, path_collider;  ///< null too if there is nothing to collide with
};

/// What is worked out for a serial chain alone.
struct ChainAnalysis {
  // These follow from the arm.
  TaskKind own_task = TaskKind::Position;
  std::string structure;  ///< in words; it is the arm's, whatever task is asked of it
  std::array<bool, kTaskKinds.size()> can_match{};

  std::optional<Fingertips> fingertips;  ///< nothing until the robot's meshes have been read

  // These follow from the configuration.
  Dexterity dexterity;
  Bends bends;
  std::vector<Diagnosis> diagnoses;
  SelfMotion self_motion;
};

/// What follows from the scene: everything that the panels and the view show.
struct Derived {
  Loading loading = Loading::Wait;  ///< a window does not wait for meshes
  SolverKey key;
  std::shared_ptr<const IkSolver> ik;  ///< it is kept for as long as the key stays the same
  SolveResult result;
  Collisions collisions;
  std::optional<ChainAnalysis> analysis;  ///< only for a serial chain

  // Each of these is null for a robot of another kind.
  [[nodiscard]] const SerialIk* serial() const { return dynamic_cast<const SerialIk*>(ik.get()); }
  [[nodiscard]] const PrioritizedIk* tree() const { return dynamic_cast<const PrioritizedIk*>(ik.get()); }
  [[nodiscard]] const Mechanism* mechanism() const;
  /// For a tree or a closed chain.
  [[nodiscard]] const BodyModel* body_model() const;

  // These may be asked only of a serial chain.
  [[nodiscard]] const SerialSolver& solver() const { return serial()->core(); }
  [[nodiscard]] const Chain& chain() const { return solver().chain(); }
  /// The solver for as much of the task as the arm can match.
  [[nodiscard]] const SerialSolver& able_solver() const { return serial()->lesser() ? *serial()->lesser() : solver(); }
  /// The solver that the result's branches came from.
  [[nodiscard]] const SerialSolver& branch_solver() const { return serial()->solver_of(result); }
};

/// Brings the solver and the colliders up to date with the scene, and returns the problem to give that solver.
[[nodiscard]] IkProblem prepare_to_solve(const Scene& scene, Derived& derived);

/// Fills in the part of a serial chain's analysis that depends on which configuration the arm took.
void analyse_configuration(const Scene& scene, Derived& derived);

// The rest are for a serial chain.

/// The scene's target, as far as `solver`'s task goes.
[[nodiscard]] Target target_for(const Scene& scene, const SerialSolver& solver);

/// Scores configurations by the scene's objectives, for an arm that was at `before`.
[[nodiscard]] Scorer scorer_for(const Scene& scene, const Derived& derived, const JointVector& before);

/// The joint that a slider for the active family should drive, if the active branch is a family.
[[nodiscard]] std::optional<int> family_joint(const Scene& scene, const Derived& derived);

/// The arm's swivel, if it has one and that is the freedom that its task leaves.
[[nodiscard]] std::optional<Swivel> swivel_of(const Derived& derived);
/// The arm with its elbow swivelled through `by`, and the tool pinned.
[[nodiscard]] JointVector swivel_with_tool_pinned(const Scene& scene, const Derived& derived, double by);
/// Where each branch is allowed: over the swivel angle if there is one and the user has picked no joint, or else over
/// the one free joint.
[[nodiscard]] Stretches stretches_of(const Scene& scene, const Derived& derived);

/// The arm with `variable` moved toward `value` as far as it can go with the tool pinned.
[[nodiscard]] JointVector slide_with_tool_pinned(const Scene& scene, const Derived& derived, int variable,
                                                 double value);

}  // namespace iklab
