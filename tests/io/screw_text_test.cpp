// A screw list, however it is written, gives the arm that the product of its exponentials moves.

#include "core/io/screws/screw_text.h"

#include <fmt/format.h>

#include "core/io/open.h"
#include "core/kinematics/exponentials.h"
#include "core/scene/edits.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

constexpr const char* kHomeOfThree = "M = [1 0 0 0.75; 0 1 0 0; 0 0 1 0.3; 0 0 0 1]\n";

/// A turntable, a shoulder at height `h`, and two links.
Vec3 elbow_arm_tip(const JointVector& q, double h, double l1, double l2) {
  const double out = l1 * std::cos(q[1]) + l2 * std::cos(q[1] + q[2]);
  return {out * std::cos(q[0]), out * std::sin(q[0]), h + l1 * std::sin(q[1]) + l2 * std::sin(q[1] + q[2])};
}

TEST(ScrewText, EveryWayOfWritingOneArmGivesThatArm) {
  const std::string M = kHomeOfThree;
  for (const std::string& text : std::vector<std::string>{
           M + "S1 = (0,0,1,0,0,0)\nS2 = (0,-1,0,0.3,0,0)\nS3 = (0,-1,0,0.3,0,-0.4)",
           M + "S₁: 0 0 1 0 0 0\nS_2 = [0 −1 0 H 0 0]^T\nS_{3} = ((0,-1,0), (H,0,-L))\nH = 30 cm\nL = 0,4",
           M + "B1 = (0,0,1; 0,.75,0)\nB2 = (0 -1 0 0 0 .75)\nB3 =\n0\n-1\n0\n0\n0\n.35\n",
           M + "Slist = [[0; 0; 1; 0; 0; 0], ...\n  [0; -1; 0; .3; 0; 0], ...\n  [0; -1; 0; .3; 0; -.4]];\nT = "
               "FKinSpace(M, Slist, [1; 2; 3])",
           M + "S1 = [0;0;1;0;0;0]; S2 = [0;-1;0;.3;0;0]; S3 = [0;-1;0;.3;0;-.4];\nSlist = [S1 S2 S3];",
           M + "Slist =\n\n   0   0   0\n   0  -1  -1\n   1   0   0\n   0  .3  .3\n   0   0   0\n   0   0 -.4\n",
           M + "S1 S2 S3\n0 0 0\n0 -1 -1\n1 0 0\n0 .3 .3\n0 0 0\n0 0 -.4\n",
           M + "S =\n[[0, 0, 1, 0, 0, 0],\n [0, -1, 0, .3, 0, 0],\n [0, -1, 0, .3, 0, -.4]]",
           M + "In the space frame:\ni  ω  v\n1 (0,0,1) (0,0,0)\n2 (0,-1,0) (.3,0,0)\n3 (0,-1,0) (.3,0,-.4)\n",
           M + "# body\nω1 = (0,0,1), v1 = (0,.75,0)\nω2 = (0,-1,0), v2 = (0,0,.75)\nω3 = (0,-1,0), v3 = (0,0,.35)",
           ("import numpy as np\na = 0\nh, L1 = 0.3, 0.4\nL2 = L1 - 0.05\nM = np.array([[np.cos(a), 0, 0, L1 + L2],\n  "
            "[0, 1, 0, 0],\n  [0, 0, 1, h],\n  [0, 0, 0, 1]])\n"
            "Slist = np.array([[0, 0, 1, 0, 0, 0],\n  [0, -1, 0, h, 0, 0],\n  [0, -1, 0, h, 0, -L1]]).T\n"),
           "M\n1;0;0;0,75\n0;1;0;0\n0;0;1;0,3\n0;0;0;1\nS1;0;0;1;0;0;0\nS2;0;-1;0;0,3;0;0\nS3;0;-1;0;0,3;0;-0,4\n",
           ("An arm of 2026, 3 joints, in mm\r\nM = 1 0 0 750\r\n0 1 0 0\r\n0 0 1 300\r\n0 0 0 "
            "1\r\nS1,0,0,1,0,0,0\r\nS2,0,-1,0,300,0,0\r\nS3,0,-1,0,300,0,-400")}) {
    const Result<DhReading> read = parse_dh_table(text, "t");
    EXPECT_TRUE(read) << refusal(read) << "\n" << text;
    if (!read) continue;
    const JointVector q = Vec3(0.3, 0.8, -1.1);
    const Mat3 R = rotation_about(Vec3::UnitZ(), q[0]) * rotation_about(-Vec3::UnitY(), q[1] + q[2]);
    EXPECT_LT(pose_gap(tool_pose(chain_from(read->arm), q), {R, elbow_arm_tip(q, 0.3, 0.4, 0.35)}), 1e-12) << text;
  }
}

