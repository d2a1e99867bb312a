#include "core/collision/robot_shape.h"

#include <deque>

#include "core/kinematics/skeleton.h"
#include "core/kinematics/whole_robot.h"
#include "core/model/limits.h"

namespace iklab {

RobotShape::RobotShape(ShapeSpec spec, RobotSolids solids) : spec_(std::move(spec)), solids_(std::move(solids)) {
  const Robot hung = spec_.is_whole ? hung_from_the_world(robot()) : Robot();
  const Robot& moved = spec_.is_whole ? hung : robot();
  const int base = spec_.is_whole ? Tree(hung).root : spec_.base;
  chain_ = spec_.is_whole ? whole_chain(hung) : make_chain(robot(), base, spec_.tip);
  const std::vector<Pose> link_poses = LinkPoses(moved, chain_, base).at(chain_.zeros());
  const std::vector<int> body_of = find_bodies(moved, base, link_poses);
  p_base_tool_ = spec_.is_whole ? link_poses[spec_.tip].p : tool_pose(chain_, chain_.zeros()).p;
  tool_body_ = body_of[spec_.tip];
  for (int link = 0; link < count(links()); ++link) {
    for (const CollisionSolid& solid : links()[link].solids)
      parts_.push_back({solid.moved(link_poses[link]), link, body_of[link], body_of[link]});
  }
  for (const int link : spec_.standing) bodies_[body_of[link]].stands = true;
  if (spec_.is_whole) {
    add_bones(body_of, link_poses);
    return;
  }
  add_stand_ins(body_of, link_poses);
  measure_parts();
}

void RobotShape::measure_parts() {
  const Vec3& first = chain_.joints[0].origin.p;
  Nearest lowest({.cutoff = first.z(), .slack = 0.01}), at_tool({.slack = 0.01});
  for (const Part& part : parts_) {
    const PlacedSolid solid = part.solid.placed();
    if (part.body == 0 && !part.stands_in()) solid.approach_to({Obstacle::Kind::Floor, Vec3::Zero()}, {}, lowest);
    if (part.body == tool_body_)
      solid.approach_to({Obstacle::Kind::Sphere, Vec3::Zero()}, translation(p_base_tool_), at_tool);
  }
  feet_ = {first, {first.x(), first.y(), 0}, {first.x(), first.y(), lowest.best().distance}};
  tool_depth_ = -at_tool.best().distance;
}

std::vector<int> RobotShape::find_bodies(const Robot& moved, int base, const std::vector<Pose>& link_poses) {
  const Tree tree(moved);
  const std::vector<Result<Drive>> drives = resolve_mimics(moved);
  std::vector<int> body_of(moved.links.size(), -1);
  body_of[base] = 0;
  bodies_.emplace_back();
  // Crosses joint `j` from a link whose body is known. Toward the root, the joint's motion is undone.
  const auto cross = [&](int j, int from, int to, double sign) {
    const Joint& joint = moved.joints[j];
    body_of[to] = body_of[from];
    if (!joint.moves() || !drives[j] || joint_flaw(joint)) return;
    const std::optional<int> variable = chain_.find_variable(moved.joints[drives[j]->leader].name);
    if (!variable) return;
    const Pose& frame = link_poses[joint.child];
    const int before = bodies_[body_of[from]].joint;
    const bool is_on_chain = before + 1 < count(chain_.joints) && chain_.joints[before + 1].robot_joint == j;
    body_of[to] = count(bodies_);
    bodies_.push_back({body_of[from],
                       {frame.R * joint.axis.normalized(), frame.p, joint.is_prismatic()},
                       *variable,
                       sign * drives[j]->multiplier,
                       is_on_chain ? before + 1 : before});
  };
  for (int link = base; link != tree.root; link = moved.joints[tree.joint_into[link]].parent)
    cross(tree.joint_into[link], link, moved.joints[tree.joint_into[link]].parent, -1);
  for (const int j : tree.joints_from_root) {
    if (const Joint& joint = moved.joints[j]; body_of[joint.child] < 0) cross(j, joint.parent, joint.child, 1);
  }
  return body_of;
}

/// A whole body's bare link is a rod from its origin to each of its joints, as it is drawn. A platform also has a rim.
void RobotShape::add_bones(const std::vector<int>& body_of, const std::vector<Pose>& link_poses) {
  const auto add = [&](int link, int from, int to, int body) {
    const Segment core{link_poses[from].p, link_poses[to].p};
    if (body != body_of[link] || core.length() > 1e-9 * chain_.size)
      parts_.push_back({{core, rod_radius(), nullptr, {}}, link, body, body_of[link], Role::Branch});
  };
  std::vector<int> parent_of(links().size(), -1);
  for (const Joint& joint : robot().joints) {
    parent_of[joint.child] = joint.parent;
    const LinkSolids& own = links()[joint.parent];
    const bool is_dressed = own.is_whole && !own.solids.empty();
    if (!is_dressed && joint.role != iklab::Role::Virtual)
      add(joint.parent, joint.parent, joint.child, body_of[joint.is_prismatic() ? joint.child : joint.parent]);
  }
  const std::vector<LoopJoin>& loops = robot().loops;
  for (size_t i = 0; i < loops.size() && loops.size() > 2; ++i) {
    const int anchor = loops[i].anchor;
    add(parent_of[anchor], anchor, loops[(i + 1) % loops.size()].anchor, body_of[anchor]);
  }
}

void RobotShape::add_stand_ins(const std::vector<int>& body_of, const std::vector<Pose>& link_poses) {
  std::vector<Cover> cover;
  for (const LinkSolids& link : links())
    cover.push_back(!link.is_whole ? Cover::Partial : link.solids.empty() ? Cover::None : Cover::Whole);
  const StandIns stand_ins(robot(), chain_, spec_.base, spec_.tip, cover);
  const double radius = rod_radius();
  const auto add = [&](const Segment& core, double thinning, int link, int start_body, int body, Interval along,
                       Role role = Role::Limb) {
    if (start_body != body || core.length() > 1e-9 * chain_.size)
      parts_.push_back({{core, thinning * radius, nullptr, {}}, link, body, start_body, role, along});
  };

  if (stand_ins.column) add(*stand_ins.column, 1, spec_.base, 0, 0, {-stand_ins.column->length(), 0});
  const Skeleton skeleton(chain_, chain_.zeros());
  std::vector<Interval> spans = {{0, 0}};  // along the arm: the base's, and then that of the link after each joint
  double along = 0;
  for (int i = 0; i < skeleton.bones.size(); ++i) {
    const Skeleton::Bone& bone = skeleton.bones[i];
    const ChainJoint& joint = chain_.joints[i];
    const int body = body_of[robot().joints[joint.robot_joint].child], link = stand_ins.bones[i];
    const double start = along;
    if (bone.axis.is_prismatic) {
      along += std::abs(usual_range(chain_, joint.variable).clamp(0));  // at its shortest
      if (link >= 0) add({bone.axis.point, bone.carriage}, 1, link, bodies_[body].parent, body, {start, along});
    }
    for (int k = 1; k < bone.link.size(); ++k) {
      const Segment rod{bone.link[k - 1], bone.link[k]};
      if (link >= 0) add(rod, 1, link, body, body, {along, along + rod.length()});
      along += rod.length();
    }
    spans.push_back({start, along});
  }
  if (const double spread = jaw_spread(robot(), chain_, radius, spec_.holding);
      spread > 0 && stand_ins.bones.back() >= 0) {
    for (const Segment& rod : jaw_rods(chain_, skeleton.tool, spread))
      add(rod, kJawRadius, stand_ins.bones.back(), tool_body_, tool_body_, {along - 2 * spread, along});
  }
  for (const int j : stand_ins.side_joints) {
    const Joint& joint = robot().joints[j];
    // The origin of a link on a revolute joint stays where it is in its parent.
    const int start_body = body_of[joint.parent], body = joint.is_prismatic() ? body_of[joint.child] : start_body;
    add({link_poses[joint.parent].p, link_poses[joint.child].p}, kSideRodRadius,
        cover[joint.parent] == Cover::Partial ? joint.parent : joint.child, start_body, body,
        spans[bodies_[body].joint + 1], Role::Branch);
  }
}

RobotShape::Placement RobotShape::placed_at(const JointVector& q) const {
  Placement placement{std::vector<Pose>(bodies_.size()), {}, {}};
  std::vector<Pose>& motions = placement.motions;
  // The product of exponentials: each body screws about its own axis as it was at q = 0, and then goes with its parent.
  for (int i = 1; i < count(bodies_); ++i) {
    const Body& body = bodies_[i];
    const double value = body.multiplier * q[body.variable];
    Pose screw = body.axis.is_prismatic ? translation(value * body.axis.direction)
                                        : rotation(rotation_about(body.axis.direction, value));
    if (!body.axis.is_prismatic) screw.p = body.axis.point - screw.R * body.axis.point;
    motions[i] = motions[body.parent] * screw;
  }
  placement.tool = motions[tool_body_] * p_base_tool_;
  placement.parts.reserve(parts_.size());
  for (const Part& part : parts_) {
    PlacedSolid& placed = placement.parts.emplace_back(part.solid.placed());
    placed.core = {motions[part.start_body] * placed.core.from, motions[part.body] * placed.core.to};
    if (placed.mesh != nullptr) placed.pose = motions[part.body] * placed.pose;
  }
  return placement;
}

JointVector RobotShape::rates_along(const Placement& placement, int body, const Vec3& p, const Vec3& direction) const {
  JointVector rates = chain_.zeros();
  for (; body > 0; body = bodies_[body].parent) {
    const Body& moving = bodies_[body];
    const Pose& motion = placement.motions[body];
    const Vec3 axis = motion.R * moving.axis.direction;
    const Vec3 velocity = moving.axis.is_prismatic ? axis : Vec3(axis.cross(p - motion * moving.axis.point));
    rates[moving.variable] += moving.multiplier * direction.dot(velocity);
  }
  return rates;
}

double RobotShape::travel_bound(int part, int other_part, const JointVector& a, const JointVector& b) const {
  // A revolute joint moves nothing further than its angle times the longest lever that the bodies beyond it can make.
  // Joints that carry both parts move neither against the other.
  struct Side {
    int body;
    Segment core;   ///< what is known to be fixed in that body
    double beyond;  ///< and how far from that the part can be
  };
  const auto side_of = [&](int index) {
    if (index < 0) return Side{0, {}, 0};
    const CollisionSolid& solid = parts_[index].solid;
    return Side{parts_[index].body, solid.core, solid.mesh ? solid.radius : 0};  // a capsule moves as its core does
  };
  std::array sides = {side_of(part), side_of(other_part)};
  double travel = 0;
  while (sides[0].body != sides[1].body) {
    Side& side = sides[sides[0].body > sides[1].body ? 0 : 1];
    const Body& body = bodies_[side.body];
    const Axis& axis = body.axis;
    const double from = body.multiplier * a[body.variable], to = body.multiplier * b[body.variable];
    if (axis.is_prismatic) {
      travel += std::abs(to - from);
      side.beyond += std::max(std::abs(from), std::abs(to));
    } else {
      side.beyond +=
          std::sqrt(std::max(axis.radius_to(side.core.from).squaredNorm(), axis.radius_to(side.core.to).squaredNorm()));
      side.core = {axis.nearest_to(side.core.from), axis.nearest_to(side.core.to)};
      travel += std::abs(to - from) * side.beyond;
    }
    side.body = body.parent;
  }
  // A rod that a prismatic joint extends grows at its far end, as the parts beyond it see it.
  if (const int body = sides[0].body;
      body > 0 && parts_[other_part].body == body && parts_[other_part].start_body != body)
    travel += std::abs(bodies_[body].multiplier * (b - a)[bodies_[body].variable]);
  return travel;
}

std::shared_ptr<const RobotShape> robot_shape(const ShapeSpec& spec, Loading loading) {
  constexpr size_t kKept = 4;
  static std::mutex mutex;
  static std::deque<std::shared_ptr<const RobotShape>> recent;
  std::optional<RobotSolids> solids;
  {
    const std::lock_guard lock(mutex);
    const auto known = std::ranges::find(recent, spec, &RobotShape::spec);
    if (known != recent.end()) {
      std::rotate(recent.begin(), known, known + 1);
      return recent.front();
    }
    // One robot keeps the meshes that it was opened with, whatever becomes of their files.
    for (const std::shared_ptr<const RobotShape>& shape : recent) {
      if (!solids && shape->spec().robot == spec.robot) solids = shape->solids();
    }
  }
  if (!solids) solids = robot_solids(*spec.robot, loading);
  if (!solids) return nullptr;
  auto shape = std::make_shared<const RobotShape>(spec, std::move(*solids));
  const std::lock_guard lock(mutex);
  recent.push_front(shape);
  if (recent.size() > kKept) recent.pop_back();
  return shape;
}

}  // namespace iklab
