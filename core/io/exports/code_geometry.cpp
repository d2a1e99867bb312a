#include "core/io/exports/code_geometry.h"

#include "core/kinematics/mobility.h"

namespace iklab {
namespace {

/// Generated formulas are not refined afterwards, so the arm must be special to well under a servo's step.
constexpr double kTrueEnough = 2e-5;
/// A frame or an offset that differs from nothing by less than these is rounding, and is left out of the code.
constexpr double kNoFrame = 1e-14, kNoOffset = 1e-12;

double bearing(const Vec2& v) { return std::atan2(v.y(), v.x()); }
double sense(double alignment) { return alignment > 0 ? 1 : -1; }

/// The arm at zero, in a frame in which its formulas are plain.
struct PlainArm {
  PlainArm(const Chain& chain, const Pose& T_base_plain, double unit) {
    const ChainKinematics home = kinematics_at(chain, chain.zeros());
    const Pose T = T_base_plain.inverse();
    for (const Axis& axis : home.axes) axes.push_back({T.R * axis.direction, T * axis.point / unit, axis.is_prismatic});
    tool = {T.R * home.tool.R, T * home.tool.p / unit};
  }
  std::vector<Axis> axes;
  Pose tool;
};

void declare_two_links(const Vec2& shoulder, const Vec2& elbow, const Vec2& wrist, CodeTemplate& code) {
  code.flag("elbow");
  code.list("SHOULDER", {shoulder.x(), shoulder.y()}, "Where the shoulder is, in the plane that the arm bends in.");
  code.constant("UPPER_ARM", (elbow - shoulder).norm(), "From the shoulder to the elbow.");
  code.constant("FOREARM", (wrist - elbow).norm(), "From the elbow to the wrist.");
  code.constant("SHOULDER_ZERO", bearing(elbow - shoulder), "The upper arm's angle with every joint at zero.");
  code.constant("ELBOW_ZERO", wrap_angle(bearing(wrist - elbow) - bearing(elbow - shoulder)),
                "The elbow's bend with every joint at zero.");
}

void declare_frame(const Pose& T_base_plain, double unit, CodeTemplate& code) {
  if (T_base_plain.R.isIdentity(kNoFrame) && T_base_plain.p.isZero(kNoFrame)) return;
  const Pose T = T_base_plain.inverse();
  std::vector<std::vector<double>> rows(3);
  for (int r = 0; r < 3; ++r) rows[r] = {T.R(r, 0), T.R(r, 1), T.R(r, 2), T.p[r] / unit};
  code.flag("frame");
  code.table("TO_ARM", rows, "From the base's frame to one whose z is the first axis, and whose x is the front.");
}

/// A planar arm or a SCARA: two or three parallel revolute joints, and perhaps a prismatic one along them. Or a polar
/// arm: one revolute joint and one prismatic.
bool declare_parallel(const Chain& chain, TaskKind task, double unit, CodeTemplate& code) {
  const PlainArm arm(chain, chain.plane.value_or(Pose{}), unit);
  std::vector<int> revolute, prismatic;
  for (int i = 0; i < chain.dof(); ++i) {
    if (arm.axes[i].is_prismatic) {
      prismatic.push_back(i);
    } else {
      revolute.push_back(i);
    }
  }
  const auto tilt = [&](int i) {
    return chain.plane && arm.axes[i].is_prismatic ? std::abs(arm.axes[i].direction.z())
                                                   : arm.axes[i].direction.head<2>().norm();
  };
  const bool polar = chain.plane && chain.dof() == 2 && prismatic == std::vector{1};
  if (!polar && (count(revolute) != (task == TaskKind::Heading ? 3 : 2) || count(prismatic) != (chain.plane ? 0 : 1)))
    return false;
  std::vector<double> senses(chain.dof());
  for (int i = 0; i < chain.dof(); ++i) {
    if (tilt(i) > kTrueEnough) return false;
    senses[i] = polar && i == 1 ? 1 : sense(arm.axes[i].direction.z());
  }
  const auto place = [&](int i) -> Vec2 { return arm.axes[revolute[i]].point.head<2>(); };
  const Vec2 tool = arm.tool.p.head<2>();
  code.list("SENSE", senses, "-1 for a joint that counts the other way.");
  if (polar) {
    const Vec2 rail = arm.axes[1].direction.head<2>(), reach = tool - place(0);
    code.flag("polar");
    code.list("SHOULDER", {place(0).x(), place(0).y()}, "Where the turning joint is.");
    code.constant("RAIL_ZERO", bearing(rail), "The prismatic joint's direction with every joint at zero.");
    code.list("TOOL", {reach.dot(rail), rail.x() * reach.y() - rail.y() * reach.x()},
              "The tool at zero: along the prismatic joint, and to its left.");
    return true;
  }
  code.flag("parallel");
  declare_two_links(place(0), place(1), revolute.size() == 3 ? place(2) : tool, code);
  for (int i = 0; i < count(revolute); ++i) code.text("TURN" + std::to_string(i + 1), std::to_string(revolute[i]));
  if (revolute.size() == 3) {
    code.list("HAND", {(tool - place(2)).x(), (tool - place(2)).y()},
              "From the wrist to the tool, with every joint at zero.");
    code.constant("HEADING_ZERO", bearing(arm.tool.x().head<2>()), "The tool's heading with every joint at zero.");
  }
  if (!prismatic.empty()) {
    code.flag("lift");
    code.text("SLIDE", std::to_string(prismatic[0]));
    code.constant("HEIGHT_ZERO", arm.tool.p.z(), "The tool's height with the prismatic joint at zero.");
  }
  return true;
}

/// A leg or a desk arm: a revolute base, then two or three parallel joints perpendicular to it, and perhaps a roll.
bool declare_desk(const SerialSolver& solver, double unit, CodeTemplate& code) {
  const Chain& chain = solver.chain();
  const int n = chain.dof();
  const JointVector sample = generic_joints(chain, 0);
  const Bends bends = BranchNamer(solver, sample).bends_at(sample);
  if (bends.size() < 2 || bends[1].kind != Bend::Kind::Elbow ||
      solver.task().kind != (n == 3 ? TaskKind::Position : TaskKind::Elevation))
    return false;

  // Up and front as the branch names have them.
  const ChainKinematics home = kinematics_at(chain, chain.zeros());
  const Vec3& first = home.axes[0].direction;
  double upward = first.y();
  if (std::abs(first.x()) > kClearlyToOneSide) upward = first.x();
  if (std::abs(first.z()) > kClearlyToOneSide) upward = first.z();
  const Vec3 up = first * sense(upward);
  Vec3 front = home.axes[1].direction.cross(up).normalized();
  const Vec3 reach = rotation_about(first, -sample[0]) * (tool_pose(chain, sample).p - home.axes[0].point);
  front *= sense(front.dot(reach)) * sense(bends[0].sine);
  const Pose T_base_plain{(Mat3() << front, up.cross(front), up).finished(), home.axes[0].nearest_to(Vec3::Zero())};
  const PlainArm arm(chain, T_base_plain, unit);

  std::vector<double> senses(n, 1);
  senses[0] = sense(arm.axes[0].direction.z());
  for (int i = 1; i < std::min(n, 4); ++i) {
    if (arm.axes[i].is_prismatic || across(Vec3::UnitY(), arm.axes[i].direction).norm() > kTrueEnough) return false;
    senses[i] = sense(-arm.axes[i].direction.y());  // a rotation about −y lifts the front
  }
  const Vec3 link = arm.tool.R * chain.last_link;
  if (n > 3 && (up.head<2>().norm() > kTrueEnough || std::abs(link.y()) > kTrueEnough)) return false;
  if (n == 5 && (arm.axes[4].is_prismatic || arm.axes[4].direction.cross(link).norm() > kTrueEnough)) return false;

  const auto upright = [](const Vec3& p) { return Vec2(p.x(), p.z()); };
  code.flag("desk");
  declare_frame(T_base_plain, unit, code);
  code.list("SENSE", senses, "-1 for a joint that counts the other way.");
  const Vec3 wrist = n > 3 ? arm.axes[3].point : arm.tool.p;
  declare_two_links(upright(arm.axes[1].point), upright(arm.axes[2].point), upright(wrist), code);
  const Vec3 off_roll = n == 5 ? arm.axes[4].radius_to(arm.tool.p) : Vec3::Zero(), hand = arm.tool.p - off_roll - wrist;
  code.constant("SIDE", (arm.tool.p - off_roll).y(), "How far the tool is to the left of the first axis.");
  if (n == 3) return true;
  code.list("HAND", {hand.x(), hand.z()}, "From the wrist to the tool, ahead and up, with every joint at zero.");
  code.constant("PITCH_ZERO", bearing(upright(link)), "The last link's angle with every joint at zero.");
  code.flag("roll", n == 5);
  if (off_roll.norm() * unit < kNoOffset * chain.size) return true;
  const Vec3 quarter = arm.axes[4].direction.cross(off_roll);
  code.flag("offset_tool");
  code.table("OFF_ROLL", {{off_roll.x(), off_roll.y(), off_roll.z()}, {quarter.x(), quarter.y(), quarter.z()}},
             "The tool is beside the roll axis: ahead, left and up, at no roll and at a quarter turn.");
  return true;
}

}  // namespace

std::optional<std::vector<std::string>> declare_closed_form(const SerialSolver& solver, double unit,
                                                            CodeTemplate& code) {
  const Chain& chain = solver.chain();
  const JointVector sample = generic_joints(chain, 0);
  const Bends bends = BranchNamer(solver, sample).bends_at(sample);
  if (bends.empty() || chain.dof() > 5 || count(chain.joints) != chain.dof()) return std::nullopt;
  if (!(bends.size() == 1 ? declare_parallel(chain, solver.task().kind, unit, code) : declare_desk(solver, unit, code)))
    return std::nullopt;
  std::vector<std::string> names(size_t{1} << bends.size());
  for (int branch = 0; branch < count(names); ++branch) {
    Bends chosen = bends;
    // The branch's number has a binary digit for each two-way choice, with the first as the highest.
    for (int i = 0; i < bends.size(); ++i) {
      const int digit = (branch >> (bends.size() - 1 - i)) & 1;
      chosen[i].sine = digit == 0 ? 1 : -1;
    }
    names[branch] = name_of(chosen);
  }
  return names;
}

}  // namespace iklab
