#pragma once

namespace iklab {

/// Every solution of reachable poses, one at a time and many at once, beside the yardstick.
void print_solver_times();

}  // namespace iklab
