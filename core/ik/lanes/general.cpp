// The regular case of core/ik/analytic/general: a sound pencil, whose roots are each real and simple or clearly
// complex.

#include "core/ik/lanes/general.h"

#include "core/ik/lanes/features.h"
#include "core/ik/lanes/pencil.h"

namespace iklab::IKLAB_LANES {
namespace {

/// Joints 3, 4 and 5 are measured from odd angles, so that the right angles which people type never give x = ∞.
IKLAB_INLINE Turn odd_zero(int place) { return turn_of_tangent(place == 2 ? -0.634 : place == 3 ? -1.683 : -0.508); }

/// The lanes with a complex root that rounding or the nudge could have made of two real ones. They change the
/// polynomial by about `noise`, so a real root can hide only where that, the product of the distances to its roots, is
/// smaller.
Mask may_hide_a_real_root(const Eigenvalues& roots, const Lanes& noise, bool is_nudged) {
  constexpr double kLeastImaginary = 1e-3;  // the plain solver would try such a root as a seed
  constexpr double kTwins = 1e-5;           // two roots that only the nudge parts are one root of a smaller polynomial
  constexpr double kFar = 0.1;              // a root further off than this does nothing to flatten the polynomial
  std::array<Point, kRoots> on_sphere;      // Riemann's, whose equator is the real line
  for (int i = 0; i < kRoots; ++i) {
    const Lanes squared = roots.real[i] * roots.real[i] + roots.imaginary[i] * roots.imaginary[i],
                shrink = 1 / (1 + squared);
    on_sphere[i] = shrink * Point{1 - squared, 2 * roots.real[i], 2 * roots.imaginary[i]};
  }
  Mask hides = no_lane();
  for (const Point& root : on_sphere) {
    const Mask is_near = (root.z > 0) & (root.z < kFar);
    if (!any(is_near)) continue;
    const Turn beside = turn_toward(root.x, root.y);
    Lanes squared = 1;
    for (int i = 0; i < kRoots; ++i) {
      const Lanes apart = squared_norm(on_sphere[i] - Point{beside.cos, beside.sin, 0});
      Mask counts = is_near & (apart < kFar * kFar);
      if (!any(counts)) continue;
      for (int k = 0; k < i && is_nudged; ++k)
        counts = counts & (squared_norm(on_sphere[i] - on_sphere[k]) > kTwins * kTwins);
      squared = choose(counts, squared * apart, squared);
    }
    hides |= is_near & ~((squared > noise * noise) & (root.z > kLeastImaginary));
  }
  return hides;
}

/// The turn by φ such that monomials `stride` apart are in the ratio tan(φ/2), by least squares over all such pairs.
IKLAB_INLINE Turn turn_from_ratios(const NineMonomials& w, int stride) {
  Lanes sin = 0, cos = 0;
  for (int i = 0; i + stride < 9; ++i) {
    if (stride == 1 && i % 3 == 2) continue;
    sin += w[i] * w[i + stride];
    cos += w[i] * w[i] - w[i + stride] * w[i + stride];
  }
  return turn_toward(cos, 2 * sin);
}

/// Finds joints 1, 2 and 6 once joints 3, 4 and 5 are known.
class OtherJoints {
 public:
  explicit OtherJoints(const Links& links)
      : links_(links), first_back_(links[0].inverse()), sixth_(z_axis_of(links[5].inverse())) {
    // The six features that joint 2 leaves alone are linear in cos q₁ and sin q₁.
    const LineFeatures ahead = before_second(right_angles(0)).features(),
                       aside = before_second(right_angles(1)).features(),
                       behind = before_second(right_angles(2)).features();
    Lanes cc = 0, cs = 0, ss = 0;
    for (int k = 0; k < kUnturned; ++k) {
      constant_[k] = 0.5 * (ahead[k] + behind[k]);
      fit_[k] = {ahead[k] - constant_[k], aside[k] - constant_[k]};
      cc += fit_[k].cos * fit_[k].cos;
      cs += fit_[k].cos * fit_[k].sin;
      ss += fit_[k].sin * fit_[k].sin;
    }
    // Least squares, but for a positive factor.
    for (Turn& fit : fit_) fit = {ss * fit.cos - cs * fit.sin, cc * fit.sin - cs * fit.cos};
  }

