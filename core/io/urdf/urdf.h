#pragma once

#include "core/io/robot_file.h"
#include "core/io/xacro/xacro.h"

namespace iklab {

inline constexpr std::array kInertiaNames = {"ixx", "ixy", "ixz", "iyy", "iyz", "izz"};

/// Reads a robot, which must be one tree, after expanding any xacro in it. Flaws of single joints are left for
/// `chain_flaws`, since they only matter on the chain.
[[nodiscard]] Result<RobotFile> parse_urdf(std::string_view text, const std::string& file,
                                           const XacroValues& arguments = {});

[[nodiscard]] std::string urdf_text(const Robot& robot);

}  // namespace iklab
