#include "core/motion/way.h"

#include <set>

#include "core/math/rng.h"
#include "core/model/limits.h"
#include "core/motion/strips.h"
#include "core/solve/near_solutions.h"

namespace iklab {
namespace {

/// The tool travels no further than this while the joints go steadily from `a` to `b`.
double tool_travel_bound(const Chain& chain, const JointVector& a, const JointVector& b) {
  double lever = chain.tool.p.norm(), travel = 0;
  for (auto joint = chain.joints.rbegin(); joint != chain.joints.rend(); ++joint) {
    const double from = joint->value(a), to = joint->value(b);
    travel += std::abs(to - from) * (joint->slides ? 1 : lever);
    lever += joint->origin.p.norm() + (joint->slides ? std::max(std::abs(from), std::abs(to)) : 0);
  }
  return travel;
}

/// A way through one run of the route, as far as it has got. Its turns are not chosen yet.
struct Passage {
  TurnRoom room;
  std::vector<Portion> portions;
  JointVector first, last;  ///< on the turns of its first strand
  double travel = 0;
  std::optional<Halt> halt;

  [[nodiscard]] double reached() const { return portions.back().to; }
};

class WayFinder {
 public:
  WayFinder(const Following& following, const WayChoice& choice, Followed& found)
      : following_(following),
        chain_(following.solver.chain()),
        choice_(choice),
        strands_(found.strands),
        way_(found.way) {}

  /// Carries the way through the stations `first` to `last`, whose strands begin at index `known`.
  void cross(int first, int last, int known) {
    known_ = known;
    last_ = last;
    std::vector<Passage> passages;
    for (int i = known; i < count(strands_.all); ++i) {
      if (strands_.all[i].places.front() == first) passages.push_back(furthest_from(i));
    }
    const auto is_chosen = [&](const Passage& passage) {
      return strands_.all[passage.portions[0].strand].name == choice_.branch;
    };
    if (first == 0 && std::any_of(passages.begin(), passages.end(), is_chosen))
      std::erase_if(passages, std::not_fn(is_chosen));
    if (passages.empty()) {
      way_.halt = Halt{static_cast<double>(first), Hindrance::Reach};
      return;
    }
    const JointVector near = way_.q.empty() ? following_.near : way_.q.back();
    rank(passages, near);
    if (passages[0].halt && passages[0].reached() == first && passages[0].halt->why < Hindrance::Singularity) {
      way_.halt = passages[0].halt;
    } else if (first == 0) {
      append(passages[0], start_of(passages[0], near));
    } else {
      join_by_joints(passages, first);
    }
  }

 private:
  [[nodiscard]] JointVector start_of(const Passage& passage, const JointVector& near) const {
    return passage.first + passage.room.shift(passage.first, near);
  }

  /// Goes along the passage's last strand until it must stop. Wherever another strand meets it, a copy that takes
  /// that one is added to `forks`.
  void walk(Passage& passage, std::vector<Passage>& forks) {
    const Portion portion = passage.portions.back();
    const Strand& strand = strands_.all[portion.strand];
    const int start = static_cast<int>(index_among(strand.places, portion.from));
    const JointVector shift = turns_near(chain_, strand.q[start], passage.last, false) - strand.q[start];
    const auto blocked = std::find_if(strand.blocked.begin(), strand.blocked.end(), [&](const Blocked& part) {
      return part.why != Hindrance::Winding && part.to >= portion.from;
    });
    auto junction = std::upper_bound(strands_.junctions.begin(), strands_.junctions.end(), portion.from);

    for (int i = start; i < strand.q.size(); ++i) {
      const double place = strand.places[i];
      if (blocked != strand.blocked.end() && place >= blocked->from) {
        const double end = passage.portions.back().to = std::max(blocked->from, portion.from);
        passage.halt = Halt{end, blocked->why, strand.posture_at(end)};
        return;
      }
      const JointVector q = strand.q[i] + shift;
      if (const int joint = following_.limits_on ? passage.room.add(q) : -1; joint >= 0) {
        passage.halt = Halt{passage.reached(), Hindrance::Winding, passage.last, joint};
        return;
      }
      passage.travel += posture_distance(chain_, passage.last, q);
      passage.last = q;
      passage.portions.back().to = place;
      while (junction != strands_.junctions.end() && *junction < place) ++junction;
      if (junction != strands_.junctions.end() && *junction == place) fork(passage, forks);
    }
    if (passage.reached() < last_) passage.halt = Halt{passage.reached(), strand.after, passage.last};
  }

