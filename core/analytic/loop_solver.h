#pragma once

#include "core/analytic/loop.h"

namespace iklab {

/// The twelve orderings, in the order in which to try them.
using OrderingRanks = std::array<int, Ordering::kCount>;

/// Puts first the ordering that is soundest and cheapest on these examples of one arm's rings.
[[nodiscard]] OrderingRanks rank_orderings(const std::array<Loop, 2>& examples);

struct Closures {
  FixedVector<Closure, 40> found;
  /// Every sign of trouble was absent, or was dealt with. If not, there may be solutions that were not found.
  bool trusted = false;
};

/// Every isolated way to close the ring, and sample points of any continuum. Lengths must be of order one.
[[nodiscard]] Closures solve_loop(const Loop& loop, const OrderingRanks& ranks);

}  // namespace iklab
