#include "app/robot/housing/housing.h"

#include "app/draw/primitives.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

std::vector<Solid> body_of(const Housing& housing, const JointVector& q, double spread = 0) {
  std::vector<Solid> solids;
  housing.add_arm(
      q, {.spread = spread}, [](int, Finish) { return Colour(1); }, 0, solids);
  return solids;
}

/// To the nearest of the boxes round the solids.
double distance_to_body(const std::vector<Solid>& solids, const Vec3& p) {
  double least = INFINITY;
  for (const Solid& solid : solids) {
    const Eigen::AlignedBox3d box(solid.bounds.min().cwiseProduct(solid.scale),
                                  solid.bounds.max().cwiseProduct(solid.scale));
    least = std::min(least, box.exteriorDistance(solid.pose.inverse() * p));
  }
  return least;
}

TEST(Housings, SitOnTheAxesOfAnyArmAndReachItsTool) {
  Rng rng(1);
  for (int trial = 0; trial < 60; ++trial) {
    const char* kinds = std::array{"RRR", "RRP", "PRR", "RRRRRR", "RRPRRR", "RPRPRR"}[trial % 6];
    const RobotWithChain arm =
        random_arm(rng, kinds, trial % 6 < 3 ? TaskKind::Position : TaskKind::Pose, trial % 12 < 6);
    const Chain chain = chain_from(arm);
    const Housing housing(arm.robot, chain);
    const JointVector q = random_joints(chain, rng, false);
    const ChainKinematics kinematics = kinematics_at(chain, q);
    const std::vector<Solid> solids =
        body_of(housing, q, jaw_spread(arm.robot, chain, housing.hand_radius(), Holding::Nothing));
    const Skeleton drawn = housing.skeleton(q);
    for (const Solid& solid : solids) {
      for (const Vec3& corner : solid.corners()) ASSERT_TRUE(corner.allFinite()) << trial;
    }
    for (int i = 0; i < chain.dof(); ++i) {
      if (!kinematics.axes[i].is_prismatic) {
        EXPECT_LT(kinematics.axes[i].radius_to(drawn.bones[i].carriage).norm(), 1e-9) << trial;
      }
      EXPECT_LT(distance_to_body(solids, drawn.bones[i].carriage), housing.radius(i)) << trial << " " << i;
    }
    EXPECT_LT(distance_to_body(solids, tool_pose(chain, q).p), housing.radius(chain.dof() - 1)) << trial;
  }
}

TEST(Housings, AWristFlipChangesTheShapeAndNotOnlyTheColour) {
  for (const RobotWithChain& arm : {puma_arm(), irb120_arm(), preset_scene("stanford").arm()}) {
    const Chain chain = chain_from(arm);
    const Housing housing(arm.robot, chain);
    JointVector q = JointVector::Constant(6, 0.7), flipped = q;
    flipped.tail(3) = Vec3(q[3] + kPi, -q[4], q[5] + kPi);
    ASSERT_LT((tool_pose(chain, q).p - tool_pose(chain, flipped).p).norm(), 1e-9);
    const std::vector<Solid> one = body_of(housing, q);
    double furthest = 0;
    for (const Solid& solid : body_of(housing, flipped)) {
      for (const Vec3& corner : solid.corners()) furthest = std::max(furthest, distance_to_body(one, corner));
    }
    EXPECT_GT(furthest, 0.4 * housing.radius(4));
  }
}

TEST(Housings, TheirStyleFollowsFromTheAxesAlone) {
  Rng rng(2);
  using Style = ArmPlan::Style;
  for (const auto& [name, style] : {std::pair{"puma560", Style::Slabs}, std::pair{"ur5", Style::Tubes},
                                    std::pair{"panda", Style::Round}, std::pair{"desk-4r", Style::Plates}}) {
    JointVector signs;
    EXPECT_EQ(plan_arm(preset_scene(name).chain(), true).style, style) << name;
    EXPECT_EQ(plan_arm(chain_from(redrawn(preset_scene(name).arm(), rng, signs)), true).style, style) << name;
  }
}

}  // namespace
}  // namespace iklab
