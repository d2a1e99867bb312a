#pragma once

#include <vector>

#include "app/draw/draw_list.h"
#include "app/robot/housing/stations.h"

namespace iklab {

/// Most of a body is neutral, and a few parts have the colour of its branch.
enum class Finish { Shell, Trim, Accent };

/// One rigid part of an arm's body, where it is with the joints at zero.
struct Casting {
  int link;  ///< the joint that it comes after, or −1 for the base
  Finish finish;
  Solid solid;
};

/// All the parts that keep their shape: not the column, the rails or the jaws.
[[nodiscard]] std::vector<Casting> castings_of(const ArmPlan& plan, bool has_jaws);

}  // namespace iklab
