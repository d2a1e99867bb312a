// Skeletons for animators, as BVH and as glTF. Their readers and writers are in io/rigs/.

#include <fmt/format.h>

#include "core/io/exports/motion_exports.h"
#include "core/io/rigs/skeleton.h"

namespace iklab {
namespace {

using WriteAnimation = Exported (*)(const Scene&, const Animation&);

Exported as_bvh(const Scene& scene, const Animation& animation) {
  return {bvh_text(animation, scene.units.length),
          {fmt::format("The unit is 1 {}, and y is up.", scene.units.length.symbol)}};
}
Exported as_gltf(const Scene& scene, const Animation& animation) { return {gltf_text(animation, scene.robot->name)}; }

template <WriteAnimation Write>
Result<Exported> write_rig_pose(const Scene& scene, const ExportSettings& /*settings*/) {
  return Write(scene, animation_of(scene, nullptr));
}

template <WriteAnimation Write>
Result<Exported> write_rig_motion(const Scene& scene, const Trajectory& trajectory) {
  constexpr double kMostPoses = 2e6;
  if (trajectory.duration() / Animation::kFrame * count(scene.robot->links) > kMostPoses)
    return Error{"an animation's frames times its links may be two million"};
  return Write(scene, animation_of(scene, &trajectory));
}

template <WriteAnimation Write>
Format motion_variant(const Format& pose, std::string_view name, std::string_view title) {
  return {.name = name,
          .extension = pose.extension,
          .group = pose.group,
          .title = title,
          .about = "The path, the walk or the tracked motion, at 30 frames a second.",
          .holds = pose.holds,
          .write = write_scene_path<write_rig_motion<Write>>,
          .write_timed = write_rig_motion<Write>};
}

}  // namespace

Format rigs_format() {
  Format bvh{.name = "bvh",
             .extension = ".bvh",
             .group = "For animators",
             .title = "BVH skeleton",
             .about = "The links as bones, in the present pose, for Blender and programs of motion capture.",
             .holds = {.tree = true, .loops = true},
             .write = write_rig_pose<as_bvh>,
             .read = open_bvh,
             .opens = {".bvh"},
             .sniff = [](std::string_view content) { return content.starts_with("HIERARCHY"); },
             .order = 130};
  const Format gltf{
      .name = "gltf",
      .extension = ".gltf",
      .group = bvh.group,
      .title = "glTF skeleton",
      .about = "The links as the bones of a skin, in the present pose, for Blender, game engines and the web.",
      .holds = bvh.holds,
      .write = write_rig_pose<as_gltf>,
      .read = open_gltf_rig,
      .opens = {".gltf", ".glb"},
      .is_binary = true};
  bvh.variants = {motion_variant<as_bvh>(bvh, "bvh-motion", "BVH motion"), gltf,
                  motion_variant<as_gltf>(gltf, "gltf-motion", "glTF motion")};
  return bvh;
}

}  // namespace iklab
