#include "core/io/exports/exports.h"

#include <fmt/format.h>

namespace iklab {

Result<Exported> export_scene(const Format& format, const Scene& scene, const ExportSettings& settings) {
  if (!scene.body) return format.write(scene, settings);
  const size_t loops = scene.robot->loops.size();
  if (loops > 0 && !format.holds.loops)
    return Error{
        fmt::format("this robot has {} closed {}, which iklab cannot write as {}. An iklab scene holds it whole", loops,
                    loops == 1 ? "loop" : "loops", format.title)};
  if (loops == 0 && !format.holds.tree)
    return Error{
        fmt::format("{} is for one chain, and this is a whole body. Take one limb on its own, or choose it with --tip",
                    format.title)};
  return format.write(scene, settings);
}

Result<> refuse_mimics(const Scene& scene, std::string_view format) {
  for (const ChainJoint& link : scene.chain().joints) {
    const Joint& joint = scene.robot->joints[link.robot_joint];
    if (joint.mimic)
      return Error{
          fmt::format(R"(joint "{}" mimics "{}", and {} cannot say that. URDF, MJCF and the generated code can)",
                      joint.name, joint.mimic->leader, format)};
  }
  return {};
}

}  // namespace iklab
