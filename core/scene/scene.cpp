#include "core/scene/scene.h"

#include "core/ik/prioritized/body_ik.h"
#include "core/kinematics/mobility.h"
#include "core/kinematics/singularity.h"
#include "core/kinematics/skeleton.h"
#include "core/kinematics/whole_robot.h"
#include "core/model/limits.h"

namespace iklab {

namespace {

/// A cell of a DH table that moves by less than this many metres has only been rounded on its way through the frames.
constexpr double kCellRounding = 1e-12;

void release_changed_cells(Scene& scene, const RobotWithChain& arm) {
  for (NamedLength& length : scene.named_lengths) {
    DhTable before = dh_table_of(scene.arm(), length.convention), after = dh_table_of(arm, length.convention);
    std::erase_if(length.uses, [&](const NamedLength::Use& use) {
      const bool has_moved =
          use.row >= count(before.rows) ? before.rows.size() != after.rows.size() : use.row >= count(after.rows);
      return has_moved || std::abs(use.cell(before) - use.cell(after)) > kCellRounding;
    });
  }
  std::erase_if(scene.named_lengths, [](const NamedLength& length) { return length.uses.empty(); });
}

/// The points of a robot that a new obstacle is placed by.
struct Landmarks {
  Vec3 base;
  Vec3 middle;  ///< of the part that moves
  std::vector<Vec3> joints;
};

Landmarks landmarks_of_chain(const Chain& chain, const JointVector& q) {
  const Skeleton skeleton(chain, q);
  return {skeleton.bones[0].axis.point,
          (skeleton.bones[std::min(1, skeleton.bones.size() - 1)].axis.point + skeleton.tool.p) / 2, skeleton.line()};
}

Landmarks landmarks_of_body(const Scene& scene) {
  const std::vector<Pose> poses = BodyModel(*scene.robot).link_poses(scene.q);
  const int target = first_unpinned_target(scene.targets);
  Landmarks landmarks{Vec3::Zero(), poses[target >= 0 ? scene.targets[target].link : scene.tip()].p};
  for (int link = 0; link < count(scene.robot->links); ++link) landmarks.joints.push_back(poses[link].p);
  return landmarks;
}

}  // namespace

bool Scene::operator==(const Scene& other) const {
  return (robot == other.robot || *robot == *other.robot) && base == other.base && targets == other.targets &&
         q.size() == other.q.size() && q == other.q && mode == other.mode && limits_on == other.limits_on &&
         wanted_free == other.wanted_free && units == other.units && poses == other.poses &&
         named_lengths == other.named_lengths && workings == other.workings && reach_set == other.reach_set &&
         world == other.world && preferences == other.preferences && path == other.path && body == other.body &&
         remembered_tool == other.remembered_tool && remembered_path == other.remembered_path;
}

JointVector Scene::chain_configuration() const { return body ? BodyModel(*robot).limb(base, tip()).gather(q) : q; }

Chain Scene::variables() const { return body ? whole_chain(hung_from_the_world(*robot)) : chain(); }

std::shared_ptr<const RobotShape> Scene::shape(Loading loading, Holding holding) const {
  if (!body) return robot_shape({robot, base, tip(), world.thickness, holding}, loading);
  ShapeSpec spec{.robot = robot, .thickness = world.thickness, .is_whole = true};
  if (!body->floats) spec.standing.push_back(Tree(*robot).root);
  for (const FrameTarget& target : targets) {
    if (target.pinned) spec.standing.push_back(target.link);
  }
  return robot_shape(spec, loading);
}

std::shared_ptr<const Collider> Scene::collider() const {
  return world.matter() ? std::make_shared<const Collider>(shape(), world) : nullptr;
}

std::shared_ptr<const Collider> Scene::path_collider() const {
  if (body) return collider();
  // A planar arm never leaves its plane. Its pen is let down to the paper by a servo of its own.
  const bool has_paper = path.kind != Path::Kind::Waypoints && !chain().plane;
  if (!has_paper && !world.matter()) return nullptr;
  return std::make_shared<const Collider>(shape(Loading::Wait, holding_on(path)), world,
                                          has_paper ? std::optional(paper_of(path)) : std::nullopt);
}

Scene scene_for(RobotWithChain arm) {
  Scene scene;
  scene.base = arm.base;
  scene.targets = {{.link = arm.tip}};
  scene.robot = std::make_shared<const Robot>(std::move(arm.robot));
  const Chain chain = scene.chain();
  scene.target().task = own_task(chain);
  scene.q = comfortable_joints(chain);
  target_the_tool(scene);
  return scene;
}

std::optional<Interval> own_limits(const Scene& scene, const Chain& chain, int variable) {
  const Joint& joint = scene.robot->joints[chain.variables[variable].robot_joint];
  return joint.type == JointType::Continuous ? std::nullopt : joint.limits;
}

void target_the_tool(Scene& scene) {
  if (scene.body) {
    put_targets_at_links(BodyModel(*scene.robot), scene.q, scene.targets);
    return;
  }
  const Chain chain = scene.chain();
  scene.target().goal = target_at(chain, scene.target().task, tool_pose(chain, scene.q));
}

void replace_robot(Scene& scene, RobotWithChain arm) {
  const Chain before = scene.chain(), after = make_chain(arm.robot, arm.base, arm.tip);
  JointVector q = clamp_to_limits(after, after.zeros());
  std::vector<NamedPose> poses = scene.poses;
  for (NamedPose& pose : poses) pose.q = q;
  JointSet wanted_free;
  bool same_joints = before.dof() == after.dof();
  for (int i = 0; i < after.dof(); ++i) {
    const Variable& variable = after.variables[i];
    std::optional<int> old = before.find_variable(variable.name);
    if (!old && before.dof() == after.dof() && !after.find_variable(before.variables[i].name)) old = i;  // renamed
    if (old && before.variables[*old].is_prismatic == variable.is_prismatic) {
      q[i] = scene.q[*old];
      for (size_t k = 0; k < poses.size(); ++k) poses[k].q[i] = scene.poses[k].q[*old];
      wanted_free[i] = scene.wanted_free[*old];
    } else {
      same_joints = false;
      q[i] = variable.is_prismatic ? usual_range(after, i).middle() : usual_range(after, i).clamp(kPi / 6);
    }
  }
  release_changed_cells(scene, arm);
  scene.robot = std::make_shared<const Robot>(std::move(arm.robot));
  scene.base = arm.base;
  scene.q = q;
  scene.poses = poses;
  scene.wanted_free = wanted_free;
  if (!same_joints) {
    scene.path.joints.clear();
    scene.preferences.natural.clear();
    scene.preferences.stiffness.clear();
  }
  FrameTarget& tool_target = scene.target();
  tool_target.link = arm.tip;
  // The target stays, and the arm is seen to reach for it anew. But it is not asked for more than it now can do.
  if (!same_joints && !can_match(after, tool_target.task)) {
    tool_target.task = own_task(after);
    const Target met = target_at(after, tool_target.task, tool_pose(after, q));
    tool_target.goal = {{met.pose.R, tool_target.goal.pose.p}, met.angle};
  }
  if (scene.mode == Mode::Forward) target_the_tool(scene);
}

Obstacle fitting_obstacle(const Scene& scene, Obstacle::Kind kind) {
  const Chain chain = scene.variables();
  const Landmarks landmarks = scene.body ? landmarks_of_body(scene) : landmarks_of_chain(chain, scene.q);
  const std::shared_ptr<const RobotShape> shape = scene.shape();
  const double step = std::pow(10, std::floor(std::log10(chain.size / 50)));
  const auto rounded = [&](const Vec3& v) -> Vec3 { return step * (v / step).array().round(); };
  // A planar arm's up is its y, and its obstacles lie in its plane.
  const Mat3 R = chain.plane ? Mat3(chain.plane->R * rotation_about(Vec3::UnitX(), -kPi / 2)) : Mat3::Identity();
  const Vec3& base = landmarks.base;
  Obstacle obstacle{
      kind, Origin::of({R, Vec3::Zero()}),
      rounded(chain.size * (kind == Obstacle::Kind::Capsule ? Vec3(0.04, 0.04, 0.12) : Vec3::Constant(0.07)))};
  if (kind == Obstacle::Kind::Floor) {
    double lowest = R.col(2).dot(base) - (chain.plane ? 0.08 * chain.size : std::max(base.z(), 0.0));
    // A body that stands on its feet has its floor under them.
    const bool is_on_its_feet = scene.body && scene.body->floats;
    for (const Vec3& p : landmarks.joints) {
      const double height = R.col(2).dot(p);
      if (!is_on_its_feet && p != base && height <= lowest + 0.03 * chain.size) lowest = height - 0.08 * chain.size;
    }
    obstacle.origin.xyz = rounded(base + (lowest - R.col(2).dot(base)) * R.col(2));
    // The robot's own shapes may hang lower than its skeleton.
    const double gap = Collider(shape, {{obstacle}}).closest(scene.q).clearance;
    if (gap < 0) obstacle.origin.xyz = rounded(obstacle.origin.xyz + (gap - 0.03 * chain.size) * R.col(2));
    return obstacle;
  }
  // Round the middle of the arm, take the first place that is clear of it and of the other obstacles.
  const Vec3& middle = landmarks.middle;
  for (int attempt = 0; attempt < 48; ++attempt) {
    const double angle = 0.3 + 2.4 * attempt, radius = (0.22 + 0.006 * attempt) * chain.size;
    obstacle.origin.xyz = rounded(middle + radius * (R * Vec3(std::cos(angle), 0, std::sin(angle))));
    const auto is_near = [&](const Obstacle& other) {
      const Vec3 apart = obstacle.origin.xyz - other.origin.xyz;
      return other.kind == Obstacle::Kind::Floor ? other.origin.pose().z().dot(apart) < obstacle.size.maxCoeff()
                                                 : apart.norm() < 0.22 * chain.size;
    };
    const std::vector<Obstacle>& others = scene.world.obstacles;
    if (Collider(shape, {{obstacle}}).closest(scene.q).clearance > 0.07 * chain.size &&
        std::none_of(others.begin(), others.end(), is_near))
      break;
  }
  return obstacle;
}

}  // namespace iklab
