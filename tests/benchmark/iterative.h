#pragma once

namespace iklab {

/// The search beside the yardstick, and how a step's cost grows with the joints.
void print_iterative_times();

}  // namespace iklab
