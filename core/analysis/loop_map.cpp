#include "core/analysis/loop_map.h"

namespace iklab {
namespace {

/// The last point on the way from `good` to `bad` of which `holds` is true.
LoopSweep::Point last_point_where(const std::function<LoopSweep::Point(double)>& point_at, LoopSweep::Point good,
                                  double bad, const std::function<bool(const LoopSample&)>& holds) {
  constexpr int kBisections = 36;  // a step of a degree comes down to 1e-13 of a radian
  for (int i = 0; i < kBisections; ++i) {
    const LoopSweep::Point middle = point_at((good.at + bad) / 2);
    if (holds(middle.sample)) {
      good = middle;
    } else {
      bad = middle.at;
    }
  }
  return good;
}

}  // namespace

LoopProbe::LoopProbe(const Mechanism& mechanism, int slot, bool limits_on)
    : hinge_(mechanism.hinge()), limits_on_(limits_on), turns_(mechanism.turns()) {
  const std::vector<int> sides = crank_sides(mechanism, slot);
  for (const Mechanism::Leg& leg : mechanism.legs()) {
    if (leg.motor < 0) continue;
    const Chain& chain = leg.limb.chain;
    legs_.push_back({crank_of(leg), chain.joints[0].origin.p, leg.anchor, sides.empty() ? 1 : sides[legs_.size()],
                     chain.variables[leg.motor].limits});
  }
}

std::optional<std::pair<double, Rod>> LoopProbe::reach(const DrivenLeg& leg, const Vec3& end) {
  if (!leg.crank) return std::pair((end - leg.foot).norm(), Rod{leg.foot, end});
  const Crank& crank = *leg.crank;
  // The elbow is at a (cos θ, sin θ, 0), and as far from p as the rod is long: 2 a r cos(θ − aim) = |p|² + a² − rod².
  const Vec3 p = crank.frame.R.transpose() * (end - crank.frame.p);
  const double cosine =
      (p.squaredNorm() + square(crank.length) - square(crank.rod)) / (2 * crank.length * p.head<2>().norm());
  if (!(std::abs(cosine) <= 1)) return std::nullopt;
  const double angle = wrap_angle(std::atan2(p.y(), p.x()) + leg.side * std::acos(cosine));
  const Vec3 arm = crank.frame.R * (crank.length * Vec3(std::cos(angle), std::sin(angle), 0));
  Rod rod{crank.frame.p + arm, end};
  rod.rate = rod.direction().dot(crank.frame.z().cross(arm));
  return std::pair(angle, rod);
}

LoopSample LoopProbe::at(const Pose& tool) const {
  LoopSample sample{.is_reached = true, .is_allowed = true};
  Rods rods;
  for (const DrivenLeg& leg : legs_) {
    const std::optional<std::pair<double, Rod>> found =
        reach(leg, turns_ ? tool * leg.anchor : Vec3(tool.p + leg.anchor));
    if (!found) return {};
    if (rods.empty()) sample.first_motor = found->first;
    if (limits_on_ && leg.limits && leg.limits->clamp(found->first) != found->first) sample.is_allowed = false;
    rods.push_back(found->second);
  }
  const LoopJacobians both = loop_jacobians(rods, tool.p, hinge_);
  sample.det_A = both.det_A();
  sample.det_B = both.det_B();
  return sample;
}

Eigen::AlignedBox3d LoopProbe::bounds() const {
  Eigen::AlignedBox3d box(Vec3::Constant(-INFINITY), Vec3::Constant(INFINITY));
  for (const DrivenLeg& leg : legs_) {
    const double longest = leg.crank ? leg.crank->length + leg.crank->rod : leg.limits.value_or(Interval{}).max;
    const Vec3 centre = turns_ ? leg.foot : Vec3(leg.foot - leg.anchor);
    const Vec3 half = Vec3::Constant(longest + (turns_ ? leg.anchor.norm() : 0));
    const Eigen::AlignedBox3d own(centre - half, centre + half);
    // Legs that cannot meet have no workspace, and any box will do to show that.
    box = box.intersects(own) ? box.intersection(own) : box.merged(own);
  }
  return box;
}

double LoopMap::allowed_area() const {
  return static_cast<double>(std::ranges::count(grid.cells, true, &LoopCell::is_allowed)) *
         square(2 * slice.half_width / grid.size);
}

std::optional<SingularityType> LoopMap::singularity_at(int x, int y) const {
  const LoopCell& cell = grid.at(x, y);
  std::optional<SingularityType> found;
  for (const std::array<int, 2>& next : {std::array{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
    if (!grid.has(next[0], next[1])) continue;
    const LoopCell& other = grid.at(next[0], next[1]);
    if (other.is_reached != cell.is_reached) return SingularityType::TypeI;
    if (other.is_positive != cell.is_positive) found = SingularityType::TypeII;
  }
  return found;
}

LoopMap map_working_mode(const LoopProbe& probe, const Mat3& R, const Slice& slice, int size,
                         const Progress<LoopMap>& progress) {
  const auto map_of = [&](int cells) {
    return LoopMap{slice, filled_grid<LoopCell>(cells, progress.cancelled, [&](const auto& grid, int x, int y) {
                     const LoopSample sample = probe.at({R, slice.point(grid.middle(x), grid.middle(y))});
                     return LoopCell{sample.is_reached, sample.is_allowed, sample.det_A > 0};
                   })};
  };
  constexpr int kCoarseSize = 128;
  if (size > kCoarseSize) {
    // It takes a few milliseconds, so it is finished even in a drag, when the next is already asked for.
    progress.show(map_working_mode(probe, R, slice, kCoarseSize));
  }
  return map_of(size);
}

LoopSweep sweep_working_mode(const LoopProbe& probe, const std::function<Pose(double)>& tool_at, const Interval& range,
                             int samples) {
  using Point = LoopSweep::Point;
  const auto point_at = [&](double at) { return Point{at, probe.at(tool_at(at))}; };
  const auto is_reached = [](const LoopSample& sample) { return sample.is_reached; };
  LoopSweep sweep;
  const auto pass = [&](SingularityType type, const Point& point) {
    sweep.stretches.back().push_back(point);
    sweep.singularities.push_back({type, point});
  };
  const auto go_on_to = [&](const Point& next) {
    const Point last = sweep.stretches.back().back();
    const auto is_same_side = [&](const LoopSample& sample) {
      return sample.is_reached && (sample.det_A > 0) == (last.sample.det_A > 0);
    };
    if (!is_same_side(next.sample))
      pass(SingularityType::TypeII, last_point_where(point_at, last, next.at, is_same_side));
  };
  Point before = point_at(range.min);
  if (before.sample.is_reached) sweep.stretches.push_back({before});
  for (int i = 1; i <= samples; ++i) {
    const Point here = point_at(range.min + range.width() * i / samples);
    if (here.sample.is_reached) {
      if (!before.sample.is_reached) {
        sweep.stretches.emplace_back();
        pass(SingularityType::TypeI, last_point_where(point_at, here, before.at, is_reached));
      }
      go_on_to(here);
      sweep.stretches.back().push_back(here);
    } else if (before.sample.is_reached) {
      const Point end = last_point_where(point_at, before, here.at, is_reached);
      go_on_to(end);
      pass(SingularityType::TypeI, end);
    }
    before = here;
  }
  return sweep;
}

}  // namespace iklab
