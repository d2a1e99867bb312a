#pragma once

#include <span>

#include "core/ik/lanes/kernels.h"
#include "core/ik/serial/exact_solver.h"

namespace iklab {

/// Which of the solvers in core/ik/lanes to use.
enum class LaneWidth { Widest, Narrow, None };

/// Puts whole poses for six revolute joints through core/ik/lanes. A seventh joint may be held, at another value for
/// each target.
class LaneSolver {
 public:
  /// Nothing for any other arm or task. `exact` is the chain's solver for the values in `typical` of the held joint.
  [[nodiscard]] static std::optional<LaneSolver> prepare(const Chain& chain, TaskKind task, const ExactSolver& exact,
                                                         const JointVector& typical, LaneWidth width);

  /// Does what `ExactSolver::solve` would, for up to `kLanes` queries. It gives those that are near a singularity,
  /// whose results are still to be found.
  [[nodiscard]] LaneSet solve(const Chain& chain, std::span<const IkQuery> queries, std::span<IkResult> results) const;

  /// Whether it beats the plain solver even with one target, where the other lanes have little or nothing to do.
  [[nodiscard]] bool is_quicker_for_one() const {
    return is_closed_form() ? held_ >= 0 || plan_.geometry_error > 0 : kernels_ != &narrow_lanes::kKernels;
  }
  [[nodiscard]] bool is_closed_form() const { return plan_.kind != LanePlan::Kind::General; }

  /// With a closed form: about the nearest value to the query's at which the held joint leaves an allowed solution.
  /// Nothing if there is none, or only in a stretch too short to be met.
  [[nodiscard]] std::optional<double> nearest_held_value(const Chain& chain, const IkQuery& query) const;

 private:
  /// These are in lane_plan.cpp, with `prepare`.
  void set_links(const Chain& chain, const ExactSolver& exact, const JointVector& typical);
  void set_ordering(const Chain& chain, const Ordering& ordering);
  [[nodiscard]] bool set_closed_form(const Chain& chain, const ExactSolver& exact);
  [[nodiscard]] bool set_elimination(const Chain& chain, const GeneralSolver& general);

  void load(const Pose& target, int lane, LaneTargets& targets) const;
  void load_held(const Chain& chain, double value, int lane, LaneTargets& targets) const;
  /// Adds the solutions in the lanes `from`. False if they cannot be trusted to be all.
  [[nodiscard]] bool unload(const Chain& chain, const IkQuery& query, const LaneSolutions& found, LaneSet from,
                            IkResult& result) const;

  const LaneKernels* kernels_ = nullptr;
  LanePlan plan_;
  double unit_ = 1;                 ///< the length that is 1 in the plan
  std::array<int, 6> variables_{};  ///< the chain's, as it counts them from the base
  std::array<int, 6> at_place_{};   ///< the same, as the plan counts them
  int held_ = -1;
};

}  // namespace iklab