  void fork(const Passage& passage, std::vector<Passage>& forks) {
    const double place = passage.reached();
    visited_.emplace(passage.portions.back().strand, place);
    for (int other = known_; other < count(strands_.all); ++other) {
      const Strand& strand = strands_.all[other];
      if (strand.places.front() > place || strand.places.back() <= place ||
          posture_distance(chain_, strand.posture_at(place), passage.last) > kLongestStep / 2 ||
          !visited_.emplace(other, place).second)
        continue;
      forks.emplace_back(passage).portions.push_back({other, place, place});
    }
  }

  /// It keeps to its strand if it can, and else changes as late as it can.
  Passage furthest_from(int index) {
    constexpr int kMostWalks = 256;
    const Strand& strand = strands_.all[index];
    std::vector<Passage> forks = {
        {TurnRoom(chain_), {{index, strand.places[0], strand.places[0]}}, strand.q[0], strand.q[0]}};
    std::optional<Passage> best;
    visited_.clear();
    for (int walks = 0; !forks.empty() && (!best || best->halt) && walks < kMostWalks; ++walks) {
      Passage passage = std::move(forks.back());
      forks.pop_back();
      walk(passage, forks);
      if (!best || !passage.halt || passage.reached() > best->reached()) best = std::move(passage);
    }
    return *best;
  }

  /// Keeps only those that get furthest, best first.
  void rank(std::vector<Passage>& passages, const JointVector& near) const {
    const auto gets_to = [](const Passage& passage) { return passage.reached() + (passage.halt ? 0 : 1); };
    double furthest = 0, least_travel = INFINITY;
    for (const Passage& passage : passages) furthest = std::max(furthest, gets_to(passage));
    std::erase_if(passages, [&](const Passage& passage) { return gets_to(passage) < furthest - 1e-3; });
    for (const Passage& passage : passages) least_travel = std::min(least_travel, passage.travel);
    const auto cost = [&](const Passage& passage) {
      const bool is_long = !choice_.nearest && passage.travel > 1.5 * least_travel + 1;
      double sum = 0;
      const JointVector start = start_of(passage, near);
      for (int i = 0; i < chain_.dof(); ++i) sum += square((start[i] - near[i]) / chain_.unit(i));
      return std::pair(is_long, sum);
    };
    std::stable_sort(passages.begin(), passages.end(),
                     [&](const Passage& a, const Passage& b) { return cost(a) < cost(b); });
  }

  void add_sample(double place, const JointVector& q) {
    if (!way_.places.empty() && place <= way_.places.back()) return;
    way_.places.push_back(place);
    way_.q.push_back(q);
  }

  void append(const Passage& passage, const JointVector& start) {
    for (const Portion& portion : passage.portions) {
      const Strand& strand = strands_.all[portion.strand];
      const JointVector entry = strand.posture_at(portion.from);
      const JointVector shift =
          turns_near(chain_, entry, &portion == passage.portions.data() ? start : way_.q.back(), false) - entry;
      for (int i = static_cast<int>(index_among(strand.places, portion.from));
           i < strand.q.size() && strand.places[i] <= portion.to; ++i)
        add_sample(strand.places[i], strand.q[i] + shift);
      if (const JointVector end = strand.posture_at(portion.to) + shift; way_.places.back() < portion.to)
        add_sample(portion.to, following_.settle(portion.to, end).value_or(end));
      way_.portions.push_back(portion);
    }
    way_.halt = passage.halt;
    if (way_.halt) way_.halt->q = way_.q.back();
  }

