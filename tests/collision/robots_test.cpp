#include <regex>

#include "core/ik/serial/wording.h"
#include "core/io/drawing/path_files.h"
#include "core/io/open.h"
#include "core/io/scene/scene_file.h"
#include "core/model/limits.h"
#include "core/scene/edits.h"
#include "core/scene/scene_motion.h"
#include "core/scene/tool_point.h"
#include "tests/support/brute_force.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

Scene gripper_arm(const std::function<void(Robot&)>& change = [](Robot&) {}) {
  RobotWithChain arm = open_robot(IKLAB_SAMPLES "/gripper-arm/arm.urdf")->scene.arm();
  change(arm.robot);
  return scene_for(arm);
}

Link& link_of(Robot& robot, const char* name) { return robot.links[*robot.find_link(name)]; }

/// With the gripper arm straight out along x, at a height of 0.09.
std::string straight_arm_among(Scene scene, const Obstacle& obstacle) {
  scene.world.obstacles = {obstacle};
  const auto collider = scene.collider();
  return describe_contact(*collider, collider->closest(scene.chain().zeros()), {kMillimetre, kDegree}, true);
}

/// A prismatic joint, a side link that mimics a joint of the chain, and a base that is not the root.
Scene odd_robot() {
  Rng rng(5);
  RobotWithChain arm = dh_arm({0.1, 0.3, 0, 0.2, 0.1}, {90, 0, 90, -90, 0}, {0.2, 0, 0.1, 0.1, 0}, "RRRPR");
  const std::vector<int> joints = layout_of(arm).joints;
  for (const int parent : {0, 1}) {
    Joint follower{.name = "follower" + std::to_string(parent), .type = JointType::Continuous, .origin = {{0, 0.2, 0}}};
    follower.mimic = Mimic{arm.robot.joints[joints[2]].name, -0.5, 0.2};
    arm.robot.attach(arm.robot.joints[joints[parent]].child, follower, follower.name);
  }
  arm.robot.joints[joints[0]].mimic = Mimic{arm.robot.joints[joints[1]].name, 2, 0.1};
  arm.base = arm.robot.joints[joints[0]].child;
  for (Link& link : arm.robot.links)
    link.collisions = {{.kind = static_cast<Shape::Kind>(rng.below(4)),
                        .origin = {random_point(rng, 0.1), random_point(rng, 3)},
                        .size = Vec3(0.03, 0.03, 0.1)}};
  return scene_for(arm);
}

std::vector<Scene> cluttered_scenes() {
  std::vector<Scene> scenes = {gripper_arm(), odd_robot(), preset_scene("stanford")};
  for (Scene& scene : scenes) {
    scene.world.self_collision = true;
    for (const Obstacle::Kind kind : {Obstacle::Kind::Box, Obstacle::Kind::Capsule})
      scene.world.obstacles.push_back(fitting_obstacle(scene, kind));
  }
  return scenes;
}

TEST(RobotShapes, AreCollisionShapesOrElseVisualsOrElseCapsules) {
  const Obstacle over_upper_arm = ball_at({0.08, 0, 0.14}, 0.01), over_forearm = ball_at({0.21, 0, 0.14}, 0.01);
  EXPECT_EQ(straight_arm_among(gripper_arm(), over_upper_arm), "upper_arm is 25.0 mm from sphere 1");
  EXPECT_EQ(straight_arm_among(gripper_arm(), over_forearm), "forearm is 30.0 mm from sphere 1");

  Scene lacking = gripper_arm([](Robot& robot) {
    link_of(robot, "upper_arm").collisions = {{.kind = Shape::Kind::Mesh, .mesh = "none.stl"}};
    link_of(robot, "forearm").visuals[0].mesh = "gone.stl";
  });
  lacking.world.thickness = 0.01 / lacking.chain().size;
  EXPECT_EQ(straight_arm_among(lacking, over_upper_arm), "upper_arm is 30.0 mm from sphere 1");
  EXPECT_EQ(straight_arm_among(lacking, over_forearm), "forearm's capsule is 35.0 mm from sphere 1");
  EXPECT_EQ(describe_stand_ins(*lacking.shape()), "For want of a mesh, a capsule stands in for forearm.");
  EXPECT_THAT(describe_missing_shapes(*lacking.shape()),
              testing::ElementsAre(R"(link "upper_arm" collides with its visual shapes (none.stl: not found))",
                                   R"(link "forearm" collides as a capsule (gone.stl: not found))"));
}

