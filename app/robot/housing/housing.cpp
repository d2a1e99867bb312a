#include "app/robot/housing/housing.h"

#include <algorithm>
#include <deque>

#include "app/draw/primitives.h"
#include "core/kinematics/forward.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

std::vector<Pose> link_frames(const Chain& chain, const JointVector& q) {
  std::vector<Pose> frames(1);
  for (const ChainJoint& joint : chain.joints) {
    frames.push_back(frames.back() * joint.origin);
    frames.back().move_on_z(joint.is_prismatic, joint.value(q));
  }
  return frames;
}

void add_painted(Solid solid, Colour colour, int layer, std::vector<Solid>& solids) {
  solid.colour = colour;
  solid.layer = layer;
  if (colour.a > 0 && solid.scale.minCoeff() > 0) solids.push_back(std::move(solid));
}

/// The same shape somewhere else, and of another size.
Solid placed(Solid solid, const Pose& pose, const Vec3& scale) {
  solid.pose = pose;
  solid.scale = scale;
  return solid;
}

}  // namespace

Housing::Housing(const Robot& robot, Chain chain)
    : chain_(std::move(chain)),
      foot_(solid_of({{{Vec2::Zero(), 1}}, 0.13, 0.06})),
      pad_(solid_of({{{{0.7, 0.7}, 0.3}, {{-0.7, 0.7}, 0.3}, {{-0.7, -0.7}, 0.3}, {{0.7, -0.7}, 0.3}}, 1, 0.2})) {
  const bool has_jaws = jaw_spread(robot, chain_, 1, Holding::Nothing) > 0;
  plan_ = plan_arm(chain_, has_jaws);
  castings_ = castings_of(plan_, has_jaws);
}

std::vector<Pose> Housing::motions(const JointVector& q) const {
  std::vector<Pose> frames = link_frames(chain_, q);
  const std::vector<Pose> home = link_frames(chain_, chain_.zeros());
  for (int i = 0; i < count(frames); ++i) frames[i] = frames[i] * home[i].inverse();
  return frames;
}

/// It spans the joint's travel, and more if the joint has gone beyond that.
Solid Housing::rail(int joint, const std::vector<Pose>& motions) const {
  const Station& own = plan_.stations[joint];
  const Vec3& way = own.axis.direction;
  const Pose& before = motions[joint];
  const double out = way.dot(before.inverse() * (motions[joint + 1] * own.entry) - own.entry), end = 2 * own.radius;
  const Interval range = usual_range(chain_, chain_.joints[joint].variable);
  const double travel = std::max(std::abs(range.min), std::abs(range.max)), back = travel - range.width();
  Interval span{std::min(back, out) - end, std::max(travel, out) + end};
  if (own.kind == Station::Kind::Boom) {
    const double front =
        out + way.dot((joint + 1 < count(plan_.stations) ? plan_.stations[joint + 1].entry : plan_.hand) - own.entry);
    span = {std::min({front, -end, out >= 0 ? out - travel - end : 0}), std::max(front, end)};
  }
  const bool is_quill =
      joint > 0 && own.kind == Station::Kind::Boom && skew(plan_.stations[joint - 1].axis, own.axis) < kClearlyOblique;
  const double half_width = (is_quill ? 0.42 : 0.62) * own.radius;
  return {is_quill ? Solid::Shape::Cylinder : Solid::Shape::Box,
          before * Pose{frame_with_z(way), own.entry + span.middle() * way},
          {half_width, half_width, span.width() / 2}};
}

