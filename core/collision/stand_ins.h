#pragma once

// The rods that stand in for a robot's own shapes, where it has none. They are drawn and they collide, so both take
// them from here.

#include "core/collision/distance.h"
#include "core/model/chain.h"

namespace iklab {

/// How far a link's own shapes cover it.
enum class Cover { None, Partial, Whole };

/// In radii of a link of the chain.
inline constexpr double kSideRodRadius = 0.45, kJawRadius = 0.4;

struct StandIns {
  /// `cover` has an entry for each link.
  StandIns(const Robot& robot, const Chain& chain, int base, int tip, const std::vector<Cover>& cover);

  /// For each moving joint of the chain: the link that the rods after it stand in for, or −1 if none are needed.
  std::vector<int> bones;
  /// Joints off the chain that get a rod from their parent link's origin to their child's.
  std::vector<int> side_joints;
  /// From the ground or the base's origin to the first joint, if the base has no shape. A planar arm has none.
  std::optional<Segment> column;
  bool has_bare_base = false;
};

/// What the tool has in it, which decides how its jaws are drawn.
enum class Holding { Nothing, Block, Pen };

/// The side of the block.
[[nodiscard]] inline double block_size(const Chain& chain) { return 0.05 * chain.size; }

/// Half the distance between the jaws of a bare tool whose link is `radius` thick, or 0 if it has none. It has jaws if
/// it has a gripper, or can turn in space: they show a roll that a rod cannot. `closure` goes from 0 to 1 as they
/// close.
[[nodiscard]] double jaw_spread(const Robot& robot, const Chain& chain, double radius, Holding holding,
                                double closure = 0);
/// The palm, and then the two jaws.
[[nodiscard]] std::array<Segment, 3> jaw_rods(const Chain& chain, const Pose& T_base_tool, double spread);

}  // namespace iklab
