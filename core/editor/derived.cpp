#include "core/editor/derived.h"

#include "core/ik/iterative/newton_refine.h"
#include "core/ik/iterative/self_motion.h"
#include "core/ik/serial/wording.h"
#include "core/kinematics/mobility.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// The self-motion is traced in steps of this many radians, which is fine enough for a curve on screen.
constexpr double kSelfMotionStep = 0.14;
/// A joint that swings less than this share of the arm's size has no path worth showing.
constexpr double kLeastSwing = 0.05;
/// A later joint is shown only if it swings this many times as far, so that rounding cannot choose between equals.
constexpr double kClearlyFurther = 1.01;

/// The arm on which the active branch's family lies, and the target that it meets. On an arm that is special only up to
/// rounding, it is the ideal arm that has the family. A branch that is not exact has one for the pose that it reaches.
struct Pinned {
  Pinned(const Scene& scene, const Derived& derived)
      : solver(&derived.branch_solver()), target(target_for(scene, *solver)) {
    const SolveResult& result = derived.result;
    const Exactness exactness =
        result.active >= 0 ? result.branches[result.active].solution.exactness : Exactness::Exact;
    if (exactness == Exactness::RoundedArm) solver = solver->ideal();
    if (exactness == Exactness::RoundedTarget)
      target = target_at(solver->chain(), solver->task().kind, tool_pose(solver->chain(), scene.q));
  }
  [[nodiscard]] Problem moving(JointSet joints) const { return {solver->chain(), solver->task(), target, joints}; }
  /// `q`, which is on the family or beside it, put on it.
  [[nodiscard]] JointVector settled(const JointVector& q) const {
    return newton_refine(moving(solver->solved_joints()), q).value_or(q);
  }

  const SerialSolver* solver;
  Target target;
};

SelfMotion trace_self_motion(const Scene& scene, const Pinned& pinned) {
  const Chain& chain = pinned.solver->chain();
  const FamilyCurve curve =
      trace_family(pinned.moving(pinned.solver->unlocked_joints()), pinned.settled(scene.q), kSelfMotionStep);
  std::vector<ChainKinematics> along_curve;
  for (const JointVector& q : curve) along_curve.push_back(kinematics_at(chain, q));
  SelfMotion motion;
  double longest = kLeastSwing * chain.size;
  for (int joint = 0; joint < count(chain.joints); ++joint) {
    double length = 0;
    for (int i = 1; i < count(along_curve); ++i)
      length += (along_curve[i].axes[joint].point - along_curve[i - 1].axes[joint].point).norm();
    if (length <= kClearlyFurther * longest) continue;
    longest = length;
    motion.joint = joint;
  }
  if (motion.joint < 0) return motion;
  motion.configurations.assign(curve.begin(), curve.end());
  for (const ChainKinematics& kinematics : along_curve) motion.path.push_back(kinematics.axes[motion.joint].point);
  return motion;
}

void describe_arm(const Scene& scene, const SerialSolver& solver, ChainAnalysis& analysis) {
  const Chain& chain = solver.chain();
  analysis.own_task = own_task(chain);
  for (const TaskKind kind : kTaskKinds) analysis.can_match[static_cast<int>(kind)] = can_match(chain, kind);
  if (solver.task().kind == analysis.own_task) {
    analysis.structure = describe_structure(solver);
  } else {
    analysis.structure =
        describe_structure(SerialSolver(chain, task_for(chain, analysis.own_task), scene.solver_options()));
  }
}

void prepare_collisions(const Scene& scene, Derived& derived) {
  // The shape comes first, so that no collider is missing once there is one.
  const bool is_needed = scene.world.matter() || !scene.path.empty();
  const std::shared_ptr<const RobotShape> shape = scene.shape(is_needed ? derived.loading : Loading::OnlyIfReady);
  if (derived.analysis && shape != derived.collisions.shape)
    derived.analysis->fingertips = shape ? find_fingertips(*shape) : std::nullopt;
  derived.collisions = {.is_pending = !shape && scene.world.matter(),
                        .shape = shape,
                        .collider = shape ? scene.collider() : nullptr,
                        .path_collider = shape && !scene.path.empty() ? scene.path_collider() : nullptr};
}

}  // namespace

const Mechanism* Derived::mechanism() const {
  const auto* parallel = dynamic_cast<const ParallelIk*>(ik.get());
  return parallel != nullptr ? &parallel->mechanism() : nullptr;
}

const BodyModel* Derived::body_model() const {
  const auto* body = dynamic_cast<const BodyIk*>(ik.get());
  return body != nullptr ? &body->model() : nullptr;
}

