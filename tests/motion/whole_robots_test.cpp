// Closed chains and whole bodies along paths, and among obstacles.

#include "core/editor/editor.h"
#include "core/io/scene/scene_file.h"
#include "core/io/text/text_file.h"
#include "core/scene/scene_motion.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

Scene through_points(const char* preset, const std::vector<Vec3>& points, Travel travel = Travel::Line) {
  Scene scene = preset_scene(preset);
  std::vector<Waypoint> waypoints;
  waypoints.reserve(points.size());
  for (const Vec3& p : points) waypoints.push_back({{translation(p)}, travel});
  scene.path.waypoints = waypoints;
  return scene;
}

/// The preset five-bar's elbows with both bent outward, by the law of cosines.
std::array<Vec2, 2> outward_elbows(const Vec2& tool) {
  const auto elbow = [&](double side) -> Vec2 {
    const Vec2 motor(0.3 * side, 0), span = tool - motor;
    const double angle =
        std::atan2(span.y(), span.x()) - side * std::acos((0.36 + span.squaredNorm() - 0.7225) / (1.2 * span.norm()));
    return motor + 0.6 * Vec2(std::cos(angle), std::sin(angle));
  };
  return {elbow(-1), elbow(1)};
}

/// The sine of the angle between its rods; NaN out of reach.
double rods_sine(const Vec2& tool) {
  const auto [left, right] = outward_elbows(tool);
  return ((tool - left).x() * (tool - right).y() - (tool - left).y() * (tool - right).x()) / 0.7225;
}

TEST(ClosedChainPaths, AreFollowedJustAsFarAsTheRodsHoldAndTheLegsReach) {
  std::map<StopCause, int> causes;
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Rng rng(seed);
    // Every other line goes down between the motors, where the singularity is.
    const double spread = seed % 2 == 0 ? 1 : 0.2;
    const Vec3 from(0, 0.9, 0), to{spread * rng.uniform(-1.1, 1.1), spread * rng.uniform(0.05, 1.3), 0};
    const Motion motion = motion_of(through_points("five-bar", {from, to}));
    // The measure of type II is the tangent of half the angle between the rods' lines.
    const double least_sine = std::sin(2 * std::atan(Dexterity::kAlmostSingular));
    double share = 0;
    while (share < 1 && rods_sine((from + share * (to - from)).head<2>()) > least_sine) share += 1e-4;
    const std::optional<PathFailure>& failure = motion.joint_path.failure;
    ++causes[failure ? failure->why : StopCause::None];
    EXPECT_NEAR(failure ? failure->s / motion.sampled_path.last() : 1, share, 2e-4);
    if (!failure) continue;
    const bool is_out_of_reach = std::isnan(rods_sine((from + share * (to - from)).head<2>()));
    EXPECT_EQ(failure->why, is_out_of_reach ? StopCause::Reach : StopCause::LostHold);
  }
  for (const StopCause cause : {StopCause::None, StopCause::Reach, StopCause::LostHold}) EXPECT_GT(causes[cause], 0);
}

TEST(ClosedChainPaths, DoNotCrossTypeTwoByAJointMoveEither) {
  const Scene across = through_points("five-bar", {{0, 0.9, 0}, {0, 0.1, 0}}, Travel::Joints);
  EXPECT_THAT(path_error(across, motion_of(across)).value_or(""), HasSubstr("type II"));
  const Motion beside = motion_of(through_points("five-bar", {{-0.3, 0.9, 0}, {0.3, 1, 0}}, Travel::Joints));
  ASSERT_TRUE(beside.is_whole());
  EXPECT_LT((path_limb(across).end_at(beside.trajectory->q.back()).p - Vec3(0.3, 1, 0)).norm(), 1e-6);
}

