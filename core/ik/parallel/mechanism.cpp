#include "core/ik/parallel/mechanism.h"

#include <algorithm>
#include <limits>

#include "core/ik/iterative/levenberg_marquardt.h"
#include "core/ik/iterative/self_motion.h"
#include "core/kinematics/mobility.h"
#include "core/math/decompositions.h"
#include "core/math/rng.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

// Lengths here are shares of the mechanism's size.
/// A mode that is found exactly closes its loops to rounding, so a wider gap shows that it is none.
constexpr double kExactClosure = 1e-9;
/// A descent stops a little short of that.
constexpr double kConvergedClosure = 1e-8;
/// Two roots for a motor that are nearer than this are one double root, which rounding splits by about its own square
/// root.
constexpr double kSameMotorValue = 1e-7;
/// A leg's family is traced in steps of this many radians. Its motor is free if it changes along that by clearly more
/// than the tracing drifts.
constexpr double kLegFamilyStep = 0.25, kFreeMotorChange = 1e-3;

/// A value of a leg's motor that puts its end where it is wanted.
struct MotorValue {
  double value;
  bool is_free;  ///< the motor can turn on from there while the end stays put
};

std::vector<MotorValue> motor_values(const Mechanism::Leg& leg, const IkQuery& query) {
  const Chain& chain = leg.limb.chain;
  const bool is_prismatic = chain.variables[leg.motor].is_prismatic;
  std::vector<MotorValue> values;
  for (const Solution& solution : leg.solver->solve(query).solutions) {
    const double value = solution.q[leg.motor];
    const auto differs = [&](double other, double by) {
      return std::abs(is_prismatic ? other - value : wrap_angle(other - value)) > by;
    };
    // A universal joint can make one rod in two ways, or in endless ways along its own axis, and a prismatic joint
    // could run backward through its foot. None of those is a mode.
    if (is_prismatic && value <= 0) continue;
    const FamilyCurve family =
        solution.family_dimension == 0
            ? FamilyCurve()
            : trace_family({chain, leg.solver->task(), query.target, chain.every_joint()}, solution.q, kLegFamilyStep);
    const bool is_free = std::any_of(family.begin(), family.end(),
                                     [&](const JointVector& q) { return differs(q[leg.motor], kFreeMotorChange); });
    if (is_free) return {{value, true}};
    if (std::all_of(values.begin(), values.end(),
                    [&](const MotorValue& other) { return differs(other.value, kSameMotorValue); }))
      values.push_back({value, false});
  }
  return values;
}

void sort_by_slot(Branches& modes) { std::ranges::sort(modes, {}, &Branch::slot); }

}  // namespace

Mechanism::Mechanism(std::shared_ptr<const BodyModel> model)
    : model_(std::move(model)), tool_(*model_->robot().find_link("tool")) {
  std::vector<LoopJoin> ends = model_->robot().loops;
  const std::vector<int> carriers = model_->limb(model_->root(), tool_).columns;
  if (model_->joint_of(carriers[0]).role == Role::Virtual) {
    platform_ = carriers;
  } else {
    ends.insert(ends.begin(), {tool_, tool_});  // the tool is itself the end of a leg
  }
  const std::vector<Pose> poses = model_->link_poses(model_->whole().zeros());
  Vec3 middle = Vec3::Zero();
  for (const auto& [end, anchor] : ends) {
    Leg leg{.limb = model_->limb(model_->root(), end), .end = end, .anchor = poses[tool_].inverse() * poses[anchor].p};
    const Chain& chain = leg.limb.chain;
    for (int i = chain.dof() - 1; i >= 0; --i) {
      if (model_->joint_of(leg.limb.columns[i]).role == Role::Driven) {
        leg.motor = i;
      } else {
        leg.pivot = i;
      }
    }
    if (leg.motor >= 0) {
      leg.solver.emplace(chain, task_for(chain, TaskKind::Position),
                         SolverOptions{.limits_on = false, .as_written = true});
      motors_.push_back(leg.limb.columns[leg.motor]);
    }
    middle += chain.joints[0].origin.p / count(ends);
    legs_.push_back(std::move(leg));
  }
  for (Leg& leg : legs_) {
    const Pose& first = leg.limb.chain.joints[0].origin;
    const Vec3 toward_tool = plane() ? Vec3(0, 1, 0) : Vec3(0, 0, -1);
    leg.outward = std::copysign(1.0, first.z().dot(toward_tool.cross(first.p - middle)));
  }
}

