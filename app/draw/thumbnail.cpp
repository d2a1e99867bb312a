#include "app/draw/thumbnail.h"

#include "core/kinematics/skeleton.h"

namespace iklab {

Marks thumbnail(const Chain& chain, const JointVector& q, const Rect& rect, const Palette& palette) {
  const Skeleton arm(chain, q);
  std::vector<Vec3> line = arm.line();
  if (!chain.plane) line.insert(line.begin(), Vec3::Zero());
  Camera camera;
  camera.rect = rect;
  camera.plane = chain.plane;
  camera.frame(line);
  camera.half_span *= 1.3;

  const float thick = std::min(rect.size().y / 26, 7.0F);
  const Pixel foot = camera.project(line[0]) + Pixel(0, 1.5F * thick);
  Marks marks{Fill{capsule(foot - Pixel(3 * thick, 0), foot + Pixel(3 * thick, 0), 0.8F * thick), palette.structure}};
  for (size_t i = 1; i < line.size(); ++i)
    marks.emplace_back(Fill{capsule(camera.project(line[i - 1]), camera.project(line[i]), thick), palette.branch(0)});
  for (const Skeleton::Bone& bone : arm.bones) {
    const Pixel at = camera.project(bone.carriage);
    const float r = 1.3F * thick;
    if (bone.axis.is_prismatic) {
      marks.emplace_back(
          Fill{{at + Pixel(r, r), at + Pixel(-r, r), at - Pixel(r, r), at + Pixel(r, -r)}, palette.metal});
    } else {
      marks.emplace_back(Disc{at, r, palette.panel, palette.metal, thick / 2.5F});
    }
  }
  marks.emplace_back(Disc{camera.project(arm.tool.p), thick, palette.branch(1)});
  return marks;
}

}  // namespace iklab