TEST(ClosedChainPaths, OfEveryExampleKeepTheirLoopsClosedAndTheirModes) {
  for (const char* preset : {"four-bar", "five-bar", "delta", "stewart"}) {
    for (const Example example : {Example::Line, Example::Circle, Example::PickAndPlace}) {
      if (preset == std::string("four-bar") && example != Example::Line) continue;
      SCOPED_TRACE(testing::Message() << preset << static_cast<int>(example));
      Scene scene = preset_scene(preset);
      const Result<Path> path = example_path(scene, example);
      ASSERT_TRUE(path) << refusal(path);
      scene.path = *path;
      const Result<Trajectory> trajectory = trajectory_of(scene);
      ASSERT_TRUE(trajectory) << refusal(trajectory);
      const Mechanism mechanism = ParallelIk(*scene.robot).mechanism();
      for (int tick = 0; tick < trajectory->q.size(); tick += 3) {
        const JointVector q = trajectory->q[tick];
        ASSERT_LT(mechanism.gap(q), 1e-4);
        ASSERT_EQ(mechanism.working_slot(q), mechanism.working_slot(scene.q));
        ASSERT_EQ(mechanism.assembly_slot(q), mechanism.assembly_slot(scene.q));
      }
      if (!path->block) continue;
      const Pose placed = block_pose(path_limb(scene), *trajectory, *path->block, trajectory->q.size());
      EXPECT_LT((placed.p - (*path->waypoints)[4].target.pose.p).norm(), 1e-6);
    }
  }
}

TEST(ClosedChainObstacles, RuleOutJustTheModesWhoseElbowIsInThem) {
  Editor editor(preset_scene("five-bar"));
  const Vec2 elbow = outward_elbows({0.1, 0.95})[0];
  editor.apply(edit::SetWorld{{{{Obstacle::Kind::Sphere, {{elbow.x(), elbow.y(), 0}}, Vec3::Constant(0.05)}}}});
  ASSERT_EQ(editor.derived().result.branches.size(), 4);
  for (const Branch& mode : editor.derived().result.branches) {
    const bool is_in_it = mode.name().starts_with("out");
    EXPECT_EQ(is_allowed(mode.solution, true), !is_in_it) << mode.name();
    // The sphere's radius and the rod's.
    if (is_in_it) {
      EXPECT_NEAR(mode.solution.contact.clearance, -0.05 - 0.02 * 2.05, 1e-9);
    }
  }
}

TEST(ClosedChainObstacles, StopAPathWhereTheToolFirstTouchesHoweverThinTheyAre) {
  Scene scene = through_points("five-bar", {{0, 0.8, 0}, {0, 1.2, 0}});
  scene.world = {.obstacles = {{Obstacle::Kind::Box, {{0, 1.1, 0}}, {1e-4, 1e-4, 0.1}}}, .thickness = 1e-3};
  const Motion motion = motion_of(scene);
  EXPECT_THAT(path_error(scene, motion).value_or(""), HasSubstr("hits box 1"));
  EXPECT_NEAR(path_limb(scene).end_at(motion.joint_path.q.back()).p.y(), 1.1 - 1e-4 - 1e-3 * 2.05 / 2, 3e-4);
}

TEST(BodyPaths, MoveOneLinkAlongThePathWhileTheOtherTargetsHold) {
  for (const char* preset : {"humanoid", "hand", "quadruped", "puppet"}) {
    SCOPED_TRACE(preset);
    Scene scene = preset_scene(preset);
    const Result<Path> path = example_path(scene, Example::Circle);
    ASSERT_TRUE(path) << refusal(path);
    scene.path = *path;
    const Motion motion = motion_of(scene);
    ASSERT_TRUE(motion.is_whole()) << *path_error(scene, motion);
    const BodyModel model(*scene.robot);
    const std::vector<Waypoint>& points = *path->waypoints;
    const Vec3 centre = (points[0].target.pose.p + points[1].target.pose.p) / 2;
    ASSERT_EQ(motion.trajectory->q[0].size(), scene.q.size());
    for (int tick = 0; tick < motion.trajectory->q.size(); ++tick) {
      const JointVector q = motion.trajectory->q[tick];
      const double near = 2e-4 * model.size();
      ASSERT_NEAR((model.link_pose(path->link, q).p - centre).norm(), (points[0].target.pose.p - centre).norm(), near);
      ASSERT_THAT(violations(model.whole(), q), testing::IsEmpty());
      for (const FrameTarget& held : scene.targets) {
        if (held.link == path->link || held.is_gaze) continue;
        ASSERT_LT((model.link_pose(held.link, q).p - model.link_pose(held.link, scene.q).p).norm(), near);
      }
    }
  }
}

