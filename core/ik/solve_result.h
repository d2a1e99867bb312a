#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/ik/ik_problem.h"
#include "core/ik/serial/tracking.h"
#include "core/math/units.h"

namespace iklab {

/// How one target is met.
struct TargetResult {
  Pose reached;                  ///< where its link is
  double position_error = 0;     ///< metres
  double orientation_error = 0;  ///< radians
  bool is_met = true;
  /// In a tree: the exact solutions of the target's own limb, with the rest of the body as it is. Each holds a
  /// configuration of the whole robot.
  Branches branches;
  int active = -1;
  bool complete = false;  ///< those are all there are
};

/// The robot could not move continuously to its new configuration.
struct Discontinuity {
  enum class Kind {
    WholeTurn,    ///< a joint met its limit, and went a whole turn back
    BranchEnded,  ///< the branch ceased to exist, and the arm jumped to another
  };
  Kind kind;
  std::string text;  ///< a sentence for the user
};

/// What any solver says of an `IkProblem`.
struct SolveResult {
  JointVector q;
  Mode mode = Mode::Inverse;  ///< as in the problem
  bool limits_on = true;      ///< as in the problem

  Status status = Status::NotFound;
  std::string_view method;  ///< how it is known, by the name that programs see, such as "closed-form"
  bool complete = false;    ///< the branches are held to be all there are

  std::vector<TargetResult> targets;  ///< one for each of the problem's
  /// An arm's branches, or a closed chain's working modes, or in Forward its assembly modes. A tree has none, but the
  /// limbs of its targets may.
  Branches branches;
  int active = -1;  ///< the branch that `q` is on; −1 if it is on none
  /// The arm has too few joints for its task, and `branches` reach only as much of the target as it can.
  bool partial = false;
  std::optional<Discontinuity> discontinuity;

  double gap = 0;           ///< the widest opening in a kinematic loop, in metres
  bool loops_close = true;  ///< whether that is only rounding
  Contact contact;          ///< of a whole body at `q`
  /// Whenever a serial chain's branches are listed: the core solver's own account, which has the nearest pose.
  std::optional<IkResult> serial;

  [[nodiscard]] bool meets_all() const { return std::ranges::all_of(targets, &TargetResult::is_met); }
};

/// Below this many radians, a link counts as turned the way that its target asks. It is about the square root of the
/// machine's precision, which is as well as an angle near zero can be told from a rotation matrix.
inline constexpr double kMetOrientation = 1e-7;

/// "0.120 m, 5.0° off"; empty for a target that is met.
[[nodiscard]] std::string describe_error(const TargetResult& target, const Units& units);

}  // namespace iklab
