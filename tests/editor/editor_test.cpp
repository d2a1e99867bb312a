#include "core/editor/editor.h"

#include "core/io/scene/scene_file.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"

namespace iklab {
namespace {

void move_target(Editor& editor, const Vec3& position) {
  Target target = editor.scene().target().goal;
  target.pose.p = position;
  editor.apply(edit::MoveTarget{target});
}

std::string active_name(const Editor& editor) {
  return editor.derived().result.branches.at(editor.derived().result.active).name();
}

TEST(Editor, AnEditIsRefusedIfItsSceneWouldNotOpenAgain) {
  Editor editor(preset_scene("planar-rp"));
  editor.apply(edit::SwitchLimits{true});
  const Scene before = editor.scene();
  editor.apply(edit::SetLimits{0, Interval{2e6, 3e6}});  // the joint would go to a turn within these
  ASSERT_TRUE(editor.notice);
  EXPECT_THAT(editor.notice->text, HasSubstr("a million radians"));
  EXPECT_TRUE(editor.scene() == before && editor.derived().result.q == before.q);
  EXPECT_EQ(refusal(parse_scene(scene_text(editor.scene()), "file")), "(it was accepted)");
}

TEST(Editor, TheArmFollowsADragAcrossHalfATurnWithoutJumping) {
  Editor editor(preset_scene("planar-2r"));
  move_target(editor, {-1, 0.1, 0});
  EXPECT_LT((editor.scene().q - joints_in_degrees(editor.derived().chain(), {114.4545, 119.6698})).norm(), 1e-5);
  for (int step = 1; step <= 20; ++step) move_target(editor, {-1, 0.1 - 0.01 * step, 0});
  EXPECT_LT((editor.scene().q - joints_in_degrees(editor.derived().chain(), {125.8757, 119.6698})).norm(), 1e-5);
  const double before = editor.scene().q[0];
  for (int step = 1; step <= 40; ++step)
    move_target(editor, rotation_about(Vec3::UnitZ(), kTurn * step / 40) * Vec3(-1, -0.1, 0));
  EXPECT_NEAR(editor.scene().q[0], before + kTurn, 1e-9);  // whole turns included
}

TEST(Editor, ABranchOutlastsATripOutOfReachAndThroughTheEdge) {
  Editor editor(preset_scene("planar-2r"));
  editor.apply(editor.take_branch(1));
  for (const double x : {1.9, 2.0, 3.0}) move_target(editor, {x, 0, 0});
  EXPECT_EQ(editor.derived().result.active, -1);
  EXPECT_LT(editor.scene().q.norm(), 1e-6);
  for (const double x : {2.0, 1.9}) move_target(editor, {x, 0, 0});
  EXPECT_EQ(active_name(editor), "elbow-up");
}

TEST(Editor, TheArmPassesThroughAStraightWristWithoutSpinning) {
  for (const int steps : {20, 21}) {  // exactly through it, and over it
    Scene scene = scene_for(irb120_arm());
    const Chain chain = scene.chain();
    const auto pose_at = [&](int step) {
      return joints_in_degrees(chain, {10, 20, 10, 40, 20 - 40.0 * step / steps, -15});
    };
    scene.q = pose_at(0);
    target_the_tool(scene);
    Editor editor(scene);
    for (int step = 1; step <= steps; ++step) {
      editor.apply(edit::MoveTarget{{tool_pose(chain, pose_at(step))}});
      EXPECT_LT((editor.scene().q - pose_at(step)).norm(), 1e-6) << step << " of " << steps;
    }
  }
}

TEST(Editor, AFamilysSliderMovesTheJointsAndNotTheTool) {
  Editor editor(scene_for(irb120_arm()));
  editor.apply(edit::SetJoints{JointVector::Zero(6)});
  ASSERT_EQ(family_joint(editor.scene(), editor.derived()), 3);
  editor.apply(edit::TakeConfiguration{slide_with_tool_pinned(editor.scene(), editor.derived(), 3, 2.5)});
  EXPECT_LT((editor.scene().q - (Vec6() << 0, 0, 0, 2.5, 0, -2.5).finished()).norm(), 1e-7);
}

TEST(Editor, APandaFollowsALongDragSmoothlyAndWithinLimits) {
  Editor editor(preset_scene("panda"));
  const Vec3 start = editor.scene().target().goal.pose.p;
  for (int step = 1; step <= 100; ++step) {
    const JointVector before = editor.scene().q;
    move_target(editor, start + step / 100.0 * Vec3(0.1, -0.5, -0.25));
    ASSERT_EQ(editor.derived().result.status, Status::Solved);
    EXPECT_TRUE(violations(editor.derived().chain(), editor.scene().q).empty());
    EXPECT_LT((editor.scene().q - before).norm(), 0.2) << step;
  }
}

TEST(Editor, SwitchingModeOrTaskKeepsThePose) {
  Editor editor(preset_scene("puma560"));
  editor.apply(editor.take_branch(5));
  editor.apply(edit::SwitchLimits{false});
  const JointVector q = editor.scene().q;
  for (const Edit& change : std::vector<Edit>{edit::SetMode{Mode::Forward}, edit::SetMode{Mode::Inverse},
                                              edit::SetTask{TaskKind::Position}, edit::SetTask{TaskKind::Pointing},
                                              edit::SetTask{TaskKind::Heading}, edit::SetTask{TaskKind::Pose}}) {
    editor.apply(change);
    EXPECT_LT((editor.scene().q - q).norm(), 1e-8);
  }
}

TEST(Editor, AskedForTooMuchItKeepsTheBranchesThatReachThePosition) {
  Editor editor(preset_scene("planar-2r"));
  editor.apply(edit::SetTask{TaskKind::Heading});
  editor.apply(edit::MoveTarget{{editor.scene().target().goal.pose, to_radians(60)}});
  EXPECT_EQ(editor.derived().result.status, Status::Unreachable);
  ASSERT_EQ(editor.derived().result.branches.size(), 2);
  EXPECT_NEAR(to_degrees(editor.derived().result.branches[0].solution.orientation_error), 30, 1e-9);
  EXPECT_NEAR(to_degrees(editor.derived().result.branches[1].solution.orientation_error), 60, 1e-9);
}

TEST(Editor, ARefusedEditLeavesTheSceneAlone) {
  Editor editor(preset_scene("ur5"));
  const Scene before = editor.scene();
  editor.apply(edit::SetLinkLength{0, -1});
  EXPECT_THAT(editor.notice->text, HasSubstr("negative"));
  EXPECT_TRUE(editor.scene() == before);
  EXPECT_FALSE(editor.document().can_undo());
}

TEST(Editor, AJointPastItsLimitDoesNotWindUpAsTheTargetGoesRound) {
  Scene scene = *edited(preset_scene("planar-2r"), edit::SetLimits{0, Interval{0, 1}});
  scene.limits_on = true;
  Editor editor(scene);
  for (int step = 0; step < 80; ++step) {
    editor.apply(edit::MoveTarget{{translation(rotation_about(Vec3::UnitZ(), 0.2 * step) * Vec3(1, 1, 0))}});
    EXPECT_LE(std::abs(editor.scene().q[0] - 0.5), kPi + 1e-9);
  }
}

TEST(Editor, ATypedPoseThatAShortArmMissesByRoundingIsSolved) {
  Editor editor(preset_scene("desk-4r"));
  editor.apply(edit::SetTask{TaskKind::Pose});
  const auto type_in = [&](double roll) {
    editor.apply(edit::MoveTarget{{{from_rpy(to_radians(1) * Vec3(roll, -30, 20)), {0.3056, 0.1112, 0.1807}}}});
  };
  type_in(90);
  ASSERT_EQ(editor.derived().result.status, Status::Solved);
  EXPECT_FALSE(editor.derived().result.partial);
  EXPECT_LT(distance_to_solutions(editor.derived().chain(), *editor.derived().result.serial,
                                  joints_in_degrees(editor.derived().chain(), {20, 40, -60, 50})),
            0.01);
  EXPECT_EQ(editor.derived().result.branches.at(0).solution.exactness, Exactness::RoundedTarget);
  type_in(89);
  EXPECT_EQ(editor.derived().result.status, Status::Unreachable);
}

TEST(Editor, AnObstacleThatIsDraggedAtARedundantArmBendsItRoundWithTheToolStill) {
  Editor editor(scene_for(planar_arm({0.5, 0.5, 0.5, 0.5, 0.5})));
  editor.apply(edit::SetJoints{JointVector(Eigen::Matrix<double, 5, 1>(1, -0.5, -0.5, -0.5, -0.5))});
  editor.apply(edit::SetTask{TaskKind::Position});
  const Vec3 tool = editor.scene().target().goal.pose.p;
  for (int step = 0; step <= 30; ++step) {
    editor.apply(edit::SetWorld{{{{Obstacle::Kind::Sphere, {{0.9, 1.1 - 0.02 * step, 0}}, Vec3::Constant(0.12)}}}});
    ASSERT_FALSE(editor.derived().collisions.collider->collides(editor.scene().q)) << step;
    ASSERT_LT((tool_pose(editor.derived().chain(), editor.scene().q).p - tool).norm(), 1e-9);
  }
}

TEST_F(Folder, AnEditorsVerdictIsPendingUntilTheMeshesAreRead) {
  put("cube.obj", *read_text(IKLAB_SAMPLES "/gripper-arm/cube.obj"));
  Scene scene = open_robot(put("arm.urdf", *read_text(IKLAB_SAMPLES "/gripper-arm/arm.urdf")).string())->scene;
  scene.world.obstacles = {{Obstacle::Kind::Sphere, {{-0.3, 0, 0.3}}, Vec3::Constant(0.02)}};
  Editor editor(scene, Loading::OnlyIfReady);
  const auto is_active_allowed = [&] {
    const SolveResult& result = editor.derived().result;
    return is_allowed(result.branches.at(result.active).solution, true);
  };
  editor.take_loaded_meshes();
  EXPECT_TRUE(editor.derived().collisions.is_pending);
  EXPECT_FALSE(is_active_allowed());

  const std::shared_ptr<const RobotShape> loaded = scene.shape(Loading::Wait);
  editor.take_loaded_meshes();
  EXPECT_FALSE(editor.derived().collisions.is_pending);
  EXPECT_TRUE(is_active_allowed());
  EXPECT_TRUE(editor.derived().analysis->fingertips);
}

TEST(Editor, ALongChainSharesADragAmongAllItsJoints) {
  Editor editor(scene_for(planar_arm(std::vector(12, 0.2))));
  const JointVector before = editor.scene().q;
  move_target(editor, editor.scene().target().goal.pose.p + Vec3(-0.04, -0.03, 0));
  EXPECT_EQ(editor.derived().result.status, Status::Solved);
  EXPECT_GE(((editor.scene().q - before).array().abs() > 1e-5).count(), 11);
}

}  // namespace
}  // namespace iklab
