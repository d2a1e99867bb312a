#pragma once

#include "core/ik/serial/bends.h"
#include "core/ik/serial/limb_names.h"
#include "core/ik/serial/serial_solver.h"

namespace iklab {

/// Names configurations from their shape in space, never from the sign of a joint value. So a name means the same
/// whichever way the axes point, and however the configuration was found.
class BranchNamer {
 public:
  /// `q` gives the values of the held joints. The solver must outlive it.
  BranchNamer(const SerialSolver& solver, const JointVector& q);

  /// Empty for an arm whose branches have no names.
  [[nodiscard]] Bends bends_at(const JointVector& q) const;

  /// Whether another `q` could have given another namer.
  [[nodiscard]] bool depends_on_held_joints() const { return depends_on_held_joints_; }

 private:
  void study_held(const SerialSolver& solver, const JointVector& q);
  void study(const ClosedForm& form);
  void study_placing(int placing);

  std::optional<LimbNamer> limb_;                     ///< a seven-joint arm is named by this alone
  ScrewChain arm_;                                    ///< the arm, or its equivalent without mimic joints
  std::array<double, ScrewChain::kMaxAxes> sense_{};  ///< −1 for an axis that the names take the other way round
  Mat2 to_equivalent_ = Mat2::Identity();
  Vec3 centre_ = Vec3::Zero();       ///< the point that the first joints place
  Vec3 forearm_end_ = Vec3::Zero();  ///< the point whose distance from the shoulder the elbow sets
  double rounding_;                  ///< how far from vertical the rounding of the arm's angles can leave its tool
  int placing_ = 0;
  int shoulder_ = -1, elbow_ = -1, boom_ = -1, wrist_ = -1;  ///< the axes; −1 where there is no such choice
  bool depends_on_held_joints_ = false;
  bool turns_to_face_ = false, tool_has_side_ = false, is_leg_ = false, is_scara_ = false;
};

}  // namespace iklab
