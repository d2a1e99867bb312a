#include "core/ik/iterative/self_motion.h"

#include "core/ik/iterative/damped_least_squares.h"
#include "core/ik/iterative/newton_refine.h"
#include "core/kinematics/singularity.h"
#include "core/math/decompositions.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// The part of `v` that does not move the tool. Singular values below `zero` count as zero.
JointVector null_part(const Problem& problem, const Svd& svd, JointVector v, double zero = kSingular) {
  for (int i = 0; i < v.size(); ++i) v[i] = problem.moving[i] ? v[i] : 0;
  for (int k = 0; k < svd.rank(zero); ++k) v -= svd.V.col(k).dot(v) * svd.V.col(k);
  return v;
}

using Directions = FixedVector<JointVector, 6>;

/// Adds the part of `v` that is new to the orthonormal `directions`, if it is longer than `least`.
bool add_direction(Directions& directions, JointVector v, double least) {
  for (const JointVector& known : directions) v -= known.dot(v) * known;
  if (directions.full() || v.norm() < least) return false;
  directions.push_back(v.normalized());
  return true;
}

/// How far a neighbour is looked for. An isolated root leaves an error of this to the power of its multiplicity.
constexpr double kProbe = 0.04;
/// A descent that starts beside the floor of a valley needs few steps to reach it.
constexpr DescentOptions kToTheFloor{.max_iterations = 25};

/// An orthonormal basis of the null space, each vector as near to one joint's own as the others leave it.
Directions null_directions(const Problem& problem, const JointVector& q, double zero) {
  constexpr double kTie = 1e-9;  // so that rounding does not choose between joints that take equal parts
  constexpr double kLeastNewPart = 0.1;
  const Svd svd = decompose(problem.linearise(q).J);
  Directions basis;
  for (bool grew = true; grew;) {
    JointVector longest = JointVector::Zero(q.size());
    for (int i = 0; i < q.size(); ++i) {
      JointVector part = null_part(problem, svd, JointVector::Unit(q.size(), i), zero);
      for (const JointVector& known : basis) part -= known.dot(part) * known;
      if (part.norm() > longest.norm() + kTie) longest = part;
    }
    grew = add_direction(basis, longest, kLeastNewPart);
  }
  return basis;
}

/// The problem with the joint that `step` moves most held still.
Problem with_leader_held(Problem problem, const JointVector& step) {
  Eigen::Index leader = 0;
  step.cwiseAbs().maxCoeff(&leader);
  problem.moving.reset(leader);
  return problem;
}

/// The independent directions in which there are solutions a short way from `q`, and one such solution. A family need
/// not lie along any one null direction, but it must move the leading joint of some of them.
Directions ways_out(const Problem& problem, const JointVector& q, JointVector& neighbour) {
  constexpr double kLeastNewPart = 0.4;  // the chords of one curved family differ by less than this sine
  const Directions null_space = null_directions(problem, q, kSingular);
  Directions ways;
  for (const JointVector& direction : null_space) {
    for (const double stride : {kProbe, -kProbe}) {
      const std::optional<JointVector> landed = step_along_family(problem, q, stride * direction);
      if (!landed || configuration_distance(problem.chain, q, *landed) > 4 * kProbe) continue;
      if (add_direction(ways, configuration_difference(problem.chain, q, *landed).normalized(), kLeastNewPart))
        neighbour = *landed;
      break;
    }
  }
  return ways;
}

}  // namespace

std::optional<JointVector> step_along_family(const Problem& problem, const JointVector& q, const JointVector& step) {
  return newton_refine(with_leader_held(problem, step), problem.stepped(q, step));
}

bool is_in_flat_valley(const Problem& problem, const JointVector& q) {
  // A double root leaves an error of about 1e-4 at the probe, and a triple root 1e-5. A valley must be flatter.
  constexpr double kWeak = 1e-4, kFlat = 1e-6;
  for (const JointVector& direction : null_directions(problem, q, kWeak)) {
    for (const double stride : {kProbe, -kProbe}) {
      const Descent floor = damped_least_squares(with_leader_held(problem, direction),
                                                 problem.stepped(q, stride * direction), kToTheFloor);
      if (floor.error_norm < kFlat) return true;
    }
  }
  return false;
}

FamilyCurve trace_valley(const Problem& problem, const JointVector& q, double spacing, double highest) {
  constexpr double kWeak =
      0.01;  // the singular value that rounding an arm's angles can give to what was a null direction
  constexpr int kMaxSteps = 60;
  FamilyCurve floor{q};
  const Directions weak = null_directions(problem, q, kWeak);
  for (const double sense : {1.0, -1.0}) {
    JointVector here = q, direction = weak.empty() ? JointVector::Zero(q.size()) : JointVector(sense * weak[0]);
    for (int step = 0; step < kMaxSteps && direction.norm() > 0.5; ++step) {
      const JointVector ahead = problem.stepped(here, spacing * direction.normalized());
      const Descent next = damped_least_squares(with_leader_held(problem, direction), ahead, kToTheFloor);
      if (next.error_norm > highest || configuration_distance(problem.chain, ahead, next.q) > spacing) break;
      if (step > 3 && configuration_distance(problem.chain, q, next.q) < spacing / 2) return floor;
      here = next.q;
      floor.push_back(here);
      direction = null_part(problem, decompose(problem.linearise(here).J), direction.normalized(), kWeak);
    }
  }
  return floor;
}

