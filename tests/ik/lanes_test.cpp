// The solvers that take four targets at once, held equal to the plain ones, and the batches that are built on them.

#include "core/ik/batch/batch_solver.h"
#include "core/kinematics/mobility.h"
#include "core/model/limits.h"
#include "tests/support/checks.h"
#include "tests/support/seams.h"

namespace iklab {
namespace {

struct LaneArm {
  std::string name;
  Chain chain;
  JointSet locked;
};

Chain with_twists_rounded(Chain chain) {
  for (ChainJoint& joint : chain.joints) joint.origin.R *= rotation_about(Vec3::UnitX(), 1.5708 - kPi / 2);
  return chain;
}

/// As KUKA's own description has it: axis 2 misses axis 1 by 0.436 mm, and axis 4 is back in line.
Chain with_offset_shoulder(Chain chain) {
  chain.joints[1].origin.p.x() -= 0.00043624;
  chain.joints[3].origin.p.x() += 0.00043624;
  return chain;
}

std::vector<LaneArm> lane_arms() {
  Rng rng(4);
  JointVector signs;
  const Chain panda = chain_from(preset_scene("panda").arm());
  std::vector<LaneArm> arms = {
      {"PUMA", chain_from(preset_scene("puma560").arm())},
      {"redrawn IRB 120", chain_from(redrawn(irb120_arm(), rng, signs))},
      {"UR5", chain_from(ur5_arm())},
      {"redrawn UR5", chain_from(redrawn(ur5_arm(), rng, signs))},
      {"rounded UR5", with_twists_rounded(chain_from(ur5_arm()))},
      {"iiwa with its offsets", with_offset_shoulder(chain_from(iiwa_arm())), JointSet().set(2)},
      {"rounded PUMA", with_twists_rounded(chain_from(puma_arm()))},
      {"UR5 from its tool",
       chain_from(dh_arm({0, 0, 0.39, 0.43, 0, 0}, {90, -90, 0, 0, -90, 0}, {0.08, 0.09, 0.11, 0, 0, 0.09}))},
      {"parallel base",
       chain_from(dh_arm({0.4, 0.3, 0.2, 0, 0, 0}, {0, 70, 90, 90, -90, 0}, {0.3, 0, 0.1, 0.3, 0, 0.1}))},
      {"meeting elbow",
       chain_from(dh_arm({0.2, 0, 0.2, 0, 0, 0}, {60, 80, 90, 70, -60, 0}, {0.3, 0.3, 0.1, 0.3, 0, 0.1}))},
      {"PUMA on a rail",
       chain_from(dh_arm({0, 0, 0.43, 0.02, 0, 0, 0}, {90, 90, 0, -90, 90, -90, 0}, {0, 0.6, 0, 0.15, 0.43, 0, 0.1},
                         "PRRRRRR")),
       1},
      {"JACO", chain_from(jaco_arm())},
      {"CRX", chain_from(preset_scene("offset-wrist").arm())},
      {"sixteen", chain_from(preset_scene("sixteen").arm())},
      {"random", chain_from(random_arm(rng, "RRRRRR", TaskKind::Pose, false))},
      {"Panda 3", panda, JointSet().set(2)},
      {"Panda 7", panda, JointSet().set(6)}};
  for (const int joint : {0, 1, 2, 4, 5, 6})
    arms.push_back({"iiwa " + std::to_string(joint + 1), chain_from(iiwa_arm()), JointSet().set(joint)});
  return arms;
}

/// Mostly reachable poses. Of every eight, one is pushed outward, and with `seams` two are at or near right angles.
std::vector<IkQuery> lane_queries(const Chain& chain, int size, bool seams, Rng& rng) {
  std::vector<IkQuery> queries(size);
  for (int i = 0; i < size; ++i) {
    JointVector q = random_joints(chain, rng, false);
    for (double& value : q) {
      const double off = i % 8 == 1 ? 0 : std::pow(10, rng.uniform(-7, -2));
      if (seams && i % 4 == 1 && rng.chance(0.5)) value = kPi / 2 * std::round(value / (kPi / 2)) + off;
    }
    queries[i] = {.target = {tool_pose(chain, q)}, .q = q, .want_nearest = false};
    if (i % 8 == 2) queries[i].target.pose.p *= 1.3;
  }
  return queries;
}

void expect_same_answer(const Chain& chain, const IkQuery& query, const IkResult& found, const IkResult& plain) {
  EXPECT_EQ(found.status, plain.status);
  EXPECT_TRUE(found.complete || !plain.complete);
  ASSERT_EQ(found.solutions.size(), plain.solutions.size());
  for (const Solution& wanted : plain.solutions) {
    const auto is_wanted = [&](const Solution& own) { return configuration_distance(chain, own.q, wanted.q) < 1e-6; };
    const Solution* own = std::find_if(found.solutions.begin(), found.solutions.end(), is_wanted);
    ASSERT_NE(own, found.solutions.end());
    EXPECT_EQ(std::tuple(own->within_limits, own->singular, own->family_dimension, own->exactness),
              std::tuple(wanted.within_limits, wanted.singular, wanted.family_dimension, wanted.exactness));
    JointVector turned = own->q;
    EXPECT_EQ(choose_turns(chain, turned), own->within_limits);
    EXPECT_LT((turned - own->q).norm(), 1e-12);
    if (own->exactness != Exactness::Exact) continue;
    const Pose tool = tool_pose(chain, own->q);
    EXPECT_LT((tool.p - query.target.pose.p).norm() + (tool.R - query.target.pose.R).norm(), 3e-10);
  }
}

TEST(Lanes, GiveWhatThePlainSolversDoAtEitherWidth) {
  for (const auto& [name, chain, locked] : lane_arms()) {
    Rng rng(1);
    const std::vector<IkQuery> queries = lane_queries(chain, 43, true, rng);  // the last four lanes are not full
    const SerialSolver plain(chain, {TaskKind::Pose}, {.locked = locked, .lanes = LaneWidth::None});
    std::vector<IkResult> wanted(queries.size()), found(queries.size());
    plain.solve(queries, wanted);
    for (const LaneWidth width : {LaneWidth::Widest, LaneWidth::Narrow}) {
      const SerialSolver solver(chain, {TaskKind::Pose}, {.locked = locked, .lanes = width});
      solver.solve(queries, found);
      for (int i = 0; i < count(queries); ++i) {
        SCOPED_TRACE(name + ", target " + std::to_string(i));
        expect_same_answer(chain, queries[i], found[i], wanted[i]);
        if (i % 3 == 0) expect_same_answer(chain, queries[i], solver.solve(queries[i]), wanted[i]);
      }
    }
  }
}

// Doubting everything would pass the test above.
TEST(Lanes, SettleNearlyEveryReachablePose) {
  for (const auto& [name, chain, locked] : lane_arms()) {
    const SerialSolver solver(chain, {TaskKind::Pose}, {.locked = locked});
    ASSERT_TRUE(solver.lanes()) << name;
    Rng rng(2);
    std::vector<IkQuery> queries = lane_queries(chain, 200, false, rng);
    for (IkQuery& query : queries) query.target.pose = tool_pose(chain, query.q);
    std::vector<IkResult> results(kLanes);
    int left = 0;
    for (int i = 0; i < count(queries); i += kLanes)
      left += std::popcount(solver.lanes()->solve(chain, {&queries[i], kLanes}, results));
    EXPECT_LE(left, 20) << name;
  }
}

// IKLAB_SEAM_TARGETS makes it longer, as it does the seam test.
TEST(Lanes, VouchForNoAnswerAtASeamThatThePlainSolversDisagreeWith) {
  constexpr int kTargets = 3 * kLanes;
  const char* wanted = std::getenv("IKLAB_SEAM_TARGETS");
  int settled = 0;
  // The first have a double root, a nearly singular pencil, and fourfold roots that a nudge spreads wide.
  std::vector<int> seeds = {3281, 3353, 4165, 1479, 39932, 49605, 99648};
  for (int seed = 0; seed < (wanted != nullptr ? std::stoi(wanted) / kTargets : 60); ++seed) seeds.push_back(seed);
  for (const int seed : seeds) {
    Rng rng(seed);
    const SeamArm arm = seam_arm(rng);
    const SerialSolver solver(arm.chain(), {arm.task}), plain(arm.chain(), {arm.task}, {.lanes = LaneWidth::None});
    if (!solver.lanes()) continue;
    std::vector<IkQuery> queries;
    for (int k = 0; k < kTargets; ++k) {
      const ManyStarts::Joints q = seam_joints(arm, solver.chain(), rng);
      queries.push_back(query_for(solver, Eigen::Map<const JointVector>(q.data(), solver.chain().dof())));
      queries.back().tolerance = Tolerance();
    }
    std::vector<IkResult> results(kLanes);
    for (int first = 0; first < kTargets; first += kLanes) {
      const LaneSet left = solver.lanes()->solve(solver.chain(), {&queries[first], kLanes}, results);
      for (int lane = 0; lane < kLanes; ++lane) {
        if ((left >> lane & 1U) != 0) continue;
        SCOPED_TRACE(testing::Message() << arm.name << ", seed " << seed << ", target " << first + lane);
        const IkResult reference = plain.solve(queries[first + lane]);
        results[lane].status = reference.status;  // the lanes leave that to their caller
        expect_same_answer(solver.chain(), queries[first + lane], results[lane], reference);
        ++settled;
      }
    }
  }
  std::cout << settled << " settled in the lanes\n";
  EXPECT_GT(settled, 30);
}

TEST(Lanes, AFreeJointMovesHardlyFurtherThanItMust) {
  for (const Chain& chain : {chain_from(preset_scene("panda").arm()), chain_from(iiwa_arm())}) {
    const SerialSolver solver(chain, {TaskKind::Pose});
    const int free = std::countr_zero(solver.free_joints().to_ullong());
    const SerialSolver locked(chain, {TaskKind::Pose}, {.locked = solver.free_joints(), .lanes = LaneWidth::None});
    Rng rng(3);
    int moved = 0, overshot = 0;
    for (int i = 0; i < 150; ++i) {
      IkQuery query{.target = {tool_pose(chain, random_joints(chain, rng, true))}, .want_nearest = false};
      query.q = random_joints(chain, rng, true);
      const IkResult result = solver.solve(query);
      ASSERT_EQ(result.status, Status::Solved);
      const double move = result.solutions[0].q[free] - query.q[free];
      EXPECT_EQ(move == 0, locked.solve(query).status == Status::Solved);
      if (std::abs(move) < 0.03) continue;
      ++moved;
      query.q[free] += move - std::copysign(0.03, move);
      overshot += locked.solve(query).status == Status::Solved ? 1 : 0;
    }
    EXPECT_GT(moved, 10);
    EXPECT_EQ(overshot, 0);
  }
}

TEST(PositionQuartic, FindsWhatTheGeneralSolverDoes) {
  Rng rng(5);
  int settled = 0, with_four = 0;
  for (int trial = 0; trial < 30; ++trial) {
    const Chain chain =
        chain_from(trial == 0 ? preset_scene("cuspidal-3r").arm() : random_arm(rng, "RRR", TaskKind::Position, false));
    const ScrewChain arm = *screw_chain_of(chain, chain.zeros(), chain.every_joint());
    const std::optional<PositionQuartic> quartic = PositionQuartic::prepare(arm, TaskKind::Position);
    if (!quartic) continue;
    const GeneralSolver general(arm, TaskKind::Position);
    for (const IkQuery& query : lane_queries(chain, 16, true, rng)) {
      const std::optional<Seeds> seeds = quartic->solve(query.target.pose.p);
      if (!seeds) continue;
      ++settled;
      with_four += seeds->size() == 4 ? 1 : 0;
      // Its imaginary wrist has two ways for each.
      EXPECT_EQ(2 * seeds->size(), general.solve(query.target).q.size());
      for (const Seed& seed : *seeds) {
        const JointVector q = Vec3(seed[0].angle(), seed[1].angle(), seed[2].angle());
        EXPECT_LT((tool_pose(chain, q).p - query.target.pose.p).norm(), 1e-8);
      }
    }
  }
  EXPECT_GT(settled, 350);
  EXPECT_GT(with_four, 20);
}

void expect_batch_is_as_identified(const SerialSolver& solver, const std::vector<IkQuery>& queries) {
  const auto read = [&](std::int64_t row, IkQuery& query) { query = queries[row]; };
  const BatchAnswers answers = *BatchSolver(solver).solve_all(count(queries), {}, read, [] { return false; });
  ASSERT_EQ(count(answers.targets), count(queries));
  const int dof = solver.chain().dof();
  for (int row = 0; row < count(queries); row += row < 24 ? 1 : 17) {
    const IkResult result = solver.solve(queries[row]);
    const Branches branches = identify(solver, result.solutions);
    EXPECT_EQ(answers.targets[row].status, static_cast<int>(result.status));
    ASSERT_EQ(answers.first[row + 1] - answers.first[row], count(branches)) << row;
    for (int k = 0; k < count(branches); ++k) {
      const std::int64_t at = answers.first[row] + k;
      EXPECT_EQ(branch_name(answers.solutions[at].branch), branches[k].name()) << row;
      EXPECT_EQ(answers.solutions[at].within_limits, branches[k].solution.within_limits);
      const JointVector q = Eigen::Map<const Eigen::VectorXd>(&answers.q[at * dof], dof);
      EXPECT_LT(configuration_distance(solver.chain(), q, branches[k].solution.q), 1e-6) << row;
    }
  }
}

TEST(Batch, NamesAndOrdersSolutionsAsOneSolveDoes) {
  Rng rng(6);
  for (const auto& [name, chain, locked] : lane_arms()) {
    SCOPED_TRACE(name);
    expect_batch_is_as_identified(SerialSolver(chain, {TaskKind::Pose}, {.locked = locked}),
                                  lane_queries(chain, 24, true, rng));
  }
  for (const Preset& preset : arm_presets()) {
    SCOPED_TRACE(preset.name);
    const Chain chain = preset.scene().chain();
    const SerialSolver solver(chain, task_for(chain, own_task(chain)));
    std::vector<IkQuery> queries = lane_queries(chain, 24, true, rng);
    for (IkQuery& query : queries) query.target = target_at(chain, solver.task().kind, query.target.pose);
    expect_batch_is_as_identified(solver, queries);
  }
}

TEST(Batch, KeepsItsRowsInOrderOverManyShares) {
  Rng rng(7);
  const SerialSolver solver(chain_from(ur5_arm()), {TaskKind::Pose});
  expect_batch_is_as_identified(solver, lane_queries(solver.chain(), 3001, false, rng));
}

TEST(Batch, StopsWhenItIsCancelled) {
  const SerialSolver solver(chain_from(jaco_arm()), {TaskKind::Pose});
  const IkQuery query{.target = {tool_pose(solver.chain(), generic_joints(solver.chain(), 0))},
                      .q = solver.chain().zeros()};
  std::atomic<std::int64_t> rows = 0;
  const auto read = [&](std::int64_t, IkQuery&) { ++rows; };
  EXPECT_FALSE(BatchSolver(solver).solve_all(1000000, query, read, [] { return true; }));
  EXPECT_LT(rows, 1000000);
}

}  // namespace
}  // namespace iklab
