// Finds the tool of a robot that does not say which link it is. The shape of the tree tells an arm's joints from a
// gripper's. Names decide only what the shape leaves open.

#include <tuple>

#include "core/math/units.h"
#include "core/model/tree.h"

namespace iklab {
namespace {

bool mentions(const std::string& written, std::initializer_list<std::string_view> words) {
  const std::string name = "_" + lower_case(written) + "_";
  return std::any_of(words.begin(), words.end(), [&](auto word) { return name.find(word) != std::string::npos; });
}

bool names_a_camera(const std::string& name) {
  return mentions(name, {"camera", "_cam_", "optical", "realsense", "kinect", "_d435", "_d415", "_d405", "_zed",
                         "lidar", "_imu_", "_eye", "_depth_", "_rgb"});
}

bool names_a_sensor(const std::string& name) {
  return names_a_camera(name) || mentions(name, {"sensor", "acceleromet", "force_torque", "_range_", "sonar", "_led_"});
}

bool names_a_finger(const std::string& name) { return mentions(name, {"finger", "thumb", "knuckle"}); }

/// How strongly a link's name says "the tool is here".
int tool_likeness(const std::string& name) {
  if (names_a_sensor(name)) return 0;
  if (mentions(name, {"tool", "_tcp"})) return 3;
  if (mentions(name, {"end_effector", "endeffector", "_ee_", "_eef", "gripper_frame", "grasp", "gripperframe",
                      "attachment_site", "_pinch_"}))
    return 2;
  if (names_a_finger(name)) return 0;
  return mentions(name, {"flange", "_foot_", "_hand_", "_tip_", "grip", "palm", "claw", "suction", "vacuum"}) ? 1 : 0;
}

constexpr size_t kMaxFingers = 16;

/// Links that fixed joints hold together. Each is known by its link nearest to the base.
struct RigidBody {
  int joint = -1;             ///< the moving joint that carries it
  int carrier = -1;           ///< the body on the other side of that joint
  std::vector<int> branches;  ///< the bodies that it carries
  int joints_above = 0, joints_below = 0;
  double length_above = 0, length_below = 0;
  int tool_name = 0;          ///< the best `tool_likeness` of its links
  bool is_accessory = false;  ///< a finger, a jaw or a tilting camera: the arm carries it, but does not need it
  bool holds_a_tool = false;
};

class TipFinder {
 public:
  TipFinder(const Robot& robot, int base)
      : robot_(robot), tree_(robot), base_(base), links_(robot.links.size()), bodies_(robot.links.size()) {
    group_links();
    for (const int body : order_) find_accessories(bodies_[body]);
  }

  [[nodiscard]] int best_link() const {
    int best = base_;
    for (const int j : tree_.joints_from_root) {
      const int link = robot_.joints[j].child;
      if (links_[link].body >= 0 && tip_score(link) > tip_score(best)) best = link;
    }
    return best;
  }

 private:
  struct LinkInfo {
    int body = -1;  ///< −1 for a link that is not below the base
    Pose T_base_link;
    int depth = 0;
    bool is_on_a_camera = false;
  };

  /// Scores are compared entry by entry, so each criterion only breaks the ties of those before it.
  [[nodiscard]] std::tuple<bool, bool, bool, int, bool, int, bool, int, double> tip_score(int link) const {
    const LinkInfo& info = links_[link];
    const RigidBody& body = bodies_[info.body];
    const std::string& name = robot_.links[link].name;
    const bool is_sensor = info.is_on_a_camera || names_a_sensor(name);
    const double micrometres_out = std::round(1e6 * (info.T_base_link.p - links_[info.body].T_base_link.p).norm());
    return {body.joints_above > 0, !body.is_accessory,    body.holds_a_tool, body.joints_above, !is_sensor,
            tool_likeness(name),   !names_a_finger(name), info.depth,        micrometres_out};
  }

  void group_links() {
    links_[base_].body = base_;
    order_.push_back(base_);
    for (const int j : tree_.joints_from_root) {
      const Joint& joint = robot_.joints[j];
      const LinkInfo& above = links_[joint.parent];
      if (above.body < 0) continue;
      const std::string& name = robot_.links[joint.child].name;
      LinkInfo& info = links_[joint.child];
      info = {joint.moves() ? joint.child : above.body, above.T_base_link * joint.origin.pose(), above.depth + 1,
              names_a_camera(name) || (above.is_on_a_camera && !joint.moves() && tool_likeness(name) == 0)};
      RigidBody& body = bodies_[info.body];
      body.tool_name = std::max(body.tool_name, tool_likeness(name));
      if (!joint.moves()) continue;
      RigidBody& carrier = bodies_[above.body];
      carrier.branches.push_back(joint.child);
      order_.push_back(joint.child);
      body.joint = j;
      body.carrier = above.body;
      body.joints_above = carrier.joints_above + 1;
      const double travel = joint.is_prismatic() && joint.limits ? joint.limits->max - joint.limits->min : 0;
      body.length_above = carrier.length_above + (carrier.joint >= 0 ? offset_of(body).norm() : 0) + travel;
    }
    for (int i = count(order_) - 1; i > 0; --i) {
      const RigidBody& body = bodies_[order_[i]];
      RigidBody& carrier = bodies_[body.carrier];
      carrier.joints_below = std::max(carrier.joints_below, body.joints_below + 1);
      carrier.length_below = std::max(carrier.length_below, body.length_below + offset_of(body).norm());
    }
  }

