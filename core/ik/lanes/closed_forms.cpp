// The families `spherical_wrist` and `three_parallel_arm` of core/ik/analytic, in each joint's own frame. There every
// joint turns about z, and keeps a point's height and its distance from any point of that axis.

#include "core/ik/lanes/closed_forms.h"

namespace iklab::IKLAB_LANES {
namespace {

/// The two roots of a subproblem, in the lanes that have any.
struct TwoTurns {
  std::array<Turn, 2> turns;
  Mask found;
};

/// Where two axes meet: the height on the first, and on the second, which is the z axis of the link between them.
struct Meeting {
  Lanes on_first, on_second;
};

/// The Paden–Kahan subproblems. Each marks a lane as doubtful well before the plain one would report a double root or
/// a degenerate circle there. Only the lanes that are `live` count.
class Subproblems {
 public:
  Subproblems(double geometry_error, Proposals& proposals) : proposals_(proposals) {
    rounded_gap_ = 2 * kLeverage * geometry_error;
    rounded_circle_ = kLeverage * geometry_error;
    least_crossing_ = geometry_error > 0 ? kClearlyOblique : kLeastCrossing;
    proposals.smallest_gap = __builtin_inf();
  }

  /// The turns after which normal · v = height. The first is on the way down, and the second on the way up.
  IKLAB_INLINE TwoTurns to_plane(const Point& v, const Point& normal, const Lanes& height, const Mask& live) {
    const Lanes a = normal.x * v.x + normal.y * v.y, b = normal.y * v.x - normal.x * v.y, c = height - normal.z * v.z;
    const Lanes squared = a * a + b * b, amplitude = sqrt(squared), gap = amplitude - abs(c);
    const Mask hits = (gap > kLeastGap) & (squared > kLeastCircle), misses = gap < -kLeastGap;
    if (rounded_gap_ > 0)
      proposals_.marginal |= live & ((abs(gap) < rounded_gap_) | (hits & (squared < rounded_circle_)));
    proposals_.doubtful |= live & ~(hits | misses);
    proposals_.smallest_gap = choose(live & misses, min(proposals_.smallest_gap, -gap), proposals_.smallest_gap);
    const Lanes shrink = 1 / squared, along = c * shrink, aside = sqrt(abs(gap) * (amplitude + abs(c))) * shrink;
    return {{Turn{a * along - b * aside, b * along + a * aside}, Turn{a * along + b * aside, b * along - a * aside}},
            live & hits};
  }

  /// The turns after which |v − centre|² = distance_squared.
  IKLAB_INLINE TwoTurns to_sphere(const Point& v, const Point& centre, const Lanes& distance_squared,
                                  const Mask& live) {
    return to_plane(v, centre, 0.5 * (squared_norm(v) + squared_norm(centre) - distance_squared), live);
  }

  /// The turn that swings `from` to the side where `to` is.
  IKLAB_INLINE Turn swing(const Point& from, const Point& to, const Mask& live) {
    const Lanes cos = from.x * to.x + from.y * to.y, sin = from.x * to.y - from.y * to.x;
    const Lanes squared = cos * cos + sin * sin;
    proposals_.doubtful |= live & ~(squared > kLeastCircle * kLeastCircle);
    if (rounded_circle_ > 0) proposals_.marginal |= live & (squared < rounded_circle_ * rounded_circle_);
    return turn_toward(cos, sin);
  }

  Meeting meeting(const Frame& link) {
    const Lanes sine_squared = link.z.x * link.z.x + link.z.y * link.z.y;
    proposals_.doubtful |= ~(sine_squared > least_crossing_ * least_crossing_);
    const Lanes on_second = -(link.p.x * link.z.x + link.p.y * link.z.y) / sine_squared;
    return {link.p.z + on_second * link.z.z, on_second};
  }

 private:
  // Ten and a hundred times the bands of `SubproblemOptions`, and its leverage.
  static constexpr double kLeastGap = 1e-7, kLeastCircle = 1e-8, kLeverage = 12;
  /// The sine between axes that are taken to cross. A held joint can bring two into line.
  static constexpr double kLeastCrossing = 1e-3, kClearlyOblique = 0.05;

