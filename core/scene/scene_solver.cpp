#include "core/scene/scene_solver.h"

#include "core/ik/parallel/parallel_ik.h"
#include "core/ik/prioritized/prioritized_ik.h"
#include "core/ik/serial_ik.h"
#include "core/kinematics/mobility.h"

namespace iklab {

std::shared_ptr<const IkSolver> make_solver(const Scene& scene, Task task, const SolverOptions& options) {
  const Robot& robot = *scene.robot;
  if (!scene.body) return std::make_shared<const SerialIk>(robot, scene.base, scene.tip(), task, options);
  if (robot.loops.empty()) return std::make_shared<const PrioritizedIk>(robot, scene.targets, scene.body->floats);
  return std::make_shared<const ParallelIk>(robot);
}

std::shared_ptr<const IkSolver> make_solver(const Scene& scene) {
  return make_solver(scene, task_for(scene.chain(), scene.target().task), scene.solver_options());
}

SolverKey solver_key(const Scene& scene) {
  SolverKey key{.robot = scene.robot, .is_body = scene.body.has_value()};
  for (const FrameTarget& target : scene.targets)
    key.targets.push_back({.link = target.link, .task = target.task, .is_gaze = target.is_gaze});
  if (scene.body) {
    key.floats = scene.body->floats;
  } else {
    key.base = scene.base;
    key.wanted_free = scene.wanted_free;
    key.limits_on = scene.limits_on;
  }
  return key;
}

IkProblem problem_of(const Scene& scene) { return problem_of(scene, scene.collider()); }

IkProblem problem_of(const Scene& scene, std::shared_ptr<const Collider> collider) {
  IkProblem problem{.q = scene.q, .targets = scene.targets, .mode = scene.mode, .limits_on = scene.limits_on};
  problem.collider = std::move(collider);
  if (scene.body) {
    problem.body = *scene.body;
    return problem;
  }
  const Chain chain = scene.chain();
  problem.rounding = rounding_as_shown(chain, task_for(chain, scene.target().task), scene.target().goal, scene.units);
  problem.avoids_obstacles = scene.preferences.weight(Objective::OffObstacles) > 0;
  return problem;
}

}  // namespace iklab
