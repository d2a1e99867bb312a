#pragma once

// The solvers of this folder take four targets at once, one in each lane of the processor's vectors. A lane cannot
// branch, so they do only the regular case. A target that is near a singularity is marked as doubtful, and is left to
// the plain solvers of core/ik/analytic, which the tests hold these equal to.
//
// The folder is compiled twice, for every processor and for those with AVX2. So it uses no function that the rest of
// the program has too, Eigen's among them: the linker might keep the copy that an older processor cannot run.

#include <array>

namespace iklab {

inline constexpr int kLanes = 4;
using Four = std::array<double, kLanes>;
/// One bit for each lane.
using LaneSet = unsigned;
inline constexpr LaneSet kAllLanes = (1U << kLanes) - 1;

/// The x, y and z axes of a frame, and then its origin.
using PlainPose = std::array<double, 12>;

/// An arm of six revolute joints, as the lanes need it. Its tool is at L₀ Z₁ L₁ ··· Z₆ L₆, where each Z turns about its
/// own z axis. With the target it closes a loop, which is solved in the `Ordering` that `shift` and `backwards` give. A
/// joint's place is its number in that ordering.
struct LanePlan {
  enum class Kind { SphericalWrist, ThreeParallelAxes, General };
  Kind kind = Kind::General;
  /// Of the three joints before a spherical wrist, two are parallel or meet: the last two, or else the first two.
  bool pair_is_last = true, pair_is_parallel = true;
  /// As in `Decoupling`.
  double geometry_error = 0;

  std::array<PlainPose, 7> links{};  ///< of order one
  /// A seventh joint is held, at its own value in each lane. Link `held_link` is then that link, times the joint's move
  /// on z, times `after_held`.
  int held_link = -1;
  PlainPose after_held{};
  int shift = 0;
  bool backwards = false;

  /// Solutions that share the joint of the eigenproblem would share an eigenvector too. Then the roots are found with
  /// each link moved by its nudge, which is about `nudge` long.
  double nudge = 0;
  std::array<PlainPose, 6> nudges{};

  /// A joint's limits, with their slack. `least_cosine` is of the angle from the middle of the range to its ends.
  struct Range {
    double min, max, middle_cos, middle_sin, least_cosine;
  };
  std::array<Range, 6> ranges{};  ///< by place
};

struct LaneTargets {
  std::array<Four, 12> pose;  ///< as in `PlainPose`
  Four held_cos, held_sin, held_travel;
  /// Every lane holds the same target, so the lanes may share its roots among them.
  bool are_one = false;
};

struct LaneSolutions {
  /// One solution in each of the lanes `found`.
  struct Row {
    std::array<Four, 6> q;  ///< by place, on the turn that `choose_turns` gives
    Four position_error, orientation_error;
    LaneSet found, within_limits;
  };
  /// A closed form has eight, and the binary digits of a row's number say which root each of its subproblems took.
  std::array<Row, 16> rows;
  int count;
  LaneSet doubtful;
  Four smallest_gap;  ///< as in `SubproblemStatus`
};

struct LaneKernels {
  /// Every solution, each checked by forward kinematics.
  void (*solve)(const LanePlan& plan, const LaneTargets& targets, LaneSolutions& solutions);
  /// The lanes in which a closed form has a solution, and within the limits if they are on. Nothing is checked.
  LaneSet (*reaches)(const LanePlan& plan, const LaneTargets& targets, bool limits_on);
};

/// With vectors of two numbers, which every processor has, and browsers too.
namespace narrow_lanes {
extern const LaneKernels kKernels;
}
/// With vectors of four, and fused multiply-adds. It is built only where IKLAB_HAS_WIDE_LANES is defined.
namespace wide_lanes {
extern const LaneKernels kKernels;
}

}  // namespace iklab