void Housing::add_arm(const JointVector& q, const Grip& grip, const Paint& paint, int layer,
                      std::vector<Solid>& solids) const {
  const std::vector<Pose> moved = motions(q);
  for (const auto& [link, finish, solid] : castings_)
    add_painted(placed(solid, moved[link + 1] * solid.pose, solid.scale), paint(link, finish), layer, solids);
  const int last = count(plan_.stations) - 1;
  for (int joint = 0; joint <= last; ++joint) {
    if (plan_.stations[joint].axis.is_prismatic)
      add_painted(rail(joint, moved), paint(joint, Finish::Shell), layer, solids);
  }

  // The hand is laid out along its z axis, from the end of the last link.
  const Pose tool = tool_pose(chain_, q),
             hand{tool.R * frame_with_z((tool.R.transpose() * moved.back().R * plan_.ahead).normalized()),
                  moved.back() * plan_.hand};
  const double r = radius(last), to_tool = hand.z().dot(tool.p - hand.p);
  const auto add = [&](const Solid& shape, double aside, Interval along, const Vec2& half, Finish finish) {
    add_painted(placed(shape, hand * translation({0, aside, along.middle()}), {half.x(), half.y(), along.width() / 2}),
                paint(last, finish), layer, solids);
  };
  if (grip.holds_pen) add({Solid::Shape::Cylinder}, 0, {0, to_tool}, Vec2::Constant(0.25 * r), Finish::Trim);
  if (grip.spread == 0) return;
  const double jaw = kJawRadius * hand_radius(), palm = 0.7 * r;
  add(pad_, 0, {0, palm}, {0.55 * r, std::max(grip.spread, 0.85 * r) + 1.2 * jaw}, Finish::Trim);
  for (const double side : {-1.0, 1.0})
    add(pad_, side * grip.spread, {0.8 * palm, std::max(to_tool + 0.4 * grip.spread, palm + 1.4 * r)},
        {0.36 * r, 0.8 * jaw}, Finish::Trim);
}

void Housing::add_column(double floor, const Paint& paint, std::vector<Solid>& solids) const {
  const Vec3& top = plan_.mount;
  const double r = radius(0) * (plan_.style == ArmPlan::Style::Plates ? 1.45 : 1), height = top.z() - floor;
  if (height < 0) return;  // it hangs from above
  add_painted({Solid::Shape::Cylinder, translation(top - Vec3(0, 0, height / 2)), {r, r, height / 2}},
              paint(-1, Finish::Shell), 0, solids);
  add_painted(placed(foot_, translation({top.x(), top.y(), floor}), Vec3::Constant((height > 4 * r ? 2.1 : 1.55) * r)),
              paint(-1, Finish::Trim), 0, solids);
}

Skeleton Housing::skeleton(const JointVector& q) const {
  Skeleton arm(chain_, q);
  const std::vector<Pose> moved = motions(q);
  for (int i = 0; i < count(arm.bones); ++i) {
    const Station& own = plan_.stations[i];
    Skeleton::Bone& bone = arm.bones[i];
    const Pose& motion = moved[i + 1];
    const Vec3 next = i + 1 < count(arm.bones) ? motion * plan_.stations[i + 1].entry : arm.tool.p;
    // A hinge with a neck that ends in the next housing is known by its own drum.
    const bool is_at_entry = (motion * own.exit - next).norm() < 0.5 * own.radius ||
                             (i + 1 == count(arm.bones) && own.axis.radius_to(plan_.hand).norm() < own.radius);
    bone.carriage = (own.kind == Station::Kind::Boom ? moved[i] : motion) * (is_at_entry ? own.entry : own.exit);
    if (!bone.axis.is_prismatic) bone.axis.point = bone.carriage;
    bone.link = {bone.carriage, next};
  }
  return arm;
}

std::shared_ptr<const Housing> housing_of(const Robot& robot, const std::shared_ptr<const IkSolver>& solver) {
  constexpr size_t kKept = 3;  // the user's arm, a lesson's, and a film's
  static std::deque<std::pair<std::weak_ptr<const IkSolver>, std::shared_ptr<const Housing>>> kept;
  for (const auto& [owner, housing] : kept) {
    if (owner.lock() == solver) return housing;
  }
  if (kept.size() == kKept) kept.pop_front();
  return kept.emplace_back(solver, std::make_shared<const Housing>(robot, solver->variables())).second;
}

}  // namespace iklab