TEST(ScrewText, OurOwnExportReadsBackAndItsExponentialsMultiplyToKdlsPose) {
  Rng rng(8);
  std::vector<Scene> scenes;
  for (const Preset& preset : arm_presets()) {
    if (preset.name != "mearm") scenes.push_back(preset.scene());  // screws cannot say that a joint mimics another
  }
  for (int i = 0; i < 100; ++i) {
    JointVector signs;
    const RobotWithChain arm =
        random_arm(rng, std::array{"RRRRRR", "RRPRRR", "PRRRPR", "PPPRRR"}[i % 4], TaskKind::Pose, i % 3 > 0);
    scenes.push_back(scene_for(redrawn(arm, rng, signs)));
  }
  for (const Scene& scene : scenes) {
    const std::string text = export_format_named("screws")->write(scene, {})->text;
    const Result<Opened> read = open_bytes("arm.py", text, {});
    ASSERT_TRUE(read) << refusal(read) << "\n" << text;
    const Chain chain = scene.chain();
    const KDL::Chain judge = judge_chain(scene.arm());
    const JointVector q = random_joints(chain, rng, false);
    EXPECT_LT(pose_gap(tool_pose(read->scene.chain(), q), judge_pose(judge, q)), 1e-9) << text;
    for (const ScrewFrame frame : {ScrewFrame::Space, ScrewFrame::Body}) {
      JointVector so_far = chain.zeros();
      for (const ExponentialStep& step : exponential_steps(chain, q, frame)) {
        so_far[step.joint] = q[step.joint];
        EXPECT_LT(pose_gap(step.product, judge_pose(judge, so_far)), 1e-11);
      }
    }
  }
}

TEST(ScrewText, NamedLengthsStayAdjustable) {
  const std::string text =
      "M = [1 0 0 L1+L2; 0 1 0 0; 0 0 1 H; 0 0 0 1]\nS1 = (0,0,1,0,0,0)\nS2 = (0,-1,0,H,0,0)\nS3 = (0,-1,0,H,0,-L1)\n";
  EXPECT_THAT(refusal(parse_dh_table(text + "L1 = L2 = 1", "t")), HasSubstr("t:3: no value is given for H"));
  EXPECT_EQ(parse_dh_table(text, "t", {.guesses_lengths = true})->doubts.size(), 3);
  Scene scene = open_table(*parse_dh_table("H = 0.3\n" + text + "L1 = 0.4, L2 = 0.35", "t")).scene;
  ASSERT_EQ(scene.named_lengths.size(), 3);
  const std::map<std::string, double> wanted = {{"H", 0.5}, {"L1", 0.9}, {"L2", 0.2}};
  for (int i = 0; i < 3; ++i) scene = *edited(scene, edit::SetNamedLength{i, wanted.at(scene.named_lengths[i].name)});
  const JointVector q = Vec3(0.3, 0.8, -1.1);
  EXPECT_LT((tool_pose(scene.chain(), q).p - elbow_arm_tip(q, 0.5, 0.9, 0.2)).norm(), 1e-12);
}

TEST(ScrewText, TheNumbersSayWhichWayASquareListRunsOrItIsRefused) {
  const std::string M = kHomeOfThree,
                    rows = "[0 0 1 0 0 0; 0 1 0 -1 0 0; 0 1 0 -1 0 1; 1 0 0 0 1 0; 0 1 0 -1 0 2; 1 0 0 0 1 0]";
  const Result<DhReading> by_rows = parse_dh_table(M + "Slist = " + rows, "t"),
                          by_columns = parse_dh_table(M + "Slist = " + rows + "'", "t");
  ASSERT_TRUE(by_rows && by_columns);
  EXPECT_EQ(by_rows->arm.robot, by_columns->arm.robot);
  EXPECT_THAT(by_rows->understood, testing::Contains(HasSubstr("are its rows")));
  const std::string gantry = "Slist = [0 0 0 0 1 0; 0 0 0 0 0 1; 0 0 0 1 0 0; 1 0 0 0 0 0; 0 1 0 0 0 0; 0 0 1 0 0 0]";
  EXPECT_THAT(refusal(parse_dh_table(M + gantry, "t")), HasSubstr("t:2: both the rows and the columns"));
  EXPECT_EQ(home_screws(chain_from(parse_dh_table(M + gantry + "'", "t")->arm)).space[0].tail<3>().y(), 1);
}

