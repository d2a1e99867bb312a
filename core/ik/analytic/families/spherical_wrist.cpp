// An arm whose last few axes meet in a point, the wrist centre. Rotating about them does not move that point, and the
// target says where it must be. So the problem splits (Pieper's decoupling): the first joints place the centre, and the
// wrist orients the tool. With three such axes this is the PUMA, the Stanford arm and most factory robots; with two, a
// five-joint hobby arm; with none, an arm that only has to reach a position.
// See Lynch & Park, Modern Robotics (2017), chapter 6.

#include <fmt/format.h>

#include "core/ik/analytic/closed_form.h"

namespace iklab {
namespace {

struct MeetingPoint {
  Vec3 point;
  double separation;  ///< how far from it the furthest line passes, in arm sizes
};

/// Where these revolute axes meet, if they do. With fewer than two, it is the nearest that they allow to the tool.
std::optional<MeetingPoint> meeting_point(std::span<const Axis> lines, const Vec3& p_tool, double size) {
  if (std::any_of(lines.begin(), lines.end(), [](const Axis& line) { return line.is_prismatic; })) return std::nullopt;
  if (lines.size() < 2) return MeetingPoint{lines.empty() ? p_tool : lines[0].nearest_to(p_tool), 0};
  const std::optional<Vec3> centre = common_point(lines, size);
  if (!centre) return std::nullopt;
  double separation = 0;
  for (const Axis& line : lines) separation = std::max(separation, line.radius_to(*centre).norm() / size);
  return MeetingPoint{*centre, separation};
}

/// How many wrist joints the task has a use for.
int full_wrist(TaskKind task) {
  if (task == TaskKind::Pose) return 3;
  return task == TaskKind::Pointing ? 2 : 0;
}

std::optional<Decoupling> recognise_spherical_wrist(const ScrewChain& arm, TaskKind task) {
  if (task == TaskKind::Heading || task == TaskKind::Elevation) return std::nullopt;
  const int n = arm.axes.size();
  for (int placing = std::max(0, n - full_wrist(task)); placing <= std::min(n, 3); ++placing) {
    FixedVector<Axis, 3> lines;
    for (int i = placing; i < n; ++i) lines.push_back(arm.axes[i]);
    // When only the pointing is given, the target fixes only points on the tool's z axis.
    if (task == TaskKind::Pointing) lines.push_back({arm.home.z(), arm.home.p, false});
    const auto meeting = meeting_point({lines.begin(), lines.end()}, arm.home.p, arm.size);
    if (!meeting) continue;
    if (const auto plan = plan_point({arm.axes.begin(), arm.axes.begin() + placing}, meeting->point, arm.size))
      return Decoupling{placing, meeting->point, *plan, std::max(plan->geometry_error, meeting->separation)};
  }
  return std::nullopt;
}

void solve_spherical_wrist(const ClosedForm& form, const Target& target, const SubproblemOptions& options,
                           SubproblemStatus& status, Seeds& seeds) {
  const ScrewChain& arm = form.arm;
  const TaskKind task = form.task;
  const int placing = form.decoupling.placing;
  const Vec3& centre = form.decoupling.centre;
  // The joints together must rotate the tool from its home orientation by this much.
  const Mat3 R_wanted = target.pose.R * arm.home.R.transpose();
  const Vec3 p_centre = target.pose.p + R_wanted * (centre - arm.home.p);
  const int wrist_joints = arm.axes.size() - placing;
  const auto wrist_axis = [&](int i) -> const Vec3& { return arm.axes[placing + i].direction; };
  // Two directions in the tool, whose aim the wrist must get right.
  const Vec3 aim = task == TaskKind::Pose && wrist_joints > 0 ? arm.axes.back().direction : arm.home.z();
  const Vec3 side = aim.unitOrthogonal();
  const Vec3 aim_wanted = R_wanted * aim, side_wanted = R_wanted * side;

  for (const auto& placed : place_point({arm.axes.begin(), arm.axes.begin() + placing}, form.decoupling.plan, centre,
                                        p_centre, arm.size, options, status)) {
    const auto emit = [&](std::initializer_list<JointMotion> wrist) {
      Seed& seed = seeds.append();
      std::copy(placed.begin(), placed.end(), seed.begin());
      std::copy(wrist.begin(), wrist.end(), seed.begin() + placing);
    };
    // Undo the first joints. What is left is the wrist's to do.
    Vec3 aim_to = aim_wanted, side_to = side_wanted;
    for (int i = 0; i < placing && wrist_joints > 0; ++i) {
      aim_to = rotated(arm.axes[i].direction, -placed[i], aim_to);
      side_to = rotated(arm.axes[i].direction, -placed[i], side_to);
    }
    if (wrist_joints == 3) {
      for (const auto& [a, b, c] :
           decompose_rotation(wrist_axis(0), wrist_axis(1), aim, aim_to, side, side_to, options, status))
        emit({a, b, c});
    } else if (wrist_joints == 2 && task == TaskKind::Pointing) {
      for (const auto& [a, b] : paden_kahan_2(wrist_axis(0), wrist_axis(1), aim, aim_to, 1, options, status))
        emit({a, b});
    } else if (wrist_joints == 2) {
      const JointMotion a = paden_kahan_1(wrist_axis(0), aim, aim_to, 1, options, status);
      emit({a, paden_kahan_1(aim, side, rotated(wrist_axis(0), -a, side_to), 1, options, status)});
    } else if (wrist_joints == 1) {
      emit({task == TaskKind::Pose ? paden_kahan_1(aim, side, side_to, 1, options, status)
                                   : paden_kahan_1(wrist_axis(0), aim, aim_to, 1, options, status)});
    } else {
      emit({});
    }
  }
}

/// For an arm with no wrist to speak of, says what is special about the joints that place its tool.
std::string describe_placing(const ClosedForm& form) {
  const auto& axes = form.arm.axes;
  const int placing = form.decoupling.placing;
  const PointPlan& plan = form.decoupling.plan;
  if (placing > 1 && std::all_of(axes.begin(), axes.begin() + placing, [](const Axis& a) { return a.is_prismatic; }))
    return "Every joint is prismatic: a gantry.";
  if (form.arm.planar) return "It moves in one plane.";
  if (placing < 2) return "Each joint can be found on its own.";
  const int first = placing == 3 && plan.pair_is_last ? 1 : 0;
  const std::string pair = form.axis_numbers(first, first + 1);
  switch (plan.pair.kind) {
    case JointPair::Kind::ParallelRevolute: return fmt::format("Axes {} are parallel: a shoulder and an elbow.", pair);
    case JointPair::Kind::IntersectingRevolute:
      return fmt::format("Axes {} meet, and swing the tool over a sphere.", pair);
    case JointPair::Kind::PrismaticAlongRevolute: return fmt::format("Joints {} move the tool over a cylinder.", pair);
    case JointPair::Kind::PrismaticAcrossRevolute:
    case JointPair::Kind::TwoPrismatic: return fmt::format("Joints {} move the tool in a plane.", pair);
    default: return "Two joints move the tool over a surface.";
  }
}

std::string describe_spherical_wrist(const ClosedForm& form) {
  const int n = form.arm.axes.size(), placing = form.decoupling.placing;
  if (n - placing < 2) return describe_placing(form);
  return fmt::format("Axes {} meet: a {} {}.", form.axis_numbers(placing, n - 1),
                     n - placing == 3 ? "spherical" : "two-joint", form.backwards ? "shoulder" : "wrist");
}

std::optional<Anatomy> spherical_wrist_anatomy(const ClosedForm& form) {
  const int placing = form.decoupling.placing;
  const int wrist_joints = form.arm.axes.size() - placing;
  const bool can_flip = wrist_joints > 0 && wrist_joints == full_wrist(form.task);
  return Anatomy{.forearm_end = form.decoupling.centre, .wrist_from = can_flip ? placing : -1};
}

}  // namespace

ClosedFormFamily spherical_wrist_family() {
  return {.id = "spherical-wrist",
          .recognise = recognise_spherical_wrist,
          .solve = solve_spherical_wrist,
          .describe = describe_spherical_wrist,
          .anatomy = spherical_wrist_anatomy,
          .is_reversible = true,
          .order = 2};
}

}  // namespace iklab
