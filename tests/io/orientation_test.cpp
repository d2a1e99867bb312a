#include "core/io/tables/orientation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <kdl/frames.hpp>
#include <sstream>

#include "core/io/tables/number_list.h"
#include "core/io/tables/pose_files.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

Mat3 matrix_of(const KDL::Rotation& rotation) { return Mat3(rotation.data).transpose(); }

std::vector<OrientationForm> every_form() {
  using Kind = OrientationForm::Kind;
  std::vector<OrientationForm> forms = {
      {Kind::RotationVector}, {Kind::Quaternion}, {Kind::QuaternionXyzw}, {Kind::AxisAngle}, {Kind::Matrix}};
  for (const std::string_view letters : {"xyz", "XYZ"}) {
    for (int i = 0; i < 27; ++i) {
      const std::string sequence = {letters[i / 9], letters[i / 3 % 3], letters[i % 3]};
      if (const Result<OrientationForm> form = orientation_named(sequence)) forms.push_back(*form);
    }
  }
  return forms;
}

TEST(Orientations, EveryFormGivesBackItsRotationEvenInGimbalLock) {
  const std::vector<OrientationForm> forms = every_form();
  ASSERT_EQ(forms.size(), 5 + 24);
  Rng rng(1);
  for (int trial = 0; trial < 300; ++trial) {
    const auto angle = [&] { return rng.chance(0.5) ? rng.below(4) * kPi / 2 + rng.below(2) * 1e-9 : rng.angle(); };
    const Mat3 R = matrix_of(KDL::Rotation::EulerZYZ(angle(), angle(), angle()));
    for (const OrientationForm& form : forms) {
      const std::vector<double> numbers = numbers_of(form, R);
      EXPECT_LT((*rotation_from(form, numbers) - R).norm(), 1e-12) << form.sequence() << " in trial " << trial;
      if (form.kind != OrientationForm::Kind::Euler) continue;
      EXPECT_LE(std::abs(numbers[1] - (form.repeats_an_axis() ? kPi / 2 : 0)), kPi / 2 + 1e-12) << form.sequence();
    }
  }
}

TEST(Orientations, AnAngleJustPastAHalfTurnIsPositiveAndExact) {
  const Mat3 R = matrix_of(KDL::Rotation::EulerZYX(2e-12 - kPi, 0.3, 3e-12 - kPi));
  const std::vector<double> numbers = numbers_of(*orientation_named("ZYX"), R);
  EXPECT_NEAR(numbers[0], kPi + 2e-12, 1e-14);
  EXPECT_NEAR(numbers[2], kPi + 3e-12, 1e-14);
}

TEST(Orientations, AgreeWithKdl) {
  Rng rng(2);
  for (int trial = 0; trial < 100; ++trial) {
    const std::vector<double> v = {rng.angle(), rng.angle(), rng.angle()};
    const KDL::Vector turn(v[0], v[1], v[2]);
    for (const auto& [name, expected] : std::vector<std::pair<const char*, KDL::Rotation>>{
             {"ZYZ", KDL::Rotation::EulerZYZ(v[0], v[1], v[2])},
             {"ZYX", KDL::Rotation::EulerZYX(v[0], v[1], v[2])},
             {"KUKA", KDL::Rotation::EulerZYX(v[0], v[1], v[2])},
             {"xyz", KDL::Rotation::RPY(v[0], v[1], v[2])},
             {"zxz", KDL::Rotation::RotZ(v[2]) * KDL::Rotation::RotX(v[1]) * KDL::Rotation::RotZ(v[0])},
             {"rotvec", KDL::Rotation::Rot(turn, turn.Norm())}})
      EXPECT_LT((*rotation_from(*orientation_named(name), v) - matrix_of(expected)).norm(), 1e-12) << name;
  }
  for (const char* name : {"ZZY", "Zyx", "xy", "euler", ""})
    EXPECT_THAT(refusal(orientation_named(name)), HasSubstr("not a way to write an orientation"));
}

TEST(Lists, MayBeInBrackets) {
  const auto listed = [](std::string_view text) {
    std::string joined;
    for (const std::string_view value : split_list(text)) joined.append(trimmed(value)).append("|");
    return joined;
  };
  for (const char* text :
       {"1,-2,3", "[1, -2, 3]", "(1, -2, 3)", "[1 -2 3]", "[1; -2; 3]", "{1,-2,3}", "[[1], [-2], [3]]"})
    EXPECT_EQ(listed(text), "1|-2|3|") << text;
  for (const char* text : {"[[1,2,3],\n [4,5,6], [7,8,9]]", "[1 2 3; 4 5 6; 7 8 9]", "1 2 3 4 5 6 7 8 9"})
    EXPECT_EQ(listed(text), "1|2|3|4|5|6|7|8|9|") << text;
  EXPECT_EQ(listed("(1 + 2)/3,(4)"), "(1 + 2)/3|(4)|");
  EXPECT_EQ(listed("[20 cm]"), "20 cm|");
  EXPECT_EQ(listed("90 -30"), "90 -30|");
  EXPECT_EQ(listed("0,5;1"), "0|5;1|");
  EXPECT_EQ(listed("[1,,2]"), "1||2|");
}

