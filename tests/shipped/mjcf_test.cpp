#include "core/ik/prioritized/body_model.h"
#include "core/io/open.h"
#include "core/io/scene/presets.h"
#include "tests/support/folder.h"
#include "tests/support/fuzz.h"

namespace iklab {
namespace {

Result<Opened> mjcf_with(const std::string& bodies, const std::string& rest = "", const OpenOptions& options = {}) {
  return open_bytes("file.xml", "<mujoco><worldbody>" + bodies + "</worldbody>" + rest + "</mujoco>", options);
}

Pose tip_in(const Result<Opened>& opened, const std::vector<double>& q) {
  if (!opened || opened->scene.chain().dof() != count(q)) {
    ADD_FAILURE() << refusal(opened);
    return {};
  }
  return tool_pose(opened->scene.chain(), Eigen::Map<const JointVector>(q.data(), count(q)));
}

TEST(Mjcf, EveryWayOfGivingAnOrientationAgrees) {
  const Mat3 x_to_y_to_z = (Mat3() << 0, 0, 1, 1, 0, 0, 0, 1, 0).finished();
  for (const auto& [written, compiler] : std::vector<std::pair<std::string, std::string>>{
           {"quat='2 2 2 2'", ""},
           {"axisangle='1 1 1 120'", ""},
           {"xyaxes='0 2 0 0 1 3'", ""},
           {"euler='90 90 0'", ""},
           {"euler='90 0 90'", "eulerseq='XYZ'"},
           {"euler='1.5707963267948966 0 1.5707963267948966'", "eulerseq='zyx' angle='radian'"}})
    EXPECT_LT((tip_in(mjcf_with("<body " + written + "><joint/></body>", "<compiler " + compiler + "/>"), {0}).R -
               x_to_y_to_z)
                  .norm(),
              1e-12)
        << written;
  EXPECT_LT((tip_in(mjcf_with("<body zaxis='0 0 -1'><joint/></body>"), {0}).R.diagonal() - Vec3(1, -1, -1)).norm(),
            1e-12);
}

TEST(Mjcf, AJointTurnsAboutItsOwnPointFromItsReferenceAndTakesItsClass) {
  const Result<Opened> opened = mjcf_with(
      "<frame pos='0 0 1' childclass='c'><body name='b'><joint type='slide' class='main' ref='0.5'/><joint pos='1 0 0' "
      "ref='30'/><site name='b' pos='3 0 0'/></body></frame>"
      "<body name='cube'><freejoint/></body>",
      "<default><joint axis='1 0 0'/><default class='c'><joint axis='0 0 1' range='-90 180'/></default></default>",
      {.tip = "b site"});
  EXPECT_LT((tip_in(opened, {0.75, to_radians(120)}).p - Vec3(1.25, 2, 1)).norm(), 1e-12);
  EXPECT_FALSE(opened->scene.chain().variables[0].limits);
  EXPECT_NEAR(opened->scene.chain().variables[1].limits->max, kPi, 1e-12);
  EXPECT_THAT(opened->notes, testing::Contains(HasSubstr("\"cube\"")));
  EXPECT_LT(
      (tip_in(mjcf_with(
                  "<body pos='0 0 1'><freejoint/><body><joint type='ball'/><site name='s' pos='0 1 0'/></body></body>"),
              {kPi / 2, 0, 0})
           .p -
       Vec3(0, 0, 2))
          .norm(),
      1e-12);
}

const std::string kTwoHinges =
    "<body name='a'><joint name='a' ref='10'/><body name='b' pos='1 0 0'><joint name='b' ref='20'/><site name='s' "
    "pos='1 0 0'/></body></body>";

TEST(Mjcf, AnEqualityOfJointsIsAMimicAboutTheirReferences) {
  const Pose tip = tip_in(mjcf_with(kTwoHinges, "<equality><joint joint1='b' joint2='a' polycoef='0.1 2'/></equality>"),
                          {to_radians(10) + 0.3});
  EXPECT_NEAR(to_rpy(tip.R)[2], 0.3 + 0.1 + 2 * 0.3, 1e-12);
  EXPECT_EQ(
      mjcf_with(kTwoHinges, "<equality><joint joint1='b' joint2='a' active='false'/></equality>")->scene.chain().dof(),
      2);
}

TEST(Mjcf, WhatChangesTheKinematicsIsRefusedByNameWithItsLine) {
  for (const auto& [rest, cause] : std::vector<std::pair<std::string, std::string>>{
           {"<equality><joint joint1='b' joint2='a' polycoef='0 1 1'/></equality>", "not linear"},
           {"<equality><weld body1='b'/></equality>", "<weld>"},
           {"<tendon><fixed name='t'><joint joint='a' coef='1'/></fixed></tendon><equality><tendon "
            "tendon1='t'/></equality>",
            "<tendon>"},
           {"<compiler coordinate='global'/>", "global"},
           {"<worldbody><replicate count='2'/></worldbody>", "<replicate>"},
           {"<worldbody><body eular='1 0 0'><joint/></body></worldbody>", "\"eular\""},
           {"<include file='none.xml'/>", "none.xml"},
           {"<worldbody><body><joint class='c'/></body></worldbody>", "no class \"c\""}})
    EXPECT_THAT(refusal(mjcf_with(kTwoHinges, "\n" + rest)),
                AllOf(testing::StartsWith("file.xml:2: "), HasSubstr(cause)));
}

TEST(Mjcf, AParallelogramBecomesMimics) {
  const Result<Opened> opened = open_robot(IKLAB_SAMPLES "/shipped/palletiser.xml");
  ASSERT_EQ(refusal(opened), "(it was accepted)");
  EXPECT_EQ(joint_names(opened->scene.chain()), "turn, lift, reach");
  Rng rng(1);
  for (int i = 0; i < 20; ++i) {
    const Vec3 q{rng.uniform(-1, 1), rng.uniform(-1, 1), rng.uniform(-1, 1)};
    // The forearm stays parallel to the crank.
    const double lift = q[1] - to_radians(10), out = 0.14 * std::sin(lift) + 0.15 * std::cos(q[2]);
    const Vec3 expected(out * std::cos(q[0]), out * std::sin(q[0]),
                        0.05 + 0.14 * std::cos(lift) - 0.15 * std::sin(q[2]));
    EXPECT_LT((tip_in(opened, {q[0], q[1], q[2]}).p - expected).norm(), 1e-12);
  }
}

TEST(Mjcf, APlanarLoopOfFiveBarsOpensAsThatClosedChain) {
  const Result<Opened> opened = mjcf_with(
      "<body><joint axis='0 1 0'/><body name='l' pos='-3 0 4'><joint axis='0 1 0'/></body></body>"
      "<body pos='2 0 0'><joint axis='0 1 0'/><body name='r' pos='0 0 3'><joint axis='0 1 0'/></body></body>",
      "<equality><connect body1='l' body2='r' anchor='4 0 3'/></equality>");
  ASSERT_TRUE(opened && opened->scene.body) << refusal(opened);
  const Scene& scene = opened->scene;
  EXPECT_THAT(scene.body->mechanism->lengths,
              testing::Pointwise(testing::DoubleNear(1e-12), std::vector{2.0, 5.0, 5.0, 3.0, std::sqrt(17.0)}));
  const std::vector<Pose> poses = BodyModel(*scene.robot).link_poses(scene.q);
  for (const int end : {scene.robot->loops[0].leg, scene.robot->loops[0].anchor})
    EXPECT_LT((poses[end].p - Vec3(0, 7, 0)).norm(), 1e-12);
}

TEST(Mjcf, EveryArmComesBackFromOurOwnExport) {
  Rng rng(1);
  for (const Preset& preset : presets()) {
    if (preset.is_body) continue;
    const Scene scene = preset.scene();
    const Result<Opened> back = open_bytes("arm.xml", export_format_named("mjcf")->write(scene, {})->text);
    std::vector<double> q(scene.q.size());
    for (double& value : q) value = rng.uniform(-1, 1);
    const Pose ours = tip_in(Opened{scene}, q), theirs = tip_in(back, q);
    EXPECT_LT((ours.p - theirs.p).norm() + (ours.R - theirs.R).norm(), 1e-12) << preset.name;
  }
}

using MjcfFiles = Folder;

TEST_F(MjcfFiles, IncludesAndMeshesAreFoundFromTheModel) {
  put("parts/arm.xml",
      "<mujocoinclude><compiler meshdir='assets'/><asset><mesh file='a.obj' scale='2 2 "
      "2'/></asset><worldbody><body><joint/>"
      "<geom type='mesh' mesh='a' contype='0' conaffinity='0'/><geom type='box' size='1 2 3' "
      "group='3'/></body></worldbody></mujocoinclude>");
  const Result<Opened> opened =
      open_robot(put("scene.xml", "<mujoco><include file='parts/arm.xml'/></mujoco>").string());
  ASSERT_EQ(refusal(opened), "(it was accepted)");
  const Link& link = opened->scene.robot->links[1];
  ASSERT_EQ(link.visuals.size() + link.collisions.size(), 2);
  EXPECT_EQ(link.visuals[0].mesh, "assets/a.obj");
  EXPECT_EQ(link.collisions[0].size, Vec3(2, 4, 6));
  EXPECT_THAT(refusal(open_robot(put("loop.xml", "<mujoco><include file='loop.xml'/></mujoco>").string())),
              HasSubstr("includes itself"));
}

TEST(Fuzz, Mjcf) {
  fuzz(
      *read_text(IKLAB_SAMPLES "/shipped/palletiser.xml"),
      [](const std::string& text, Rng& rng) {
        const Result<Opened> opened = open_bytes("file.xml", text);
        if (opened && rng.chance(0.3)) use(opened->scene, rng);
        return opened ? "" : opened.error().message;
      },
      3);
}

}  // namespace
}  // namespace iklab
