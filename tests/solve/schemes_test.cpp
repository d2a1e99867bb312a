#include "core/kinematics/mobility.h"
#include "core/maps/basins.h"
#include "core/maps/race.h"
#include "core/solve/wording.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

std::vector<Scheme> all_schemes() {
  std::vector<Scheme> all(kSchemes);
  for (int i = 0; i < kSchemes; ++i) all[i] = static_cast<Scheme>(i);
  return all;
}

constexpr Task kFlat{TaskKind::Position, true};

// Two unit links at (0°, 90°) have the tool at (1, 1), and J = [−1 −1; 1 0]. The target (1, 1.5) makes e = (0, ½).
// The methods count lengths in arm sizes, here 2, which changes only what the damping means.
TEST(Schemes, TheFirstStepOfEachIsTheOneWorkedByHand) {
  const Chain chain = chain_from(planar_rig({1, 1}));
  const Target target{translation({1, 1.5, 0})};
  const JointVector start = Vec2(0, kPi / 2);
  const auto step = [&](Scheme scheme) -> Vec2 {
    return facts_of(scheme).step({chain, kFlat, target, chain.every_joint()}, start, {.damping = 0.5}, nullptr) - start;
  };
  const auto expect = [](const Vec2& found, double first, double second) {
    EXPECT_LT((found - Vec2(first, second)).norm(), 1e-12) << found.transpose();
  };
  expect(step(Scheme::Transpose), 0.25, 0);        // Jᵀe = (½, 0); J Jᵀe = (−½, ½); α = ¼ / ½
  expect(step(Scheme::Pseudoinverse), 0.5, -0.5);  // J⁻¹ = [0 1; −1 −1]
  expect(step(Scheme::FixedDamping), 0.2,
         -0.1);  // λ = 1 m: J Jᵀ + I = [3 −1; −1 2], whose inverse takes e to (0.1, 0.3)
  // λ² = 5 · ½ · |e|² = ⅝: the matrix is [21 −8; −8 13] / 8, whose inverse takes e to (32, 84) / 209.
  expect(step(Scheme::AdaptiveDamping), 52.0 / 209, -32.0 / 209);
  // The elbow already aims the tool at the target. The shoulder then turns from 45° to the target's bearing.
  expect(step(Scheme::Ccd), std::atan2(1.5, 1) - kPi / 4, 0);
  // The first pass pulls the elbow to (1, ½). The second puts it at (2, 1) / √5, and aims the last link at the target.
  const double shoulder = std::atan2(1, 2);
  expect(step(Scheme::Fabrik), shoulder, std::atan2(1.5 - 1 / std::sqrt(5), 1 - 2 / std::sqrt(5)) - shoulder - kPi / 2);
}

TEST(Schemes, NewtonConvergesQuadraticallyNearARegularSolution) {
  for (const char* name : {"planar-2r", "puma560", "panda"}) {
    const Scene scene = preset_scene(name);
    const Chain chain = scene.chain();
    std::vector<Iterate> iterates;
    const RunResult run = run_scheme(
        Scheme::Pseudoinverse, {chain, task_for(chain, scene.goal().task), scene.goal().target, chain.every_joint()},
        scene.q + 0.1 * JointVector::Ones(chain.dof()), {.tolerance = 1e-13, .keep_limits = false}, &iterates);
    EXPECT_EQ(run.ending, Ending::Converged);
    EXPECT_LE(run.steps, 6);
    for (int i = 1; i <= run.steps; ++i)
      EXPECT_LT(iterates[i].error, 30 * square(iterates[i - 1].error) + 1e-15) << name;
  }
}

TEST(Schemes, AStraightArmAimedAlongItselfStallsAndGivesUpThoughThereAreSolutions) {
  const Chain chain = chain_from(planar_rig({1, 1}));
  const Request request{.target = {translation({1.5, 0, 0})}, .q = chain.zeros()};
  for (const Scheme scheme : all_schemes()) {
    const Solver solver(chain, kFlat, {.search_only = true, .scheme = scheme});
    const Answer answer = solver.solve(request);
    EXPECT_EQ(answer.status, Status::NotFound);
    EXPECT_EQ(answer.ran->ending, Ending::LocalMinimum);
    EXPECT_THAT(how_known(solver, answer), HasSubstr("gave up"));
  }
  EXPECT_EQ(Solver(chain, kFlat).solve(request).solutions.size(), 2);
  EXPECT_EQ(Solver(chain, kFlat, {.search_only = true}).solve(request).status, Status::Solved);
}

TEST(Schemes, EachServesEveryTaskThatItDoesNotRefuseAndKeepsTheLimits) {
  for (const char* name : {"planar-2r", "planar-3r", "planar-rp", "scara", "desk-3r", "desk-4r", "stanford", "panda"}) {
    const Scene scene = preset_scene(name);
    const Chain chain = scene.chain();
    for (const TaskKind kind : kTaskKinds) {
      const Task task = task_for(chain, kind);
      const Target target = target_at(chain, kind, tool_pose(chain, scene.q));
      for (const Scheme scheme : all_schemes()) {
        if (!can_match(chain, kind) || why_unfit(scheme, chain, task)) continue;
        const RunResult run = run_scheme(scheme, {chain, task, target, chain.every_joint()},
                                         scene.q + 0.04 * chain.size * JointVector::Ones(chain.dof()),
                                         {.tolerance = 1e-4, .budget = 5000});
        EXPECT_EQ(name_of(run.ending), "converged") << name << ", " << name_of(kind) << ", " << facts_of(scheme).name;
        EXPECT_TRUE(violations(chain, run.q).empty());
      }
    }
  }
  EXPECT_THAT(*why_unfit(Scheme::Fabrik, preset_scene("ur5").chain(), {TaskKind::Pose}), HasSubstr("orientation"));
  EXPECT_THAT(*why_unfit(Scheme::Ccd, chain_from(magician_rig()), {}), HasSubstr("mimic"));
}

