#include "core/collision/collider.h"

namespace iklab {
namespace {

constexpr DistanceQuery kToTheDigitsShown{.slack = 1e-3};
constexpr double kNarrowGap = 0.005;  ///< in arm sizes
/// A part that is this near to a surface, in arm sizes, rests on it. That is a centimetre for an arm of a metre.
constexpr double kRestingGap = 0.01;
/// Two distances that differ by less, in arm sizes, are equal but for rounding error.
constexpr double kEqualGaps = 1e-12;

/// The paper lies on a table that goes on under the arm. If it is higher than the arm's foot, it lies on a block.
std::pair<Convex, Pose> support_of(const Paper& paper, const Chain& chain) {
  const Pose T_paper_base = paper.pose.inverse();
  const double height = -std::min(T_paper_base.p.z(), (T_paper_base * chain.joints[0].origin.p).z());
  if (height <= kRestingGap * chain.size) return {{Obstacle::Kind::Floor, Vec3::Zero()}, paper.pose};
  const Vec2 middle = paper.sheet.center(), half = paper.sheet.sizes() / 2;
  return {{Obstacle::Kind::Box, {half.x(), half.y(), height / 2}},
          paper.pose * translation({middle.x(), middle.y(), -height / 2})};
}

/// How far a shape reaches above the paper.
double height_above(const Paper& paper, const Convex& convex, const Pose& pose) {
  const Vec3 up = pose.R.transpose() * paper.pose.z();
  const double middle = paper.pose.z().dot(pose.p - paper.pose.p);
  if (convex.kind == Obstacle::Kind::Floor) return up.z() > 1 - 1e-9 ? middle : INFINITY;
  return convex.kind == Obstacle::Kind::Box ? middle + up.cwiseAbs().dot(convex.size) : INFINITY;
}

}  // namespace

Collider::Collider(std::shared_ptr<const RobotShape> shape, CollisionWorld world, const std::optional<Paper>& paper)
    : shape_(std::move(shape)), world_(std::move(world)) {
  for (int k = 0; k < count(world_.obstacles) && world_.on; ++k) {
    const Obstacle& obstacle = world_.obstacles[k];
    add_barrier({obstacle.kind, obstacle.size}, obstacle.origin.pose(), k, paper);
  }
  if (paper) {
    paper_up_ = paper->pose.z();
    const auto [convex, pose] = support_of(*paper, shape_->chain());
    add_barrier(convex, pose, Contact::kPaper, paper);
  }
  std::vector<Pair> fixed;
  for (int i = 0; i < count(shape_->parts()); ++i) {
    const RobotShape::Part& part = shape_->parts()[i];
    for (int k = 0; k < count(barriers_); ++k) {
      if (is_standing(part, barriers_[k])) continue;
      std::vector<Pair>& list = part.body == 0 ? fixed : pairs_;
      list.push_back({i, k, -1});
    }
  }
  if (world_.on && world_.self_collision) {
    for (const auto& [part, other] : shape_->self_pairs()) pairs_.push_back({part, -1, other});
  }
  Nearest nearest(kToTheDigitsShown);
  fixed_ = search(shape_->chain().zeros(), fixed, nearest);
}

void Collider::add_barrier(const Convex& convex, const Pose& pose, int obstacle, const std::optional<Paper>& paper) {
  const Chain& chain = shape_->chain();
  const Pose inverse = pose.inverse();
  const auto rests_on_top = [&](const Vec3& foot) {
    const Approach found = pose * approach(inverse * foot, convex);
    return std::abs(found.distance) < kRestingGap * chain.size && found.outward.z() > 0.9;
  };
  const bool is_a_table =
      convex.kind == Obstacle::Kind::Box && !chain.plane && std::ranges::any_of(shape_->feet(), rests_on_top);
  barriers_.push_back({convex, pose, inverse, obstacle, paper && height_above(*paper, convex, pose) < 1e-6 * chain.size,
                       convex.kind == Obstacle::Kind::Floor || is_a_table});
}

/// The base is meant to meet what the robot stands on, and so is a column or a turntable that only turns there.
bool Collider::is_standing(const RobotShape::Part& part, const Barrier& barrier) const {
  if (shape_->spec().is_whole) return barrier.is_stood_on && shape_->bodies()[part.body].stands;
  if (part.body == 0) return barrier.is_stood_on || barrier.obstacle == Contact::kPaper;
  const RobotShape::Body& body = shape_->bodies()[part.body];
  if (!barrier.is_stood_on || body.parent != 0) return false;
  if (part.stands_in()) return body.axis.radius_to(part.solid.core.to).norm() <= shape_->rod_radius();
  const Vec3 up = barrier.convex.kind == Obstacle::Kind::Floor ? barrier.pose.z() : Vec3::UnitZ();
  const double tilt =
      body.axis.is_prismatic ? std::abs(up.dot(body.axis.direction)) : up.cross(body.axis.direction).norm();
  if (tilt > kRounding) return false;
  const double resting = kRestingGap * shape_->chain().size;
  Nearest nearest({.cutoff = resting, .slack = 0.1});
  part.solid.placed().approach_to(barrier.convex, barrier.pose, nearest);
  return std::abs(nearest.best().distance) < resting;
}

double Collider::least_gap(const RobotShape::Placement& placement, const Pair& pair) const {
  const PlacedSolid& part = placement.parts[pair.part];
  if (pair.barrier < 0) {
    const PlacedSolid& other = placement.parts[pair.other_part];
    return (part.centre() - other.centre()).norm() - part.reach() - other.reach();
  }
  const Barrier& barrier = barriers_[pair.barrier];
  return approach(barrier.inverse * part.centre(), barrier.convex).distance - part.reach();
}

void Collider::measure(const RobotShape::Placement& placement, const Pair& pair, Nearest& nearest) const {
  const PlacedSolid& solid = placement.parts[pair.part];
  if (pair.barrier < 0) {
    solid.approach_to(placement.parts[pair.other_part], nearest);
    return;
  }
  const Barrier& barrier = barriers_[pair.barrier];
  if (!barrier.is_under_pen) {
    solid.approach_to(barrier.convex, barrier.pose, nearest);
    return;
  }

  const RobotShape::Part& part = shape_->parts()[pair.part];
  const Chain& chain = shape_->chain();
  const Pose pressed = translation(-pen_pressure_depth(chain) * paper_up_) * barrier.pose;
  if (!part.stands_in()) {
    solid.approach_to(barrier.convex, shape_->is_in_hand(part) ? pressed : barrier.pose, nearest);
    return;
  }
  // A link beyond the tool point may come down to the paper, but not go through it.
  if (part.role == RobotShape::Role::Branch)
    PlacedSolid{solid.core, 0, nullptr, {}}.approach_to(barrier.convex, pressed, nearest);
  // The last stretch of a bare arm is the pen, which comes to a point. It may lean until it is 20° above the paper.
  const double pen_length = std::max(3 * shape_->rod_radius(), 0.03 * chain.size);
  PlacedSolid above = solid;
  if ((above.core.from - placement.tool).norm() < (above.core.to - placement.tool).norm())
    std::swap(above.core.from, above.core.to);
  const double within = pen_length - (above.core.to - placement.tool).norm();
  if (within >= above.core.length()) return;
  if (within > 0) above.core.to = above.core.at(1 - within / above.core.length());
  above.approach_to(barrier.convex, barrier.pose, nearest);
}

ContactPoint Collider::search(const JointVector& q, std::span<const Pair> pairs, Nearest& nearest) const {
  const RobotShape::Placement placement = shape_->placed_at(q);
  const double rounding = kEqualGaps * shape_->chain().size;
  int best = -1;
  const auto consider = [&](int i) {
    const double to_beat = nearest.best().distance;
    measure(placement, pairs[i], nearest);
    // Where the nearest point is a joint, both of its links tie, and rounding must not choose between them.
    if (nearest.best().distance < to_beat - (best < 0 ? 0 : rounding)) best = i;
  };
  // Capsules are measured at once. Meshes cost more, so the likeliest go first, and most of the others are pruned.
  std::vector<std::pair<double, int>> meshes;
  for (int i = 0; i < count(pairs); ++i) {
    const double least = least_gap(placement, pairs[i]);
    if (!nearest.may_improve(least)) continue;
    const auto is_mesh = [&](int part) { return part >= 0 && placement.parts[part].mesh != nullptr; };
    if (is_mesh(pairs[i].part) || is_mesh(pairs[i].other_part)) {
      meshes.emplace_back(least, i);
    } else {
      consider(i);
    }
  }
  std::sort(meshes.begin(), meshes.end());
  for (auto next = meshes.begin(); next != meshes.end() && nearest.may_improve(next->first); ++next)
    consider(next->second);
  if (best < 0) return {};
  const Pair& pair = pairs[best];
  const Approach& found = nearest.best();
  return {{found.distance, shape_->bodies()[shape_->parts()[pair.part].body].joint,
           pair.barrier < 0 ? Contact::kRobot : barriers_[pair.barrier].obstacle, pair.part, pair.other_part},
          found.point,
          found.outward};
}

ContactPoint Collider::closest(const JointVector& q) const {
  const double size = shape_->chain().size;
  // Real links pass close by design, and those gaps would hide the one to the obstacles.
  const bool hides_own_gaps = !barriers_.empty() && has_own_shapes(shape_->robot());
  const auto own = hides_own_gaps ? std::ranges::find(pairs_, -1, &Pair::barrier) : pairs_.end();
  Nearest nearest(kToTheDigitsShown);
  ContactPoint best = search(q, {pairs_.begin(), own}, nearest);
  if (own != pairs_.end()) {
    Nearest nearer({.cutoff = std::min(best.clearance, kNarrowGap * size), .slack = kToTheDigitsShown.slack});
    if (const ContactPoint itself = search(q, {own, pairs_.end()}, nearer); itself.part >= 0) best = itself;
  }
  return fixed_.clearance < best.clearance - kEqualGaps * size ? fixed_ : best;
}

double Collider::room(const JointVector& q, double enough) const {
  if (fixed_.clearance < 0) return fixed_.clearance;
  Nearest nearest(DistanceQuery::for_room(enough));
  static_cast<void>(search(q, pairs_, nearest));
  return nearest.lower_bound();
}

bool Collider::holds_hand(const JointVector& q) const {
  const RobotShape::Placement placement = shape_->placed_at(q);
  return fixed_.clearance < 0 || std::any_of(pairs_.begin(), pairs_.end(), [&](const Pair& pair) {
           return pair.barrier >= 0 && shape_->is_fixed_to_tool(shape_->parts()[pair.part]) &&
                  room_of(placement, pair, 0) < 0;
         });
}

bool Collider::holds(const Vec3& p) const {
  return std::any_of(barriers_.begin(), barriers_.end(), [&](const Barrier& barrier) {
    return !barrier.is_under_pen && approach(barrier.inverse * p, barrier.convex).distance < shape_->tool_depth();
  });
}

}  // namespace iklab