TEST(RobotShapes, IncludeTheJawsBeyondTheTipAndTheirInsides) {
  EXPECT_EQ(straight_arm_among(gripper_arm(), ball_at({0.385, 0.01, 0.09}, 0.01)), "jaw is 5.0 mm into sphere 1");
  EXPECT_THAT(straight_arm_among(gripper_arm(), ball_at({0.37, 0, 0.09}, 0.005)), HasSubstr("3.0 mm from"));
  EXPECT_EQ(straight_arm_among(gripper_arm(), ball_at({0.21, 0, 0.09}, 0.002)), "forearm is 12.0 mm into sphere 1");

  Scene desk = preset_scene("desk-4r");  // it has no shapes, and its drawn jaws are 40 mm apart
  desk.world.obstacles = {ball_at(tool_pose(desk.chain(), desk.q).p + Vec3(0, 0.02, 0), 0.001)};
  EXPECT_TRUE(desk.collider()->collides(desk.q));
}

TEST(RobotShapes, MayStandOnAFloorOrATableButNotInABox) {
  // The base is sunk 2 mm below its frame, as real ones often are.
  EXPECT_EQ(straight_arm_among(gripper_arm(), {Obstacle::Kind::Floor}), "turret is 40.0 mm from floor 1");
  EXPECT_EQ(straight_arm_among(gripper_arm(), {Obstacle::Kind::Box, {{0, 0, -0.1}}, {1, 1, 0.1}}),
            "turret is 40.0 mm from box 1");
  EXPECT_EQ(straight_arm_among(gripper_arm(), {Obstacle::Kind::Box, {{-0.14, 0, 0}}, {0.1, 0.1, 0.03}}),
            "base is 10.0 mm into box 1");
}

TEST(RobotShapes, GoWhereTheirLinksGo) {
  const Scene scene = odd_robot();
  const auto shape = scene.shape();
  Rng rng(1);
  for (int seed = 0; seed < 20; ++seed) {
    const JointVector q = random_joints(shape->chain(), rng, false);
    const std::vector<Pose> links = LinkPoses(*scene.robot, shape->chain(), scene.base).at(q);
    const RobotShape::Placement placement = shape->placed_at(q);
    ASSERT_EQ(placement.parts.size(), links.size());
    for (int i = 0; i < count(links); ++i)
      EXPECT_LT((placement.parts[i].centre() - links[i] * scene.robot->links[i].collisions[0].origin.xyz).norm(), 1e-7);
  }
}

TEST(SelfCollision, LeavesOutNeighboursAndWhatAlwaysTouches) {
  // The base's post goes up through the turret and into the upper arm's hinge.
  Scene scene = gripper_arm([](Robot& robot) {
    link_of(robot, "base").visuals.push_back({.origin = {{0, 0, 0.05}}, .size = {0.01, 0.01, 0.1}});
  });
  scene.world.self_collision = true;
  const auto collider = scene.collider();
  EXPECT_GT(collider->closest(scene.q).clearance, 0);
  // The arm's own links are nearer to each other than this ball is.
  EXPECT_THAT(straight_arm_among(scene, ball_at({1, 0, 0.09}, 0.1)), HasSubstr("from sphere 1"));
  const ContactPoint folded = collider->closest(Eigen::Vector4d(0, 1.5, -2.8, -2));
  EXPECT_TRUE(std::regex_match(describe_contact(*collider, folded, {}, false),
                               std::regex("(wrist|jaw|forearm) hits (upper_arm|turret)")));
}