  /// Spreads a line through joint space over the step before `station`, up to `share` of it.
  void append_joint_move(const std::vector<JointVector>& corners, int station, double share = 1) {
    constexpr double kSpacing = 0.02;
    std::vector<double> lengths = {0};
    for (size_t i = 1; i < corners.size(); ++i)
      lengths.push_back(lengths.back() + tool_travel_bound(chain_, corners[i - 1], corners[i]) / chain_.size +
                        (corners[i] - corners[i - 1]).norm());
    for (size_t i = 1; i < corners.size(); ++i) {
      const int steps = static_cast<int>(std::min(std::ceil((lengths[i] - lengths[i - 1]) / kSpacing), 1e4));
      for (int step = 1; step <= steps; ++step) {
        const double part = static_cast<double>(step) / steps;
        add_sample(station - 1 + share * (std::lerp(lengths[i - 1], lengths[i], part) / lengths.back()),
                   corners[i - 1] + part * (corners[i] - corners[i - 1]));
      }
    }
  }

  /// A joint move may end on any branch: the best whose straight move is clear, or else any that a plan gets to.
  void join_by_joints(const std::vector<Passage>& passages, int station) {
    const JointVector from = way_.q.back();
    std::vector<JointVector> goals;
    const Station& end = following_.route.stations[station];
    for (const Passage& passage : passages) {
      const JointVector& goal = goals.emplace_back(start_of(passage, from));
      // Swinging over to another branch may happen to be clear, but where a planner is allowed it does better.
      if (end.travel == Travel::Round && goals.size() > 1) continue;
      if (following_.collider != nullptr && following_.collider->first_contact(from, goal)) continue;
      append_joint_move({from, goal}, station);
      return append(passage, goal);
    }
    if (end.travel == Travel::Round) {
      Detour& detour = way_.detours.emplace_back(
          plan_detour(chain_, *following_.collider, following_.limits_on, from, goals, 1, following_.cancelled));
      detour.leg = end.leg;
      if (detour.goal >= 0) {
        append_joint_move(detour.smooth, station);
        return append(passages[detour.goal], detour.smooth.back());
      }
    }
    const double share = *following_.collider->first_contact(from, goals[0]);
    append_joint_move({from, from + share * (goals[0] - from)}, station, share);
    way_.halt = Halt{std::max(way_.places.back(), station - 1 + 1e-9), Hindrance::Collision, way_.q.back()};
  }

