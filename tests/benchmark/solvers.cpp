#include "tests/benchmark/solvers.h"

#include <fmt/format.h>

#include <kdl/chainiksolverpos_lma.hpp>

#include "core/ik/batch/batch_solver.h"
#include "core/model/limits.h"
#include "core/platform/thread_clock.h"
#include "tests/benchmark/timing.h"
#include "tests/support/arms.h"
#include "tests/support/judge.h"

namespace iklab {
namespace {

constexpr int kTimedPoses = 2000, kAtOnce = 8;

/// Poses that the arm reaches, each with a random start. A locked joint has the value that made the pose. A redundant
/// arm keeps its limits, and must find a value for its free joint at which it can.
std::vector<IkQuery> reachable_poses(const Chain& chain, int locked) {
  Rng rng(1);
  std::vector<IkQuery> queries(kTimedPoses);
  for (IkQuery& query : queries) {
    const JointVector q = random_joints(chain, rng, chain.dof() > 6);
    query.target.pose = tool_pose(chain, q);
    query.q = random_joints(chain, rng, chain.dof() > 6);
    if (locked >= 0) query.q[locked] = q[locked];
  }
  return queries;
}

/// The least processor time for each piece of work, in microseconds a pose. They take turns, so that all meet the same
/// changes in the machine's speed.
std::vector<double> micros_by_turns(const std::vector<std::function<void()>>& works) {
  constexpr int kRounds = 5;
  std::vector<double> least(works.size(), INFINITY);
  for (int round = 0; round < kRounds; ++round) {
    for (int i = 0; i < count(works); ++i) {
      const double start = thread_cpu_seconds();
      works[i]();
      least[i] = std::min(least[i], (thread_cpu_seconds() - start) * 1e6 / kTimedPoses);
    }
  }
  return least;
}

void time_arm(std::string_view name, const RobotWithChain& arm, int locked = -1) {
  const Chain chain = chain_from(arm);
  const auto solver_with = [&](LaneWidth lanes) {
    return SerialSolver(chain, {TaskKind::Pose},
                        {.locked = locked < 0 ? JointSet() : JointSet().set(locked), .lanes = lanes});
  };
  const SerialSolver plain = solver_with(LaneWidth::None), narrow = solver_with(LaneWidth::Narrow),
                     solver = solver_with(LaneWidth::Widest);
  const std::vector<IkQuery> queries = reachable_poses(chain, locked);
  std::vector<IkResult> results(kAtOnce);
  const auto singly = [&](const SerialSolver& by) {
    for (const IkQuery& query : queries) by.solve(query, results[0]);
  };
  const auto together = [&](const SerialSolver& by) {
    for (int i = 0; i < kTimedPoses; i += kAtOnce) by.solve({&queries[i], kAtOnce}, results);
  };
  const BatchSolver batch(solver);
  BatchAnswers answers;
  const auto named = [&] {
    answers.clear();
    batch.solve(queries, answers);
  };
  const KDL::Chain kdl = judge_chain(arm);
  KDL::ChainIkSolverPos_LMA lma(kdl, Vec6::Ones(), 1e-5, 500, 1e-15);
  KDL::JntArray start(chain.dof()), found(chain.dof());
  const auto yardstick = [&] {
    for (const IkQuery& query : queries) {
      start.data = query.q;
      lma.CartToJnt(start, kdl_frame(query.target.pose), found);
    }
  };
  const std::vector<double> micros =
      micros_by_turns({[&] { singly(plain); }, [&] { singly(solver); }, [&] { together(solver); }, named,
                       [&] { together(narrow); }, yardstick});
  fmt::print("{:<22}", name);
  for (const double time : micros) fmt::print("{:>10.2f}", time);
  fmt::print("{:>12.4f}{:>12.4f}\n", micros[1] / micros.back(), micros[2] / micros.back());
}

}  // namespace

void print_solver_times() {
  fmt::print("\n{:<22}{:>10}{:>10}{:>10}{:>10}{:>10}{:>10}{:>12}{:>12}\n", "All solutions, µs", "plain", "one", "many",
             "named", "narrow", "yardstick", "one ÷ it", "many ÷ it");
  Rng rng(1);
  const RobotWithChain panda = preset_scene("panda").arm();
  time_arm("PUMA 560", preset_scene("puma560").arm());
  time_arm("UR5", preset_scene("ur5").arm());
  time_arm("JACO 2", jaco_arm());
  time_arm("CRX-10iA", preset_scene("offset-wrist").arm());
  time_arm("A random 6R", random_arm(rng, "RRRRRR", TaskKind::Pose, false));
  time_arm("Panda", panda);
  time_arm("iiwa", iiwa_arm());
  time_arm("Panda, joint 7 given", panda, 6);
  time_arm("iiwa, joint 3 given", iiwa_arm(), 2);
  time_arm("Stanford", preset_scene("stanford").arm());
}

}  // namespace iklab