TEST(BodyPaths, StopWithoutSayingThatThereIsNoWay) {
  Scene scene = preset_scene("humanoid");
  const Vec3 hand = path_limb(scene).end_at(scene.q).p;
  scene = through_points("humanoid", {hand, hand + Vec3(3, 0, 0)});
  EXPECT_THAT(refusal(trajectory_of(scene)),
              testing::AllOf(HasSubstr("from waypoint 1 to 2"), HasSubstr("Another posture")));
}

TEST(BodyObstacles, LetItStandOnAFloorAndMarkWhatItsHandIsIn) {
  Editor editor(preset_scene("humanoid"));
  CollisionWorld world{{fitting_obstacle(editor.scene(), Obstacle::Kind::Floor)}};
  world.self_collision = true;
  editor.apply(edit::SetWorld{world});
  EXPECT_EQ(world.obstacles[0].origin.xyz.z(), 0);
  EXPECT_EQ(editor.derived().result.status, Status::Solved);
  world.obstacles.push_back({Obstacle::Kind::Sphere, {editor.scene().targets[0].goal.pose.p}, Vec3::Constant(0.03)});
  editor.apply(edit::SetWorld{world});
  const SolveResult& result = editor.derived().result;
  EXPECT_EQ(result.status, Status::Excluded);
  EXPECT_EQ(result.contact.obstacle, 1);
  for (const Branch& branch : result.targets[0].branches) EXPECT_FALSE(is_allowed(branch.solution, true));
}

TEST(BodyObstacles, StayWhereTheyAreWhenALimbIsTakenOnItsOwn) {
  Scene whole = preset_scene("humanoid");
  const FrameTarget hand = whole.targets[0];
  whole.world.obstacles = {{Obstacle::Kind::Sphere, {hand.goal.pose.p}, Vec3::Constant(0.03)}};
  const Scene limb = *edited(whole, edit::ChooseChain{Tree(*whole.robot).root, hand.link});
  EXPECT_LT((limb.world.obstacles[0].origin.xyz - limb.target().goal.pose.p).norm(), 1e-6);
}

TEST(SceneFiles, OfVersionFiveKeepAClosedChainsPathObstaclesAndServos) {
  const Result<Scene> opened = parse_scene(*read_text(IKLAB_SAMPLES "/version-5.iklab"), "s.iklab");
  ASSERT_TRUE(opened) << refusal(opened);
  EXPECT_EQ(opened->path.writing.text, "L");
  EXPECT_EQ(opened->world.obstacles.at(0).origin.xyz, Vec3(1, 1.2, 0));
  EXPECT_TRUE(trajectory_of(*opened));
  Body longer = *opened->body;
  longer.mechanism->lengths[0] += 0.1;
  EXPECT_EQ(edited(*opened, edit::SetBody{longer})->variables().servos.at(0).servo.channel, 3);
}

TEST(SceneFiles, KeepABodysPathApartFromItsChains) {
  Scene scene = *edited(through_points("ur5", {{0.3, 0.2, 0.4}}), edit::TakeWholeBody{});
  EXPECT_TRUE(scene.path.empty());
  scene.path = with_target_recorded(scene, 0);
  scene.path.joints.resize(scene.q.size());
  const Scene opened = *parse_scene(scene_text(scene), "s.iklab");
  EXPECT_EQ(opened.path.link, scene.tip());
  EXPECT_EQ(opened.path.joints, scene.path.joints);
  EXPECT_EQ(edited(opened, edit::TakeChain{})->path.waypoints->at(0).target.pose.p, Vec3(0.3, 0.2, 0.4));
}

}  // namespace
}  // namespace iklab
