#pragma once

// A branch is not one posture but a curve of them: as the target moves, each solution moves with it, until it merges
// with another at the edge of reach, or would have to leap at a singularity. Limits and obstacles come later.

#include <functional>

#include "core/motion/route.h"
#include "core/numeric/problem.h"
#include "core/solve/solver.h"

namespace iklab {

/// Why a branch cannot go on.
enum class Hindrance {
  None,
  Limit,
  Winding,  ///< each posture is allowed on some turn, but no one turn of a joint serves for all
  Collision,
  Singularity,
  Reach,
};

/// Part of a strand that breaks a constraint.
struct Blocked {
  double from, to;
  Hindrance why;
};

/// One solution, followed for as long as it lasts. Its angles are never wrapped, so they never jump.
struct Strand {
  std::vector<double> places;  ///< every station that it covers, and more wherever it moves quickly
  JointSeries q;
  Hindrance before = Hindrance::None, after = Hindrance::None;
  std::vector<double> crossings;  ///< where it goes through a singularity and carries on
  std::vector<Blocked> blocked;

  std::string name;  ///< of its branch, where it starts
  int slot = 0;

  [[nodiscard]] JointVector posture_at(double place) const { return q.between(index_among(places, place)); }
};

/// What following a route needs to know.
struct Following {
  const Solver& solver;
  const Route& route;
  JointVector near;  ///< where the arm is
  bool limits_on = true;
  const Collider* collider = nullptr;
  std::function<bool()> cancelled = [] { return false; };
  Units units;  ///< in which the route's points were typed
  /// An arm with too few joints may miss the route by the rounding of those points.
  bool excuses_rounding = false;
  /// For trying many paths: obstacles are looked for only at the samples, and spare joints do not lean away from them.
  bool is_rough = false;

  /// Whether the solver lists every posture. If not, the strands are some of those that there are.
  [[nodiscard]] bool is_exhaustive() const { return solver.exact() && solver.spare() == 0 && !excuses_rounding; }
  /// The solution at `place` that is next to `guess`.
  [[nodiscard]] std::optional<JointVector> settle(double place, JointVector guess) const;
  [[nodiscard]] Request request_at(double place, const JointVector& from) const;

 private:
  [[nodiscard]] std::optional<JointVector> settle_within_rounding(const Problem& problem, double place,
                                                                  const JointVector& guess) const;
  /// That of the waypoint that the route leaves or, if `ahead`, makes for.
  [[nodiscard]] Rounding rounding_at(double place, bool ahead) const;
};

struct Strands {
  std::vector<Strand> all;
  std::vector<double> junctions;  ///< stations where strands may meet, so that the arm can go from one to another
};

/// No joint moves further than this from one sample of a strand to the next, in radians or arm sizes.
inline constexpr double kLongestStep = 0.1;

/// Adds every strand between two stations with no joint move between them.
void trace_strands(const Following& following, int first, int last, Strands& strands);

}  // namespace iklab
