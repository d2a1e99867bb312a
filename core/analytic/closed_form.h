#pragma once

#include <variant>

#include "core/analytic/parallel_arm.h"
#include "core/analytic/parallelogram_arm.h"
#include "core/analytic/three_parallel_arm.h"
#include "core/analytic/wrist_arm.h"

namespace iklab {

/// The closed form that fits an arm and a task. It is recognised from the axes alone.
struct ClosedForm {
  std::variant<WristArm, ParallelArm, ThreeParallelArm, ParallelogramArm> family;
  Arm arm;                 ///< as the family sees it
  bool backwards = false;  ///< the special axes are at the base, so the arm is solved from the tool inward
  TaskKind task = TaskKind::Position;
  double defect = 0;  ///< 0 for an arm that is exactly of its family

  [[nodiscard]] static std::optional<ClosedForm> recognise(const Arm& arm, TaskKind task);
  /// The solutions of the ideal arm. With too few joints for the task, some of them may miss the target.
  [[nodiscard]] Seeds solve(const Target& target, Care& care) const;
};

}  // namespace iklab