  const Following& following_;
  const Chain& chain_;
  const WayChoice& choice_;
  const Strands& strands_;
  Way& way_;
  int known_ = 0, last_ = 0;
  std::set<std::pair<int, double>> visited_;
};

Followed follow_once(const Following& following, const WayChoice& choice) {
  Followed found;
  WayFinder finder(following, choice, found);
  const Route& route = following.route;
  for (int first = 0, last = 0; first <= route.last() && !following.cancelled(); first = ++last) {
    while (last < route.last() && !is_joint_move(route.stations[last + 1].travel)) ++last;
    const int known = count(found.strands.all);
    // Spare joints carry on from where the last run left them.
    Following run = following;
    if (!found.way.q.empty()) run.near = found.way.q.back();
    trace_strands(run, first, last, found.strands);
    for (int i = known; i < count(found.strands.all); ++i) mark_blocked(following, found.strands.all[i]);
    if (!found.way.halt) finder.cross(first, last, known);
  }
  return found;
}

Followed follow_from_several_starts(const Following& following, const WayChoice& choice) {
  constexpr int kOtherStarts = 6;
  Followed best = follow_once(following, choice);
  // With spare joints there are endless ways to start, and one that fails proves nothing. So a few more are tried.
  Rng rng(1);
  Following other = following;
  for (int start = 0;
       start < kOtherStarts && following.solver.spare() > 0 && best.way.halt && best.way.halt->why != Hindrance::Reach;
       ++start) {
    other.near = random_joints(following.solver.chain(), rng, true);
    Followed found = follow_once(other, choice);
    if (!found.way.halt || found.way.halt->place > best.way.halt->place + 1) best = std::move(found);
  }
  return best;
}

bool is_on_a_joint_move(const Route& route, double place) {
  return place != std::floor(place) && is_joint_move(route.ahead_of(place).travel);
}

/// Takes a way of the ideal arm over to the arm as written, whose tool is then brought back to the route.
void carry_over(const Following& following, Way& way) {
  const Solver& solver = following.solver;
  JointSeries carried;
  for (int i = 0; i < way.q.size(); ++i) {
    const double place = way.places[i];
    const Target target = is_on_a_joint_move(following.route, place)
                              ? target_at(solver.chain(), solver.task().kind, tool_pose(solver.chain(), way.q[i]))
                              : following.route.target_at(place);
    const auto q = closest_pose_within_rounding({solver.chain(), solver.task(), target, solver.unlocked_joints()},
                                                way.q[i], following.limits_on, solver.deviation());
    const bool is_out = q && following.limits_on && !violations(solver.chain(), *q).empty();
    const bool hits = q && following.collider != nullptr && following.collider->collides(*q);
    if (!q || is_out || hits) {
      way.places.resize(i);
      way.halt = Halt{place,
                      is_out ? Hindrance::Limit
                      : hits ? Hindrance::Collision
                             : Hindrance::Reach,
                      q.value_or(way.q[i])};
      break;
    }
    carried.push_back(*q);
  }
  way.q = std::move(carried);
}

Tolerance largest_miss(const Following& following, const Way& way) {
  const Chain& chain = following.solver.chain();
  Tolerance most;
  for (int i = 0; i < way.q.size(); ++i) {
    if (is_on_a_joint_move(following.route, way.places[i])) continue;
    const Vec6 error = task_error(chain, following.solver.task(), following.route.target_at(way.places[i]),
                                  tool_pose(chain, way.q[i]));
    most = {std::max(most.length, error.tail<3>().norm()), std::max(most.angle, error.head<3>().norm())};
  }
  return most;
}

}  // namespace

Followed follow(const Following& following, const WayChoice& choice) {
  Followed exact = follow_from_several_starts(following, choice);
  const Solver* ideal = following.solver.ideal();
  if (!exact.way.halt || (ideal == nullptr && !following.solver.has_too_few_joints())) return exact;

  const Following inexactly{ideal != nullptr ? *ideal : following.solver,
                            following.route,
                            following.near,
                            following.limits_on,
                            following.collider,
                            following.cancelled,
                            following.units,
                            ideal == nullptr,
                            following.is_rough};
  Followed inexact = ideal != nullptr ? follow(inexactly, choice) : follow_from_several_starts(inexactly, choice);
  if (ideal != nullptr) carry_over(following, inexact.way);
  inexact.way.miss = largest_miss(following, inexact.way);
  // A leg that truly leaves the arm's reach starts by missing very little, and that is not to be put down to rounding.
  const auto leg_of = [&](const Way& way) { return following.route.ahead_of(way.halt->place + 1e-6).leg; };
  const auto hits_something = [](const Way& way) {
    return way.halt->why == Hindrance::Limit || way.halt->why == Hindrance::Collision;
  };
  const bool gets_further = !inexact.way.halt || leg_of(inexact.way) > leg_of(exact.way) ||
                            (hits_something(inexact.way) && inexact.way.halt->place > exact.way.halt->place + 1) ||
                            (exact.way.q.empty() && !inexact.way.q.empty());
  return gets_further ? std::move(inexact) : std::move(exact);
}

}  // namespace iklab
