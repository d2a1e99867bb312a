// An animator's skeleton: bones that turn freely in each other, with y up and z ahead, as glTF and BVH have them.
#pragma once

#include "core/io/format.h"

namespace iklab {

struct Bone {
  std::string name;
  int parent = -1;  ///< an earlier bone
  Pose T_parent_bone;
};
using Bones = std::vector<Bone>;

inline constexpr int kMostBones = 300;
/// The first link of a body that was made from a skeleton. It has z up and x ahead, and the bones keep their own
/// frames.
inline constexpr std::string_view kRigRoot = "rig root";
/// Turns a skeleton's directions into a robot's.
[[nodiscard]] inline Mat3 y_up_to_z_up() { return (Mat3() << 0, 0, 1, 1, 0, 0, 0, 1, 0).finished(); }

/// A whole body, posed as the bones are. In bones_to_body.cpp.
[[nodiscard]] Result<Opened> open_skeleton(const Bones& bones, const std::string& file);

/// A robot's links as bones, over time.
struct Animation {
  static constexpr double kFrame = 1.0 / 30;

  Bones bones;                            ///< as in the first frame
  std::vector<std::vector<Pose>> frames;  ///< each bone's pose in its parent
};
/// Of the trajectory, or with null of the scene's own pose. In animation.cpp.
[[nodiscard]] Animation animation_of(const Scene& scene, const Trajectory* trajectory);

/// A BVH's skeleton, posed as in its first frame. In bvh.cpp.
[[nodiscard]] Result<Opened> open_bvh(std::string_view text, const std::string& file, const OpenOptions& options);
[[nodiscard]] std::string bvh_text(const Animation& animation, const Unit& length);

/// The skins of a glTF, in their rest pose. In gltf_rig.cpp.
[[nodiscard]] Result<Opened> open_gltf_rig(std::string_view bytes, const std::string& file, const OpenOptions& options);
[[nodiscard]] std::string gltf_text(const Animation& animation, const std::string& name);

}  // namespace iklab