Result<Target> target_under(const std::string& header, const std::vector<double>& row, const std::string& said = "",
                            const Chain& chain = preset_scene("ur5").chain()) {
  const std::string text = fmt::format("{}\n{}\n", header, fmt::join(row, ","));
  const auto form = said.empty() ? std::nullopt : std::optional(*orientation_named(said));
  auto file = PoseFile::open(std::make_unique<std::istringstream>(text), "t.csv", chain, PoseFile::Kind::Targets, form);
  if (!file) return file.error();
  Target target;
  JointVector q = chain.zeros();
  if (const Result<bool> read = (*file)->next(target, q); !read) return read.error();
  return target;
}

TEST(TargetFiles, HaveTheSamePoseUnderEveryUsualHeading) {
  const double yaw = 0.5, pitch = -0.3, roll = 2.1, deg = to_degrees(1);
  const KDL::Rotation R = KDL::Rotation::RPY(roll, pitch, yaw);
  double x = 0, y = 0, z = 0, w = 0, a = 0, b = 0, c = 0;
  R.GetQuaternion(x, y, z, w);
  R.GetEulerZYZ(a, b, c);
  const KDL::Vector v = R.GetRot();
  const double* m = R.data;
  struct Sample {
    std::string header;
    std::vector<double> row;
    std::string said;
  };
  const std::vector<Sample> samples = {
      {"%time,field.header.seq,field.pose.position.x,field.pose.position.y,field.pose.position.z,"
       "field.pose.orientation.x,field.pose.orientation.y,field.pose.orientation.z,field.pose.orientation.w",
       {9, 1, 1, 2, 3, x, y, z, w}},
      {"/arm/pose/position/x,/arm/pose/position/y,/arm/pose/position/z,/arm/pose/orientation/w,"
       "/arm/pose/orientation/x,/arm/pose/orientation/y,/arm/pose/orientation/z,twist.angular.x",
       {1, 2, 3, w, x, y, z, 7}},
      {"translation.x,translation.y,translation.z,rotation.x,rotation.y,rotation.z,rotation.w", {1, 2, 3, x, y, z, w}},
      {"tx,ty,tz,q_x,q_y,q_z,q_w", {1, 2, 3, x, y, z, w}},
      {"X,Y,Z,Q1,Q2,Q3,Q4,cf1", {1, 2, 3, w, x, y, z, 0}},
      {"x,y,z,q1,q2,q3,q4", {1, 2, 3, x, y, z, w}, "xyzw"},
      {"X [mm],Y [mm],Z [mm],W,P,R", {1000, 2000, 3000, roll * deg, pitch * deg, yaw * deg}},
      {"x,y,z,W,P,R", {1, 2, 3, roll * deg, pitch * deg, yaw * deg}},
      {"# Poses for a 5 m rail, in cm and degrees\nx,y,z (m),roll,pitch,yaw",
       {100, 200, 3, roll * deg, pitch * deg, yaw * deg}},
      {"x,y,z,A,B,C,S,T,E1,E2,E3", {1, 2, 3, yaw * deg, pitch * deg, roll * deg, 6, 35, 0, 0, 0}, "kuka"},
      {"actual_q_0,actual_q_1,actual_TCP_pose_0,actual_TCP_pose_1,actual_TCP_pose_2,actual_TCP_pose_3,"
       "actual_TCP_pose_4,actual_TCP_pose_5",
       {7, 7, 1, 2, 3, v[0], v[1], v[2]}},
      {"x,y,z,A (deg),B (deg),C (deg)", {1, 2, 3, yaw * deg, pitch * deg, roll * deg}, "ZYX"},
      {"x,y,z,C,B,A", {1, 2, 3, roll * deg, pitch * deg, yaw * deg}, "kuka"},
      {"x,y,z,Rx,Ry,Rz", {1, 2, 3, roll * deg, pitch * deg, yaw * deg}, "yaskawa"},
      {"x,y,z,rx,ry,rz", {1, 2, 3, roll, pitch, yaw}, "ZYX"},
      {"x,y,z,rx,ry,rz", {1, 2, 3, v[0], v[1], v[2]}, "rotvec"},
      {"x,y,z,φ,θ,ψ", {1, 2, 3, a, b, c}, "ZYZ"},
      {"x,y,z,Gier,Nick,Rollen,time", {1, 2, 3, yaw, pitch, roll, 0}, "ZYX"},
      {"actual_TCP_pose_0,actual_TCP_pose_1,actual_TCP_pose_2,actual_TCP_pose_3,actual_TCP_pose_4,actual_TCP_pose_5",
       {1, 2, 3, v[0], v[1], v[2]}},
      {"x,y,z,ax,ay,az,angle", {1, 2, 3, v[0], v[1], v[2], v.Norm()}},
      {"x,y,z,r11,r12,r13,r21,r22,r23,r31,r32,r33", {1, 2, 3, m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]}},
      {"nx,ny,nz,ox,oy,oz,ax,ay,az,px,py,pz", {m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8], 1, 2, 3}},
      {"m00,m01,m02,m03,m10,m11,m12,m13,m20,m21,m22,m23,m30,m31,m32,m33",
       {m[0], m[1], m[2], 1, m[3], m[4], m[5], 2, m[6], m[7], m[8], 3, 0, 0, 0, 1}}};
  for (const Sample& sample : samples) {
    const Result<Target> target = target_under(sample.header, sample.row, sample.said);
    ASSERT_TRUE(target) << sample.header << ": " << target.error().message;
    EXPECT_LT(pose_gap(target->pose, {matrix_of(R), {1, 2, 3}}), 1e-12) << sample.header;
  }
  EXPECT_EQ(target_under("x,y,θ", {1, 1, 0.5}, "", preset_scene("planar-3r").chain())->angle, 0.5);
}