std::optional<Axis> Mechanism::hinge() const {
  const Chain& chain = legs_[0].limb.chain;
  return chain.dof() == 1 ? std::optional(kinematics_at(chain, chain.zeros()).axes[0]) : std::nullopt;
}

Mechanism::LegSphere Mechanism::leg_sphere(const Leg& leg, const JointVector& q) const {
  const ChainKinematics kinematics = kinematics_at(leg.limb.chain, leg.limb.gather(q));
  const Vec3& centre = kinematics.axes[leg.pivot].point;
  if (leg.motor < 0 || kinematics.axes[leg.motor].is_prismatic) return {centre, kinematics.tool.p, 1};
  const Axis& motor = kinematics.axes[leg.motor];
  const Vec3 elbow_moves_along = motor.direction.cross(centre - motor.point).normalized();
  const Vec3 rod = (kinematics.tool.p - centre).normalized();
  return {centre, kinematics.tool.p, -leg.outward * elbow_moves_along.dot(rod)};
}

Branch Mechanism::mode_at(const JointVector& q) const {
  return {.solution = {.q = q,
                       .position_error = gap(q),
                       .orientation_error = 0,
                       .family_dimension = 0,
                       .within_limits = violations(model_->whole(), q).empty(),
                       .singular = dexterity(q).is_singular(),
                       .exactness = Exactness::Exact}};
}

/// The configuration with the platform at `tool`, the motors as in `q`, and each rod pointing at its anchor.
JointVector Mechanism::assembled(const Pose& tool, JointVector q) const {
  const JointVector before = q;
  const Vec3 rpy = to_rpy(tool.R);
  for (int i = 0; i < count(platform_); ++i) q[platform_[i]] = i < 3 ? tool.p[i] : rpy[5 - i];
  // From zero, each passive joint in turn swings the rod toward its anchor. Their axes are square, so once is enough.
  for (const Leg& leg : legs_) {
    JointVector own = leg.limb.chain.zeros();
    if (leg.motor >= 0) own[leg.motor] = q[leg.limb.columns[leg.motor]];
    for (int i = 0; i < own.size(); ++i) {
      const ChainKinematics kinematics = kinematics_at(leg.limb.chain, own);
      const Axis& axis = kinematics.axes[i];
      if (i != leg.motor)
        own[i] = angle_about(axis.direction, kinematics.tool.p - axis.point, tool * leg.anchor - axis.point);
    }
    q = leg.limb.scatter(own, q);
  }
  return turns_near(model_->whole(), q, before, true);
}

double Mechanism::gap(const JointVector& q) const {
  double widest = 0;
  for (const auto& [leg, anchor] : model_->robot().loops)
    widest = std::max(widest, (model_->link_pose(leg, q).p - model_->link_pose(anchor, q).p).norm());
  return widest;
}

bool Mechanism::is_closed(double widest_gap) const { return widest_gap <= kConvergedClosure * model_->size(); }

int Mechanism::working_slot(const JointVector& q) const {
  int slot = 0;
  for (const Leg& leg : legs_) {
    if (leg.motor >= 0) slot = 2 * slot + (leg_sphere(leg, q).push < 0 ? 1 : 0);
  }
  return slot;
}

int Mechanism::assembly_slot(const JointVector& q) const { return dexterity(q).determinant < 0 ? 1 : 0; }

/// One for each leg that begins with its motor, and so has an elbow.
Bends Mechanism::elbow_bends(const JointVector& q, JointSet free_motors) const {
  Bends bends;
  for (const Leg& leg : legs_) {
    if (leg.motor != 0) continue;
    Bend bend{Bend::Kind::Elbow, {"out", "in", "straight"}, leg_sphere(leg, q).push, leg.limb.columns[leg.pivot]};
    if (free_motors[leg.limb.columns[0]]) bend.words.fill("folded");
    bends.push_back(bend);
  }
  return bends;
}

std::vector<std::string> Mechanism::working_mode_names(std::string_view separator) const {
  std::vector<std::string> names;
  Branch mode{.bends = elbow_bends(model_->whole().zeros(), {})};
  const int elbows = mode.bends.size();
  for (; mode.slot < 1 << elbows; ++mode.slot) {
    for (int k = 0; k < elbows; ++k) mode.bends[k].sine = (mode.slot >> (elbows - 1 - k) & 1) == 0 ? 1 : -1;
    names.push_back(mode.name(separator));
  }
  return names;
}

