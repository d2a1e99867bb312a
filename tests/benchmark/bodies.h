#pragma once

namespace iklab {

/// For the humanoid preset, or for the robot in this file.
void print_body_times(const char* robot);

}  // namespace iklab
