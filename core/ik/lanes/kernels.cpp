// From targets to checked solutions: close the loop, have its roots proposed, check them, and read their angles.

#include "core/ik/lanes/closed_forms.h"
#include "core/ik/lanes/general.h"
#include "core/ik/lanes/refine.h"

namespace iklab::IKLAB_LANES {
namespace {

constexpr double kHalfTurn = 3.141592653589793;

void close_loop(const LanePlan& plan, const LaneTargets& targets, Links& links) {
  const auto open_link = [&](int i) {
    Frame link = frame_of(plan.links[i]);
    if (i != plan.held_link) return link;
    link.p = link.along_z(Lanes(targets.held_travel));
    return link * Turn{Lanes(targets.held_cos), Lanes(targets.held_sin)} * frame_of(plan.after_held);
  };
  for (int joint = 0; joint < 6; ++joint) {
    const Frame link =
        joint < 5 ? open_link(joint + 1) : open_link(6) * frame_of(targets.pose).inverse() * open_link(0);
    if (plan.backwards) {
      links[(plan.shift + 11 - joint) % 6] = link.inverse();
    } else {
      links[(joint + 6 - plan.shift) % 6] = link;
    }
  }
}

/// Forward kinematics round the loop. Proposals that start with the same joints share that part of the work.
class Checker {
 public:
  explicit Checker(const Links& links) : links_(links), goal_(links[5].inverse()) {}

  /// Records the errors, and gives the lanes in which they are more than rounding.
  Mask check(const Proposals::Proposal& proposal, unsigned repeats, LaneSolutions::Row& row) {
    constexpr double kClosed = 2e-12;  // a twenty-fifth of `kExactEnough`
    const int shared = __builtin_ctz(~repeats);
    if (shared == 0) frames_[0] = proposal.turns[0] * links_[0];
    for (int i = shared == 0 ? 1 : shared; i < 5; ++i) frames_[i] = frames_[i - 1] * proposal.turns[i] * links_[i];
    const Frame end = frames_[4] * proposal.turns[5];
    const Lanes distance = sqrt(squared_norm(end.p - goal_.p));
    // The chord of the angle, which for a small one is the angle.
    const Lanes angle =
        sqrt(0.5 * (squared_norm(end.x - goal_.x) + squared_norm(end.y - goal_.y) + squared_norm(end.z - goal_.z)));
    distance.store(row.position_error);
    angle.store(row.orientation_error);
    return proposal.found & ~(distance + angle < kClosed);
  }

