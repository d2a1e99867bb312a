#include "app/viewport/annotations.h"

#include "app/viewport/arms.h"
#include "app/viewport/overlays.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

/// The arc of joint `index` from one angle to another.
Outline joint_arc(const Stage& stage, const Skeleton& arm, int index, double radius, double from, double to) {
  const Axis& axis = arm.bones[index].axis;
  return arc(stage.camera, axis.point, axis.direction,
             radius * (rotation_about(axis.direction, from) * arm.angle_origin(index)),
             std::clamp(to - from, -kTurn, kTurn));
}

void draw_range(const Stage& stage, int variable, Marks& marks) {
  const Variable& joint = stage.chain.variables[variable];
  const int index = stage.chain.joint_of(variable);
  if (!joint.limits || joint.slides || (joint.limits->width() >= kTurn && index != stage.view.hovered_joint)) return;
  Outline points =
      joint_arc(stage, stage.arm, index, limit_arc_radius(stage, index), joint.limits->min, joint.limits->max);
  const Outline rim = points;
  points.insert(points.begin(), stage.camera.project(stage.arm.bones[index].axis.point));
  marks.emplace_back(Fill{points, faded(stage.palette.good, 0.16F), false});
  marks.emplace_back(Stroke{points, faded(stage.palette.good, 0.3F), stage.px(1), true});
  marks.emplace_back(Stroke{rim, faded(stage.palette.good, 0.7F), stage.px(1.5F)});
}

/// Rings the joint, and draws the part of its travel that lies beyond the limit.
void mark_violation(const Stage& stage, const Skeleton& arm, const Violation& violation, Marks& marks) {
  const int index = stage.chain.joint_of(violation.variable);
  const Skeleton::Bone& bone = arm.bones[index];
  const auto radius = static_cast<float>(link_radius(stage, index) / stage.camera.metres_per_pixel(bone.carriage));
  marks.emplace_back(Disc{stage.camera.project(bone.carriage), (stage.flat() ? 1.25F : 2.1F) * radius, Colour(0),
                          stage.palette.bad, stage.px(2.5F)});
  marks.emplace_back(Stroke{
      bone.axis.slides
          ? stage.project({bone.carriage - violation.excess * bone.axis.direction, bone.carriage})
          : joint_arc(stage, arm, index, limit_arc_radius(stage, index), bone.value - violation.excess, bone.value),
      stage.palette.bad, stage.px(2)});
}

/// The joint at which this arm stands furthest from all the others: where its name is least in doubt.
std::pair<Pixel, Pixel> naming_spot(const std::vector<Outline>& lines, int which) {
  const Outline& line = lines[which];
  Pixel spot = line[line.size() / 2];
  float best = 0;
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    float room = INFINITY;
    for (int other = 0; other < count(lines); ++other)
      room = other == which ? room : std::min(room, glm::distance(lines[other][i], line[i]));
    if (room <= best || room == INFINITY) continue;
    best = room;
    spot = line[i];
  }
  return {spot, spot - (line.front() + line.back()) / 2.0F + Pixel(0, 0.01F)};
}

void name_branches(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const Branches& branches = stage.derived.branches;
  std::vector<Skeleton> arms;
  std::vector<Outline> lines;
  for (int i = 0; i < count(branches); ++i) {
    arms.emplace_back(stage.chain, i == stage.active ? stage.q : branches[i].solution.q);
    lines.push_back(stage.project(arms.back().line()));
    if (stage.shows_ghost(i)) labels.avoid(lines.back());
  }
  for (int i = 0; i < count(branches); ++i) {
    // In space, eight long names would bury the picture. The list has them, and hovering brings one out.
    const bool named = i == stage.view.hovered_branch ||
                       (count(branches) <= (stage.flat() ? 4 : 2) && (i == stage.active || stage.shows_ghost(i)));
    if (!named) continue;
    const Violations broken =
        stage.scene.limits_on && i != stage.active ? violations(stage.chain, branches[i].solution.q) : Violations();
    std::string text = branches[i].name(" · ");
    for (const Violation& violation : broken) mark_violation(stage, arms[i], violation, marks);
    const Touch& touch = branches[i].solution.touch;
    const bool hits = touch.clearance < 0 && i != stage.active;
    if (hits && broken.empty())
      text += " · " + describe_touch(*stage.derived.collider, touch, stage.scene.units, false);
    if (!broken.empty())
      text += " · " + describe_violation(stage.chain, worst_of(stage.chain, broken), stage.scene.units);
    const auto [spot, outward] = naming_spot(lines, i);
    labels.add(marks, spot, stage.px(stage.flat() ? 14 : 26), outward, text,
               broken.empty() && !hits ? stage.palette.branch_text(branches[i].slot) : stage.palette.bad,
               TextStyle::Bold);
    if (hits && !stage.flat()) labels.back_with(marks, faded(stage.palette.panel, 0.9F));
  }
}