int family_dimension(const Problem& problem, const JointVector& q) {
  JointVector neighbour, further;
  if (ways_out(problem, q, neighbour).empty()) return 0;
  // Count at the neighbour: `q` itself may be where two families cross, or beside one isolated solution.
  return std::max(1, ways_out(problem, neighbour, further).size());
}

int freest_joint(const Problem& problem, const JointVector& q) {
  // A later joint must take a clearly larger part, so that the choice does not flicker in a drag.
  constexpr double kClearlyLarger = 1.5, kNoPart = 1e-6;
  const Svd svd = decompose(problem.linearise(q).J);
  int freest = 0;
  double largest = 0;
  for (int i = 0; i < q.size(); ++i) {
    const double part = null_part(problem, svd, JointVector::Unit(q.size(), i))[i];
    if (part <= kClearlyLarger * largest + kNoPart) continue;
    largest = part;
    freest = i;
  }
  return freest;
}

JointVector glide(const Problem& problem, JointVector q, const JointVector& goal, JointSet judged) {
  const auto only_judged = [&](JointVector v) {
    for (int i = 0; i < v.size(); ++i) v[i] = judged[i] ? v[i] : 0;
    return v;
  };
  const auto remaining = [&](const JointVector& from) {
    return only_judged(configuration_difference(problem.chain, from, goal));
  };
  // In radians. A stride that is refused is cut, down to one that would not be seen.
  constexpr double kFirstStride = 0.4, kShortestStride = 1e-3;
  constexpr double kArrived = 1e-9;  // what is left is as small as the error of a solution's joints
  constexpr int kMaxSteps = 40;
  double stride = kFirstStride;
  for (int step = 0; step < kMaxSteps && stride > kShortestStride; ++step) {
    const JointVector wanted = remaining(q);
    const JointVector downhill = null_part(problem, decompose(problem.linearise(q).J), wanted);
    if (downhill.norm() < kArrived) break;
    JointVector dq = downhill * (downhill.squaredNorm() / only_judged(downhill).squaredNorm());
    if (dq.norm() > stride) dq *= stride / dq.norm();
    const std::optional<JointVector> next = newton_refine(problem, problem.stepped(q, dq));
    // Where one joint turns back along the curve, short of its goal, the far side is another branch.
    const auto has_turned_back = [&](const JointVector& at) {
      return judged.count() == 1 && remaining(at).dot(wanted) > 0 &&
             null_part(problem, decompose(problem.linearise(at).J), wanted).dot(dq) < 0;
    };
    if (next && remaining(*next).norm() < wanted.norm() &&
        configuration_distance(problem.chain, q, *next) < 2 * stride && !has_turned_back(*next)) {
      q = *next;
    } else {
      stride = std::min(stride, dq.norm()) / 3;
    }
  }
  return q;
}

template <class Curve>
static Curve trace(const Problem& problem, const JointVector& q, double spacing, int steps_each_way) {
  Curve curve{q};
  JointVector neighbour;
  const Directions ways = ways_out(problem, q, neighbour);
  if (ways.empty()) return curve;
  // Step along the last chord, and pull back onto the curve. One that does not close is followed both ways.
  for (const double side : {1.0, -1.0}) {
    JointVector at = q, heading = side * ways[0];
    double stride = spacing, travelled = 0;
    for (int step = 0; step < steps_each_way && stride > spacing / 20; ++step) {
      const std::optional<JointVector> next = step_along_family(problem, at, stride * heading);
      const JointVector chord = next ? configuration_difference(problem.chain, at, *next) : problem.chain.zeros();
      // Halve a step that fell short or veered off, since it may have jumped to another curve.
      if (chord.dot(heading) < 0.5 * stride || chord.dot(heading) < 0.8 * chord.norm()) {
        stride /= 2;
        continue;
      }
      heading = chord.normalized();
      travelled += chord.norm();
      stride = std::min(spacing, 1.5 * stride);
      at = *next;
      curve.push_back(at);
      if (travelled > 4 * spacing && configuration_difference(problem.chain, at, q).norm() < 0.75 * spacing) {
        curve.push_back(side > 0 ? q : at);
        return curve;
      }
      // After a whole lap the second direction meets the end of the first.
      if (side < 0 && curve.size() > 8 && configuration_difference(problem.chain, at, curve[0]).norm() < 0.75 * spacing)
        return curve;
    }
    std::reverse(curve.begin(), curve.end());
  }
  return curve;
}

FamilyCurve trace_family(const Problem& problem, const JointVector& q, double spacing) {
  return trace<FamilyCurve>(problem, q, spacing, 79);
}

std::vector<JointVector> trace_whole_family(const Problem& problem, const JointVector& q, double spacing) {
  return trace<std::vector<JointVector>>(problem, q, spacing, static_cast<int>(100 / spacing));
}

}  // namespace iklab
