#include "core/library/prepared_robot.h"

#include <fmt/format.h>

#include "core/io/tables/orientation.h"
#include "core/kinematics/jacobians.h"
#include "core/kinematics/mobility.h"
#include "core/scene/scene_solver.h"

namespace iklab {

PreparedRobot::PreparedRobot(Scene opened, std::vector<std::string> assumed, std::vector<std::string> flaws)
    : scene(std::move(opened)), notes(std::move(assumed)), warnings(std::move(flaws)) {
  if (scene.body) {
    whole = make_solver(scene);
    joints = independent_joints(*whole);
    joints.chain.plane = whole->plane();
    const int first = first_unpinned_target(scene.targets);
    own = task_for(chain(), first < 0 ? TaskKind::Position : scene.targets[first].task);
    return;
  }
  joints.chain = scene.chain();
  for (int i = 0; i < chain().dof(); ++i) joints.columns.push_back(i);
  own = task_for(chain(), own_task(chain()));
  own_rank = task_rank(chain(), own, chain().every_joint());
}

std::shared_ptr<const PreparedRobot> PreparedRobot::with(Scene changed) const {
  return std::make_shared<const PreparedRobot>(std::move(changed), notes, warnings);
}

const PreparedRobot::ChainSolver& PreparedRobot::solver(Task task, const SolverOptions& options) const {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<const ChainSolver>& kept =
      solvers_[{task.kind, task.in_plane, options.locked.to_ullong(), options.limits_on, options.search_only}];
  if (!kept) kept = std::make_unique<const ChainSolver>(chain(), task, options);
  return *kept;
}

const Collider* PreparedRobot::collider() const {
  const std::lock_guard lock(mutex_);
  if (!collider_) collider_ = scene.collider();
  return collider_->get();
}

void PreparedRobot::require_chain(std::string_view what) const {
  if (!scene.body) return;
  throw std::runtime_error(fmt::format(
      "{} is for a serial chain, and {}", what,
      scene.robot->loops.empty() ? "this is a whole body; choose a chain by its tip" : "this robot has closed loops"));
}

JointVector PreparedRobot::checked_joints(std::span<const double> values) const {
  if (count(values) != chain().dof())
    throw std::invalid_argument(fmt::format("this robot takes {} joint values ({}), not {}", chain().dof(),
                                            joint_names(chain()), values.size()));
  for (int i = 0; i < chain().dof(); ++i) {
    // The sine of any finite angle is a number, but a slide's length is squared.
    const Variable& joint = chain().variables[i];
    if (joint.is_prismatic || whole ? !is_moderate(values[i]) : !std::isfinite(values[i]))
      throw std::invalid_argument(fmt::format("joint \"{}\" cannot be at {}", joint.name, values[i]));
  }
  return Eigen::Map<const Eigen::VectorXd>(values.data(), count(values));
}

SolveResult PreparedRobot::whole_at(const JointVector& q) const {
  IkProblem problem = problem_of(scene, nullptr);
  problem.mode = Mode::Forward;
  BranchMemory memory;
  memory.remember(whole->solve(problem, memory));  // the assembly mode that it is in
  problem.q = joints.scatter(q, scene.q);
  return whole->solve(problem, memory);
}

JointVector PreparedRobot::configuration(std::span<const double> values) const {
  JointVector q = checked_joints(values);
  if (!whole) return q;
  const SolveResult result = whole_at(q);
  if (!result.loops_close)
    throw std::invalid_argument(
        fmt::format("the robot cannot be assembled with its motors there: a loop stays open by {:.3g} m", result.gap));
  return result.q;
}

Kinematics::Matrix matrix_by_rows(const Pose& pose) {
  Kinematics::Matrix rows;
  Eigen::Map<Eigen::Matrix<double, 4, 4, Eigen::RowMajor>>(rows.data()) = homogeneous_matrix(pose);
  return rows;
}

Pose checked_pose(const Kinematics::Matrix& rows) {
  if (!std::ranges::all_of(rows, is_moderate))
    throw std::invalid_argument("a pose's numbers must be finite, and within 1000 km");
  return or_throw(pose_from_rows(rows));
}

TaskKind checked_task(Kinematics::Task task) {
  static_assert(static_cast<int>(Kinematics::Task::Pose) == static_cast<int>(TaskKind::Pose));
  if (static_cast<size_t>(task) >= kTaskKinds.size()) throw std::invalid_argument("there is no such task");
  return kTaskKinds[static_cast<size_t>(task)];
}

}  // namespace iklab
