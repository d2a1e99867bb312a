#pragma once

#include <vector>

#include "core/math/lines.h"
#include "core/model/chain.h"

namespace iklab {

// A chain says where its axes are, but not where along them the metal is. This lays an arm out as a maker would, from
// its axes alone, so that it does not matter how its frames were drawn. Everything is in the base frame, with the
// joints at zero.

/// Where a joint is built, and how.
struct Station {
  enum class Kind {
    Hinge,  ///< a drum on its axis, which the links leave sideways
    Roll,   ///< a collar on a link that runs along its axis
    Boom,   ///< a bar that slides through a sleeve
    Track,  ///< a block that slides on a rail
  };
  Kind kind = Kind::Hinge;
  Axis axis;                 ///< a prismatic joint's points the way that it extends
  Vec3 entry, exit;          ///< on the axis: where the link before it ends, and where its own begins
  double radius = 0;         ///< the size that its parts go by
  bool is_lopsided = false;  ///< a hinge after a roll joint. Half a turn of that hides in a body that is symmetric.
  bool is_forked = false;    ///< the last of those, which is the wrist
};

struct ArmPlan {
  /// Arms of one kind of geometry are built alike.
  enum class Style {
    Slabs,   ///< a factory arm or a SCARA: flat castings side by side
    Tubes,   ///< six joints with an offset wrist: drums joined by tubes
    Round,   ///< seven joints or more: one smooth limb
    Plates,  ///< a desk arm: servos between pairs of plates
  };
  Style style = Style::Slabs;
  std::vector<Station> stations;  ///< one for each moving joint
  Vec3 mount;                     ///< the top of the column
  Vec3 hand;                      ///< where the last link ends, and any gripper begins
  Vec3 ahead;                     ///< the way that the gripper points
  double reach = 1;               ///< from the first joint to the tool, along the links
};

/// Half a slab's thickness, in radii of its joint.
inline constexpr double kSlabThickness = 0.62;

/// With `has_jaws`, the last link ends short of the tool point, which is then between them.
[[nodiscard]] ArmPlan plan_arm(const Chain& chain, bool has_jaws);

}  // namespace iklab
