// Joint 1 keeps the tool's height along its axis, and its distance from a point of that axis. Those two conditions are
// linear in the x and y to which joint 2 turns the tool. But a turn keeps x² + y², and that is the quartic.

#include "core/ik/analytic/general/quartic.h"

#include <Eigen/LU>

#include "core/ik/fast/eigenvalues.h"

namespace iklab {
namespace {

using QuarticRoots = FixedVector<JointMotion, 4>;

/// The angles at which vᵀ Q v = 0, for v = (cos, sin, 1). Nothing unless each root is simple or clearly complex.
/// `scale` is the size of the terms that Q is the difference of.
std::optional<QuarticRoots> roots_on_circle(const Mat3& Q, double scale) {
  // The slope at a root, and the value beside a complex pair, in units of the scale.
  constexpr double kLeastSlope = 1e-5, kLeastValue = 1e-9;
  // x = tan(φ/2) is infinite at the best of eight directions, so that the quartic's first coefficient is large.
  Vec3 far = Vec3::Zero();
  double lead = 0;
  const JointMotion eighth = JointMotion::from_cos_sin(std::sqrt(0.5), std::sqrt(0.5));
  JointMotion direction = kNoMotion;
  for (int i = 0; i < 8; ++i, direction = direction - eighth) {
    const Vec3 v(direction.cos, direction.sin, 1);
    if (const double value = v.dot(Q * v); std::abs(value) > std::abs(lead)) std::tie(far, lead) = std::pair(v, value);
  }
  if (!(std::abs(lead) > kLeastSlope * scale)) return std::nullopt;
  Mat3 powers;  // (1 + x²) v is this times (1, x, x²)
  powers << -far.x(), 2 * far.y(), far.x(), -far.y(), -2 * far.x(), far.y(), 1, 0, 1;
  const Mat3 P = powers.transpose() * Q * powers / lead;
  SmallEigenproblem::Matrix companion{};
  companion[0] = {-2 * P(1, 2), -2 * P(0, 2) - P(1, 1), -2 * P(0, 1), -P(0, 0)};
  for (int i = 1; i < 4; ++i) companion[i][i - 1] = 1;
  const SmallEigenproblem problem(companion, 4);
  if (!problem.converged()) return std::nullopt;

  QuarticRoots roots;
  for (const std::complex<double>& root : problem.values()) {
    const double x = root.real();
    const bool is_real = root.imag() == 0;
    double squared = square(lead / scale / square(1 + x * x));
    for (const std::complex<double>& other : problem.values())
      squared *= is_real && &other == &root ? square((1 + x * x) / 2) : std::norm(other - x);
    if (squared < square(is_real ? kLeastSlope : kLeastValue)) return std::nullopt;
    const Vec3 v = powers * Vec3(1, x, x * x) / (1 + x * x);
    if (is_real) roots.push_back(JointMotion::from_cos_sin(v.x(), v.y()));
  }
  return roots;
}

/// The turn about z from one point to another. Nothing if they are too near the axis to tell.
std::optional<JointMotion> turn_in_plane(const Vec2& from, const Vec2& to) {
  constexpr double kLeastRadius = 1e-3;
  const double cos = from.dot(to), sin = from.x() * to.y() - from.y() * to.x(),
               radii = std::sqrt(cos * cos + sin * sin);
  if (!(radii > square(kLeastRadius))) return std::nullopt;
  return JointMotion::from_cos_sin(cos / radii, sin / radii);
}

}  // namespace

std::optional<PositionQuartic> PositionQuartic::prepare(const ScrewChain& arm, TaskKind task) {
  constexpr double kClearlySkew = 0.01;  // the distance between the axes, times the sine of their angle
  if (task != TaskKind::Position || arm.axes.size() != 3 || arm.has_prismatic_joint()) return std::nullopt;
  const Axis &first = arm.axes[0], &second = arm.axes[1], &third = arm.axes[2];
  const double moment = first.direction.cross(second.direction).dot(second.point - first.point) / arm.size;
  if (std::abs(moment) < kClearlySkew) return std::nullopt;

  PositionQuartic quartic;
  quartic.size_ = arm.size;
  const Pose T_base_second{frame_with_z(second.direction), second.point / arm.size};
  quartic.T_first_base_ = Pose{frame_with_z(first.direction), first.point / arm.size}.inverse();
  quartic.T_first_second_ = quartic.T_first_base_ * T_base_second;
  const Vec3 radius = third.radius_to(arm.home.p) / arm.size;
  Mat3& tool = quartic.tool_;
  tool << radius, third.direction.cross(radius), (third.nearest_to(arm.home.p) - second.point) / arm.size;
  tool = T_base_second.R.transpose() * tool;
  quartic.squared_ << 2 * tool.col(2).dot(tool.col(0)), 2 * tool.col(2).dot(tool.col(1)),
      tool.col(2).squaredNorm() + radius.squaredNorm();
  const Pose& link = quartic.T_first_second_;
  Mat2 conditions;
  conditions << link.R.row(2).head<2>(), (link.p.transpose() * link.R).head<2>();
  quartic.from_conditions_ = conditions.inverse();
  return quartic;
}

std::optional<Seeds> PositionQuartic::solve(const Vec3& target) const {
  const Pose& link = T_first_second_;
  const Vec3 goal = T_first_base_ * Vec3(target / size_);
  Eigen::Matrix<double, 2, 3> wanted;
  wanted << -link.R(2, 2) * tool_.row(2), -squared_ / 2 - link.p.dot(link.z()) * tool_.row(2);
  wanted.col(2) += Vec2(goal.z() - link.p.z(), (goal.squaredNorm() - link.p.squaredNorm()) / 2);
  const Eigen::Matrix<double, 2, 3> turned = from_conditions_ * wanted, before = tool_.topRows<2>();
  const std::optional<QuarticRoots> roots = roots_on_circle(turned.transpose() * turned - before.transpose() * before,
                                                            turned.squaredNorm() + before.squaredNorm());
  if (!roots) return std::nullopt;
  Seeds seeds;
  for (const JointMotion& third : *roots) {
    const Vec3 v(third.cos, third.sin, 1);
    const Vec2 xy = turned * v;
    const Vec3 placed = link * Vec3(xy.x(), xy.y(), tool_.row(2).dot(v));
    const auto first = turn_in_plane(placed.head<2>(), goal.head<2>()), second = turn_in_plane(before * v, xy);
    if (!first || !second) return std::nullopt;
    seeds.push_back({*first, *second, third});
  }
  return seeds;
}

}  // namespace iklab
