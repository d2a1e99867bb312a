// The installed header, as another program uses it.

#include "iklab/iklab.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

TEST(Library, TheTwoLinkArmHasTheTextbooksTwoAnswers) {
  const Kinematics arm("planar-2r");
  const Kinematics::Postures configurations = arm.inverse({1, 1, 0});
  ASSERT_EQ(configurations.all.size(), 2);
  EXPECT_TRUE(configurations.complete);
  for (const Kinematics::Posture& configuration : configurations.all)
    EXPECT_NEAR(configuration.q[1], configuration.branch == "elbow-down" ? kPi / 2 : -kPi / 2, 1e-12);
  EXPECT_EQ(arm.joint_names(), (std::vector<std::string>{"j1", "j2"}));
  EXPECT_TRUE(arm.inverse({3, 0, 0}).all.empty());
  EXPECT_TRUE(arm.inverse({1, 1, 0.5}).all.empty());
}

TEST(Library, InverseUndoesForward) {
  const Kinematics arm("puma560");
  Rng rng(1);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<double> q(6);
    for (double& value : q) value = rng.angle();
    const Kinematics::ToolPose pose = arm.forward(q);
    const Kinematics::Postures configurations = arm.inverse(pose.position, pose.orientation);
    EXPECT_EQ(configurations.all.size(), 8);
    for (const Kinematics::Posture& configuration : configurations.all) {
      EXPECT_THAT(arm.forward(configuration.q).position, testing::Pointwise(testing::DoubleNear(1e-9), pose.position));
      EXPECT_THAT(arm.forward(configuration.q).orientation,
                  testing::Pointwise(testing::DoubleNear(1e-9), pose.orientation));
    }
  }
}

TEST(Library, APostureStillHasItsSixFieldsAndAQuaternionAnyLength) {
  const auto [q, branch, within_limits, singular, family_dimension, exact] = Kinematics::Posture{{1, 2}, "A"};
  EXPECT_TRUE(q.size() == 2 && branch == "A" && within_limits && !singular && family_dimension == 0 && exact);
  EXPECT_EQ(Kinematics("ur5").inverse({0.4, 0.1, 0.3}, Kinematics::Quaternion{0, 7, 0, 0}).all.size(), 8);
}

TEST(Library, TheConstructorTakesOneLimbOfABody) {
  for (const char* body : {"hand", "humanoid", "quadruped", "puppet"}) {
    const Kinematics limb(body);
    EXPECT_EQ(limb.describe().kind, Kinematics::Kind::Chain) << body;
    EXPECT_FALSE(limb.inverse(limb.forward(limb.describe().q).position).all.empty()) << body;
  }
}

TEST(Library, ABatchHasTheSolutionsOfEachTargetAndOutlivesItsRobot) {
  constexpr size_t kRows = 100;
  const Kinematics arm("ur5");
  Rng rng(2);
  std::vector<double> q(6 * kRows), poses(16 * kRows);
  for (double& value : q) value = rng.angle();
  arm.forward_all(q.data(), kRows, poses.data());
  const Kinematics::Targets targets{poses.data(), kRows, 16, Kinematics::Task::Pose, "matrix"};
  const Kinematics::Batch batch = Kinematics("ur5").solve_all(targets, {});
  for (size_t row = 0; row < kRows; ++row) {
    const Kinematics::Answer answer =
        arm.solve(Kinematics::Target::pose(arm.forward_matrix({q.data() + 6 * row, q.data() + 6 * row + 6})));
    EXPECT_EQ(batch.status[row], answer.status);
    ASSERT_EQ(batch.first[row + 1] - batch.first[row], answer.solutions.size());
    size_t index = batch.first[row];
    for (const Kinematics::Solution& solution : answer.solutions) {
      EXPECT_EQ(Kinematics::branch_name(batch.branch[index]), solution.branch);
      for (size_t j = 0; j < 6; ++j) EXPECT_NEAR(batch.q[6 * index + j], solution.q[j], 1e-8);
      ++index;
    }
  }
  EXPECT_THROW((void)arm.solve_all(targets, {}, [] { return true; }), Kinematics::Cancelled);
  poses[16 * 40] = NAN;
  EXPECT_THROW((void)arm.solve_all(targets, {}), std::invalid_argument);
}

TEST(Library, AnArmFromItsTableHasTheTextbooksJacobianAndFollowsALine) {
  const Kinematics arm = Kinematics::from_dh({{.a = 2}, {.a = 1}});
  EXPECT_THAT(
      arm.jacobian({0, kPi / 2}),
      testing::Pointwise(testing::DoubleNear(1e-12), std::vector<double>{-1, -1, 2, 0, 0, 0, 0, 0, 0, 0, 1, 1}));
  const std::array<double, 6> line = {2, 1, 1, 2, 1, 4};
  const Kinematics::Motion motion = arm.follow({line.data(), 3, 2}, {.branch = "elbow-down"});
  EXPECT_THAT(motion.failure, testing::HasSubstr("from target 2 to 3"));
  ASSERT_EQ(motion.q.size(), 4);
  EXPECT_NEAR(motion.q[1], kPi / 2, 1e-9);
  EXPECT_NEAR(motion.q[3], kPi / 2, 1e-9);
}

TEST(Library, EachWorkingModeOfAClosedChainPutsItsToolThere) {
  const Kinematics robot = Kinematics::open({.name = "five-bar"});
  const Kinematics::Target target{{0.1, 0.9}};
  const Kinematics::Answer answer = robot.solve(target);
  ASSERT_EQ(answer.solutions.size(), 4);
  for (const Kinematics::Solution& mode : answer.solutions)
    EXPECT_THAT(robot.aimed({target}, mode.q).forward(mode.q).position,
                testing::Pointwise(testing::DoubleNear(1e-9), Kinematics::Position{0.1, 0.9, 0}));
}

TEST(Library, BadInputThrows) {
  EXPECT_THROW(Kinematics("missing.urdf"), std::runtime_error);
  EXPECT_THROW(Kinematics("delta"), std::runtime_error);
  const Kinematics arm("planar-2r");
  EXPECT_THROW((void)arm.forward({0}), std::invalid_argument);
  EXPECT_THROW((void)arm.inverse({NAN, 0, 0}), std::invalid_argument);
  EXPECT_THROW((void)arm.inverse({1, 0, 0}, Kinematics::Quaternion{}), std::invalid_argument);
}

}  // namespace
}  // namespace iklab
