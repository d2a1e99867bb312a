#include <unistd.h>

#include "core/io/open.h"
#include "core/io/scene/presets.h"
#include "core/io/scene/scene_file.h"
#include "core/io/text/text_file.h"
#include "core/io/urdf/urdf.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(SceneFiles, ReadBackAsTheyWereSaved) {
  for (const Preset& preset : arm_presets()) {
    Scene scene = preset.scene();
    scene.wanted_free.set(1);
    scene.units = {kInch, kRadian};
    scene.mode = Mode::Forward;
    Result<Scene> read = parse_scene(scene_text(scene), "s.iklab");
    ASSERT_TRUE(read) << read.error().message;
    EXPECT_LT(pose_gap(read->target().goal.pose, scene.target().goal.pose), 1e-15);  // a quaternion is between them
    read->target().goal.pose.R = scene.target().goal.pose.R;
    EXPECT_TRUE(*read == scene) << preset.name;
  }
}

TEST(SceneFiles, OfVersionOneStillOpenWhole) {
  const Result<Opened> opened = open_robot(IKLAB_SAMPLES "/version-1.iklab");
  ASSERT_TRUE(opened) << opened.error().message;
  const Scene& scene = opened->scene;
  const Chain chain = scene.chain();
  EXPECT_EQ(joint_names(chain), "shoulder, elbow, slide");
  EXPECT_EQ(chain.variables[1].limits, (Interval{-2, 2}));
  EXPECT_LT((tool_pose(chain, scene.q).p - Vec3(0.3, 0.2, 0.15)).norm(), 1e-12);
  EXPECT_EQ(scene.target().goal.pose.p, Vec3(0.3, 0.2, 0.15));
  EXPECT_EQ(scene.units, (Units{kCentimetre, kDegree}));
  EXPECT_FALSE(scene.limits_on);
  EXPECT_EQ(chain.servos.at(0).servo, (Servo{2.5, true, {0, 3}, {600, 2400}, 3, "shoulder", 1, {0, 3}}));
  EXPECT_EQ(scene.robot->links[1].visuals.at(0).rgba, Eigen::Vector4d(1, 0, 0, 1));
  EXPECT_EQ(scene.robot->links[1].inertial->mass, 0.4);
  EXPECT_EQ(scene.poses.at(0).name, "rest");
  EXPECT_EQ(scene.named_lengths.at(0).uses.size(), 1);
  EXPECT_LT(round_trip_gap(scene), 1e-12);
}

TEST(SceneFiles, OfVersionFourStillOpenWhole) {
  const Result<Opened> opened = open_robot(IKLAB_SAMPLES "/version-4.iklab");
  ASSERT_TRUE(opened) << refusal(opened);
  const Robot& robot = *opened->scene.robot;
  EXPECT_EQ(robot.joints[0].servo, (Servo{1.5, false, {1, 2}, {600, 2400}, 9, "", 1, {0, 3}, 2}));
  EXPECT_EQ(robot.wiring, Wiring::Pins);
  EXPECT_EQ(robot.extras.attributes.at("version"), "1.0");
  EXPECT_THAT(robot.joints[0].extras.elements, testing::ElementsAre(HasSubstr("<safety_controller")));
}

TEST(SceneFiles, WithABodyKeepThePoseThatTheirChainWasGivenBefore) {
  const std::string text = *read_text(IKLAB_SAMPLES "/version-3-body.iklab");
  const Result<Scene> untouched = parse_scene(text, "s.iklab");
  ASSERT_TRUE(untouched) << refusal(untouched);
  EXPECT_EQ(untouched->q.size(), 18);
  EXPECT_EQ(untouched->targets.size(), 2);
  EXPECT_EQ(untouched->robot->links[untouched->tip()].name, "right hand");
  EXPECT_THAT(untouched->poses, testing::IsEmpty());

  const Result<Scene> posed = parse_scene(replaced(text, "\"q\": [0.2617993877991494,", "\"q\": [0.5,"), "s.iklab");
  ASSERT_TRUE(posed) << refusal(posed);
  EXPECT_EQ(posed->q, untouched->q);
  ASSERT_EQ(posed->poses.size(), 1);
  EXPECT_EQ(posed->poses[0].q, JointVector(Vec6(0.5, 0, 0, 0, -1.3089969389957472, 0)));
  // Saving it again keeps that pose, and adds no other.
  EXPECT_TRUE(parse_scene(scene_text(*posed), "s.iklab")->poses == posed->poses);
}

