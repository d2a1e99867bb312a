// iklab beside a yardstick, on the same arms and poses in the same run, so that the ratios hold on any machine.
// The yardstick is Orocos KDL's Levenberg–Marquardt solver from one random start, failures included.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainjnttojacsolver.hpp>

#include "core/ik/serial/serial_solver.h"
#include "core/model/limits.h"
#include "tests/benchmark/allocations.h"
#include "tests/benchmark/bodies.h"
#include "tests/benchmark/collisions.h"
#include "tests/benchmark/grading.h"
#include "tests/benchmark/iterative.h"
#include "tests/benchmark/learning.h"
#include "tests/benchmark/maps.h"
#include "tests/benchmark/motion.h"
#include "tests/benchmark/solvers.h"
#include "tests/benchmark/symbols.h"
#include "tests/benchmark/timing.h"
#include "tests/support/arms.h"
#include "tests/support/judge.h"

namespace iklab {
namespace {

constexpr int kPoses = 2000;

void print_forward_times() {
  const RobotWithChain arm = preset_scene("ur5").arm();
  const Chain chain = chain_from(arm);
  const KDL::Chain kdl = judge_chain(arm);
  Rng rng(1);
  std::vector<JointVector> joints(kPoses);
  for (JointVector& q : joints) q = random_joints(chain, rng, false);
  const auto micros = [&](const auto& work) {
    return 1e3 / kPoses * least_millis([&] { std::for_each(joints.begin(), joints.end(), work); });
  };
  const auto print = [](std::string_view what, double ours, double theirs) {
    fmt::print("{:<14}{:>12.3f}{:>16.3f}{:>10.2f}\n", what, ours, theirs, ours / theirs);
  };
  KDL::ChainFkSolverPos_recursive forward(kdl);
  KDL::ChainJntToJacSolver jacobian(kdl);
  KDL::JntArray values(6);
  KDL::Frame frame;
  KDL::Jacobian J(6);
  fmt::print("\n{:<14}{:>12}{:>16}{:>10}\n", "UR5", "iklab, µs", "KDL, µs", "ratio");
  print("FK", micros([&](const JointVector& q) { benchmark::DoNotOptimize(tool_pose(chain, q)); }),
        micros([&](const JointVector& q) {
          values.data = q;
          forward.JntToCart(values, frame);
        }));
  print("Jacobian", micros([&](const JointVector& q) {
          benchmark::DoNotOptimize(geometric_jacobian(chain, kinematics_at(chain, q)));
        }),
        micros([&](const JointVector& q) {
          values.data = q;
          jacobian.JntToJac(values, J);
        }));
}

/// Over random poses, poses of quarter turns, which are often singular, and targets out of reach.
void print_worst_cases(const std::string& name, const RobotWithChain& arm) {
  const double prepare =
      least_millis([&] { benchmark::DoNotOptimize(SerialSolver(chain_from(arm), {TaskKind::Pose})); });
  const SerialSolver solver(chain_from(arm), {TaskKind::Pose});
  const Chain& chain = solver.chain();
  Rng rng(2);
  IkResult answer;
  double slowest = 0;
  const long allocations_before = allocations_so_far();
  for (int i = 0; i < 600; ++i) {
    JointVector q = random_joints(chain, rng, false);
    for (double& value : q) value = i % 3 == 1 && rng.chance(0.7) ? kPi / 2 * std::round(value / (kPi / 2)) : value;
    IkQuery query{.target = {tool_pose(chain, q)}, .q = clamp_to_limits(chain, chain.zeros())};
    if (i % 3 == 2) query.target.pose.p *= 1.6;
    slowest = std::max(slowest, least_millis([&] { solver.solve(query, answer); }));
  }
  const long allocations = allocations_so_far() - allocations_before;
  fmt::print("{:<14}{:>12.3f}{:>19.2f}{:>14}\n", name, prepare, slowest, allocations);
}

void run() {
  Rng rng(1);
  print_solver_times();
  print_forward_times();
  fmt::print("\n{:<14}{:>12}{:>19}{:>14}\n", "Worst cases", "prepare, ms", "slowest solve, ms", "allocations");
  print_worst_cases("PUMA 560", preset_scene("puma560").arm());
  print_worst_cases("UR5", preset_scene("ur5").arm());
  print_worst_cases("JACO 2", jaco_arm());
  print_worst_cases("CRX-10iA", preset_scene("offset-wrist").arm());
  print_worst_cases("A random 6R", random_arm(rng, "RRRRRR", TaskKind::Pose, false));
  print_worst_cases("Panda", preset_scene("panda").arm());
  print_worst_cases("RPRRPR", random_arm(rng, "RPRRPR", TaskKind::Pose, true));
  print_worst_cases("IRB 5400", painting_arm());
}

}  // namespace
}  // namespace iklab

int main(int argc, char** argv) {
  const std::string part = argc > 1 ? argv[1] : "";
  if (part.empty() || part == "solvers") iklab::run();
  if (part.empty() || part == "iterative") iklab::print_iterative_times();
  if (part.empty() || part == "symbols") iklab::print_symbol_times();
  if (part.empty() || part == "grading") iklab::print_grading_times();
  if (part.empty() || part == "maps") iklab::print_map_times();
  if (part.empty() || part == "motion") iklab::print_motion_times();
  if (part.empty() || part == "bodies") iklab::print_body_times(argc > 2 ? argv[2] : "humanoid");
  if (part.empty() || part == "collisions") iklab::print_collision_times(argc > 2 ? argv[2] : "ur5");
  if (part == "learning") iklab::print_learning_figures(argc > 2 ? argv[2] : "");  // a quarter of an hour
}
