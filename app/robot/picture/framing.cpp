#include "app/robot/picture/arms.h"
#include "app/robot/picture/parts.h"
#include "app/robot/picture/shown_body.h"
#include "core/meshes/mesh_paths.h"

namespace iklab {

std::optional<Interval> reach_ring(const Chain& chain) {
  if (!chain.plane || count(chain.joints) != chain.dof()) return std::nullopt;
  double total = 0, longest = 0;
  for (const Skeleton::Bone& bone : Skeleton(chain, chain.zeros()).bones) {
    if (bone.axis.is_prismatic) return std::nullopt;
    const double length = bone.axis.radius_to(bone.link.back()).norm();
    total += length;
    longest = std::max(longest, length);
  }
  return Interval{std::max(0.0, 2 * longest - total), total};
}

void fit_camera_to_robot(const FrameContext& context, bool for_gallery, Camera& camera) {
  if (context.scene.body) return fit_camera_to_body(context, for_gallery, camera);
  const Chain& chain = context.chain;
  const Vec3 shoulder = context.arm.bones[0].axis.point;
  if (!camera.plane) {
    // The floor is at the base, unless the robot hangs from its base, as a body on legs does.
    double lowest = std::min(0.0, context.target().z());
    for (const Pose& link : context.derived.ik->link_poses(context.scene.q)) {
      if ((link.p - context.arm.tool.p).norm() < 2 * chain.size) lowest = std::min(lowest, link.p.z());
    }
    camera.floor = lowest < -0.25 * chain.size ? lowest - 0.03 * chain.size : 0;
  }
  std::vector<Vec3> points = arm_extent(context, context.q);
  points.push_back(context.target());
  for (const Branch& branch : context.result.branches) {
    for (const Vec3& p : arm_extent(context, branch.solution.q)) {
      if ((p - shoulder).norm() < 1.2 * chain.size) points.push_back(p);
    }
  }
  if (camera.plane && !for_gallery) {
    const double reach = reach_ring(chain).value_or(Interval{0, chain.size}).max;
    for (const double side : {-1.0, 1.0})
      points.emplace_back(shoulder + side * std::max(reach, 0.3 * chain.size) * (chain.plane->x() + chain.plane->y()));
  }
  camera.frame(points);
  camera.half_span = std::max(camera.half_span * (for_gallery ? 1.04 : camera.plane ? 1 : 1.14), 0.12 * chain.size);
}

void keep_robot_large(const FrameContext& context, const std::vector<Vec3>& knobs, Camera& camera) {
  constexpr float kLeastSide = 335;  // in points, with the little that `arm_extent` adds
  const Rect room{camera.rect.min + camera.margin, camera.rect.max - camera.margin};
  if (context.scene.body || room.size().x <= 0 || room.size().y <= 0) return;
  const std::vector<Vec3> arm = arm_extent(context, context.q);
  std::vector<Vec3> needed = arm;
  if (context.has_target()) needed.push_back(context.target());
  needed.insert(needed.end(), knobs.begin(), knobs.end());
  // A page draws round the tool, so that gets whatever room can be spared.
  const auto with_halo = [&] {
    const Rect box = camera.bounds_of(needed);
    const Pixel tool = camera.project(context.arm.tool.p), halo(context.px(60));
    return Rect{glm::min(box.min, tool - halo), glm::max(box.max, tool + halo)};
  };
  const auto bring_in = [&](const Rect& box) {
    camera.pan(glm::max(room.min - box.min, Pixel(0)) + glm::min(room.max - box.max, Pixel(0)));
  };
  const float wanted = std::max(context.px(kLeastSide), 0.5F * std::min(room.size().x, room.size().y));
  // Perspective changes a little with each move.
  for (int round = 0; round < 3; ++round) {
    const Pixel size = glm::max(camera.bounds_of(arm).size(), Pixel(1)),
                most = room.size() / glm::max(camera.bounds_of(needed).size(), Pixel(1));
    const Pixel roomy = room.size() / with_halo().size();
    const float factor = std::min(
        {std::max(std::min({1.0F, roomy.x, roomy.y}), wanted / std::max(size.x, size.y)), most.x, most.y, 4.0F});
    camera.zoom(factor, camera.bounds_of(needed).centre());
    if (factor > 1.15F) camera.pan(room.centre() - camera.bounds_of(needed).centre());
    bring_in(with_halo());
    bring_in(camera.bounds_of(needed));
  }
}

}  // namespace iklab
