#pragma once

#include <string>

namespace iklab {

/// For a preset, or a URDF file with its meshes.
void print_collision_times(const std::string& robot);

}  // namespace iklab