 private:
  const Links& links_;
  Frame goal_;
  std::array<Frame, 5> frames_;
};

/// The angle as `wrap_angle` gives it.
IKLAB_INLINE Lanes angle_of(const Turn& turn) {
  // Reflect into the first eighth of the circle, and turn back by an eighth if it is past the middle of that.
  constexpr double kHalf = 0.7071067811865476, kSineOfASixteenth = 0.3827, kHalfTurnSlack = 4e-12;
  const Lanes x = abs(turn.cos), y = abs(turn.sin), small = min(x, y), large = max(x, y);
  const Mask turns_back = small > kSineOfASixteenth;
  const Lanes sin = choose(turns_back, (small - large) * kHalf, small),
              cos = choose(turns_back, (small + large) * kHalf, large);
  // The tangent of half of what is left is under 0.2, where eleven terms of the arc tangent's series are exact. The
  // even terms and the odd ones are summed apart, so that neither waits for the other.
  const Lanes t = sin / (1 + cos), t2 = t * t, t4 = t2 * t2;
  const Lanes even = 2 + t4 * (2.0 / 5 + t4 * (2.0 / 9 + t4 * (2.0 / 13 + t4 * (2.0 / 17 + t4 * (2.0 / 21)))));
  const Lanes odd = 2.0 / 3 + t4 * (2.0 / 7 + t4 * (2.0 / 11 + t4 * (2.0 / 15 + t4 * (2.0 / 19))));
  Lanes angle = t * (even - t2 * odd) + only(turns_back, kHalfTurn / 4);
  angle = choose(x < y, kHalfTurn / 2 - angle, angle);
  angle = times_sign(choose(turn.cos < 0, kHalfTurn - angle, angle), turn.sin);
  return choose(angle < -kHalfTurn + kHalfTurnSlack, kHalfTurn, angle);
}

/// Gives the joint's value, a turn further if that puts it within its limits, and says whether it is.
IKLAB_INLINE LaneSet read_joint(const Turn& turn, const LanePlan::Range& range, Four& value) {
  const Lanes angle = angle_of(turn);
  const Lanes turned = angle + only(angle < range.min, 2 * kHalfTurn) - only(angle > range.max, 2 * kHalfTurn);
  const Mask beyond = (turned < range.min) | (turned > range.max);
  choose(beyond, angle, turned).store(value);
  return ~lanes_of(beyond);
}

/// Read backwards, a loop's joints count the other way.
IKLAB_INLINE Turn arms_own(const LanePlan& plan, const Turn& turn) { return plan.backwards ? -turn : turn; }

void solve_lanes(const LanePlan& plan, const LaneTargets& targets, LaneSolutions& solutions) {
  Links links;
  close_loop(plan, targets, links);
  Proposals proposals;
  const bool is_general = plan.kind == LanePlan::Kind::General;
  if (is_general) {
    propose_by_elimination(plan, links, targets.are_one, proposals);
  } else {
    propose_in_closed_form(plan, links, proposals);
  }
  // A seed that moves further than this has come from no root, or lies in a flat valley.
  const double furthest = is_general ? 1e-2 : plan.geometry_error > 0 ? 0.5 : 1e-7;
  Mask has_all = proposals.has_at_most_eight;
  Lanes furthest_moved = 0;

  Checker checker(links);
  std::array<LaneSet, 6> within{};
  const LaneSolutions::Row* before = nullptr;
  unsigned repeats = 0;  // since that row
  for (int i = 0; i < proposals.count; ++i) {
    Proposals::Proposal& proposal = proposals.all[i];
    LaneSolutions::Row& row = solutions.rows[i];
    proposal.found = proposal.found & ~proposals.doubtful;
    has_all = has_all & proposal.found;
    repeats &= proposal.repeats;
    row.found = lanes_of(proposal.found);
    if (row.found == 0) continue;
    const bool is_rough = is_general || any(checker.check(proposal, repeats, row));
    if (is_rough) {
      repeats = 0;
      proposals.doubtful |= refine(links, furthest, proposal, furthest_moved);
      proposals.doubtful |= checker.check(proposal, 0, row);
    }
    row.within_limits = kAllLanes;
    for (int joint = 0; joint < 6; ++joint) {
      if ((repeats >> joint & 1U) != 0) {
        row.q[joint] = before->q[joint];
      } else {
        within[joint] = read_joint(arms_own(plan, proposal.turns[joint]), plan.ranges[joint], row.q[joint]);
      }
      row.within_limits &= within[joint];
    }
    before = &row;
    repeats = is_rough ? 0 : ~0U;
  }
  // A double root moves by the square root of an error in the arm.
  if (plan.geometry_error > 0)
    proposals.doubtful |= (proposals.marginal | (furthest_moved > __builtin_sqrt(plan.geometry_error))) & ~has_all;
  solutions.count = proposals.count;
  solutions.doubtful = lanes_of(proposals.doubtful);
  only(~proposals.marginal, proposals.smallest_gap).store(solutions.smallest_gap);
}

LaneSet lanes_that_reach(const LanePlan& plan, const LaneTargets& targets, bool limits_on) {
  Links links;
  close_loop(plan, targets, links);
  Proposals proposals;
  propose_in_closed_form(plan, links, proposals);
  Mask reaches = no_lane(), has_all = proposals.has_at_most_eight;
  for (int i = 0; i < proposals.count; ++i) {
    Mask is_allowed = proposals.all[i].found;
    has_all = has_all & is_allowed;
    for (int joint = 0; joint < 6 && limits_on; ++joint) {
      const Turn turn = arms_own(plan, proposals.all[i].turns[joint]);
      const LanePlan::Range& range = plan.ranges[joint];
      is_allowed = is_allowed & (turn.cos * range.middle_cos + turn.sin * range.middle_sin > range.least_cosine);
    }
    reaches |= is_allowed;
  }
  // A value that the plain solver would have to take over is passed by.
  const Mask is_near_a_branch = proposals.marginal | (proposals.smallest_gap < __builtin_sqrt(plan.geometry_error));
  return lanes_of(reaches & ~proposals.doubtful & (has_all | ~is_near_a_branch));
}

}  // namespace

const LaneKernels kKernels{solve_lanes, lanes_that_reach};

}  // namespace iklab::IKLAB_LANES