  Proposals& proposals_;
  double rounded_gap_, rounded_circle_, least_crossing_;
};

/// The two ways for two neighbouring joints, or for three, to do their part.
template <int Joints>
struct TwoWays {
  std::array<std::array<Turn, Joints>, 2> turns;
  Mask found;
};

/// Z₁ L Z₂ p = goal, for a goal on the plane or the sphere that the two joints sweep. The second sets what the first
/// cannot: the distance from its axis if they are parallel, and the height along it if they meet.
IKLAB_INLINE TwoWays<2> place_with_pair(Subproblems& solve, const Frame& link, bool is_parallel, const Point& p,
                                        const Point& goal, const Mask& live) {
  const Point up{link.x.z, link.y.z, link.z.z};  // the first axis, in the second joint's frame
  const TwoTurns second =
      is_parallel ? solve.to_sphere(p, link.carry_back({0, 0, goal.z}), goal.x * goal.x + goal.y * goal.y, live)
                  : solve.to_plane(p, up, goal.z - link.p.z, live);
  TwoWays<2> ways;
  ways.found = second.found;
  for (int k = 0; k < 2; ++k)
    ways.turns[k] = {solve.swing(link.carry(second.turns[k] * p), goal, second.found), second.turns[k]};
  return ways;
}

/// Z₁ A Z₂ B Z₃ has the x axis and the z axis that are given. Only the rotations of the links count.
IKLAB_INLINE TwoWays<3> orient(Subproblems& solve, const Frame& A, const Frame& B, const Point& x, const Point& z,
                               const Mask& live) {
  const TwoTurns middle = solve.to_plane(B.z, {A.x.z, A.y.z, A.z.z}, z.z, live);
  TwoWays<3> ways;
  ways.found = middle.found;
  for (int k = 0; k < 2; ++k) {
    const Turn first = solve.swing(A.rotate(middle.turns[k] * B.z), z, middle.found);
    const Point left = -middle.turns[k] * A.rotate_back(-first * x);
    ways.turns[k] = {first, middle.turns[k], turn_toward(dot(B.x, left), dot(B.y, left))};
  }
  return ways;
}

/// Z₁ A Z₂ B Z₃ p = goal, where the last two joints are parallel or meet. Undoing the first must bring the goal onto
/// their plane or their sphere.
std::array<TwoWays<3>, 2> place_with_three(Subproblems& solve, const Frame& A, const Frame& B, bool is_parallel,
                                           const Point& p, const Point& goal) {
  TwoTurns undo;
  if (is_parallel) {
    undo = solve.to_plane(goal, A.z, dot(A.z, A.p) + B.carry(p).z, every_lane());
  } else {
    const Meeting centre = solve.meeting(B);
    undo = solve.to_sphere(goal, A.along_z(centre.on_first), squared_norm(p - Point{0, 0, centre.on_second}),
                           every_lane());
  }
  std::array<TwoWays<3>, 2> ways;
  for (int i = 0; i < 2; ++i) {
    const TwoWays<2> pair = place_with_pair(solve, B, is_parallel, p, A.carry_back(undo.turns[i] * goal), undo.found);
    ways[i].found = pair.found;
    for (int j = 0; j < 2; ++j) ways[i].turns[j] = {-undo.turns[i], pair.turns[j][0], pair.turns[j][1]};
  }
  return ways;
}

void propose_with_spherical_wrist(const LanePlan& plan, const Links& links, Subproblems& solve, Proposals& proposals) {
  const Frame goal = links[5].inverse();
  const Meeting before = solve.meeting(links[3]), after = solve.meeting(links[4]);
  const Point centre = links[2].along_z(before.on_first), wanted = goal.along_z(after.on_second);
  if (plan.geometry_error > 0) {
    constexpr double kMeets = 1e-13;
    const Point on_fifth{0, 0, before.on_second};
    const Lanes apart = squared_norm(links[3].carry(on_fifth) - Point{0, 0, before.on_first}) +
                        squared_norm(links[4].along_z(after.on_second) - on_fifth);
    proposals.has_at_most_eight = apart < kMeets * kMeets;
  }
  // A pair that comes first is a pair that comes last on the way back, from where the centre is wanted to where it is.
  const auto placed =
      plan.pair_is_last
          ? place_with_three(solve, links[0], links[1], plan.pair_is_parallel, centre, wanted)
          : place_with_three(solve, links[1].inverse(), links[0].inverse(), plan.pair_is_parallel, wanted, centre);
  for (int way = 0; way < 4; ++way) {
    const std::array<Turn, 3>& turns = placed[way / 2].turns[way % 2];
    const std::array<Turn, 3> arm = plan.pair_is_last ? turns : std::array{-turns[2], -turns[1], -turns[0]};
    Point x = goal.x, z = goal.z;
    for (int i = 0; i < 3; ++i) {
      x = links[i].rotate_back(-arm[i] * x);
      z = links[i].rotate_back(-arm[i] * z);
    }
    const TwoWays<3> wrist = orient(solve, links[3], links[4], x, z, placed[way / 2].found);
    const unsigned as_before = way % 2 == 0 ? 0 : plan.pair_is_last ? 0b001 : 0b100;
    for (int k = 0; k < 2; ++k) {
      const std::array<Turn, 3>& hand = wrist.turns[k];
      proposals.all[2 * way + k] = {
          {arm[0], arm[1], arm[2], hand[0], hand[1], hand[2]}, wrist.found, k == 0 ? as_before : 0b111};
    }
  }
}

void propose_with_three_parallel_axes(const Links& links, Subproblems& solve, Proposals& proposals) {
  const Frame goal = links[5].inverse(), to_fourth = links[1] * links[2], to_fifth = to_fourth * links[3];
  const Meeting meeting = solve.meeting(links[4]);
  const Point centre = to_fifth.along_z(meeting.on_first), wanted = goal.along_z(meeting.on_second);
  // The three cannot change how far the centre lies along their direction, which gives joint 1.
  const TwoTurns undo = solve.to_plane(wanted, links[0].z, dot(links[0].z, links[0].p) + centre.z, every_lane());
  for (int i = 0; i < 2; ++i) {
    const Turn& back = undo.turns[i];
    const Point in_plane = links[0].carry_back(back * wanted);
    // For orientation the three act as one, and form a wrist with joints 5 and 6.
    const TwoWays<3> wrist = orient(solve, to_fifth, links[4], links[0].rotate_back(back * goal.x),
                                    links[0].rotate_back(back * goal.z), undo.found);
    for (int j = 0; j < 2; ++j) {
      const std::array<Turn, 3>& hand = wrist.turns[j];
      const TwoWays<2> arm =
          place_with_pair(solve, links[1], true, links[2].p, in_plane - hand[0] * (centre - to_fourth.p), wrist.found);
      for (int k = 0; k < 2; ++k) {
        // An axis that points the other way counts its angle backwards.
        const Turn &second = arm.turns[k][0], &third = arm.turns[k][1];
        const Turn rest = hand[0] + -(second + Turn{third.cos, times_sign(third.sin, links[1].z.z)});
        const unsigned as_before = k == 1 ? 0b110001 : j;
        proposals.all[4 * i + 2 * j + k] = {
            {-back, second, third, {rest.cos, times_sign(rest.sin, to_fourth.z.z)}, hand[1], hand[2]},
            arm.found,
            as_before};
      }
    }
  }
}

}  // namespace

void propose_in_closed_form(const LanePlan& plan, const Links& links, Proposals& proposals) {
  Subproblems solve(plan.geometry_error, proposals);
  proposals.count = 8;
  if (plan.kind == LanePlan::Kind::SphericalWrist) {
    propose_with_spherical_wrist(plan, links, solve, proposals);
  } else {
    propose_with_three_parallel_axes(links, solve, proposals);
  }
}

}  // namespace iklab::IKLAB_LANES
