#pragma once

#include "core/motion/motion.h"
#include "core/scene/scene.h"

namespace iklab {

// What the Motion view works out from the scene's path.

/// One branch at one value of the path parameter s, which the user has picked in the branch feasibility rows.
struct BranchPreview {
  PathFailure at;  // its cause is `None` where the branch is free to go on
  int slot = 0;
  std::string branch;
};

/// A row under the timeline, which shows where one branch can follow the path.
struct FeasibilityRow {
  struct Span {
    double from, to;  // of the path parameter s
    int curve;
    StopCause why;  // none where the branch can follow
  };
  std::string name;
  int slot = 0;
  std::vector<Span> spans;  // what is blocked comes after the branch curve that it lies on
  std::vector<BranchPreview> breaks;
};

/// The arm at every tick.
struct SampledTrajectory {
  JointSeries q;
  std::vector<Vec3> tool;

  [[nodiscard]] double duration() const { return Trajectory::kTick * std::max(0, q.size() - 1); }
  [[nodiscard]] JointVector at(double time) const { return q.between(time / Trajectory::kTick); }
};

/// One leg, travelled in one way.
struct MoveComparison {
  SampledTrajectory trajectory;
  std::optional<std::string> error;
  double tool_travel = 0, stray = 0;  // the second is its greatest distance from the straight line
};

struct MotionResult {
  Motion motion;
  Limb carrier;  ///< the joints that carry the tool
  std::optional<std::string> error;
  std::vector<std::string> remarks;
  std::vector<FeasibilityRow> rows;
  SampledTrajectory wanted;
  /// Only on the pages that show them: what the simulated servos make of it, and a leg as a joint move and as a line.
  SampledTrajectory real;
  std::vector<MoveComparison> comparisons;

  [[nodiscard]] double duration() const {
    return comparisons.empty() ? wanted.duration()
                               : std::max(comparisons[0].trajectory.duration(), comparisons[1].trajectory.duration());
  }
  /// The one that the solid arm follows.
  [[nodiscard]] const SampledTrajectory& shown() const {
    return !comparisons.empty() ? comparisons[1].trajectory : real.q.empty() ? wanted : real;
  }
  [[nodiscard]] double s_at(double time) const {
    return motion.trajectory ? value_among(motion.trajectory->s_values, time / Trajectory::kTick) : 0;
  }
  [[nodiscard]] double closure_at(double time) const {
    return motion.trajectory && comparisons.empty() ? motion.trajectory->closure(time / Trajectory::kTick) : 0;
  }
  /// The branch curve that the arm is on at `s`, or has last been on.
  [[nodiscard]] const BranchCurve* curve_at(double s) const {
    const BranchCurve* found = nullptr;
    for (const BranchSegment& segment : motion.joint_path.segments) {
      if (segment.from <= s || found == nullptr) found = &motion.curves.all[segment.curve];
    }
    return found;
  }
};

/// What only one page needs.
enum class Extra { None, SimulatedServos, ComparedMoves };

/// All that the Motion view shows of the scene's path. `leg` is the waypoint whose move is compared.
[[nodiscard]] MotionResult play_scene(const Scene& scene, Extra extra, int leg, const std::function<bool()>& cancelled);

/// What a row has at `s`: one of its breaks if that is within `snap` of the path's length.
[[nodiscard]] std::optional<BranchPreview> preview_at(const MotionResult& result, const FeasibilityRow& row, double s,
                                                      double snap);
/// How far along the path `s` is, from 0 to 1, and the other way about.
[[nodiscard]] double share_of(const SampledPath& sampled_path, double s);
[[nodiscard]] double s_at_share(const SampledPath& sampled_path, double share);

}  // namespace iklab
