#include "core/ik/prioritized/body_model.h"
#include "core/io/open.h"
#include "core/io/rigs/skeleton.h"
#include "tests/support/fuzz.h"

namespace iklab {
namespace {

const std::string kSampleBvh = IKLAB_SAMPLES "/shipped/figure.bvh";

/// From the figure's first bone, so that it does not matter how high it was stood.
Vec3 bone_from_root(const Scene& scene, const std::string& name) {
  const std::vector<Pose> poses = BodyModel(*scene.robot).link_poses(scene.q);
  return poses[scene.robot->find_link(name).value()].p - poses[1].p;
}

TEST(Rigs, ABvhStandsUprightInItsFirstFrameWithHingesAtItsElbowsAndKnees) {
  const Result<Opened> opened = open_robot(kSampleBvh);
  ASSERT_TRUE(opened && opened->scene.body) << refusal(opened);
  const Scene& scene = opened->scene;
  EXPECT_EQ(scene.units.length, kCentimetre);
  // The arm is let down by 50° to its left, and the forearm is bent ahead by 30°.
  const double out = 0.28 + 0.25 * std::cos(to_radians(30)), down = to_radians(50);
  EXPECT_LT((bone_from_root(scene, "LeftHand") - Vec3(0.125, 0.18 + out * std::cos(down), 0.46 - out * std::sin(down)))
                .norm(),
            1e-12);
  EXPECT_TRUE(scene.body->floats);
  for (const auto& [name, bent] : {std::pair{"LeftForeArm", 30}, {"RightLeg", 20}}) {
    const Joint& joint = scene.robot->joints[*scene.robot->find_joint(name)];
    EXPECT_FALSE(joint.ball);
    EXPECT_NEAR(joint.limits->min, to_radians(-bent), 1e-12);
  }
}

TEST(Rigs, APoseGoesOutAndComesBackWithEveryBoneInItsPlace) {
  Scene scene = open_robot(kSampleBvh)->scene;
  Rng rng(1);
  for (int i = 0; i < scene.q.size(); ++i) scene.q[i] += rng.uniform(-0.3, 0.3);
  for (const char* name : {"bvh", "gltf"}) {
    const Format& format = *export_format_named(name);
    const Result<Opened> back = open_bytes("back" + std::string(format.extension), format.write(scene, {})->text);
    ASSERT_EQ(refusal(back), "(it was accepted)");
    for (const char* bone : {"Head end", "LeftHand", "RightHand end", "RightFoot"})
      EXPECT_LT((bone_from_root(scene, bone) - bone_from_root(back->scene, bone)).norm(), 1e-7) << name << " " << bone;
  }
}

TEST(Rigs, ASkeletonWithTooManyBonesKeepsItsLargestMoving) {
  Bones bones = {{"root"}};
  for (int i = 0; i < 40; ++i) bones.push_back({"tail " + std::to_string(i), i, translation({0, 0.1, 0})});
  const Result<Opened> opened = open_skeleton(bones, "tail.bvh");
  ASSERT_EQ(refusal(opened), "(it was accepted)");
  const Robot& robot = *opened->scene.robot;
  EXPECT_TRUE(robot.joints[*robot.find_joint("tail 10")].moves());
  EXPECT_FALSE(robot.joints[*robot.find_joint("tail 30")].moves());
  EXPECT_THAT(opened->notes, testing::Contains(HasSubstr("keep their pose")));
}

TEST(Rigs, AGltfsScaleGoesIntoItsLengthsUnlessItIsUneven) {
  const auto rig = [](const std::string& scale) {
    return open_bytes(
        "file.gltf",
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "skins": [{"joints": [1, 2]}], "nodes": [{"children": [1], "scale": )" +
            scale + R"(},
        {"name": "a", "children": [2], "rotation": [0, 0, 1, 1]}, {"name": "b", "translation": [50, 0, 0]}]})");
  };
  EXPECT_LT((bone_from_root(rig("[0.01, 0.01, 0.01]")->scene, "b") - Vec3(0, 0, 0.5)).norm(), 1e-12);
  EXPECT_THAT(refusal(rig("[1, 2, 1]")), HasSubstr("file.gltf:2: bone \"a\" is mirrored, or scaled unevenly"));
}

TEST(Fuzz, Rigs) {
  const std::string small =
      "HIERARCHY\nROOT Hips {\nOFFSET 0 0 0\nCHANNELS 3 Yposition Zrotation Xrotation\nJOINT Knee\n{ OFFSET 0 -4 0 "
      "CHANNELS 1 Xrotation\n"
      "JOINT Foot { OFFSET 0 -4 0\nEnd Site\n{ OFFSET 0 0 1 } } } }\nMOTION\nFrames: 1\nFrame Time: 0.1\n9 0 10 20\n";
  const std::string gltf = export_format_named("gltf")->write(open_bytes("file.bvh", small)->scene, {})->text;
  for (const auto& sample : {std::pair{"file.bvh", small}, {"file.gltf", gltf}}) {
    fuzz(
        sample.second,
        [&](const std::string& text, Rng& rng) {
          const Result<Opened> opened = open_bytes(sample.first, text);
          if (opened) use(opened->scene, rng);
          return opened ? "" : opened.error().message;
        },
        4);
  }
}

}  // namespace
}  // namespace iklab