  void complete(std::array<Turn, 6>& turns) const {
    Line after = z_axis_of(links_[4]);
    Point x_axis = links_[4].x;
    for (int i = 4; i >= 2; --i) {
      after = links_[i - 1] * (turns[i] * after);
      x_axis = links_[i - 1].rotate(turns[i] * x_axis);
    }
    const LineFeatures wanted = after.features();
    Lanes cos = 0, sin = 0;
    for (int k = 0; k < kUnturned; ++k) {
      cos += fit_[k].cos * (wanted[k] - constant_[k]);
      sin += fit_[k].sin * (wanted[k] - constant_[k]);
    }
    turns[0] = turn_toward(cos, sin);
    const Line to = before_second(turns[0]);
    turns[1] = turn_toward(after.p.x * to.p.x + after.p.y * to.p.y + after.l.x * to.l.x + after.l.y * to.l.y,
                           cross(after.p, to.p).z + cross(after.l, to.l).z);
    // What is left of the loop must be undone by joint 6.
    x_axis = links_[5].rotate(turns[0] * links_[0].rotate(turns[1] * x_axis));
    turns[5] = turn_toward(x_axis.x, -x_axis.y);
  }

 private:
  [[nodiscard]] IKLAB_INLINE Line before_second(const Turn& first) const { return first_back_ * (-first * sixth_); }

  const Links& links_;
  Frame first_back_;
  Line sixth_;
  std::array<Lanes, kUnturned> constant_;
  std::array<Turn, kUnturned> fit_;  ///< what each feature adds to the cosine and the sine of joint 1
};

/// The real roots of each lane, moved up so that few rows hold them all.
struct RealRoots {
  RealRoots(const Eigenvalues& roots, LaneSet wanted, bool are_one) {
    for (int lane = 0; lane < kLanes; ++lane) {
      int found = 0;
      for (int i = 0; i < kRoots && (wanted >> lane & 1U) != 0; ++i) {
        const int row = are_one ? found / kLanes : found, into = are_one ? found % kLanes : lane;
        x[row][into] = roots.real[i][lane];
        is_real[row][into] = roots.imaginary[i][lane] == 0 ? 1 : 0;
        found += roots.imaginary[i][lane] == 0 ? 1 : 0;
      }
      const int needed = are_one ? (found + kLanes - 1) / kLanes : found;
      rows = needed > rows ? needed : rows;
      if (are_one) return;
    }
  }

  std::array<Four, kRoots> x{}, is_real{};
  int rows = 0;
};

}  // namespace

void propose_by_elimination(const LanePlan& plan, const Links& links, bool are_one, Proposals& proposals) {
  constexpr double kSoundScore = 1e-4;
  constexpr double kEliminationRoundoff = 1e-11;  // shared pivots lose more digits than `root_noise` allows for
  // What the nudge does to a sound pencil and to a weak one. The seam tests show up to a third of these.
  constexpr double kNudgeLeverage = 5e3, kNudgeRoundoff = 3;
  Links loop = links;
  for (int i = 0; i < 6 && plan.nudge > 0; ++i) loop[i] = loop[i] * frame_of(plan.nudges[i]);
  for (int place = 2; place <= 4; ++place) loop[place - 1] = loop[place - 1] * odd_zero(place);

  const Pencil pencil(loop);
  const Eigenvalues roots =
      eigenvalues_of(pencil.matrix(), lanes_of(pencil.score() > kSoundScore) & (are_one ? 1U : kAllLanes));
  const Mask hides = may_hide_a_real_root(
      roots, (kEliminationRoundoff + kNudgeRoundoff * plan.nudge) / pencil.score() + kNudgeLeverage * plan.nudge,
      plan.nudge > 0);
  const LaneSet trusted = roots.converged & ~lanes_of(hides);
  Four doubts;
  for (int lane = 0; lane < kLanes; ++lane) doubts[lane] = (trusted >> (are_one ? 0 : lane) & 1U) != 0 ? 0 : 1;
  proposals.doubtful = Lanes(doubts) > 0;

  const RealRoots real(roots, trusted, are_one);
  const OtherJoints others(loop);
  proposals.count = real.rows;
  for (int row = 0; row < real.rows; ++row) {
    Proposals::Proposal& proposal = proposals.all[row];
    const Lanes x(real.x[row]);
    const NineMonomials monomials = pencil.monomials_at(x);
    proposal.turns[2] = turn_of_tangent(x);
    proposal.turns[3] = turn_from_ratios(monomials, 3);
    proposal.turns[4] = turn_from_ratios(monomials, 1);
    others.complete(proposal.turns);
    for (int place = 2; place <= 4; ++place) proposal.turns[place] = proposal.turns[place] + odd_zero(place);
    proposal.found = Lanes(real.is_real[row]) > 0;
    proposal.repeats = 0;
  }
}

}  // namespace iklab::IKLAB_LANES
