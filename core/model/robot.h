#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/pose.h"
#include "core/math/result.h"

namespace iklab {

/// No length may be longer, in metres. Squares and products of such lengths are still far from overflow.
inline constexpr double kLongestLength = 1e6;

enum class JointType { Revolute, Continuous, Prismatic, Fixed, Planar, Floating };

/// The lower-case name that URDF and scene files use.
[[nodiscard]] std::string_view name_of(JointType type);
[[nodiscard]] std::optional<JointType> joint_type_named(std::string_view name);

/// A frame as its author wrote it. Keeping the angles, not the matrix, lets a file read back digit for digit.
struct Origin {
  Vec3 xyz = Vec3::Zero();
  Vec3 rpy = Vec3::Zero();

  [[nodiscard]] Pose pose() const { return {from_rpy(rpy), xyz}; }
  /// `scale` is the size of the lengths that `pose` was computed from: what is tiny beside them is rounding.
  [[nodiscard]] static Origin of(const Pose& pose, double scale = 0);
  bool operator==(const Origin&) const = default;
};

/// A joint that copies another: value = multiplier × leader + offset.
struct Mimic {
  std::string leader;
  double multiplier = 1;
  double offset = 0;
  bool operator==(const Mimic&) const = default;
};

struct Joint {
  std::string name;
  JointType type = JointType::Fixed;
  int parent = 0;  ///< index of a link
  int child = 0;
  Origin origin;              ///< the child's frame in the parent's, with the joint at zero
  Vec3 axis = Vec3::UnitZ();  ///< in the child's frame, of any length
  std::optional<Interval> limits;
  std::optional<Mimic> mimic;
  double max_effort = 0;  ///< 0 where it is not known
  double max_speed = 0;

  [[nodiscard]] bool slides() const { return type == JointType::Prismatic; }
  [[nodiscard]] bool moves() const { return slides() || type == JointType::Revolute || type == JointType::Continuous; }
  bool operator==(const Joint&) const = default;
};

struct Link {
  std::string name;
  bool operator==(const Link&) const = default;
};

/// A tree of links and joints, with every frame, offset and direction as authored.
struct Robot {
  std::string name;
  std::vector<Link> links;
  std::vector<Joint> joints;

  [[nodiscard]] std::optional<int> find_link(std::string_view link_name) const;
  [[nodiscard]] std::optional<int> find_joint(std::string_view joint_name) const;
  /// Adds a link, and `joint` from the link `parent` to it. Returns the new link.
  int attach(int parent, Joint joint, std::string link_name);
  bool operator==(const Robot&) const = default;
};

/// The link called `name`, or an error that lists the links.
[[nodiscard]] Result<int> link_named(const Robot& robot, std::string_view name);

}  // namespace iklab
