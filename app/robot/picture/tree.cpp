#include "app/robot/picture/brush.h"
#include "app/robot/picture/shapes.h"
#include "app/robot/picture/shown_body.h"
#include "core/motion/body_trajectory.h"
#include "core/scene/scene_solver.h"

namespace iklab {
namespace {

/// Each link has the colour of the target that its joints serve alone.
std::vector<Colour> link_colours(const ShownBody& shown) {
  const Palette& palette = shown.context.palette;
  std::vector<Colour> colours(shown.poses.size(), Colour(0));
  for (int i = 0; i < count(shown.targets) && !shown.is_playing; ++i) {
    const std::optional<OwnLimb>& own = shown.context.derived.tree()->own_limb(i);
    if (!own || shown.targets[i].pinned) continue;
    const std::vector<int> joints =
        *joints_between(shown.model.robot(), shown.model.tree(), own->base, shown.targets[i].link);
    for (const int joint : joints) colours[shown.model.robot().joints[joint].child] = shown.limb_colour(i);
  }
  if (shown.chosen_target < 0 && !shown.is_playing && shown.context.view.shows_handles)
    colours[shown.chosen_link] = palette.highlight;
  return colours;
}

void draw_cone(const ShownBody& shown, const BodyModel::BallJoint& ball, Marks& marks) {
  const FrameContext& context = shown.context;
  const Joint& joint = shown.model.robot().joints[ball.joint];
  const Pose frame = shown.poses[joint.parent] * joint.origin.pose();
  const Vec3 axis = frame.R * shown.model.joint_of(ball.columns[2]).axis.normalized();
  const double length = 0.09 * shown.model.size(), cone = ball.limits.cone;
  const Outline rim = arc(context.camera, frame.p + length * std::cos(cone) * axis, axis,
                          length * std::sin(cone) * axis.unitOrthogonal(), kTurn);
  const bool is_at_limit = swing_of({shown.q[ball.columns[0]], shown.q[ball.columns[1]], 0}) > cone - 1e-6;
  const Colour colour = is_at_limit ? context.palette.warning : context.palette.good;
  marks.emplace_back(Stroke{rim, colour, context.px(1.6F), true});
  for (size_t i = 0; i < rim.size(); i += 1 + rim.size() / 12)
    marks.emplace_back(Stroke{{context.camera.project(frame.p), rim[i]}, faded(colour, 0.35F), context.px(1)});
}

void draw_branches(const ShownBody& shown, Brush& brush, LabelPlacer& labels, Marks& marks) {
  const FrameContext& context = shown.context;
  for (int target = 0; target < count(shown.targets) && !shown.is_playing; ++target) {
    const Branches& branches = shown.result.targets[target].branches;
    for (int i = 0; i < count(branches); ++i) {
      if (!shown.shows_branch(target, i)) continue;
      const OwnLimb& own = *shown.context.derived.tree()->own_limb(target);
      const std::vector<Vec3> line = shown.line_of(own.limb, branches[i].solution.q, shown.poses[own.base]);
      const bool is_lit = target == shown.chosen_target && i == context.view.hover.branch;
      const Look look{faded(context.palette.branch(branches[i].slot), is_lit ? 0.85F : 0.35F), 1 + i,
                      !is_allowed(branches[i].solution, context.scene.limits_on)};
      for (size_t k = 1; k < line.size(); ++k) brush.rod(line[k - 1], line[k], 0.5 * shown.radius, look);
      if (is_lit)
        labels.add(marks, context.camera.project(line[line.size() / 2]), context.px(14), {1, -1},
                   branches[i].name(" · "), context.palette.branch_text(branches[i].slot), TextStyle::Bold);
    }
  }
}

void draw_ground(const ShownBody& shown, Marks& marks) {
  constexpr int kCells = 30;
  const FrameContext& context = shown.context;
  const double cell = 0.125 * shown.model.size();
  const Vec2 middle = (context.camera.centre.head<2>() / cell).array().round();
  const auto point = [&](int x, int y) {
    const Vec2 p = cell * (middle + Vec2(x, y) - Vec2::Constant(kCells / 2.0));
    return Vec3(p.x(), p.y(), ground_height(shown.model, shown.body, p));
  };
  // From the far side to the near, so that a bump hides what is behind it.
  const Vec3 back = context.camera.orientation().col(2);
  for (int i = 0; i < kCells * kCells; ++i) {
    const int x = back.x() > 0 ? i / kCells : kCells - 1 - i / kCells,
              y = back.y() > 0 ? i % kCells : kCells - 1 - i % kCells;
    const std::vector<Vec3> corners = {point(x, y), point(x + 1, y), point(x + 1, y + 1), point(x, y + 1)};
    const auto fade = static_cast<float>(
        std::min(1.0, 3 * (1 - std::hypot(x + 0.5 - kCells / 2.0, y + 0.5 - kCells / 2.0) / (kCells / 2.0))));
    if (fade <= 0 || context.camera.depth(corners[0]) < 0.2) continue;
    const auto light = static_cast<float>(
        (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalized().dot(Vec3(-0.6, -0.5, 0.2)));
    const Outline outline = context.project(corners);
    marks.emplace_back(Fill{
        outline, mixed(context.palette.canvas, rgb(0x6E8B6A), fade * std::clamp(0.3F - 0.55F * light, 0.04F, 0.7F))});
    marks.emplace_back(Stroke{outline, faded(rgb(0x6E8B6A), 0.25F * fade), context.px(1), true});
  }
}

}  // namespace

void draw_tree(const ShownBody& shown, LabelPlacer& labels, DrawList& picture) {
  const FrameContext& context = shown.context;
  const Robot& robot = *context.scene.robot;
  const std::vector<Colour> colours = link_colours(shown);
  const std::vector<Cover> cover = link_cover(context);
  // A robot with shapes of its own keeps its colours, but for the link that has been picked to be given a target.
  const auto paint = [&](int link) {
    return LinkPaint{faded(colours[link], colours[link] == context.palette.highlight ? 0.5F : 0)};
  };
  draw_link_shapes(context, shown.poses, paint, picture);
  const auto is_dressed = [&](int link) { return cover[link] == Cover::Whole; };
  Brush brush(context, picture);
  for (const Joint& joint : robot.joints) {
    const Pose &from = shown.poses[joint.parent], &to = shown.poses[joint.child];
    const bool is_coloured = colours[joint.parent].a > 0;
    const Colour own = context.flat() ? (is_coloured ? colours[joint.parent] : context.palette.structure)
                                      : mixed(context.palette.shell, colours[joint.parent], is_coloured ? 0.22F : 0);
    // A camera or a badge that is fixed to the body is no bone.
    const bool is_bone = joint.moves() || !shown.model.tree().joints_out_of[joint.child].empty() ||
                         target_of_link(shown.targets, joint.child) >= 0 || !context.scene.body->floats;
    if (!is_dressed(joint.parent) && is_bone) brush.rod(from.p, to.p, shown.radius, {own});
    const bool is_hidden = is_dressed(joint.child) || (is_dressed(joint.parent) && context.scene.body->floats) ||
                           (robot.links[joint.child].visuals.empty() && (from.p - to.p).norm() < 1e-9 && !joint.ball &&
                            shown.model.tree().joint_into[joint.parent] >= 0 && context.scene.body->floats);
    if (joint.moves() && !joint.is_prismatic() && !is_hidden)
      brush.solid(Solid::Shape::Sphere, to, Vec3::Constant(1.25 * shown.radius),
                  {colours[joint.child].a > 0 ? colours[joint.child] : context.palette.trim});
  }
  for (const int foot : feet_among(shown.model, shown.targets)) {
    const int link = shown.targets[foot].link;
    const std::vector<Vec3> sole = sole_of(shown.model, link, shown.poses[link]);
    for (size_t i = 0; i < sole.size() && !is_dressed(link) && shown.targets[foot].kind() == TargetKind::Pose; ++i)
      brush.rod(shown.poses[link].p, sole[i], 0.4 * shown.radius, {context.palette.structure});
  }
  for (const BodyModel::BallJoint& ball : shown.model.balls()) {
    if (context.scene.limits_on) draw_cone(shown, ball, picture.over);
  }
  draw_branches(shown, brush, labels, picture.over);
}

void draw_footing(const ShownBody& shown, LabelPlacer& labels, DrawList& picture) {
  const FrameContext& context = shown.context;
  const Palette& palette = context.palette;
  if (!shown.body.floats) return;
  if (shown.body.roughness > 0) draw_ground(shown, picture.under);
  for (const Footstep& step : plan_steps(shown.model, problem_of(context.scene, nullptr))) {
    const bool is_missed = context.shown.missed_footprint == step.footprint;
    picture.under.emplace_back(
        Fill{context.project(sole_of(shown.model, context.scene.targets[step.target].link, step.to)),
             faded(is_missed ? palette.bad : palette.accent, 0.45F)});
  }
  const Support support = support_of(shown.model, shown.targets);
  if (support.corners.empty() || !shown.model.has_mass()) return;
  const Vec3 centre = shown.model.centre_of_mass(shown.q);
  const bool is_over = support.margin(centre.head<2>()) >= 0;
  const Colour colour = is_over ? palette.good : palette.bad;
  Outline outline;
  for (const Vec2& corner : support.corners)
    outline.push_back(context.camera.project({corner.x(), corner.y(), support.height}));
  picture.under.insert(picture.under.end(),
                       {Fill{outline, faded(colour, 0.2F)}, Stroke{outline, colour, context.px(1.5F), true}});
  const Outline plumb = context.project({centre, {centre.x(), centre.y(), support.height}});
  picture.over.insert(picture.over.end(), {Stroke{plumb, colour, context.px(1.4F), false, context.px(4)},
                                           Disc{plumb[0], context.px(4.5F), colour, palette.panel, context.px(1.5F)},
                                           Disc{plumb[1], context.px(3.5F), colour}});
  labels.add(picture.over, plumb[1], context.px(30), {1, 1},
             is_over ? "centre of mass" : "centre of mass: it would fall", colour, TextStyle::SmallBold);
}

}  // namespace iklab
