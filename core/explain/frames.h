#pragma once

#include <string>

#include "core/model/dh.h"
#include "core/scene/scene.h"

namespace iklab {

/// One factor of the product that forward kinematics is.
struct FrameStep {
  std::string name;    ///< "1", "2" and so on, or "0" for the base and "tool"
  std::string recipe;  ///< the factor as elementary motions, as a formula
  int joint = -1;      ///< among the chain's moving joints
  Pose T_before_frame;
  Pose T_base_frame;  ///< the product so far
};

/// The frames from base to tool: those of a DH table in this convention, or with none, the links' own. A base or
/// tool factor that does nothing is left out.
[[nodiscard]] std::vector<FrameStep> frame_steps(const Scene& scene, const Chain& chain,
                                                 std::optional<DhConvention> convention);

}  // namespace iklab
