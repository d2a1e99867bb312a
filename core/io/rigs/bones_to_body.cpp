// A skeleton says nothing of how its joints may move. Elbows and knees become hinges, and the other bones ball joints.

#include <fmt/format.h>

#include "core/ik/prioritized/rigging.h"
#include "core/io/rigs/skeleton.h"
#include "core/io/tables/number_list.h"
#include "core/io/text/text_file.h"
#include "core/model/reshape.h"
#include "core/scene/scene_body.h"

namespace iklab {
namespace {

enum class BoneJoint { Rigid, Elbow, Knee, Ball };

/// Whether the name has one of these words in it, with no regard to case or to what stands between its parts.
bool bone_is_named(const std::string& written, std::string_view words) {
  std::string name = lower_case(written.substr(written.find_last_of(':') + 1));
  std::erase_if(name, [](unsigned char c) { return std::isalnum(c) == 0; });
  return std::ranges::any_of(split_at(words, ' '),
                             [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

constexpr std::string_view kSmallParts =
                               "finger thumb index middle ring pinky little toe eye jaw tongue lip brow twist roll",
                           kFeet = "foot ankle";

class Rigger {
 public:
  explicit Rigger(const Bones& bones)
      : bones_(bones), poses_(bones.size()), reach_(bones.size()), next_(bones.size(), -1), children_(bones.size()) {
    for (int i = 0; i < count(bones); ++i)
      poses_[i] = (bones[i].parent >= 0 ? poses_[bones[i].parent] : Pose()) * bones[i].T_parent_bone;
    for (int i = count(bones) - 1; i >= 0; --i) {
      const int parent = bones[i].parent;
      if (parent < 0) continue;
      ++children_[parent];
      if (reach_[i] + length(i) < reach_[parent]) continue;
      reach_[parent] = reach_[i] + length(i);
      next_[parent] = i;
    }
    for (int i = 0; i < count(bones); ++i) joints_.push_back(usual_joint(i));
    hold_the_trunk();
    fit_the_budget();
  }

  [[nodiscard]] Result<Robot> robot() const {
    Robot robot;
    robot.links.push_back({std::string(kRigRoot)});
    for (int i = 0; i < count(bones_); ++i) {
      const Bone& bone = bones_[i];
      const Pose origin = bone.parent >= 0 ? bone.T_parent_bone
                                           : rotation(y_up_to_z_up()) * translation(-poses_[0].p) * bone.T_parent_bone;
      Joint joint{.name = unused_name(robot, bone.name.empty() ? "bone" : bone.name, 0), .origin = Origin::of(origin)};
      if (joints_[i] == BoneJoint::Ball) joint.type = JointType::Continuous;
      if (joints_[i] == BoneJoint::Elbow || joints_[i] == BoneJoint::Knee) make_hinge(i, joint);
      robot.attach(bone.parent + 1, joint, joint.name);
    }
    for (int i = 0; i < count(bones_); ++i) {
      if (joints_[i] != BoneJoint::Ball) continue;
      const bool is_stiff =
          bone_is_named(bones_[i].name, "spine back chest neck torso abdomen clavicle collar hipjoint") ||
          (bone_is_named(bones_[i].name, "shoulder") && next_[i] >= 0 && joints_[next_[i]] == BoneJoint::Ball);
      const Ball ball = is_stiff ? Ball{to_radians(25), to_radians(25)} : Ball{Ball::kWidestCone, to_radians(90)};
      if (const Result<> made = make_ball(robot, i, ball); !made) return made.error();
    }
    return robot;
  }

  std::vector<int> held;  ///< the bones that there were no joints left for

 private:
  [[nodiscard]] double length(int bone) const { return bones_[bone].T_parent_bone.p.norm(); }

  [[nodiscard]] BoneJoint usual_joint(int i) const {
    const std::string& name = bones_[i].name;
    if (reach_[i] == 0) {  // turning it moves nothing that can be seen, which matters only at the end of a limb
      const bool ends_a_limb = bone_is_named(name, "hand wrist foot ankle head") &&
                               !bone_is_named(name, "end top nub") && !bone_is_named(name, kSmallParts);
      return ends_a_limb && children_[i] == 0 ? BoneJoint::Ball : BoneJoint::Rigid;
    }
    if (bones_[i].parent < 0 || length(i) == 0 || length(next_[i]) == 0 || bone_is_named(name, kSmallParts))
      return BoneJoint::Ball;
    if (bone_is_named(name, "forearm lowerarm lowarm elbow")) return BoneJoint::Elbow;
    const bool is_above_a_foot = bone_is_named(bones_[next_[i]].name, kFeet) && !bone_is_named(name, kFeet);
    return is_above_a_foot ? BoneJoint::Knee : BoneJoint::Ball;
  }

  /// A figure on feet floats, so the bones down to where its limbs part need no joints.
  void hold_the_trunk() {
    if (std::ranges::count_if(bones_, [](const Bone& bone) { return bone_is_named(bone.name, kFeet); }) < 2) return;
    int fork = 0;
    while (children_[fork] == 1) fork = next_[fork];
    for (int i = children_[fork] > 1 ? fork : -1; i >= 0; i = bones_[i].parent) joints_[i] = BoneJoint::Rigid;
  }

  /// A body has room for 58 joints. Fingers and faces go first, then bones that turn about their parent's own point,
  /// and then those that carry least. A left bone and its right one go together.
  void fit_the_budget() {
    const auto cost = [](BoneJoint joint) { return joint == BoneJoint::Rigid ? 0 : joint == BoneJoint::Ball ? 3 : 1; };
    const auto worth = [&](int i) {
      if (bone_is_named(bones_[i].name, kSmallParts)) return std::pair(0, reach_[i]);
      return std::pair(bones_[i].parent >= 0 && length(i) == 0 ? 1 : 2, reach_[i] > 0 ? reach_[i] : length(i));
    };
    std::vector<int> order;
    int total = 0;
    for (int i = 0; i < count(bones_); ++i) {
      total += cost(joints_[i]);
      if (joints_[i] != BoneJoint::Rigid) order.push_back(i);
    }
    const bool is_a_figure = joints_[0] == BoneJoint::Rigid;
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return worth(a) < worth(b); });
    for (const int i : order) {
      const auto [rank, reach] = worth(i);
      const bool is_a_twin = !held.empty() && held.size() % 2 == 1 && rank == worth(held.back()).first &&
                             reach <= 1.1 * worth(held.back()).second;
      // A figure's limbs end at its hands and feet, however much room there is.
      if (total <= kMaxJoints - kBaseVariables && !is_a_twin && !(is_a_figure && rank == 0)) break;
      total -= cost(joints_[i]);
      joints_[i] = BoneJoint::Rigid;
      held.push_back(i);
    }
  }

  /// Where the toes point, or else where the format says that a figure faces.
  [[nodiscard]] Vec3 ahead() const {
    Vec3 sum = Vec3::Zero();
    for (int i = 0; i < count(bones_); ++i) {
      if (bone_is_named(bones_[i].name, kFeet) && next_[i] >= 0)
        sum += across(Vec3::UnitY(), poses_[next_[i]].p - poses_[i].p);
    }
    return sum.norm() > 0.02 * reach_[0] ? sum.normalized() : Vec3::UnitZ();
  }

  /// It goes on bending the way that it is bent. If it is nearly straight, an elbow bends ahead and a knee back.
  void make_hinge(int i, Joint& joint) const {
    const Vec3 upper = (poses_[i].p - poses_[bones_[i].parent].p).normalized(),
               lower = (poses_[next_[i]].p - poses_[i].p).normalized();
    Vec3 axis = upper.cross(lower);
    if (axis.norm() < std::sin(to_radians(10)))
      axis = lower.cross(joints_[i] == BoneJoint::Elbow ? ahead() : Vec3(-ahead()));
    axis = axis.norm() > 0.1 ? axis.normalized() : lower.unitOrthogonal();
    const double bent = std::max(angle_about(axis, upper, lower), 0.0);
    joint.axis = poses_[i].R.transpose() * axis;
    set_joint_limits(joint, Interval{-bent, std::max(to_radians(150) - bent, 0.0)});
  }

  const Bones& bones_;
  std::vector<Pose> poses_;
  std::vector<double> reach_;  ///< the length of the longest run of bones beyond each
  std::vector<int> next_;      ///< the child that it starts with
  std::vector<int> children_;
  std::vector<BoneJoint> joints_;
};

}  // namespace

Result<Opened> open_skeleton(const Bones& bones, const std::string& file) {
  for (const Bone& bone : bones) {
    if (!(bone.T_parent_bone.p.norm() < 1e3))
      return error_at(file, 0, fmt::format("bone \"{}\" is more than 1 km from its parent", bone.name));
  }
  const Rigger rigger(bones);
  Result<Robot> robot = rigger.robot();
  if (robot && std::ranges::none_of(robot->joints, &Joint::moves))
    robot = Error{"this skeleton has no bone with any length"};
  if (const Result<> whole = robot ? check_whole(*robot) : robot.error(); !whole)
    return error_at(file, 0, whole.error().message);
  robot->name = std::filesystem::path(file).stem().string();

  const BodyModel model(*robot);
  IkProblem start = starting_problem(*robot);
  start.q.setZero();
  start.q.head<3>() = y_up_to_z_up() * bones[0].T_parent_bone.p;
  for (FrameTarget& target : start.targets) {
    // A hand is dragged by itself, and not by the tip of a finger that does not move.
    while (start.body.floats && !target.pinned && target.link > 1 && !robot->joints[target.link - 1].moves() &&
           bone_is_named(bones[target.link - 1].name, kSmallParts))
      target.link = bones[target.link - 1].parent + 1;
    if (target.is_gaze) target.set_kind(TargetKind::Position);  // a gaze is along x, and a bone may face any way
  }

  // Its trunk is dragged too, so that it can crouch.
  if (start.body.floats && target_of_link(start.targets, model.root()) < 0 &&
      count(start.targets) < Body::kMaxTargets) {
    start.targets.push_back(make_frame_target(model.root(), TargetKind::Position));
    start.targets.back().priority = 2;
  }
  stand_up(model, start);
  const int tip =
      start.targets.front().link == model.root() ? likeliest_tip(*robot, model.root()) : start.targets.front().link;
  Opened opened{scene_for({std::move(*robot), model.root(), tip})};
  if (const Result<> set = set_body(opened.scene, start.q, start.targets, start.body); !set)
    return error_at(file, 0, set.error().message);
  opened.notes.emplace_back("elbows and knees are hinges, and the other bones are ball joints");
  if (start.body.floats) opened.notes.emplace_back("it is stood on the ground");
  if (!rigger.held.empty())
    opened.notes.push_back(fmt::format("{} of the lesser bones, such as \"{}\", keep their pose", rigger.held.size(),
                                       bones[rigger.held.front()].name));
  return opened;
}

}  // namespace iklab