TEST(SceneFiles, ThatAreBadNameTheLineAndTheCause) {
  const std::string good = scene_text(preset_scene("planar-2r"));
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {replaced(good, "\"version\": 5", "\"version\": 6"), "s.iklab:3: this scene was saved by a newer iklab"},
           {replaced(good, "\"base\": \"base\"", "\"base\": \"bass\""), "s.iklab:18: no link \"bass\""},
           {replaced(good, "\"axis\":[0.0,0.0,1.0]", "\"axis\":[0,0,0]"),
            "s.iklab:13: joint \"j1\" moves, but its axis has zero length"},
           {replaced(good, "\"axis\":[0.0,0.0,1.0]", "\"axis\":[0,\"x\",0]"),
            "s.iklab:13: robot/joints/0/axis must be a list of 3 numbers"},
           {replaced(good, "\"axis\":[0.0,0.0,1.0]", "\"axis\":[NaN,0,0]"), "s.iklab:13: this is not valid JSON"},
           {good.substr(0, good.size() / 2), "not valid JSON"},
           {std::string(100000, '['), "nested more than 32 deep"},
           {"{}", "not an iklab scene"}})
    EXPECT_THAT(refusal(parse_scene(text, "s.iklab")), HasSubstr(expected));
}

TEST(Names, StayTextInScenesAndUrdf) {
  RobotWithChain arm = planar_arm({1, 1});
  arm.robot.name = arm.robot.joints[0].name = arm.robot.links[1].name = "=a \"b\" <c> & 'd'\né";
  EXPECT_TRUE(*parse_scene(scene_text(scene_for(arm)), "s")->robot == arm.robot);
  EXPECT_TRUE(parse_urdf(urdf_text(arm.robot), "u")->robot == arm.robot);
  EXPECT_EQ(judge_chain(arm).getNrOfJoints(), 2);
}

TEST(Files, AFailedSaveLeavesTheOldFileWhole) {
  const std::filesystem::path folder =
      std::filesystem::path(testing::TempDir()) / ("iklab-save-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  ASSERT_TRUE(write_file(folder / "a.iklab", "old"));
  std::filesystem::create_directory(folder / ("a.iklab." + std::to_string(getpid()) + ".part"));  // blocks the draft
  EXPECT_THAT(refusal(write_file(folder / "a.iklab", "new")), HasSubstr("a.iklab: cannot write it"));
  EXPECT_EQ(*read_text(folder / "a.iklab"), "old");
  EXPECT_THAT(refusal(read_text(folder / "none.urdf")), HasSubstr("none.urdf: cannot open it"));
  EXPECT_THAT(refusal(read_text(folder)), HasSubstr("folder"));
  std::filesystem::resize_file(folder / "a.iklab", kLargestFile + 1);
  EXPECT_THAT(refusal(read_text(folder / "a.iklab")), HasSubstr("limit of 32 MB"));
  std::filesystem::remove_all(folder);
}

TEST(Files, InWindowsEncodingsReadAsUtf8) {
  EXPECT_EQ(*to_utf8("\uFEFF90°"), "90°");
  EXPECT_EQ(*to_utf8(std::string("\xFF\xFE\x39\x00\xB0\x00", 6)), "9°");
  EXPECT_EQ(*to_utf8(std::string("\xFE\xFF\x00\x39\x00\xB0", 6)), "9°");
  EXPECT_EQ(*to_utf8("90\xB0"), "90°");
  EXPECT_EQ(*to_utf8("name;alpha\r\n\x93Gr\xF6\xDF"
                     "e\x94;\x96"
                     "90\xB0\r\n"),
            "name;alpha\r\n“Größe”;–90°\r\n");
  EXPECT_EQ(*to_utf8(""), "");
  for (const char* text : {"𝜃𝑖 𝑑𝑖", "# 🙂", "臂", "θⱼ │ 90°"}) EXPECT_EQ(*to_utf8(text), text);
}

TEST(Files, OneAccentedLetterIsEnoughInEitherEncoding) {
  // From U+00A1 to U+00FF, Windows-1252 has a character's own number, and UTF-8 has it in two bytes.
  for (int code = 0xA1; code <= 0xFF; ++code) {
    const std::string utf8{static_cast<char>(0xC0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
    const auto file_with = [](const std::string& letter) { return "x,y,name\n1,2,M" + letter + "ller\n"; };
    EXPECT_EQ(*to_utf8(file_with(utf8)), file_with(utf8));
    EXPECT_EQ(*to_utf8(file_with({static_cast<char>(code)})), file_with(utf8));
  }
}

}  // namespace
}  // namespace iklab
