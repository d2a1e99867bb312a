#include "core/io/urdf/urdf.h"

#include "core/io/open.h"
#include "core/io/text/text_file.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

/// Links a, b and c on line 2, and then `joints` from line 3.
std::string urdf_with(const std::string& joints) {
  return "<robot name='r'>\n<link name='a'/><link name='b'/><link name='c'/>\n" + joints + "\n</robot>";
}

std::string urdf_joint(const std::string& name, const std::string& type, const std::string& links,
                       const std::string& body = "") {
  return "<joint name='" + name + "' type='" + type + "'><parent link='" + links[0] + "'/><child link='" + links[1] +
         "'/>" + body + "</joint>\n";
}

/// A robot whose first joint, on line 3, has this type and body.
std::string urdf_arm(const std::string& type, const std::string& body) {
  return urdf_with(urdf_joint("j", type, "ab", body) +
                   urdf_joint("t", "fixed", "bc", "<origin xyz='0 1 0'/><axis xyz='0 0 0'/>"));
}

Chain chain_in(const std::string& text) { return make_chain(parse_urdf(text, "r.urdf")->robot, 0, 2); }

TEST(Urdf, AMissingAxisIsXAndAnAxisOfAnyLengthIsNormalised) {
  for (const char* axis : {"", "<axis/>", "<axis xyz='2 0 0'/>", "<axis xyz=' +1\t0\n.0 '/>"})
    EXPECT_LT(
        (tool_pose(chain_in(urdf_arm("continuous", axis)), JointVector::Constant(1, kPi / 2)).p - Vec3::UnitZ()).norm(),
        1e-15)
        << axis;
}

TEST(Urdf, LimitsFollowTheJointsType) {
  EXPECT_FALSE(
      chain_in(urdf_arm("continuous", "<limit lower='0' upper='0' effort='1' velocity='1'/>")).variables[0].limits);
  EXPECT_EQ(chain_in(urdf_arm("revolute", "<limit effort='1' velocity='1'/>")).variables[0].limits, (Interval{0, 0}));
  EXPECT_EQ(chain_in(urdf_arm("revolute", "<limit lower='1' upper='9'/>")).variables[0].limits, (Interval{1, 9}));
  EXPECT_THAT(parse_urdf(urdf_arm("prismatic", "<limit lower='0' upper='1'/>"), "r.urdf")->warnings,
              testing::ElementsAre(HasSubstr("r.urdf:3")));
}

TEST(Urdf, AQuaternionOriginIsRead) {
  const Chain chain =
      chain_in(urdf_arm("continuous", "<origin quat_xyzw='0 0 0.7071067811865476 0.7071067811865476'/>"));
  EXPECT_LT((tool_pose(chain, chain.zeros()).p + Vec3::UnitX()).norm(), 1e-15);
}

TEST(Urdf, BadFilesAreRefusedWithTheLineAndTheCause) {
  const std::string ab = urdf_joint("j", "continuous", "ab");
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {urdf_arm("continuous", "<origin xyz='0,5 0 0'/>"),
            "r.urdf:3: <origin xyz=\"0,5 0 0\">: numbers take a decimal point"},
           {urdf_arm("continuous", "<origin xyz='nan 0 0'/>"),
            "r.urdf:3: <origin xyz=\"nan 0 0\">: \"nan\" is not a finite number"},
           {urdf_arm("continuous", "<origin xyz=''/>"), "needs 3 numbers, not 0"},
           {urdf_arm("Revolute", ""), R"(r.urdf:3: joint "j" has the type "Revolute")"},
           {urdf_arm("continuous", "<origin xyz='${L} 0 0'/>"), "this is a xacro expression"},
           {urdf_with("<xacro:include filename='x'/>"), "r.urdf:3: \"x\" is no robot file"},
           {urdf_with(ab + urdf_joint("k", "fixed", "bd")), "r.urdf:4: no link \"d\"; links are a, b, c"},
           {urdf_with(ab), "are both roots"},
           {urdf_with(ab + urdf_joint("k", "fixed", "cb")), "r.urdf:4: link \"b\" has two parents"},
           {urdf_with(urdf_joint("j", "fixed", "bc") + urdf_joint("k", "fixed", "cb")), "hangs from a loop"},
           {urdf_with(ab + urdf_joint("j", "fixed", "bc")), "r.urdf:4: two joints are called \"j\""},
           {"<robot name='r'>\n<link name='a'>\n</robot>", "r.urdf:2:"},
           {"<sdf/>", "not a <sdf>"}})
    EXPECT_THAT(refusal(parse_urdf(text, "r.urdf")), HasSubstr(expected));
}

TEST(Urdf, AFlawStopsOnlyTheChainThatItIsOn) {
  for (const auto& [type, body, expected] :
       std::vector<std::array<std::string, 3>>{{"continuous", "<axis xyz='0 0 0'/>", "zero length"},
                                               {"revolute", "<limit lower='1' upper='0'/>", "above its upper"},
                                               {"floating", "", "is floating"},
                                               {"continuous", "<mimic joint='nobody'/>", "not a moving joint"},
                                               {"continuous", "<mimic joint='k'/>", "cycle"}}) {
    const Robot robot =
        parse_urdf(urdf_with(urdf_joint("j", "continuous", "ab") + urdf_joint("k", type, "ac", body)), "r.urdf")->robot;
    EXPECT_FALSE(chain_flaws(robot, 0, 1).fatal);
    EXPECT_EQ(chain_flaws(robot, 0, 1).warnings.size(), 1);
    EXPECT_THAT(chain_flaws(robot, 0, 2).fatal.value_or(Flaw()).message, HasSubstr(expected));
  }
}

TEST(Urdf, MimicsOfMimicsResolveThroughASideBranch) {
  RobotWithChain arm = planar_arm({1, 1});
  arm.robot.attach(0, {.name = "side", .type = JointType::Continuous, .mimic = Mimic{"j1", 2, 0.1}}, "side_link");
  arm.robot.joints[1].mimic = Mimic{"side", -1, 0.3};
  const Chain chain = chain_from(arm);
  ASSERT_EQ(chain.dof(), 1);
  EXPECT_NEAR(chain.joints[1].value(JointVector::Constant(1, 0.5)), -(2 * 0.5 + 0.1) + 0.3, 1e-15);
}

TEST(Urdf, WhatWouldChangeAnAnswerIsNotLeftOut) {
  const std::string file = testing::TempDir() + "misspelt.urdf";
  ASSERT_TRUE(write_file(file, urdf_with(urdf_joint("j", "continuous", "ab", "<axis xyz='0 0 1' rpy='0 0 0'/>") +
                                         urdf_joint("k", "continuous", "bc", "<origin xzy='0 0 1'/>"))));
  EXPECT_THAT(refusal(open_robot(file)), HasSubstr(R"(misspelt.urdf:4: joint "k": <origin> has no attribute "xzy")"));
  EXPECT_THAT(open_robot(file, {.tip = "b"})->warnings, testing::ElementsAre(HasSubstr("not on the chain")));
  const auto with_inertial = [](const std::string& body) {
    return parse_urdf("<robot name='r'><link name='a'><inertial>" + body + "</inertial></link></robot>", "r.urdf");
  };
  EXPECT_THAT(refusal(with_inertial("<mass value='1,5'/>")), HasSubstr("r.urdf:1: <mass"));
  EXPECT_EQ(with_inertial("<mass value='2'/><inertia ixx='nan'/>")->robot.links[0].inertial->mass, 2);
}

}  // namespace
}  // namespace iklab
