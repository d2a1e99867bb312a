// A closed chain is a platform on legs. Each leg is a serial chain, so the inverse problem falls apart into one small
// problem for each, and a working mode is a choice of one branch in every leg. Forward is the hard way: with its motor
// locked, a leg holds its end of the platform on a sphere, and an assembly mode is a pose that lies on them all.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "core/ik/prioritized/body_model.h"
#include "core/ik/serial/tracking.h"
#include "core/kinematics/singularity.h"

namespace iklab {

/// Motor speeds and the platform's velocity are tied by one equation for each leg: along its rod, the two ends move
/// alike. Either side of those equations can lose rank.
enum class SingularityType {
  /// A leg is stretched or folded, so its motor does not push along its rod, and the tool loses that direction.
  TypeI,
  /// The rods' lines no longer hold the platform, so it can move with every motor locked.
  TypeII,
};

/// How far a closed chain is from each type of singularity. Both measures run from 1 down to 0 at the singularity.
struct LoopDexterity {
  double type_1 = 1;
  int weakest_leg = 0;
  Vec3 lost_direction = Vec3::UnitX();
  double type_2 = 1;
  Vec6 free_twist = Vec6::Zero();  ///< the platform's motion that the rods resist least
  /// Of the rods' lines. Its sign changes on passing through a type II singularity.
  double determinant = 0;

  [[nodiscard]] double measure(SingularityType type) const { return type == SingularityType::TypeI ? type_1 : type_2; }
  [[nodiscard]] bool is_singular() const { return std::min(type_1, type_2) < kSingular; }
};

class Mechanism {
 public:
  struct Leg {
    Limb limb;
    std::optional<SerialSolver> solver;  ///< if it has a motor
    int motor = -1, pivot = 0;           ///< among its own joints: the driven one, and the first passive one
    int end = 0;                         ///< a link
    Vec3 anchor = Vec3::Zero();          ///< where it holds the platform, in the platform's frame
    double outward = 1;                  ///< the way that its motor turns to swing its elbow out
  };

  /// For a robot from `robot_of`.
  explicit Mechanism(std::shared_ptr<const BodyModel> model);

  [[nodiscard]] const std::vector<Leg>& legs() const { return legs_; }
  [[nodiscard]] const std::vector<int>& motors() const { return motors_; }
  [[nodiscard]] int tool() const { return tool_; }
  [[nodiscard]] Pose tool_at(const JointVector& q) const { return model_->link_pose(tool_, q); }
  [[nodiscard]] const std::optional<Pose>& plane() const { return legs_[0].limb.chain.plane; }
  /// Whether the platform has an orientation of its own. Its assembly modes are then found by search.
  [[nodiscard]] bool turns() const { return legs_.size() > 3; }
  /// The axis that the tool swings round, if it has only one degree of freedom.
  [[nodiscard]] std::optional<Axis> hinge() const;

  /// Inverse kinematics: every working mode, named by which way each elbow bends. Angles are on the turns nearest to
  /// `near`. With `limits_on`, a family is represented by a member within the limits, if it has one.
  [[nodiscard]] Branches working_modes(const Pose& target, const JointVector& near, bool limits_on = false) const;
  /// Forward kinematics: the isolated assembly modes for the motors' values in `q`, named by letters.
  [[nodiscard]] Branches assembly_modes(const JointVector& q) const;
  /// Where there are none, and yet the loops close at `q`: the continuum in which it moves with its motors locked.
  [[nodiscard]] std::optional<Branch> assembly_family(const JointVector& q) const;
  /// The slot of the working mode that `q` is in. Its binary digits say which elbows bend inward.
  [[nodiscard]] int working_slot(const JointVector& q) const;
  /// The name of each working mode, by its slot.
  [[nodiscard]] std::vector<std::string> working_mode_names(std::string_view separator) const;
  /// The slot of the assembly mode that `q` is in: which side of the type II singularity it is on.
  [[nodiscard]] int assembly_slot(const JointVector& q) const;

  /// The widest gap in a loop.
  [[nodiscard]] double gap(const JointVector& q) const;
  /// Whether a gap is no more than a descent leaves when it has converged.
  [[nodiscard]] bool is_closed(double widest_gap) const;
  [[nodiscard]] LoopDexterity dexterity(const JointVector& q) const;
  /// The tool's velocity for each motor's. It has no bound at a type II singularity.
  [[nodiscard]] Jacobian jacobian(const JointVector& q) const;
  /// A singular configuration that the mechanism can get to from `q` in its working mode, limits aside.
  [[nodiscard]] std::optional<JointVector> singularity_near(const JointVector& q, SingularityType type) const;

 private:
  /// The sphere on which a leg's end lies while its motor is locked.
  struct LegSphere {
    Vec3 centre, end;
    double push;  ///< how squarely its motor pushes along its rod, with a sign
  };

  [[nodiscard]] LegSphere leg_sphere(const Leg& leg, const JointVector& q) const;
  [[nodiscard]] JointVector assembled(const Pose& tool, JointVector q) const;
  [[nodiscard]] Branch mode_at(const JointVector& q) const;
  [[nodiscard]] Bends elbow_bends(const JointVector& q, JointSet free_motors) const;
  [[nodiscard]] std::vector<Pose> meet_spheres(const std::vector<LegSphere>& spheres) const;
  [[nodiscard]] std::vector<Pose> search_poses(const std::vector<LegSphere>& spheres, const Pose& present) const;

  std::shared_ptr<const BodyModel> model_;
  int tool_;
  std::vector<int> platform_;  ///< the virtual variables that carry it, if it is no part of a leg
  std::vector<Leg> legs_;
  std::vector<int> motors_;
};

}  // namespace iklab