TEST(TargetFiles, NeverSkipWhatCouldBeAnOrientation) {
  for (const std::string more : {"rx,ry,rz", "A,B,C", "O,A,T", "alpha,beta,gamma", "phi,theta,psi", "i,j,k", "nx,ny,nz",
                                 "rx,ry", "theta", "tilt", "lean (deg)", "w", "r11,r12,r13", "eins,zwei,drei",
                                 "quat0,quat1,quat2,quat3", "toolRotX,toolRotY,toolRotZ"}) {
    const std::vector<double> row(3 + split_at(more, ',').size(), 0.5);
    EXPECT_THAT(refusal(target_under("x,y,z," + more, row)), HasSubstr("--orientation")) << more;
  }
  EXPECT_THAT(refusal(target_under("x,y,z,qw,qx,qy,qz,rx", {1, 2, 3, 1, 0, 0, 0, 0})), HasSubstr("two ways"));
  EXPECT_THAT(refusal(target_under("x,y,z,q1,q2,q3,q4", {1, 2, 3, 1, 1, 1, 1})), HasSubstr("t.csv:2: a rotation's"));
  EXPECT_THAT(refusal(target_under("x,y,z,roll,pitch,yaw", {1, 2, 3, 0, 0, 0}, "rotvec")), HasSubstr("does not fit"));
  EXPECT_THAT(refusal(target_under("x,y,z", {1, 2, 3}, "ZYX")), HasSubstr("--orientation describes 3 columns"));
  EXPECT_THAT(refusal(target_under("x,y,z,joint_3", {1, 2, 3, 0})), HasSubstr("is not a joint of this arm"));
  EXPECT_TRUE(target_under("id,time,x,y,z,speed,gripper,cost", {1, 2, 1, 2, 3, 4, 5, 6}));

  Chain chain = preset_scene("panda").chain();
  for (int i = 0; i < chain.dof(); ++i) chain.variables[i].name = fmt::format("q{}", i + 1);
  EXPECT_THAT(refusal(target_under("x,y,z,q1,q2,q3,q4", {1, 2, 3, 1, 0, 0, 0}, "", chain)),
              HasSubstr("could be a quaternion, or this arm's joints"));
  EXPECT_TRUE(target_under("x,y,z,q1 (rad),q2,q3,q4", {1, 2, 3, 0, 0, 0, 0}, "", chain));
}

TEST(Orientation, APastedOneIsReadInItsFormOrAsItsLettersSay) {
  const Mat3 quarter_turn = rotation_about(Vec3::UnitX(), kPi / 2);
  for (const auto& [name, text] : {std::pair{"wxyz", "[0.7071 0.7071 0 0]"},
                                   {"wxyz", "x: 0.7071\ny: 0\nz: 0\nw: 0.7071"},
                                   {"xyzw", "0,7071\t0\t0\t0,7071"},
                                   {"kuka", "A 0, B 0, C 90"},
                                   {"xyz", "(pi/2, 0, 0)"},
                                   {"rotvec", "1 0 0\n0 0 -1\n0 1 0"}})
    EXPECT_LT((*parse_rotation(text, *orientation_named(name), kDegree) - quarter_turn).norm(), 1e-12) << text;
  EXPECT_THAT(refusal(parse_rotation("1, 2", {}, kDegree)), HasSubstr("takes 3 numbers"));
}

}  // namespace
}  // namespace iklab
