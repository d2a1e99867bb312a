#include "core/scene/level_gripper.h"

#include "core/kinematics/mobility.h"
#include "core/model/level_tool.h"
#include "core/model/reshape.h"

namespace iklab {

Result<Scene> with_level_tool(Scene scene, bool is_level) {
  RobotWithChain arm = scene.arm();
  const double opening = gripper_opening(arm.robot), size = scene.chain().size,
               digit = std::pow(10, std::floor(std::log10(size / 5)));
  set_gripper(arm, 0);
  remove_level_tool(arm);
  if (const Result<> added = is_level ? add_level_tool(arm, digit * std::round(size / 5 / digit)) : Result<>(); !added)
    return added.error();
  if (const auto flaw = chain_flaws(arm.robot, arm.base, arm.tip).fatal) return Error{flaw->message};
  set_gripper(arm, opening);
  replace_robot(scene, std::move(arm));
  scene.target().task = own_task(scene.chain());
  target_the_tool(scene);
  return scene;
}

}  // namespace iklab