TEST(ScrewText, RoundingIsExcusedAndSaid) {
  const Result<DhReading> read =
      parse_dh_table(std::string(kHomeOfThree) + "S1 = (0.577, 0.577, 0.577, 0.17, -0.29, 0.11)", "t");
  ASSERT_TRUE(read) << refusal(read);
  EXPECT_THAT(read->understood, testing::Contains(HasSubstr("nearest exact ones: S1")));
}

TEST(ScrewText, WhatIsNoArmIsRefusedWithItsLine) {
  const std::string M = kHomeOfThree, S1 = "S1 = (0,0,1,0,0,0)\n";
  std::string many = M;
  for (int i = 1; i <= 65; ++i) many += fmt::format("S{} = (0,0,1,0,0,0)\n", i);
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {M + S1 + "S2 = (0,0,1,0,-1,0.002)", "t:3: S2 is helical"},
           {M + S1 + "S2 = (0,1,1,0,0,0)", "t:3: S2 has an ω of length 1.41421"},
           {M + S1 + "S2 = (0,0,0.99,0,0,0)", "t:3: S2 has an ω of length 0.99"},
           {M + S1 + "S2 = (0,0.4,0,0,0,1)", "write ω first"},
           {M + S1 + "S2 = (0,0,0,0,2,0)", "t:3: S2 has ω = 0"},
           {M + S1 + "S2 = (0,0,1,0,0)", "t:3: S2 has 5 numbers"},
           {M + S1 + "S2 = (0,0,1,0,0,0", "t:3: S2: a bracket is not closed"},
           {M + S1 + "S3 = (0,0,1,0,0,0)", "t:3: there is S3, but no S2"},
           {M + S1 + "[0,0,1,0,-1,0]", "t:3: these six numbers have no name"},
           {M + S1 + "S1 = (0,1,0,0,0,0)", "t:3: S1 is given here and on line 2"},
           {M + S1 + "S2 = screw(1)", "t:3: S2: screw(…) would have to be run"},
           {M + S1 + "S2 = (0,0,1,0,q1,0)", "t:3: \"q1\" is a joint's variable"},
           {M + S1 + "S2 = (0,0,1,0,a,0)\na = 2*c\nc = a", "in terms of itself"},
           {M + S1 + "S2,0,0,1,0,(0.4),0", "t:3: to a spreadsheet"},
           {M + S1 + "S2 = (0,0,1,0,-400,0)", "in metres this arm would be"},
           {M + S1 + "S2 = (0,0,1,0,-4,0)\nS3 = (0,0,1,0,-L,0)\nL = 9 cm", "t:3: -4 has no unit"},
           {M + S1 + "B1 = (0,0,1,0,0.5,0)", "t:3: B1 is not the axis S1"},
           {M + "Slist =\n0 0 1 0 0 0\nand then\n0 0 1 0 -1 0", "t:5: this row belongs to neither"},
           {M + "Slist = [0 0 1 0 0 0\n0 0 1 0 -1]", "t:3: this row of Slist has 5"},
           {M + "1 (0,0,1) (0,0,0)", "t:2: ω and v do not say which frame"},
           {S1, "t:1: the screws need M"},
           {S1 + "M = [1 0 0 0; 0 1 0 0; 0 0 1 0; 1 0 0 1]", "t:2: M: the last row"},
           {S1 + "M = [1 0.03 0 1; 0 1 0 0; 0 0 1 0; 0 0 0 1]", "t:2: M: the 3 × 3 part"},
           {many, "t:66: a screw list may have 64 joints"}})
    EXPECT_THAT(refusal(parse_dh_table(text, "t")), HasSubstr(expected)) << text;
}

TEST(ScrewText, ATableWhoseJointsAreCalledSAndBIsStillATable) {
  for (const char* text : {"joint,a,twist,d,theta,min,max\nS1,0.1,90,0.3,0,-90,90\nS2,0.4,0,0,0,-90,90\n",
                           "joint,a,alpha,d,theta,min,max\nS,0.1,90,0.3,0,-90,90\nB,0.4,0,0,0,-90,90\n"}) {
    const Result<DhReading> read = parse_dh_table(text, "t");
    ASSERT_TRUE(read) << refusal(read);
    EXPECT_FALSE(read->is_screw_list);
  }
}

}  // namespace
}  // namespace iklab
