#include "app/robot/picture/brush.h"
#include "app/robot/picture/shown_body.h"
#include "core/ik/serial/wording.h"
#include "core/kinematics/singularity.h"

namespace iklab {
namespace {

class LoopPainter : Brush {
 public:
  LoopPainter(const ShownBody& shown, DrawList& picture)
      : Brush(shown.context, picture),
        shown_(shown),
        mechanism_(*shown.context.derived.mechanism()),
        r_(shown.radius) {}

  void ground() {
    std::vector<Vec3> feet;
    for (const Mechanism::Leg& leg : mechanism_.legs()) feet.push_back(leg.limb.chain.joints[0].origin.p);
    plate(feet, Vec3::Zero(), {context_.palette.structure});
  }

  void assembly(const JointVector& q, const Look& look) {
    const Pose tool = shown_.model.link_pose(mechanism_.tool(), q);
    std::vector<Vec3> anchors;
    for (const Mechanism::Leg& leg : mechanism_.legs()) {
      anchors.push_back(tool * leg.anchor);
      leg_of(leg, kinematics_at(leg.limb.chain, leg.limb.gather(q)), look);
    }
    if (!mechanism_.plane()) plate(anchors, tool.p, look);
  }

  /// For a dozen ghosts at once, whose legs would be a thicket. The legs are only lines, beneath everything solid.
  void platform_alone(const JointVector& q, const Look& look, Marks& marks) {
    const Pose tool = shown_.model.link_pose(mechanism_.tool(), q);
    std::vector<Vec3> anchors;
    for (const Mechanism::Leg& leg : mechanism_.legs()) {
      anchors.push_back(tool * leg.anchor);
      marks.emplace_back(Stroke{context_.project({leg.limb.chain.joints[0].origin.p, anchors.back()}),
                                faded(look.colour, 0.7F), context_.px(1)});
    }
    for (size_t i = 0; i < anchors.size(); ++i) rod(anchors[i], anchors[(i + 1) % anchors.size()], 0.6 * r_, look);
  }

 private:
  void plate(const std::vector<Vec3>& corners, const Vec3& middle, const Look& look) {
    for (size_t i = 0; i < (corners.size() == 2 ? 1 : corners.size()); ++i) {
      rod(corners[i], corners[(i + 1) % corners.size()], 0.8 * r_, look);
      if (corners.size() > 2) rod(corners[i], middle, 0.5 * r_, look);
    }
  }

  /// What a motor moves is bold, and what only follows is pale.
  void leg_of(const Mechanism::Leg& leg, const ChainKinematics& kinematics, const Look& look) {
    const Palette& palette = context_.palette;
    const bool is_ghost = look.layer > 0;
    const Look pale{is_ghost          ? look.colour
                    : context_.flat() ? mixed(look.colour, palette.panel, 0.45F)
                                      : palette.shell,
                    look.layer, look.refused};
    const Vec3 &pivot = kinematics.axes[leg.pivot].point, &end = kinematics.tool.p;
    const double thin = is_ghost ? 0.7 * r_ : r_;
    if (leg.motor >= 0 && kinematics.axes[leg.motor].is_prismatic) {
      rod(pivot, end, 0.7 * thin, pale);
      rod(pivot,
          pivot + std::min(0.8 * leg.limb.chain.variables[leg.motor].limits->min, 0.9 * (end - pivot).norm()) *
                      (end - pivot).normalized(),
          1.4 * thin, look);
    } else if (kinematics.axes.size() == 3) {
      const Vec3 half = 2.2 * r_ * kinematics.axes[0].direction;
      for (const double side : {-1.0, 1.0}) rod(pivot + side * half, end + side * half, 0.5 * thin, pale);
      for (const Vec3& p : {pivot, end}) rod(p - half, p + half, 0.7 * thin, pale);
    } else {
      rod(pivot, end, 0.85 * thin, pale);
    }
    if (leg.motor == 0) rod(kinematics.axes[0].point, pivot, 1.2 * thin, look);
    if (is_ghost) return;
    for (const Vec3& p : {pivot, end})
      context_.flat() ? hub(translation(p), false, 0.8 * r_, look, palette.panel)
                      : solid(Solid::Shape::Sphere, translation(p), Vec3::Constant(1.3 * r_), {palette.trim});
    if (leg.motor == 0)
      hub({frame_with_z(kinematics.axes[0].direction), kinematics.axes[0].point}, false, 1.7 * r_, look,
          palette.warning);
  }