TEST(Sweeps, FindWhatDenseSamplingFinds) {
  constexpr int kSamples = 100;
  for (const Scene& scene : cluttered_scenes()) {
    const auto collider = scene.collider();
    const Chain chain = scene.chain();
    Rng rng(2);
    int blocked = 0, clear = 0;
    for (int seed = 0; seed < 60; ++seed) {
      SCOPED_TRACE(testing::Message() << scene.robot->name << " " << seed);
      const JointVector a = random_joints(chain, rng, true), b = a + 0.5 * (random_joints(chain, rng, true) - a);
      ASSERT_EQ(collider->collides(a), collider->closest(a).clearance < 0);
      if (collider->collides(a)) continue;
      const std::optional<double> fraction = collider->first_contact(a, b);
      if (fraction) {
        ++blocked;
      } else {
        ++clear;
      }
      for (int i = 0; i <= kSamples; ++i)
        ASSERT_FALSE(collider->collides(a + fraction.value_or(1) * i / kSamples * (b - a)));
      if (!fraction) continue;
      EXPECT_LT(collider->closest(a + *fraction * (b - a)).clearance, 2 * kGraze * chain.size);
      const JointVector touching = a + *fraction * (b - a), nudge = rng.uniform(0.001, 0.03) * (b - a);
      if (collider->collides(touching + 0.5 * nudge)) {
        EXPECT_FALSE(collider->is_clear_between(touching - nudge, touching + 2 * nudge));
      }
    }
    EXPECT_GT(std::min(blocked, clear), 0) << scene.robot->name;
  }
}

TEST(Sweeps, KeepTheirMarginFromTheShapesAndNotFromTheirBounds) {
  // Nothing that moves is within 40 mm of the floor, though the links' bounding spheres are.
  Scene scene = gripper_arm();
  scene.world.obstacles = {{Obstacle::Kind::Floor}};
  const JointVector q = scene.chain().zeros();
  for (double margin = 0.001; margin < 0.026; margin *= 1.1)
    EXPECT_EQ(scene.collider()->first_contact(q, q, margin), std::nullopt) << margin;
  EXPECT_EQ(scene.collider()->first_contact(q, q, 0.041), 0);
}

TEST(Crowding, HasTheGradientThatDifferencesGive) {
  for (Scene scene : cluttered_scenes()) {
    scene.world.self_collision = false;
    const auto collider = scene.collider();
    const Chain chain = scene.chain();
    Rng rng(3);
    int crowded = 0, agreeing = 0;
    for (int seed = 0; seed < 200; ++seed) {
      const JointVector q = random_joints(chain, rng, true), step = 1e-6 * random_joints(chain, rng, false);
      const auto [value, gradient] = collider->crowding(q, 0.2 * chain.size);
      if (gradient.isZero(1e-9) || collider->collides(q)) continue;
      const double change = collider->crowding(q + step, 0.2 * chain.size).value - value;
      ++crowded;
      agreeing += std::abs(change - gradient.dot(step)) < 1e-3 * gradient.norm() * step.norm() ? 1 : 0;
    }
    EXPECT_GT(crowded, 10);
    EXPECT_EQ(agreeing, crowded) << scene.robot->name;
  }
}

TEST(ToolPoints, LieBetweenTheFingertipsAndAreSavedWithTheRobot) {
  const Scene scene = gripper_arm();
  ASSERT_EQ(scene.robot->links[scene.target().link].name, "wrist");
  const std::optional<Fingertips> fingertips = find_fingertips(*scene.shape());
  ASSERT_TRUE(fingertips);
  EXPECT_LT((fingertips->T_tip_point.p - Vec3(0.1, 0, 0)).norm(), 1e-9);
  EXPECT_LT((fingertips->T_tip_point.z() - Vec3::UnitX()).norm(), 1e-9);

  const Scene moved = *edited(scene, edit::SetToolPoint{fingertips->T_tip_point});
  EXPECT_EQ(moved.q, scene.q);
  EXPECT_LT((tool_pose(moved.chain(), moved.chain().zeros()).p - Vec3(0.38, 0, 0.09)).norm(), 1e-9);
  EXPECT_FALSE(find_fingertips(*moved.shape()));
  const Scene reopened = *parse_scene(scene_text(moved), "s");
  EXPECT_TRUE(*reopened.robot == *moved.robot);
  EXPECT_EQ(reopened.target().link, moved.target().link);
  EXPECT_EQ(edited(moved, edit::SetToolPoint{translation({0, 0, 0.02})})->robot->links.size(),
            moved.robot->links.size());
}