void draw_angle(const Stage& stage, int index, LabelPlacer& labels, Marks& marks) {
  const Skeleton::Bone& bone = stage.arm.bones[index];
  const int variable = stage.chain.joints[index].variable;
  if (stage.chain.joint_of(variable) != index) return;
  const std::string text = joint_symbol(stage.chain, variable) + " " +
                           with_minus(format_quantity(bone.value, stage.scene.units.of_joint(bone.axis.slides)));
  const Pixel centre = stage.camera.project(bone.carriage);
  if (bone.axis.slides)
    return labels.add(marks, centre, stage.px(16), {1, 1}, text, stage.palette.text, TextStyle::Small);
  const double radius = 0.76 * limit_arc_radius(stage, index);
  const Outline line = joint_arc(stage, stage.arm, index, radius, 0, wrap_angle(bone.value));
  marks.emplace_back(Stroke{stage.project({bone.axis.point + 0.4 * radius * stage.arm.angle_origin(index),
                                           bone.axis.point + 1.3 * radius * stage.arm.angle_origin(index)}),
                            faded(stage.palette.text, 0.45F), stage.px(1)});
  marks.emplace_back(Stroke{line, stage.palette.text, stage.px(1.3F)});
  labels.add(marks, line[line.size() / 2], stage.px(8), line[line.size() / 2] - centre, text, stage.palette.text,
             TextStyle::Small);
}

void draw_gap(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const Vec6 error = task_error(stage.chain, stage.derived.solver().task(), stage.scene.goal().target, stage.arm.tool);
  const Outline gap = stage.project({stage.arm.tool.p, stage.target()});
  const Pixel along = gap[1] - gap[0];
  std::string text;
  if (error.tail<3>().norm() > 1e-7 * stage.chain.size) {
    marks.emplace_back(Stroke{gap, stage.palette.bad, stage.px(2), false, stage.px(6)});
    labels.avoid(gap);
    text = format_gap(error.tail<3>().norm(), stage.scene.units.length) +
           ((stage.target() - stage.arm.bones[0].axis.point).norm() <
                    (stage.arm.tool.p - stage.arm.bones[0].axis.point).norm()
                ? " too near"
                : " short");
  }
  if (error.head<3>().norm() > 1e-5)
    text += (text.empty() ? "" : ", ") + format_gap(error.head<3>().norm(), stage.scene.units.angle) + " off";
  if (!text.empty())
    labels.add(marks, (gap[0] + gap[1]) / 2.0F, stage.px(glm::length(along) > stage.px(60) ? 4 : 20),
               {along.y, -along.x - 0.01F}, text, stage.palette.bad, TextStyle::Bold);
}

/// The other arm at the same joint values, and a ring where it first parts from this one.
void draw_overlay(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const Rig& rig = *stage.view.overlay;
  const Chain chain = make_chain(rig.robot, rig.base, rig.tip);
  JointVector q = chain.zeros();
  for (int i = 0; i < std::min(chain.dof(), stage.chain.dof()); ++i)
    q[i] = chain.variables[i].slides == stage.chain.variables[i].slides ? stage.q[i] : 0;
  const Skeleton other(chain, q);
  const Colour colour = stage.palette.velocity;
  marks.emplace_back(Stroke{stage.project(other.line()), colour, stage.px(3), false, stage.px(8)});
  for (const Skeleton::Bone& bone : other.bones)
    marks.emplace_back(Disc{stage.camera.project(bone.axis.point), stage.px(4.5F), colour});
  const std::optional<int> first = first_difference(stage.scene.rig(), rig);
  if (!first) return;
  const bool is_joint = *first < count(other.bones);
  const Pose frame =
      is_joint ? Pose{frame_with_z(other.bones[*first].axis.direction), other.bones[*first].axis.point} : other.tool;
  const Pixel at = stage.camera.project(frame.p);
  add_arrow(marks, at, stage.camera.project(frame.p + stage.metres(60, frame.p) * frame.z()), stage.palette.bad,
            stage.px(2.5F));
  marks.emplace_back(Disc{at, stage.px(18), Colour(0), stage.palette.bad, stage.px(2.5F)});
  labels.add(marks, at, stage.px(20), {1, -1},
             is_joint ? "the table's joint " + std::to_string(*first + 1) : "the table's tool", stage.palette.bad,
             TextStyle::Bold);
}

}  // namespace