  const ShownBody& shown_;
  const Mechanism& mechanism_;
  double r_;
};

void both_ways(const FrameContext& context, const Vec3& at, const Vec3& way, Colour colour, Marks& marks) {
  for (const double side : {-1.0, 1.0})
    add_arrow(marks, context.camera.project(at), context.camera.project(at + side * context.metres(58, at) * way),
              colour, context.px(3));
}

void draw_singularities(const ShownBody& shown, LabelPlacer& labels, Marks& marks) {
  const FrameContext& context = shown.context;
  const Mechanism& mechanism = *shown.context.derived.mechanism();
  const LoopDexterity dexterity = mechanism.dexterity(shown.q);
  const Pose& tool = shown.poses[mechanism.tool()];
  if (dexterity.type_1 < Dexterity::kNearSingular) {
    const Vec3 end = shown.poses[mechanism.legs()[dexterity.weakest_leg].end].p;
    both_ways(context, end, dexterity.lost_direction, context.palette.bad, marks);
    labels.add(marks, context.camera.project(end), context.px(60), {1, 1}, "the tool cannot go this way",
               context.palette.bad, TextStyle::Bold);
  }
  if (dexterity.type_2 >= Dexterity::kNearSingular / 2) return;
  for (const Mechanism::Leg& leg : mechanism.legs()) {
    const Vec3 arm = tool.R * leg.anchor,
               velocity = dexterity.free_twist.tail<3>() + dexterity.free_twist.head<3>().cross(arm.normalized());
    if (mechanism.turns() || &leg == mechanism.legs().data())
      both_ways(context, mechanism.turns() ? Vec3(tool.p + arm) : tool.p, velocity, context.palette.velocity, marks);
  }
  labels.add(marks, context.camera.project(tool.p), context.px(60), {-1, -1}, "it moves with the motors locked",
             context.palette.velocity, TextStyle::Bold);
}

}  // namespace

void draw_mechanism(const ShownBody& shown, LabelPlacer& labels, DrawList& picture) {
  const FrameContext& context = shown.context;
  const Palette& palette = context.palette;
  const Mechanism& mechanism = *shown.context.derived.mechanism();
  const SolveResult& result = shown.result;
  if (const std::optional<Axis> hinge = mechanism.hinge())
    picture.under.emplace_back(Stroke{
        arc(context.camera, hinge->point, hinge->direction, shown.poses[mechanism.tool()].p - hinge->point, kTurn),
        faded(palette.muted, 0.5F), context.px(1), true, context.px(4)});
  LoopPainter painter(shown, picture);
  painter.ground();
  if (context.shown.hides_arm) return;
  const auto is_refused = [&](int mode) {
    return mode >= 0 && !is_allowed(result.branches[mode].solution, context.scene.limits_on);
  };
  const int lit = context.shown.tile ? -1 : context.view.hover.branch;
  for (int i = 0; i < count(result.branches); ++i) {
    // The legs of working modes are shared among them, so those with every leg the other way show them all.
    const bool adds_a_leg =
        !context.inverse() || result.active < 0 ||
        (result.branches[i].slot ^ result.branches[result.active].slot) + 1 == count(result.branches);
    if (!shown.shows_mode(i) || !(i == lit || (adds_a_leg && (lit < 0 || lit == result.active)))) continue;
    const Look look{faded(palette.branch(result.branches[i].slot), i == lit ? 0.8F : 0.35F), i + 1, is_refused(i)};
    if (i != lit && mechanism.turns() && result.branches.size() > 2) {
      painter.platform_alone(result.branches[i].solution.q, look, picture.under);
    } else {
      painter.assembly(result.branches[i].solution.q, look);
    }
  }
  const int slot = shown.is_playing ? context.shown.slot : context.active_slot();
  painter.assembly(shown.q, {context.active >= 0 || shown.is_playing ? palette.branch(slot) : palette.muted, 0,
                             is_refused(context.active)});
  for (const Mechanism::Leg& leg : mechanism.legs()) {
    const std::vector<Vec3> line = shown.line_of(leg.limb, shown.q);
    labels.avoid(context.project(line));
    if (leg.motor == 0 && context.flat() && !context.shown.tile)
      labels.add(picture.over, context.camera.project(line[0]), context.px(18), {0, 1}, "motor", palette.warning,
                 TextStyle::SmallBold);
  }
  for (const auto& [leg, anchor] : context.scene.robot->loops) {
    const double gap = (shown.poses[leg].p - shown.poses[anchor].p).norm();
    if (gap < 1e-7 * shown.model.size()) continue;
    const Outline ends = context.project({shown.poses[leg].p, shown.poses[anchor].p});
    picture.over.emplace_back(Stroke{ends, palette.bad, context.px(2.5F), false, context.px(4)});
    labels.add(picture.over, (ends[0] + ends[1]) / 2.0F, context.px(14), {0, -1},
               "gap " + format_gap(gap, context.scene.units.length), palette.bad, TextStyle::Bold);
  }
  if (result.active >= 0 && context.view.layers.singularities && context.is_analysed())
    draw_singularities(shown, labels, picture.over);
}

}  // namespace iklab