IkProblem prepare_to_solve(const Scene& scene, Derived& derived) {
  SolverKey key = solver_key(scene);
  const bool needs_new_solver = !derived.ik || key != derived.key;
  if (needs_new_solver) {
    derived.ik = make_solver(scene);
    derived.key = std::move(key);
  }
  if (derived.serial() == nullptr) {
    derived.analysis.reset();
  } else {
    if (!derived.analysis) derived.analysis = ChainAnalysis();
    if (needs_new_solver) describe_arm(scene, derived.solver(), *derived.analysis);
  }
  prepare_collisions(scene, derived);
  IkProblem problem = problem_of(scene, derived.collisions.collider);
  problem.collisions_pending = derived.collisions.is_pending;
  return problem;
}

void analyse_configuration(const Scene& scene, Derived& derived) {
  if (!derived.analysis) return;
  ChainAnalysis& analysis = *derived.analysis;
  const SerialSolver& solver = derived.able_solver();
  analysis.diagnoses = diagnose(solver, scene.q);
  analysis.dexterity = dexterity_at(solver.chain(), solver.task(), solver.rank(), scene.q);
  analysis.bends = solver.redundancy() == 0 ? BranchNamer(solver, scene.q).bends_at(scene.q) : Bends();
  const bool has_self_motion =
      scene.mode == Mode::Inverse && derived.result.meets_all() && derived.solver().redundancy() == 1;
  analysis.self_motion = has_self_motion ? trace_self_motion(scene, {scene, derived}) : SelfMotion();
}

Target target_for(const Scene& scene, const SerialSolver& solver) {
  const FrameTarget& tool_target = scene.target();
  return solver.task().kind == tool_target.task ? tool_target.goal
                                                : target_at(solver.chain(), solver.task().kind, tool_target.goal.pose);
}

Scorer scorer_for(const Scene& scene, const Derived& derived, const JointVector& before) {
  std::vector<PointMass> masses;
  if (scene.preferences.weight(Objective::LeastTorque) > 0)
    masses = point_masses(*scene.robot, derived.chain(), scene.base);
  return {derived.chain(), derived.able_solver().task(),      scene.preferences,
          before,          derived.collisions.collider.get(), std::move(masses)};
}

std::optional<int> family_joint(const Scene& scene, const Derived& derived) {
  const SerialSolver& solver = derived.branch_solver();
  const SolveResult& result = derived.result;
  if (result.active < 0 || result.branches[result.active].solution.family_dimension <= solver.redundancy())
    return std::nullopt;
  const Pinned pinned(scene, derived);
  return freest_joint(pinned.moving(solver.solved_joints()), pinned.settled(scene.q));
}

std::optional<Swivel> swivel_of(const Derived& derived) {
  const SerialSolver& solver = derived.branch_solver();
  return solver.task().kind == TaskKind::Pose && solver.redundancy() == 1 ? Swivel::recognise(solver.chain())
                                                                          : std::nullopt;
}

JointVector swivel_with_tool_pinned(const Scene& scene, const Derived& derived, double by) {
  // An arm that is spherical only up to rounding misses by as much.
  const Pinned pinned(scene, derived);
  const JointVector q = swivel_of(derived)->followed(scene.q, by);
  return newton_refine(pinned.moving(pinned.solver->unlocked_joints()), q).value_or(scene.q);
}

Stretches stretches_of(const Scene& scene, const Derived& derived) {
  const SerialSolver& solver = derived.branch_solver();
  IkQuery query;
  query.target = target_for(scene, solver);
  query.q = scene.q;
  query.limits_on = scene.limits_on;
  query.collider = derived.collisions.collider.get();
  const std::optional<Swivel> swivel = swivel_of(derived);
  return swivel && scene.wanted_free.none() ? swivel_stretches(solver, *swivel, query, derived.result.branches)
                                            : free_joint_stretches(solver, query);
}

JointVector slide_with_tool_pinned(const Scene& scene, const Derived& derived, int variable, double value) {
  const SerialSolver& solver = derived.branch_solver();
  const Pinned pinned(scene, derived);
  // The other free joints stay as they are.
  const Problem problem = pinned.moving(JointSet(solver.solved_joints()).set(variable));
  JointVector q = pinned.settled(scene.q);
  JointVector goal = q;
  // A glide takes the short way round, and a slider means the way that it was moved. So a revolute joint goes in stages
  // of less than half a turn.
  constexpr double kStageRadians = 2, kMaxExtraStages = 8;
  int stages = 1;
  if (!solver.chain().variables[variable].is_prismatic)
    stages += static_cast<int>(std::min(std::abs(value - q[variable]) / kStageRadians, kMaxExtraStages));
  for (int stage = 1; stage <= stages; ++stage) {
    goal[variable] = std::lerp(scene.q[variable], value, static_cast<double>(stage) / stages);
    q = glide(problem, q, goal, JointSet().set(variable));
  }
  return q;
}

}  // namespace iklab