Branches Mechanism::working_modes(const Pose& target, const JointVector& near, bool limits_on) const {
  const Pose tool = turns() ? target : translation(target.p);
  // Every way of choosing one motor value for each leg.
  std::vector<JointVector> choices = {near};
  JointSet free_motors;
  for (const Leg& leg : legs_) {
    if (!leg.solver) continue;
    const int motor = leg.limb.columns[leg.motor];
    const IkQuery query{.target = {translation(tool * leg.anchor)},
                        .q = leg.limb.gather(near),
                        .limits_on = limits_on,
                        .want_nearest = false};
    std::vector<JointVector> more;
    for (const auto& [value, is_free] : motor_values(leg, query)) {
      free_motors[motor] = is_free;
      for (JointVector choice : choices) {
        choice[motor] = value;
        more.push_back(choice);
      }
    }
    choices = std::move(more);
  }
  Branches modes;
  for (const JointVector& choice : choices) {
    const JointVector q = assembled(tool, turns_near(model_->whole(), choice, near, true));
    Branch mode = mode_at(q);
    mode.solution.position_error = std::max(mode.solution.position_error, (tool_at(q).p - tool.p).norm());
    if (mode.solution.position_error > kExactClosure * model_->size()) continue;
    mode.solution.family_dimension = static_cast<int>(free_motors.count());
    mode.bends = elbow_bends(q, free_motors);
    mode.slot = working_slot(q);
    modes.push_back(mode);
  }
  sort_by_slot(modes);
  return modes;
}

// The difference of two spheres' equations is a plane. Two such planes, or one and the mechanism's own, meet in a line,
// and that meets the first sphere twice.
std::vector<Pose> Mechanism::meet_spheres(const std::vector<LegSphere>& spheres) const {
  const auto centre = [&](int i) -> Vec3 { return spheres[i].centre - legs_[i].anchor; };
  const auto radius_squared = [&](int i) { return (spheres[i].end - spheres[i].centre).squaredNorm(); };
  std::array<Vec3, 2> normals = {Vec3::UnitZ(), Vec3::UnitZ()};
  Vec2 heights = Vec2::Zero();
  for (int i = 1; i < count(spheres); ++i) {
    normals[i - 1] = centre(i) - centre(0);
    heights[i - 1] = (normals[i - 1].squaredNorm() + radius_squared(0) - radius_squared(i)) / 2;
  }
  const Vec3 along = normals[0].cross(normals[1]);
  constexpr double kParallelPlanes = 1e-12;  // the planes' normals are parallel but for rounding
  if (along.norm() <= kParallelPlanes * model_->size() * normals[1].norm()) return {};
  // From the first sphere's centre to the line, and then along the line by Pythagoras.
  const Vec3 foot = (heights[0] * normals[1] - heights[1] * normals[0]).cross(along) / along.squaredNorm();
  const double half_chord_squared = radius_squared(0) - foot.squaredNorm();
  const double rounding = 1e-13 * square(model_->size());  // a few hundred units in the last place of those squares
  if (half_chord_squared <= -rounding) return {};
  if (half_chord_squared < rounding) return {translation(centre(0) + foot)};
  const Vec3 half = std::sqrt(half_chord_squared) * along.normalized();
  return {translation(centre(0) + foot + half), translation(centre(0) + foot - half)};
}

