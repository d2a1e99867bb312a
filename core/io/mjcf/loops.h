// A kinematic loop that an MJCF model closes by joining two points.
#pragma once

#include "core/io/mjcf/bodies.h"

namespace iklab::mjcf {

struct Connection {
  std::array<int, 2> links{};
  std::array<Vec3, 2> points;  ///< each in its link's frame
  const XmlElement* source = nullptr;
};

/// Every link's pose for these values of the joints. Mimics take theirs from their leaders.
[[nodiscard]] std::vector<Pose> poses_at(const Robot& robot, const std::vector<double>& values);

/// The moving joints that lead to each of two links, from where their ways part.
[[nodiscard]] std::array<std::vector<int>, 2> loop_joints(const Robot& robot, const std::array<int, 2>& links);

/// In a parallelogram, each passive joint turns by a sum of the driven ones. If that closes the loop in every
/// configuration, those joints become mimics and this returns true.
[[nodiscard]] bool close_with_mimics(Bodies& bodies, const Connection& connection, const std::set<int>& actuated);

/// The four-bar or five-bar that the model is, if this loop is planar and has all its joints.
[[nodiscard]] std::optional<Opened> planar_linkage(const Bodies& bodies, const Connection& connection,
                                                   const std::set<int>& actuated);

}  // namespace iklab::mjcf