  [[nodiscard]] const Joint& joint_of(const RigidBody& body) const { return robot_.joints[body.joint]; }
  [[nodiscard]] const Pose& pose_of(const RigidBody& body) const { return links_[joint_of(body).child].T_base_link; }
  [[nodiscard]] Vec3 axis_of(const RigidBody& body) const { return pose_of(body).R * joint_of(body).axis.normalized(); }
  /// From the joint before to the body's own.
  [[nodiscard]] Vec3 offset_of(const RigidBody& body) const {
    return pose_of(body).p - links_[body.carrier].T_base_link.p;
  }
  [[nodiscard]] std::string names_of(const RigidBody& body) const {
    return joint_of(body).name + "_" + robot_.links[joint_of(body).child].name;
  }

  /// A branch with no more joints than the arm that carries it, and a small part of its length.
  [[nodiscard]] bool is_small(const RigidBody& branch) const {
    const RigidBody& carrier = bodies_[branch.carrier];
    return branch.joints_below < carrier.joints_above && branch.length_below < carrier.length_above / 2;
  }

  /// A hand forks into small branches, of which at least two are built alike or move together.
  [[nodiscard]] bool forks_into_fingers(const RigidBody& body) const {
    std::vector<std::pair<int, bool>> builds;
    bool has_a_mimic = false;
    for (const int b : body.branches) {
      const RigidBody& branch = bodies_[b];
      if (!is_small(branch)) return false;
      if (!names_a_sensor(names_of(branch))) builds.emplace_back(branch.joints_below, joint_of(branch).is_prismatic());
      const std::optional<Mimic>& mimic = joint_of(branch).mimic;
      const auto leads = [&](int other) { return joint_of(bodies_[other]).name == mimic->leader; };
      has_a_mimic = has_a_mimic || (mimic && body.branches.size() <= kMaxFingers &&
                                    std::any_of(body.branches.begin(), body.branches.end(), leads));
    }
    std::sort(builds.begin(), builds.end());
    return has_a_mimic || std::adjacent_find(builds.begin(), builds.end()) != builds.end();
  }

  /// A roll joint rotates about the line of the link that carries it. A jaw's hinge lies across that line.
  [[nodiscard]] bool is_a_roll(const RigidBody& body) const {
    const RigidBody& carrier = bodies_[body.carrier];
    const Vec3 axis = axis_of(body), offset = offset_of(body);
    return !joint_of(body).is_prismatic() && axis.cross(axis_of(carrier)).norm() > 0.5 &&
           axis.cross(offset).norm() <= 0.3 * offset.norm();
  }

  /// A lone jaw and an arm's last joint have the same place in the tree, so here the name must help.
  [[nodiscard]] bool is_a_lone_jaw(const RigidBody& body) const {
    const RigidBody& carrier = bodies_[body.carrier];
    if (carrier.joint < 0 || is_a_roll(body) || forks_into_fingers(body)) return false;
    const std::string names = names_of(body);
    if (names_a_finger(names)) return !names_a_finger(names_of(carrier)) || mentions(names, {"moving"});
    if (body.joints_below > 0 && !joint_of(bodies_[body.branches[0]]).mimic) return false;
    if (mentions(names, {"wrist", "roll", "pitch", "yaw", "fixed", "static", "lift", "quill"})) return false;
    return mentions(names, {"jaw", "claw", "pincer"}) || mentions(joint_of(body).name, {"grip"});
  }

  void find_accessories(RigidBody& body) {
    const bool is_hand = body.joint >= 0 && forks_into_fingers(body);
    const bool is_named = body.joint >= 0 && body.tool_name > 0;
    body.holds_a_tool = body.holds_a_tool || is_hand || is_named;
    for (const int b : body.branches) {
      RigidBody& branch = bodies_[b];
      const bool is_jaw = is_a_lone_jaw(branch);
      body.holds_a_tool = body.holds_a_tool || is_jaw;
      // What moves beyond a frame such as tool0 is part of the tool, unless it leads to such a frame itself.
      const bool is_beyond_the_tool = is_named && is_small(branch) && branch.tool_name < body.tool_name &&
                                      branch.joints_below == 0 &&
                                      (names_a_sensor(names_of(branch)) || (body.tool_name >= 2 && !is_a_roll(branch)));
      branch.is_accessory = body.is_accessory || is_hand || is_jaw || is_beyond_the_tool;
    }
    for (const int b : body.branches) bodies_[b].holds_a_tool = body.holds_a_tool;
  }

  const Robot& robot_;
  Tree tree_;
  int base_;
  std::vector<LinkInfo> links_;    ///< per link
  std::vector<RigidBody> bodies_;  ///< per link, of which only those in `order_` are used
  std::vector<int> order_;         ///< every body after the one that carries it
};

}  // namespace

int likeliest_tip(const Robot& robot, int base) { return TipFinder(robot, base).best_link(); }

}  // namespace iklab
