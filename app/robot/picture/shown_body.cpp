#include "app/robot/picture/shown_body.h"

#include "core/scene/scene_body.h"

namespace iklab {

int chosen_link_of(const Scene& scene, const ViewState& view) {
  const bool is_tree = scene.body && !scene.body->mechanism;
  if (is_tree && view.chosen_link >= 0 && view.chosen_link < count(scene.robot->links)) return view.chosen_link;
  return scene.targets.empty() ? scene.tip() : scene.targets[std::max(first_unpinned_target(scene.targets), 0)].link;
}

int chosen_target_of(const Scene& scene, const ViewState& view) {
  return target_of_link(scene.targets, chosen_link_of(scene, view));
}

Colour target_colour(const FrameContext& context, int target) {
  const Palette& palette = context.palette;
  if (!context.scene.body)
    return context.result.status == Status::Solved || context.shown.hides_arm ? palette.text : palette.bad;
  if (!context.result.targets[target].is_met) return palette.bad;
  return context.scene.targets[target].pinned ? palette.text : palette.branch(target);
}

ShownBody::ShownBody(const FrameContext& context_) : context(context_) {
  std::vector<double> bones = {model.size()};
  for (const Joint& joint : context.scene.robot->joints) {
    if (joint.origin.xyz.norm() > 0.02 * model.size()) bones.push_back(joint.origin.xyz.norm());
  }
  std::sort(bones.begin(), bones.end());
  radius = context.flat()   ? context.metres(7, context.camera.centre)
           : body.mechanism ? 0.02 * bones[bones.size() / 2] + 0.004 * model.size()
                            : std::clamp(0.2 * bones[bones.size() / 2], 0.008 * model.size(), 0.032 * model.size());
  // Among obstacles, a link is as thick as it collides.
  if (context.collider != nullptr) radius = context.collider->shape().rod_radius();
}

std::vector<Vec3> ShownBody::line_of(const Limb& limb, const JointVector& body_q, const Pose& base) {
  const ChainKinematics kinematics = kinematics_at(limb.chain, limb.gather(body_q));
  std::vector<Vec3> line;
  for (const Axis& axis : kinematics.axes) line.push_back(base * axis.point);
  line.push_back(base * kinematics.tool.p);
  return line;
}

bool ShownBody::shows_branch(int target, int branch) const {
  if (is_playing || !context.inverse() || branch == result.targets[target].active) return false;
  const bool is_allowed_here = is_allowed(result.targets[target].branches[branch].solution, context.scene.limits_on);
  return (target == chosen_target && branch == context.view.hover.branch) ||
         (context.view.layers.ghosts && !context.shown.is_diagram &&
          (is_allowed_here || (target == chosen_target && result.targets[target].complete &&
                               result.targets[target].branches.size() <= 4)));
}

bool ShownBody::shows_mode(int mode) const {
  return mode != result.active && !context.shown.tile && !is_playing &&
         (mode == context.view.hover.branch || (context.view.layers.ghosts && !context.shown.is_diagram));
}

void fit_camera_to_body(const FrameContext& context, bool for_gallery, Camera& camera) {
  const Scene& scene = context.scene;
  const Derived& derived = context.derived;
  const BodyModel& model = *derived.body_model();
  const Body& body = *scene.body;
  std::vector<Vec3> points;
  const auto add_links = [&](const JointVector& q) {
    const std::vector<Pose> poses = model.link_poses(q);
    for (int link = 0; link < count(scene.robot->links); ++link) points.push_back(poses[link].p);
  };
  add_links(scene.q);
  double lowest = 0;
  for (const Vec3& p : points) lowest = std::min(lowest, p.z());
  for (const Branch& mode : derived.result.branches) {
    if (for_gallery || !derived.mechanism()->turns() || context.view.layers.ghosts) add_links(mode.solution.q);
  }
  for (const FrameTarget& target : scene.targets)
    points.insert(points.end(), {target.goal.pose.p, target.pole.value_or(target.goal.pose.p)});
  for (const Vec2& footprint : body.footprints) points.emplace_back(footprint.x(), footprint.y(), 0);
  camera.floor = lowest < -0.1 * model.size() ? lowest - 0.12 * model.size() : 0;
  camera.frame(points);
  const double slack = for_gallery ? (camera.plane ? 1.3 : 1.15) : camera.plane || body.roughness > 0 ? 1.5 : 1.25;
  camera.half_span = std::max(slack * camera.half_span, 0.3 * model.size());
  if (!for_gallery) camera.shape = Vec2::Ones();
}

void annotate_targets(const ShownBody& shown, LabelPlacer& labels, Marks& marks) {
  const FrameContext& context = shown.context;
  for (int i = 0; i < count(shown.targets) && context.inverse() && !context.shown.hides_arm; ++i) {
    const FrameTarget& target = shown.targets[i];
    const Outline gap = context.project({shown.poses[target.link].p, target.goal.pose.p});
    if (shown.is_playing) {
      if (!target.pinned)
        marks.emplace_back(
            Disc{gap[1], context.px(5), context.palette.highlight, context.palette.panel, context.px(1.5F)});
      continue;
    }
    const TargetResult& outcome = shown.result.targets[i];
    if (target.kind() == TargetKind::Gaze) {
      const Pose& eye = shown.poses[target.link];
      marks.emplace_back(Stroke{context.project({eye.p, eye.p + (target.goal.pose.p - eye.p).norm() * eye.x()}),
                                faded(shown.limb_colour(i), 0.7F), context.px(1.3F), false, context.px(4)});
      if (outcome.is_met)
        labels.add(marks, gap[1], context.px(12), {1, -1}, "looks here", context.palette.muted, TextStyle::Small);
    } else if (!outcome.is_met) {
      marks.emplace_back(Stroke{gap, context.palette.bad, context.px(2), false, context.px(6)});
    }
    if (!outcome.is_met)
      labels.add(marks, gap[1], context.px(16), {1, -1}, describe_error(outcome, context.scene.units),
                 context.palette.bad, TextStyle::Bold);
    if (!target.pole) continue;
    const std::optional<OwnLimb>& own = shown.context.derived.tree()->own_limb(i);
    if (!own || own->elbow < 0) continue;
    const Outline string = context.project({shown.poses[own->elbow].p, *target.pole});
    marks.emplace_back(Stroke{string, context.palette.highlight, context.px(1.3F), false, context.px(4)});
    labels.add(marks, string[1], context.px(10), {1, -1}, "pole", context.palette.highlight, TextStyle::SmallBold);
  }
}

}  // namespace iklab