double limit_arc_radius(const Stage& stage, int index) {
  return stage.flat() ? std::min(stage.metres(48, stage.camera.centre), 6 * link_radius(stage, index))
                      : 3.3 * link_radius(stage, index);
}

void draw_guides(const Stage& stage, Picture& picture) {
  for (int i = 0; i < stage.chain.dof() && (stage.scene.limits_on || stage.view.tool == Tool::Reshape); ++i)
    draw_range(stage, i, stage.flat() ? picture.over : picture.under);
  const Topic topic = stage.view.study.topic;
  const bool is_wanted = stage.flat() ? stage.view.layers.planar_velocity : stage.view.layers.spatial_velocity;
  if (topic == Topic::Differential || (is_wanted && !stage.is_diagram() && topic != Topic::Working &&
                                       topic != Topic::Reach && topic < Topic::Steps && !stage.derived.collider))
    draw_ellipsoid(stage, picture);
  if (stage.view.findings.self_motion) draw_self_motion_loops(stage, picture.over);
  if (stage.derived.self_motion.joint >= 0 && stage.is_scenes_arm() && !stage.view.sketch.locks_branches)
    picture.over.emplace_back(Stroke{stage.project(stage.derived.self_motion.path), faded(stage.palette.text, 0.5F),
                                     stage.px(1.3F), false, stage.px(4)});
  if (stage.flat() || stage.played || (stage.inverse() && !stage.has_target())) return;
  // A plumb line tells how high the target is, which perspective alone does not.
  const Outline plumb =
      stage.project({stage.target(), Vec3(stage.target().x(), stage.target().y(), stage.camera.floor)});
  picture.under.emplace_back(Stroke{plumb, stage.palette.muted, stage.px(1.2F), false, stage.px(4)});
  picture.under.emplace_back(Disc{plumb[1], stage.px(3.5F), stage.palette.muted});
}

void draw_annotations(const Stage& stage, LabelPlacer& labels, Picture& picture) {
  Marks& marks = picture.over;

  if (stage.view.overlay) draw_overlay(stage, labels, marks);
  const Findings& findings = stage.view.findings;
  const Topic topic = stage.view.study.topic;
  if (findings.workspace && topic != Topic::Workspace) draw_workspace_legend(stage, labels, marks);
  if (findings.working) draw_construction(stage, labels, marks);
  if (!findings.frames.empty()) draw_frame_steps(stage, labels, marks);
  if (topic == Topic::Orientation) draw_gimbal(stage, labels, marks);
  if (topic == Topic::Differential) draw_jacobian(stage, labels, marks);
  if (topic == Topic::Reach) draw_sites(stage, labels, marks);
  if (stage.shows_run()) draw_run(stage, labels, marks);
  if (is_motion_topic(topic)) annotate_path(stage, labels, marks);
  draw_guesses(stage, labels, marks);
  draw_contacts(stage, labels, marks);
  draw_pole(stage, labels, marks);
  const bool is_failing = stage.derived.dexterity.clearance < Dexterity::kAlmostSingular && stage.active >= 0 &&
                          stage.view.layers.singularities;
  if (topic == Topic::Singularity || is_failing) draw_singularity(stage, labels, marks);
  if (stage.has_target() && !stage.played && stage.view.tool == Tool::Explore) name_branches(stage, labels, marks);
  if (stage.has_target() && stage.derived.answer.solutions.empty() && stage.is_scenes_arm())
    draw_gap(stage, labels, marks);
  for (const Violation& violation : stage.scene.limits_on ? violations(stage.chain, stage.q) : Violations()) {
    mark_violation(stage, stage.arm, violation, marks);
    labels.add(marks, stage.camera.project(stage.arm.bones[stage.chain.joint_of(violation.variable)].carriage),
               stage.px(26), {1, -1}, describe_violation(stage.chain, violation, stage.scene.units), stage.palette.bad,
               TextStyle::SmallBold);
  }
  for (int i = 0; i < count(stage.arm.bones); ++i) {
    if (i == stage.view.hovered_joint ||
        (stage.flat() && count(stage.arm.bones) <= 4 && !findings.working && !stage.is_diagram() &&
         stage.is_scenes_arm() && !findings.guesses && !stage.view.sketch.is_crowded()))
      draw_angle(stage, i, labels, marks);
  }
  if (stage.view.layers.frames) draw_joint_frames(stage, labels, marks);
}

}  // namespace iklab
