#pragma once

namespace iklab {

void print_motion_times();

}  // namespace iklab
