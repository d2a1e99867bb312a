#include "app/viewport/arms.h"

#include "app/viewport/brush.h"
#include "app/viewport/overlays.h"
#include "app/viewport/shapes.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

bool is_on_chain(const Stage& stage, int link) {
  return std::any_of(stage.chain.joints.begin(), stage.chain.joints.end(), [&](const ChainJoint& joint) {
    return stage.scene.robot->joints[joint.robot_joint].child == link;
  });
}

/// Draws rods and joints in whichever way the view needs.
class ArmPainter : Brush {
 public:
  /// Draws the links' own shapes at once, for the solid arm at `q`. Its skeleton fills in only where there are none.
  ArmPainter(const Stage& stage, const JointVector& q, Colour tint, Picture& picture)
      : Brush(stage, picture),
        poses_(stage.derived.prepared->link_poses.at(q)),
        stand_ins_(
            *stage.scene.robot, stage.chain, stage.scene.base, stage.scene.goal().tip,
            draw_link_shapes(
                stage, poses_, [&](int link) { return faded(tint, is_on_chain(stage, link) ? 0.3F : 0); }, picture)) {}

  void arm(const Skeleton& skeleton, const Look& look) {
    const bool ghost = look.layer > 0;
    // The flat view keeps its skeleton, which carries the branch's colour and the angles.
    const auto is_bare = [&](int i) { return ghost || stand_ins_.bones[i] >= 0 || stage_.flat(); };
    for (int i = 0; i < count(skeleton.bones); ++i) {
      if (!is_bare(i)) continue;
      const Skeleton::Bone& bone = skeleton.bones[i];
      const double radius = link_radius(stage_, i) * (ghost ? (stage_.flat() ? 0.9 : 0.66) : 1);
      Look lit = look;
      if (!ghost && i == stage_.view.hovered_joint) lit.colour = mixed(look.colour, Colour(1), 0.25F);
      if (bone.axis.slides)
        rod(bone.axis.point, bone.carriage, (stage_.collider != nullptr ? 1 : 0.55) * radius,
            ghost ? look : Look{stage_.palette.structure});
      // With no branch's colour, a link that is folded onto another would not show against it.
      if (!ghost && stage_.active < 0 && !stage_.played && i % 2 == 1)
        lit.colour = mixed(lit.colour, stage_.palette.text, 0.3F);
      for (int k = 1; k < bone.link.size(); ++k) rod(bone.link[k - 1], bone.link[k], radius, lit);
    }
    for (int i = 0; i < count(skeleton.bones); ++i) {
      if (is_bare(i)) joint(skeleton.bones[i], i, look);
    }
    if (!ghost && stand_ins_.bones.back() >= 0) hand(skeleton, look);
  }

  void first_joint() {
    if (!stage_.arm.bones[0].axis.slides) joint(stage_.arm.bones[0], 0, {stage_.palette.structure});
  }

  /// The links that are not on the chain, and the way from the base to its first joint.
  void rest_of_robot() {
    constexpr int kMostRods = 600;
    const double radius = link_radius(stage_, 0);
    const Look look{stage_.palette.structure};
    for (int i = 0; i < std::min(count(stand_ins_.side_joints), kMostRods) && !stage_.view.sketch.hides_arm; ++i) {
      const Joint& joint = stage_.scene.robot->joints[stand_ins_.side_joints[i]];
      rod(poses_[joint.parent].p, poses_[joint.child].p, kSideRodRadius * radius, look);
      if (joint.moves() && !stage_.flat() && stage_.collider == nullptr)
        solid(Solid::Shape::Sphere, translation(poses_[joint.child].p), Vec3::Constant(0.75 * radius), look);
    }
    if (!stand_ins_.has_bare_base) return;
    const Vec3& first = stage_.arm.bones[0].axis.point;
    if (stage_.flat()) {
      const Pixel at = stage_.camera.project(first) + Pixel(0, 1.7F * pixels(radius)), half(2.3F * pixels(radius), 0);
      picture_.over.emplace_back(Fill{capsule(at - half, at + half, 0.7F * pixels(radius)), look.colour});
      return;
    }
    const Vec3 foot =
        stand_ins_.column ? stand_ins_.column->from : Vec3(first.x(), first.y(), std::min(first.z(), 0.0));
    rod(foot, first, radius, look);
    if (stage_.camera.floor == 0 && first.z() >= 0)
      solid(Solid::Shape::Cylinder, translation(foot - Vec3(0, 0, 0.2 * radius)), Vec3(3, 3, 0.25) * radius, look);
  }

 private:
  /// A turn is a drum on its axis. A slide is a block on a rail that spans its travel.
  void joint(const Skeleton::Bone& bone, int index, const Look& look) {
    const Palette& palette = stage_.palette;
    const double radius = link_radius(stage_, index);
    const bool ghost = look.layer > 0;
    const Pose frame{frame_with_z(bone.axis.direction), bone.carriage};
    if (bone.axis.slides && !ghost) {
      const Interval travel = usual_range(stage_.chain, stage_.chain.joints[index].variable);
      rod(bone.axis.point + travel.min * frame.z(), bone.axis.point + travel.max * frame.z(), 0.16 * radius,
          {palette.structure});
    }
    hub(frame, bone.axis.slides, radius, look, stage_.flat() ? palette.panel : palette.structure);
  }

