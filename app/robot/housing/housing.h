#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "app/robot/housing/castings.h"
#include "core/collision/stand_ins.h"
#include "core/ik/solver.h"
#include "core/kinematics/skeleton.h"

namespace iklab {

/// A body for an arm that brings no shapes of its own.
class Housing {
 public:
  Housing(const Robot& robot, Chain chain);

  /// The colour of a part on the link after this joint, or on the base for −1. One with no opacity is left out.
  using Paint = std::function<Colour(int link, Finish finish)>;
  struct Grip {
    double spread = 0;  ///< as `jaw_spread` gives it
    bool holds_pen = false;
  };
  /// Adds the arm at `q` to `solids`, in this layer.
  void add_arm(const JointVector& q, const Grip& grip, const Paint& paint, int layer, std::vector<Solid>& solids) const;
  /// From the floor up to the first joint.
  void add_column(double floor, const Paint& paint, std::vector<Solid>& solids) const;

  /// Through the middle of the body. Each joint's point is on its axis, but may be elsewhere along it than the chain's.
  [[nodiscard]] Skeleton skeleton(const JointVector& q) const;
  [[nodiscard]] double radius(int joint) const { return plan_.stations[joint].radius; }
  /// What `jaw_spread` is to be given.
  [[nodiscard]] double hand_radius() const { return 0.62 * plan_.stations.back().radius; }
  [[nodiscard]] const ArmPlan& plan() const { return plan_; }

 private:
  /// What takes each link from where it is with the joints at zero. The base's comes first.
  [[nodiscard]] std::vector<Pose> motions(const JointVector& q) const;
  [[nodiscard]] Solid rail(int joint, const std::vector<Pose>& motions) const;

  Chain chain_;
  ArmPlan plan_;
  std::vector<Casting> castings_;
  Solid foot_, pad_;
};

/// That of the solver's chain. The last few are kept, so it is quick to ask again. It is for the window's thread alone.
[[nodiscard]] std::shared_ptr<const Housing> housing_of(const Robot& robot,
                                                        const std::shared_ptr<const IkSolver>& solver);

}  // namespace iklab
