#pragma once

#include "core/collision/collider.h"
#include "core/ik/iterative/run.h"
#include "core/kinematics/rounding.h"

namespace iklab {

enum class Status {
  Solved,
  Excluded,     ///< solutions exist, and each breaks a constraint
  Unreachable,  ///< an exact method or a bound on the reach shows that there is none
  NotFound,     ///< a search gave up
};

/// How the solutions are known.
enum class Method { ClosedForm, Algebraic, Search, Hybrid };

[[nodiscard]] constexpr std::string_view name_of(Status status) {
  return std::array{"solved", "excluded", "unreachable", "not-found"}[static_cast<int>(status)];
}
[[nodiscard]] constexpr std::string_view name_of(Method method) {
  return std::array{"closed-form", "algebraic", "search", "hybrid"}[static_cast<int>(method)];
}

/// How a configuration meets its target.
enum class Exactness : char {
  Exact,
  RoundedTarget,    ///< the arm has too few joints for the task, and is off by the rounding of the digits typed
  RoundedArm,       ///< the arm is special only up to rounding, and the ideal arm reaches the target
  WithinTolerance,  ///< it is within the query's tolerance
  Miss,
};

/// One configuration, with what forward kinematics on the model as given says of it.
struct Solution {
  JointVector q;
  double position_error;     ///< metres
  double orientation_error;  ///< radians
  int family_dimension;      ///< above 0, this stands for a continuum
  bool within_limits;
  bool singular;
  Exactness exactness;
  Contact contact;  ///< with no obstacles, its clearance is infinite
};

using Solutions = FixedVector<Solution, 32>;

struct IkResult {
  Status status = Status::NotFound;
  Method method = Method::Search;
  bool complete = false;  ///< these are held to be all there are
  Solutions solutions;
  /// Roughly the least by which a branch that is not listed falls short, in arm sizes: 0 where the solver was in doubt.
  double smallest_gap = 0;
  /// If the solutions are just those of a closed form in core/ik/lanes: one bit for each of its rows that they came
  /// from.
  unsigned roots = 0;
  std::optional<Solution> nearest;  ///< the closest pose found, when there is no solution
  /// If one textbook method was asked for: which, and how its run ended.
  struct Ran {
    const IterativeMethod* method;
    StopReason stop_reason;
    int steps;
  };
  std::optional<Ran> ran;
};

/// Errors that still count as reaching the target.
struct Tolerance {
  double length = 0;
  double angle = 0;
};

struct IkQuery {
  Target target;
  /// Where the arm is. Locked and free joints keep these values, a search starts here, and a family is
  /// represented by its member nearest to this.
  JointVector q;
  bool limits_on = true;
  /// In a drag: free joints also move to keep the branch that the arm is on, not only to keep some branch.
  bool keep_branch = false;
  bool want_nearest = true;
  /// If not, a contact tells only by the sign of its clearance whether anything is hit, which is much quicker.
  bool want_clearance = true;
  /// With one, only it excuses an error, so a tolerance of zero asks for exact solutions alone. Without, rounding does.
  std::optional<Tolerance> tolerance;
  Rounding rounding;
  const Collider* collider = nullptr;
  bool avoids = true;  ///< free joints move to get clear of an obstacle
};

[[nodiscard]] inline bool is_allowed(const Solution& solution, bool limits_on) {
  return (solution.within_limits || !limits_on) && solution.contact.clearance >= 0 && !solution.contact.is_pending;
}

}  // namespace iklab