  void hand(const Skeleton& skeleton, const Look& look) {
    const double radius = link_radius(stage_, count(skeleton.bones) - 1);
    const Played* played = stage_.view.findings.played.get();
    const double closure = played != nullptr && stage_.played ? played->closure_at(stage_.view.study.motion.time) : 0;
    const double spread = jaw_spread(*stage_.scene.robot, stage_.chain, radius,
                                     played != nullptr ? holding_on(stage_.scene.path) : Holding::Nothing, closure);
    if (spread == 0) return;
    const Look jaw{stage_.palette.metal, look.layer};
    const std::array<Segment, 3> rods = jaw_rods(stage_.chain, skeleton.tool, spread);
    for (const Segment& piece : rods) rod(piece.from, piece.to, kJawRadius * radius, jaw);
    if (!stage_.flat())
      solid(Solid::Shape::Sphere, translation(rods[0].from), Vec3::Constant(kJawRadius * radius), jaw);
  }

  std::vector<Pose> poses_;
  StandIns stand_ins_;
};

}  // namespace

double link_radius(const Stage& stage, int index) {
  // Among obstacles, a link is as thick as it counts.
  if (stage.collider != nullptr) return std::max(stage.scene.surroundings.thickness / 2, 0.003) * stage.chain.size;
  const double joints = count(stage.chain.joints), slender = std::min(1.0, 9 / joints);
  if (stage.flat())
    return std::clamp(0.03 * slender * stage.chain.size, stage.metres(2, stage.camera.centre),
                      stage.metres(9, stage.camera.centre));
  return 0.021 * slender * std::min(stage.chain.size, 3 * stage.camera.half_span) * (1 - std::min(0.45, 0.085 * index));
}

void draw_arms(const Stage& stage, Picture& picture) {
  const Derived& derived = stage.derived;
  const int lifted = stage.inverse() && stage.view.hovered_branch != stage.active ? stage.view.hovered_branch : -1;
  const Colour colour = stage.shows_run()   ? mixed(stage.palette.metal, stage.palette.structure, 0.45F)
                        : stage.played      ? stage.palette.branch(played_slot(stage))
                        : stage.active >= 0 ? stage.palette.branch(stage.active_slot())
                                            : mixed(stage.palette.muted, stage.palette.structure, 0.6F);
  const Branch* shown = lifted >= 0 ? &derived.branches[lifted] : nullptr;
  ArmPainter painter(stage, shown != nullptr ? shown->solution.q : stage.q,
                     shown != nullptr ? stage.palette.branch(shown->slot) : colour, picture);
  painter.rest_of_robot();
  if (stage.view.sketch.hides_arm) return painter.first_joint();
  const auto ghost = [&](int i, float opacity) {
    const Branch& branch = derived.branches[i];
    const bool refused = !is_allowed(branch.solution, stage.scene.limits_on);
    painter.arm(
        Skeleton(stage.chain, branch.solution.q),
        {faded(stage.palette.branch(branch.slot), opacity * (refused && i != lifted ? 0.6F : 1)), i + 1, refused});
  };
  // Branches that differ only in the wrist lie on top of each other, and their colours would mix to mud.
  std::vector<std::vector<Vec3>> drawn;
  if (stage.is_scenes_arm()) drawn.push_back(stage.arm.line());
  const auto is_new = [&](const std::vector<Vec3>& line) {
    const auto near = [&](const Vec3& a, const Vec3& b) { return (a - b).norm() < 1e-3 * stage.chain.size; };
    return std::none_of(drawn.begin(), drawn.end(),
                        [&](const auto& other) { return std::equal(line.begin(), line.end(), other.begin(), near); });
  };
  for (const bool allowed : {true, false}) {
    for (int i = 0; i < count(derived.branches); ++i) {
      if (!stage.shows_ghost(i) || i == lifted ||
          is_allowed(derived.branches[i].solution, stage.scene.limits_on) != allowed)
        continue;
      const std::vector<Vec3> line = Skeleton(stage.chain, derived.branches[i].solution.q).line();
      if (is_new(line)) ghost(i, lifted >= 0 ? 0.15F : stage.palette.dark ? 0.52F : 0.42F);
      drawn.push_back(line);
    }
  }
  if (derived.partial && stage.inverse() && stage.view.layers.ghosts && stage.is_scenes_arm())
    painter.arm(Skeleton(stage.chain, derived.answer.nearest->q), {faded(stage.palette.muted, 0.3F), 100});

  const bool refused = (stage.scene.limits_on && !violations(stage.chain, stage.q).empty()) ||
                       (stage.collider != nullptr && stage.collider->collides(stage.q));
  if (lifted < 0) return painter.arm(stage.arm, {colour, 0, refused});
  painter.arm(stage.arm, {faded(colour, 0.3F), 101});
  painter.arm(Skeleton(stage.chain, shown->solution.q),
              {stage.palette.branch(shown->slot), 0, !is_allowed(shown->solution, stage.scene.limits_on)});
}

}  // namespace iklab
