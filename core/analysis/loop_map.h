// Where a closed chain's tool can go in one working mode, and where that mode is singular.
#pragma once

#include "core/analysis/workspace.h"
#include "core/ik/parallel/loop_jacobians.h"

namespace iklab {

/// One working mode with the tool at one pose.
struct LoopSample {
  bool is_reached = false;  ///< limits aside
  bool is_allowed = false;
  double det_A = 0, det_B = 0;
  double first_motor = 0;
};

/// Solves one working mode leg by leg, by the law of cosines. That is far quicker than listing every mode. It owns all
/// that it reads, and may be asked from any number of threads.
class LoopProbe {
 public:
  LoopProbe(const Mechanism& mechanism, int slot, bool limits_on);

  /// A four-bar's tool must be on its rocker's circle.
  [[nodiscard]] LoopSample at(const Pose& tool) const;
  /// A box that holds every place of the tool, in any mode. Only a prismatic leg's limits narrow it.
  [[nodiscard]] Eigen::AlignedBox3d bounds() const;

 private:
  struct DrivenLeg {
    std::optional<Crank> crank;
    Vec3 foot, anchor;
    int side = 1;
    std::optional<Interval> limits;
  };
  /// The motor's value and the rod, if the leg reaches `end`.
  [[nodiscard]] static std::optional<std::pair<double, Rod>> reach(const DrivenLeg& leg, const Vec3& end);

  std::vector<DrivenLeg> legs_;
  std::optional<Axis> hinge_;
  bool limits_on_, turns_;
};

struct LoopCell {
  bool is_reached = false, is_allowed = false;
  bool is_positive = false;  ///< det A is
};

struct LoopMap {
  Slice slice;
  Grid<LoopCell> grid;

  /// Of the cells where the mode is allowed, in square metres.
  [[nodiscard]] double allowed_area() const;
  /// The singularity that runs between this cell and a neighbour. A mode ends where a leg is stretched or folded, which
  /// is type I. Within it, det A changes its sign at type II.
  [[nodiscard]] std::optional<SingularityType> singularity_at(int x, int y) const;
};

/// Every cell is solved, with the platform turned by `R`. A coarse map is shown first.
[[nodiscard]] LoopMap map_working_mode(const LoopProbe& probe, const Mat3& R, const Slice& slice, int size,
                                       const Progress<LoopMap>& progress = {});

/// A working mode along a line of poses.
struct LoopSweep {
  struct Point {
    double at = 0;
    LoopSample sample;
  };
  struct Crossing {
    SingularityType type;
    Point point;
  };
  std::vector<std::vector<Point>> stretches;  ///< over each of them the mode goes on, limits aside
  std::vector<Crossing> singularities;
};

/// Takes `samples` steps over `range`, and narrows down each singularity between two of them by bisection. Two that lie
/// within one step can be missed.
[[nodiscard]] LoopSweep sweep_working_mode(const LoopProbe& probe, const std::function<Pose(double)>& tool_at,
                                           const Interval& range, int samples = 360);

}  // namespace iklab
