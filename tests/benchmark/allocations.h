#pragma once

namespace iklab {

/// How many times this program has asked for memory. It counts `malloc`, which `new` and Eigen both call.
long allocations_so_far();

}  // namespace iklab