TEST(ToolPoints, AreWhereARayMeetsTheHandOrAtTheEndBesideThat) {
  const auto shape = gripper_arm().shape();
  const auto clicked = [&](double x, double y) {
    return point_on_hand(*shape, shape->chain().zeros(), {x, y, 1}, -Vec3::UnitZ());
  };
  EXPECT_LT((clicked(0.3, 0.005)->p - Vec3(0.02, 0.005, 0.01)).norm(), 1e-6);
  EXPECT_LT((clicked(0.379, 0.01)->p - Vec3(0.1, 0.01, 0)).norm(), 1e-6);
  EXPECT_FALSE(clicked(0.37, 0));  // between the jaws
  EXPECT_FALSE(clicked(0.2, 0));   // the forearm is no part of the hand
}

TEST(Paper, StopsAGripperThatReachesBeyondItsToolPoint) {
  Scene scene = gripper_arm();
  scene.world.obstacles = {{Obstacle::Kind::Floor}};
  scene.path = path_spelling(scene, "L").path;
  for (const bool has_floor : {false, true}) {
    scene.world.on = has_floor;
    EXPECT_THAT(path_error(scene, motion_of(scene)).value_or(""),
                testing::AllOf(HasSubstr("hits"), HasSubstr("The hand reaches 0.100 m beyond the tool point.")));
  }
  scene = *edited(scene, edit::SetToolPoint{find_fingertips(*scene.shape())->T_tip_point});
  const Motion motion = motion_of(scene);
  ASSERT_TRUE(motion.is_whole()) << *path_error(scene, motion);
  EXPECT_EQ(scene.path.drawing().paper.xyz.z(), 0);
  // Every corner of the moving jaw, which comes lowest.
  double lowest = INFINITY;
  for (int tick = 0; tick < motion.trajectory->q.size(); ++tick) {
    const Pose jaw = LinkPoses(*scene.robot, scene.chain(), scene.base)
                         .at(motion.trajectory->q[tick])[*scene.robot->find_link("jaw")];
    lowest = std::min(lowest, (jaw * Vec3(0.025, 0, 0)).z() - jaw.R.row(2).cwiseAbs().dot(Vec3(0.025, 0.002, 0.004)));
  }
  EXPECT_NEAR(lowest, 0, 1e-4);
}

TEST(Paper, MayLieOnAFloorOrATable) {
  for (const char* name : {"desk-3r", "desk-4r", "scara", "ur5"}) {
    Scene scene = preset_scene(name);
    scene.path = path_spelling(scene, "L").path;
    const Vec3 paper = scene.path.drawing().paper.xyz;
    for (const Obstacle& under : {Obstacle{Obstacle::Kind::Floor, {paper}},
                                  Obstacle{Obstacle::Kind::Box, {paper - Vec3(0, 0, 0.05)}, Vec3::Constant(0.05)}}) {
      scene.world.obstacles = {under};
      EXPECT_EQ(path_error(scene, motion_of(scene)), std::nullopt) << name;
    }
    // What stands on the paper is still in the pen's way.
    scene.world.obstacles = {{Obstacle::Kind::Floor, {paper + Vec3(0, 0, 0.002)}}};
    EXPECT_THAT(path_error(scene, motion_of(scene)).value_or(""), HasSubstr("hits floor 1")) << name;
  }
}

}  // namespace
}  // namespace iklab
