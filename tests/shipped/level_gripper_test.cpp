#include "core/scene/level_gripper.h"

#include "core/kinematics/mobility.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

TEST(LevelGripper, ItStaysLevelInEveryPoseAndComesOffAgain) {
  Rng rng(1);
  for (const char* name : {"desk-3r", "desk-4r", "hexapod-leg", "planar-2r"}) {
    const Scene plain = preset_scene(name);
    const Result<Scene> level = with_level_tool(plain, true);
    ASSERT_EQ(refusal(level), "(it was accepted)") << name;
    const Chain before = plain.chain(), after = level->chain(), again = with_level_tool(*level, false)->chain();
    ASSERT_EQ(after.dof(), before.dof());
    for (int i = 0; i < 10; ++i) {
      JointVector q = before.zeros();
      for (double& value : q) value = rng.uniform(-2, 2);
      const Vec3 wrist = tool_pose(before, q).p, gripper = tool_pose(after, q).p - wrist;
      EXPECT_NEAR(gripper[before.plane ? 1 : 2], 0, 1e-12) << name;
      EXPECT_GT(gripper.norm(), 0.1 * before.size);
      EXPECT_LT((tool_pose(again, q).p - wrist).norm(), 1e-12) << name;
    }
  }
  for (const char* name : {"puma560", "scara"})
    EXPECT_THAT(refusal(with_level_tool(preset_scene(name), true)), HasSubstr("only on an arm"));
}

TEST(LevelGripper, TheMeArmReachesAsItsPublishedLengthsSayAndIsSolvedInClosedForm) {
  const Chain chain = preset_scene("mearm").chain();
  const Vec3 q(0.3, 1.1, -1.4);
  const double out = 0.08 * std::cos(1.1) + 0.08 * std::cos(-0.3) + 0.068;
  EXPECT_LT(
      (tool_pose(chain, q).p - Vec3(out * std::cos(0.3), out * std::sin(0.3), 0.08 * (std::sin(1.1) + std::sin(-0.3))))
          .norm(),
      1e-12);
  const SerialSolver solver(chain, task_for(chain, TaskKind::Position));
  EXPECT_LT(distance_to_solutions(chain, solver.solve(query_for(solver, q)), q), 1e-9);
}

}  // namespace
}  // namespace iklab
