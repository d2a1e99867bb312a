#pragma once

// What the user has asked the arm to do over time. All of it is saved in the scene.

#include <string>
#include <vector>

#include "core/collision/collider.h"
#include "core/kinematics/task.h"
#include "core/math/result.h"
#include "core/math/shared.h"

namespace iklab {

/// How the tool gets to a waypoint from the one before.
enum class Travel {
  Line,
  Arc,
  Spline,
  Joints,   ///< every joint goes steadily to its new value, and the tool goes where that takes it
  Planned,  ///< the same, or a planned path around the obstacles if that would hit something
};
inline constexpr std::array<std::string_view, 5> kTravelNames = {"line", "arc", "spline", "joints", "round"};
[[nodiscard]] constexpr bool is_joint_move(Travel travel) { return travel >= Travel::Joints; }

enum class Grip { Keep, Close, Open };
inline constexpr std::array<std::string_view, 3> kGripNames = {"keep", "close", "open"};

struct Waypoint {
  Target target;
  Travel travel = Travel::Line;
  Vec3 via = Vec3::Zero();  ///< a point that an arc goes through
  Grip grip = Grip::Keep;   ///< what the gripper does on arrival
  bool operator==(const Waypoint&) const = default;
};

using Polyline = std::vector<Vec2>;

/// The `text` of a drawing that was made by hand.
inline constexpr std::string_view kFreehand = "freehand";

/// Pen strokes, and where on what plane they go.
struct Drawing {
  Shared<std::vector<Polyline>> strokes;
  std::string text;  ///< what the strokes spell, if they were typed
  Origin paper;      ///< its x and y are the drawing's, and the pen lifts along its z
  double scale = 1;  ///< metres for each unit of the strokes
  double lift = 0;
  Origin pen;            ///< the tool's orientation in the paper's frame
  double pen_angle = 0;  ///< its heading or elevation

  [[nodiscard]] Eigen::AlignedBox2d bounds() const;
  bool operator==(const Drawing&) const = default;
};

enum class Profile { Trapezoidal, Smooth };
inline constexpr std::array<std::string_view, 2> kProfileNames = {"trapezoidal", "smooth"};

/// A motor with its controller. For a prismatic joint, read arm sizes for radians.
struct Motor {
  double inertia = 0.002;    ///< kg m²
  double viscous = 0.01;     ///< N m for each radian a second
  double friction = 0.01;    ///< N m, whatever the speed
  double max_torque = 1;     ///< N m
  double resolution = 5e-4;  ///< of its sensor, in radians
  double kp = 12.8, ki = 25.6, kd = 0.246;
  bool anti_windup = true;
  bool operator==(const Motor&) const = default;
};

/// How one joint may move, and what moves it. A limit of 0 stands for the usual one.
struct JointMotionLimits {
  double speed = 0, acceleration = 0;
  Motor motor;
  bool operator==(const JointMotionLimits&) const = default;
};

/// The hobby servo that works the gripper, or that lifts a planar arm's pen.
struct HandServo {
  int channel = 15;
  double open_us = 1000, closed_us = 1600;
  bool operator==(const HandServo&) const = default;
};

struct Path {
  static constexpr int kMaxPoints = 200000;
  enum class Kind { Waypoints, Text, Strokes };
  static constexpr std::array<std::string_view, 3> kKindNames = {"waypoints", "text", "drawing"};

  /// Each kind keeps its content while another is in use.
  Kind kind = Kind::Waypoints;
  Shared<std::vector<Waypoint>> waypoints;
  Drawing writing, picture;
  std::optional<Vec3> block;  ///< where something to pick up starts

  TaskKind task = TaskKind::Position;  ///< the orientation that the points hold
  bool oriented = true;                ///< whether the tool keeps to it
  std::string branch;                  ///< the one to start on; with none, the best, or a closed chain's present mode

  Profile profile = Profile::Smooth;
  double tool_speed = 0;                  ///< 0 for the usual
  std::vector<JointMotionLimits> joints;  ///< one for each, or none
  HandServo hand;
  int link = -1;  ///< the one of a whole body that follows it; with −1, that of the first target that is not pinned

  [[nodiscard]] Drawing& drawing() { return kind == Kind::Text ? writing : picture; }
  [[nodiscard]] const Drawing& drawing() const { return kind == Kind::Text ? writing : picture; }
  [[nodiscard]] bool empty() const { return kind == Kind::Waypoints ? waypoints->empty() : drawing().strokes->empty(); }
  [[nodiscard]] JointMotionLimits joint(int variable) const {
    return variable < count(joints) ? joints[variable] : JointMotionLimits();
  }
  bool operator==(const Path&) const = default;
};

/// Refuses numbers that make no sense, or that would take too long to work with.
[[nodiscard]] Result<> check_path(const Path& path);

/// The sheet that the path's drawing is on, with its margin.
[[nodiscard]] Paper paper_of(const Path& path);
[[nodiscard]] inline Holding holding_on(const Path& path) {
  return path.kind != Path::Kind::Waypoints ? Holding::Pen : path.block ? Holding::Block : Holding::Nothing;
}

}  // namespace iklab