// Damped Newton steps on the errors of the six rods' lengths, from the present pose and from random ones.
std::vector<Pose> Mechanism::search_poses(const std::vector<LegSphere>& spheres, const Pose& present) const {
  constexpr int kStarts = 300, kMaxSteps = 39;
  constexpr double kConverged = 1e-13;  // the rounding of the lengths
  constexpr double kSamePose = 1e-5;    // well above the square root of that, by which a double root is uncertain
  const double size = (spheres[0].end - spheres[0].centre).norm() + legs_[0].anchor.norm();
  struct Point {
    Pose q;
    Vec6 error;  // of each leg's length
    Jacobian J;
    double error_norm;
  };
  const auto point_at = [&](const Pose& pose) {
    Point point{pose, Vec6::Zero(), Jacobian(6, 6), 0};
    for (int i = 0; i < 6; ++i) {
      const Vec3 arm = pose.R * legs_[i].anchor, rod = pose.p + arm - spheres[i].centre;
      point.error[i] = ((spheres[i].end - spheres[i].centre).norm() - rod.norm()) / size;
      point.J.row(i) << arm.cross(rod.normalized()).transpose() / size, rod.normalized().transpose();
    }
    point.error_norm = point.error.norm();
    return point;
  };
  const auto step = [&](const Point& here, const LmState& /*state*/) {
    const JointVector twist = least_squares_step(here.J, here.error, 0.05 * here.error.squaredNorm());
    const Vec3 turn = twist.head<3>(), axis = turn.norm() > 0 ? Vec3(turn.normalized()) : Vec3::UnitZ();
    return std::optional(point_at({rotation_about(axis, turn.norm()) * here.q.R, here.q.p + size * twist.tail<3>()}));
  };
  Rng rng(1);
  std::vector<Pose> found;
  for (int start = 0; start < kStarts; ++start) {
    const auto random = [&] { return rng.uniform(-1, 1); };
    Pose pose = present;
    if (start > 0) {
      pose.R = from_quaternion(Eigen::Vector4d{random(), random(), random(), random()}.normalized());
      pose.p = 0.7 * size * Vec3{random(), random(), random()};
    }
    const DescentOf<Pose> descent = levenberg_marquardt(
        point_at(pose), step, {.max_iterations = kMaxSteps, .good_enough = kConverged, .takes_uphill_steps = true});
    const auto is_same = [&](const Pose& other) {
      return (other.p - descent.q.p).norm() / size + (other.R - descent.q.R).norm() < kSamePose;
    };
    if (descent.stop == DescentStop::Converged && std::ranges::none_of(found, is_same)) found.push_back(descent.q);
  }
  // The highest comes first. Heights are rounded, so that noise does not order equal ones.
  std::stable_sort(found.begin(), found.end(), [&](const Pose& a, const Pose& b) {
    return std::round(1e6 * a.p.z() / size) > std::round(1e6 * b.p.z() / size);
  });
  return found;
}

Branches Mechanism::assembly_modes(const JointVector& q) const {
  std::vector<LegSphere> spheres;
  spheres.reserve(legs_.size());
  for (const Leg& leg : legs_) spheres.push_back(leg_sphere(leg, q));
  Branches modes;
  for (const Pose& tool : turns() ? search_poses(spheres, tool_at(q)) : meet_spheres(spheres)) {
    const JointVector assembly = assembled(tool, q);
    Branch mode = mode_at(assembly);
    if (mode.solution.position_error > kExactClosure * model_->size()) continue;
    mode.slot = turns() ? count(modes) : assembly_slot(assembly);
    modes.push_back(mode);
  }
  sort_by_slot(modes);
  return modes;
}

std::optional<Branch> Mechanism::assembly_family(const JointVector& q) const {
  if (turns() || !is_closed(gap(q))) return std::nullopt;
  // Legs whose spheres are one and the same hold the platform no better than one of them does.
  std::vector<Vec3> centres;
  for (const Leg& leg : legs_) {
    const Vec3 centre = leg_sphere(leg, q).centre - leg.anchor;
    const auto is_same = [&](const Vec3& other) { return (other - centre).norm() < kExactClosure * model_->size(); };
    if (std::none_of(centres.begin(), centres.end(), is_same)) centres.push_back(centre);
  }
  Branch family = mode_at(q);
  family.solution.family_dimension = std::max(1, count(legs_) - count(centres));
  return family;
}

