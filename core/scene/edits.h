#pragma once

// Everything that a user can do to a scene. Panels, handles and tests all go through these.

#include <variant>

#include "core/model/dh.h"
#include "core/scene/scene.h"

namespace iklab {
namespace edit {

// These work on a serial chain, a tree and a closed chain alike.
struct MoveTarget {
  Target target;
  int index = 0;            ///< among the scene's targets
  bool is_dragged = false;  ///< more will follow at once
};
/// Replaces the whole list of targets. A serial chain keeps one, on its tip.
struct SetTargets {
  FrameTargets targets;
  bool is_dragged = false;
};
/// Poses the robot by hand. The targets follow their links.
struct SetJoints {
  JointVector q;
};
/// Takes another configuration that reaches the same targets: a branch, a turn, or a member of a family.
struct TakeConfiguration {
  JointVector q;
};
struct SetMode {
  Mode mode;
};
struct SwitchLimits {
  bool on;
};
struct SetUnits {
  Units units;
};
struct ChooseChain {
  int base;
  int tip;
};
struct ReplaceScene {
  Scene scene;
};

// These are about a whole body.
/// Takes the robot as a whole, with a target at the end of each limb.
struct TakeWholeBody {};
/// Goes back from a whole body to the chain that the scene remembers, posed as the body has it.
struct TakeChain {};
/// Changes a whole body's settings, and its targets too where the two must change together.
struct SetBody {
  Body body;
  std::optional<FrameTargets> targets;
};
/// A whole body's robot, with its links as they were and perhaps more. Joints that are still there keep their values.
struct ReshapeBody {
  Robot robot;
};

// The rest are for a serial chain, but for those of servos, of the collision world and of the path.
/// The new orientation is the one that the tool has, so that nothing moves.
struct SetTask {
  TaskKind task;
};
struct ChooseFreeJoints {
  JointSet joints;
};
// `index` counts the chain's moving joints from the base; `variable` is an index into q.
struct SetLimits {
  int variable;
  std::optional<Interval> limits;
};
struct SetLinkLength {
  int index;
  double length;
};
struct SetDhTable {
  DhTable table;
};
/// Moves the chain's frames to these poses, which are given with every joint at zero: see `Layout`.
struct PlaceFrames {
  std::vector<Pose> frames;
};
/// `joint` is an index into the robot's joints, so it can be a fixed one.
struct SetOriginAndAxis {
  int joint;
  Origin origin;
  Vec3 axis;
};
struct SetJointPrismatic {
  int index;
  bool is_prismatic;
};
struct InsertJoint {
  int after;
};
struct RemoveJoint {
  int index;
};
struct SwapWithNext {
  int index;
};
struct RenameJoint {
  int index;
  std::string name;
};
struct RenameRobot {
  std::string name;
};
/// The mass of the link after joint `index`; one past the last joint is the tool's payload.
struct SetMass {
  int index;
  double mass;
};
struct SetGripper {
  double opening;
};
struct SetServo {
  int variable;
  std::optional<Servo> servo;
};
struct SetWiring {
  Wiring wiring;
};
struct SetNamedLength {
  int index;
  double value;
};
struct SetWorking {
  std::string subject, text;
};
struct SetPoses {
  std::vector<NamedPose> poses;
};
struct SetReachSet {
  ReachSet reach_set;
};
struct SetWorld {
  CollisionWorld world;
};
struct SetPreferences {
  Preferences preferences;
};
struct SetPath {
  Path path;
};
/// Puts the tool point at this pose in the frame of the present one. The arm stays as it is. A drawing is laid anew if
/// the hand would have gone through its paper.
struct SetToolPoint {
  Pose T_tip_point;
};

}  // namespace edit

using Edit = std::variant<edit::MoveTarget, edit::SetTargets, edit::SetJoints, edit::TakeConfiguration, edit::SetMode,
                          edit::SetTask, edit::SwitchLimits, edit::ChooseFreeJoints, edit::SetUnits, edit::SetLimits,
                          edit::SetLinkLength, edit::SetDhTable, edit::PlaceFrames, edit::SetOriginAndAxis,
                          edit::SetJointPrismatic, edit::InsertJoint, edit::RemoveJoint, edit::SwapWithNext,
                          edit::RenameJoint, edit::RenameRobot, edit::SetMass, edit::SetGripper, edit::SetServo,
                          edit::SetWiring, edit::SetNamedLength, edit::SetWorking, edit::SetPoses, edit::SetReachSet,
                          edit::SetWorld, edit::SetPreferences, edit::SetPath, edit::TakeWholeBody, edit::TakeChain,
                          edit::SetBody, edit::ReshapeBody, edit::ChooseChain, edit::SetToolPoint, edit::ReplaceScene>;

template <class... Kinds>
[[nodiscard]] bool is_one_of(const Edit& change) {
  return (std::holds_alternative<Kinds>(change) || ...);
}

/// The edit that makes `link` the chain's tip or base. If the other end no longer suits it, that moves too.
[[nodiscard]] Edit choose_end(const Scene& scene, int link, bool as_tip);

/// The scene after the edit, or why it cannot be made.
[[nodiscard]] Result<Scene> edited(Scene scene, const Edit& change);

}  // namespace iklab