TEST(Schemes, ARunEndsTheSameWhetherOrNotItsCyclesAreWalkedThrough) {
  const Chain chain = chain_from(planar_rig({1, 1}));
  const Target target{translation({1, 1, 0})};
  const Problem problem{chain, kFlat, target, chain.every_joint()};
  const SchemeSettings settings{.keep_limits = false};
  int cycling = 0;
  for (int i = 0; i < 400; ++i) {
    const JointVector start = Vec2(std::remainder(0.37 * i, kTurn), std::remainder(0.2 + 1.13 * i, kTurn));
    std::vector<Iterate> iterates;
    const RunResult walked = run_scheme(Scheme::Pseudoinverse, problem, start, settings, &iterates);
    const RunResult skipped = run_scheme(Scheme::Pseudoinverse, problem, start, settings);
    EXPECT_EQ(skipped.ending, walked.ending);
    EXPECT_EQ(skipped.steps, walked.steps);
    EXPECT_NEAR(skipped.error, walked.error, 1e-6);
    cycling += walked.steps == settings.budget ? 1 : 0;
  }
  EXPECT_GT(cycling, 40);
}

TEST(Schemes, BadSettingsBehaveBadlyButStayFiniteAndEnd) {
  const Chain chain = preset_scene("planar-2r").chain();
  const auto ending = [&](Scheme scheme, const Vec3& p, const Vec2& q, const SchemeSettings& settings) {
    std::vector<Iterate> iterates;
    const Target target{translation(p)};
    const RunResult run = run_scheme(scheme, {chain, kFlat, target, chain.every_joint()}, q, settings, &iterates);
    for (const Iterate& iterate : iterates) EXPECT_TRUE(iterate.q.allFinite() && std::isfinite(iterate.error));
    EXPECT_EQ(count(iterates), run.steps + 1);
    return run.ending;
  };
  EXPECT_EQ(ending(Scheme::FixedDamping, {1, 1, 0}, {0, 1e-7}, {.damping = 0, .keep_limits = false}), Ending::Diverged);
  EXPECT_EQ(ending(Scheme::FixedDamping, {1, 1, 0}, {0, 1e-7}, {.keep_limits = false}), Ending::Converged);
  EXPECT_EQ(ending(Scheme::Transpose, {1, 1, 0}, {1, 0.3}, {.budget = 2}), Ending::OutOfSteps);
  EXPECT_EQ(ending(Scheme::FixedDamping, {0.5, 0, 0}, {0, 1}, {}), Ending::AtLimit);  // it needs a bend of 151°
  for (const Scheme scheme : all_schemes()) {
    EXPECT_NE(ending(scheme, {1, 1, 0}, {0.01, 1.6}, {.step_size = 100, .keep_limits = false}), Ending::Converged);
    for (const Vec3& p : {Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(1e5, 3, 0)}) {
      for (const Vec2& q : {Vec2(0, 0), Vec2(0, kPi)}) ending(scheme, p, q, {.damping = 0, .keep_limits = false});
    }
  }
}

TEST(Search, SolvesSevenJointArmsWithinLimitsToFullPrecision) {
  for (const Rig& rig : {preset_scene("panda").rig(), iiwa_rig()}) {
    const Race race = race_methods(chain_from(rig), {TaskKind::Pose}, {.budget = 1}, 150, 3);
    EXPECT_EQ(race.rows.back().solved, 150);
    const Solver solver(chain_from(rig), {TaskKind::Pose}, {.search_only = true});
    Rng rng(2);
    Request request = request_for(solver, random_joints(solver.chain(), rng, true));
    request.limits_on = true;
    const Solution solution = solver.solve(request).solutions[0];
    EXPECT_TRUE(solution.within_limits);
    EXPECT_LT(solution.position_error + solution.orientation_error, 1e-10);
  }
}

TEST(Basins, OfTheTwoLinkArmAreMirrorImagesAndHoldTheirOwnSolutions) {
  const Solver solver(chain_from(planar_rig({1, 1})), kFlat);
  const Request request{.target = {translation({1.3, 0, 0})}, .q = solver.chain().zeros()};
  const Branches branches = identify(solver, solver.solve(request).solutions);
  const BasinMap map = map_basins(solver, request.target, branches, Scheme::AdaptiveDamping, {},
                                  {solver.chain(), {0, 1}, request.q}, 32);
  for (int i = 0; i < 32 * 32; ++i) EXPECT_EQ(map.grid.cells[i].slot + map.grid.cells[32 * 32 - 1 - i].slot, 1) << i;
  for (const Branch& branch : branches) {
    const auto cell = [&](int k) { return static_cast<int>(16 + 16 * branch.solution.q[k] / kPi); };
    EXPECT_EQ(map.grid.at(cell(0), cell(1)).slot, branch.slot);
  }
}

}  // namespace
}  // namespace iklab