LoopDexterity Mechanism::dexterity(const JointVector& q) const {
  LoopDexterity found;
  const int n = count(legs_);
  const Mat3 R = tool_at(q).R;
  // Each column is a rod's line: its moment about the tool above its direction.
  Jacobian lines = Jacobian::Zero(6, n);
  Mat6 block = Mat6::Zero();
  for (int i = 0; i < n; ++i) {
    const LegSphere held = leg_sphere(legs_[i], q);
    const Vec3 rod = (held.end - held.centre).normalized();
    lines.col(i) << (turns() ? Vec3((R * legs_[i].anchor.normalized()).cross(rod)) : Vec3::Zero()), rod;
    block.col(i).head(n) = lines.col(i).segment(turns() ? 0 : 3, n);
    if (std::abs(held.push) < found.type_1) found = {std::abs(held.push), i, rod};
  }
  const Svd svd = decompose(lines);
  found.type_2 = svd.sigma[n - 1] / (svd.sigma[0] + std::numeric_limits<double>::min());
  found.free_twist = svd.U.col(n - 1);
  // With two or three rods, it is square to them all, also where the least singular value is lost in rounding.
  if (!turns())
    found.free_twist << Vec3::Zero(),
        Vec3(svd.U.col(0).tail<3>()).cross(n == 2 ? Vec3::UnitZ() : Vec3(svd.U.col(1).tail<3>()));
  found.determinant = determinant(block, n);
  return found;
}

Jacobian Mechanism::jacobian(const JointVector& q) const {
  const Mat3 R = tool_at(q).R;
  Jacobian lines = Jacobian::Zero(6, 6), J(6, count(motors_));
  Vec6 pushes = Vec6::Zero();
  for (int i = 0; i < count(legs_); ++i) {
    const Leg& leg = legs_[i];
    const LegSphere held = leg_sphere(leg, q);
    const Vec3 rod = (held.end - held.centre).normalized();
    lines.row(i) << (turns() ? Vec3((R * leg.anchor).cross(rod)) : Vec3::Zero()).transpose(), rod.transpose();
    if (leg.motor >= 0)
      pushes[i] = rod.dot(geometric_jacobian(leg.limb.chain, kinematics_at(leg.limb.chain, leg.limb.gather(q)))
                              .col(leg.motor)
                              .tail<3>());
  }
  constexpr double kZeroSingularValue = 1e-12;  // only what rounding has left of a zero is dropped
  int column = 0;
  for (int i = 0; i < count(legs_); ++i) {
    if (legs_[i].motor < 0) continue;
    J.col(column) = pseudoinverse_step(lines, pushes[i] * Vec6::Unit(i), kZeroSingularValue);
    ++column;
  }
  return J;
}

// Goes from `q` in many directions until the mode ends, and finds each end by bisection. The nearest end that is
// singular in the wanted way is taken.
std::optional<JointVector> Mechanism::singularity_near(const JointVector& q, SingularityType type) const {
  constexpr int kDirections = 24, kBisections = 22;
  constexpr double kFirstStep = 0.04;       // in sizes of the mechanism; the bisections bring it to 1e-8
  constexpr double kSingularEnough = 0.01;  // a measure falls only as the square root of the distance to its zero
  const Pose start = tool_at(q);
  const int slot = working_slot(q), side = assembly_slot(q);
  const std::optional<Axis> axis = hinge();
  Rng rng(1);
  std::optional<JointVector> best;
  double nearest = 2;
  for (int attempt = 0; attempt < kDirections; ++attempt) {
    Vec3 way = Vec3{rng.uniform(-1, 1), rng.uniform(-1, 1), plane() ? 0 : rng.uniform(-1, 1)}.normalized();
    if (axis || (turns() && attempt < 2)) way = Vec3(0, 0, attempt % 2 == 0 ? 1 : -1);
    // The configuration this far along that way, unless the mode has ended or crossed the singularity.
    const auto at = [&](double distance) -> std::optional<JointVector> {
      const Mat3 R = rotation_about(way, 2 * distance);
      Pose pose = translation(start.p + distance * model_->size() * way);
      if (axis) pose = translation(axis->point + R * (start.p - axis->point));
      if (turns()) pose = {R * start.R, start.p};
      for (const Branch& mode : working_modes(pose, q)) {
        const JointVector& there = mode.solution.q;
        if (mode.slot == slot && (type == SingularityType::TypeI || assembly_slot(there) == side)) return there;
      }
      return std::nullopt;
    };
    double good = 0;
    double step = kFirstStep;
    while (good < nearest && at(good + step)) good += step;
    for (int halving = 0; halving < kBisections && good < nearest; ++halving) {
      step /= 2;
      if (at(good + step)) good += step;
    }
    const std::optional<JointVector> end = good < nearest ? at(good) : std::nullopt;
    if (!end || dexterity(*end).measure(type) > kSingularEnough) continue;
    nearest = good;
    best = end;
  }
  return best;
}

}  // namespace iklab
