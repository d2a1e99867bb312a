#include "app/robot/picture/arms.h"

#include "app/robot/housing/housing.h"
#include "app/robot/picture/brush.h"
#include "app/robot/picture/shapes.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// Null where bare links are drawn as rods: in the flat view, and among obstacles, where a link is as thick as it
/// counts.
std::shared_ptr<const Housing> shown_housing(const FrameContext& context) {
  if (context.flat() || (context.collider != nullptr && context.scene.world.matter())) return nullptr;
  return housing_of(*context.scene.robot, context.derived.ik);
}

/// The same, but null too if the robot's own shapes take its place.
std::shared_ptr<const Housing> whole_housing(const FrameContext& context) {
  const std::vector<Cover> cover = link_cover(context);
  return std::ranges::count(cover, Cover::Whole) > 0 ? nullptr : shown_housing(context);
}

/// Draws an arm in whichever way the view needs: as its own shapes, and where it has none, as a housing or as rods.
class ArmPainter : Brush {
 public:
  /// `q` is the configuration of the solid arm.
  ArmPainter(const FrameContext& context, const JointVector& q, DrawList& picture)
      : Brush(context, picture),
        poses_(context.derived.ik->link_poses(q)),
        housing_(shown_housing(context)),
        stand_ins_(*context.scene.robot, context.chain, context.scene.base, context.scene.target().link,
                   link_cover(context)) {}

  void arm(const JointVector& q, const Look& look) {
    const bool is_ghost = look.layer > 0;
    const std::vector<Pose> poses = is_ghost ? context_.derived.ik->link_poses(q) : poses_;
    // A ghost leaves out the links that are where the solid arm has them.
    const auto paint = [&](int link) {
      const bool is_elsewhere =
          (poses[link].p - poses_[link].p).norm() + (poses[link].R - poses_[link].R).norm() > 1e-6;
      return LinkPaint{is_ghost ? look.colour : Colour(0), look.layer, !is_ghost || is_elsewhere};
    };
    if (!is_ghost || !context_.flat()) draw_link_shapes(context_, poses, paint, picture_);
    if (!housing_) return rods(Skeleton(context_.chain, q), look);
    housing_->add_arm(q, {spread(housing_->hand_radius()), holding() == Holding::Pen}, housing_paint(look), look.layer,
                      picture_.solids);
    if (look.refused && is_ghost)
      picture_.under.emplace_back(Stroke{context_.project(drawn_skeleton(context_, q).line()),
                                         faded(context_.palette.bad, 0.4F), context_.px(1), false, context_.px(5)});
  }

  void first_joint() {
    if (!housing_ && !context_.arm.bones[0].axis.is_prismatic)
      joint(context_.arm.bones[0], 0, {context_.palette.structure});
  }

  /// The links that are not on the chain, and the way from the base to its first joint.
  void rest_of_robot() {
    constexpr int kMaxRods = 600;
    const double radius = link_radius(context_, 0);
    const Look look{context_.flat() ? context_.palette.structure : context_.palette.shell};
    for (int i = 0; i < std::min(count(stand_ins_.side_joints), kMaxRods) && !context_.shown.hides_arm; ++i) {
      const Joint& joint = context_.scene.robot->joints[stand_ins_.side_joints[i]];
      rod(poses_[joint.parent].p, poses_[joint.child].p, kSideRodRadius * radius, look);
      if (joint.moves() && !context_.flat() && context_.collider == nullptr)
        solid(Solid::Shape::Sphere, translation(poses_[joint.child].p), Vec3::Constant(0.75 * radius), look);
    }
    if (!stand_ins_.has_bare_base) return;
    const Vec3& first = context_.arm.bones[0].axis.point;
    if (context_.flat()) {
      const Pixel at = context_.camera.project(first) + Pixel(0, 1.7F * pixels(radius)), half(2.3F * pixels(radius), 0);
      picture_.over.emplace_back(Fill{capsule(at - half, at + half, 0.7F * pixels(radius)), look.colour});
      return;
    }
    const bool stands = !stand_ins_.column || (stand_ins_.column->from - first).head<2>().norm() < 1e-9;
    if (housing_ && stands) return housing_->add_column(context_.camera.floor, housing_paint({}), picture_.solids);
    const Vec3 foot =
        stand_ins_.column ? stand_ins_.column->from : Vec3(first.x(), first.y(), std::min(first.z(), 0.0));
    rod(foot, first, radius, look);
    if (context_.camera.floor == 0 && first.z() >= 0)
      solid(Solid::Shape::Cylinder, translation(foot - Vec3(0, 0, 0.2 * radius)), Vec3(3, 3, 0.25) * radius,
            {context_.palette.trim});
  }

 private:
  [[nodiscard]] Holding holding() const {
    return context_.shown.has_path ? holding_on(context_.scene.path) : Holding::Nothing;
  }
  [[nodiscard]] double spread(double radius) const {
    return jaw_spread(*context_.scene.robot, context_.chain, radius, holding(), context_.shown.closure);
  }

  /// A solid arm's colour is only its accent, though the link that is pointed at takes some too. A ghost is all of it.
  [[nodiscard]] Colour shell_colour(int link, const Look& look) const {
    const Palette& palette = context_.palette;
    const Colour shell = context_.is_iterate() ? mixed(palette.shell, palette.trim, 0.3F) : palette.shell;
    return look.layer > 0                                   ? look.colour
           : link >= 0 && link == context_.view.hover.joint ? mixed(shell, look.colour, 0.35F)
                                                            : shell;
  }

  [[nodiscard]] Housing::Paint housing_paint(const Look& look) const {
    return [this, look](int link, Finish finish) {
      if (link >= 0 && stand_ins_.bones[link] < 0) return Colour(0);
      if (finish == Finish::Shell) return shell_colour(link, look);
      // Caps and collars add nothing to a silhouette, but a wrist's motor does.
      if (look.layer > 0 && link < count(context_.chain.joints) - 3) return Colour(0);
      return finish == Finish::Trim && look.layer == 0 ? context_.palette.trim : look.colour;
    };
  }

  void rods(const Skeleton& skeleton, const Look& look) {
    const bool ghost = look.layer > 0;
    // The flat view keeps its skeleton, which carries the branch's colour and the angles.
    const auto is_bare = [&](int i) { return stand_ins_.bones[i] >= 0 || context_.flat(); };
    for (int i = 0; i < count(skeleton.bones); ++i) {
      if (!is_bare(i)) continue;
      const Skeleton::Bone& bone = skeleton.bones[i];
      const double radius = link_radius(context_, i) * (ghost ? 0.9 : 1);
      Look lit = look;
      if (!ghost && i == context_.view.hover.joint) lit.colour = mixed(look.colour, Colour(1), 0.25F);
      if (bone.axis.is_prismatic)
        rod(bone.axis.point, bone.carriage, (context_.collider != nullptr ? 1 : 0.55) * radius,
            ghost ? look : Look{context_.palette.structure});
      // With no branch's colour, a link that is folded onto another would not show against it.
      if (!ghost && context_.active < 0 && !context_.is_playback() && i % 2 == 1)
        lit.colour = mixed(lit.colour, context_.palette.text, 0.3F);
      if (!context_.flat()) lit.colour = shell_colour(i, look);
      for (int k = 1; k < bone.link.size(); ++k) rod(bone.link[k - 1], bone.link[k], radius, lit);
    }
    for (int i = 0; i < count(skeleton.bones); ++i) {
      if (is_bare(i)) joint(skeleton.bones[i], i, look);
    }
    if (!ghost && stand_ins_.bones.back() >= 0) hand(skeleton, look);
  }

  /// A revolute joint is a drum on its axis. A prismatic one is a block on a rail that spans its travel.
  void joint(const Skeleton::Bone& bone, int index, const Look& look) {
    const Palette& palette = context_.palette;
    const double radius = link_radius(context_, index);
    const bool ghost = look.layer > 0;
    const Pose frame{frame_with_z(bone.axis.direction), bone.carriage};
    if (bone.axis.is_prismatic && !ghost) {
      const Interval travel = usual_range(context_.chain, context_.chain.joints[index].variable);
      rod(bone.axis.point + travel.min * frame.z(), bone.axis.point + travel.max * frame.z(), 0.16 * radius,
          {palette.structure});
    }
    hub(frame, bone.axis.is_prismatic, radius, look, context_.flat() ? palette.panel : palette.structure);
  }

  void hand(const Skeleton& skeleton, const Look& look) {
    const double radius = link_radius(context_, count(skeleton.bones) - 1);

    if (spread(radius) == 0) return;
    const Look jaw{context_.flat() ? context_.palette.metal : context_.palette.trim, look.layer};
    const std::array<Segment, 3> rods = jaw_rods(context_.chain, skeleton.tool, spread(radius));
    for (const Segment& piece : rods) rod(piece.from, piece.to, kJawRadius * radius, jaw);
    if (!context_.flat())
      solid(Solid::Shape::Sphere, translation(rods[0].from), Vec3::Constant(kJawRadius * radius), jaw);
  }

  std::vector<Pose> poses_;
  std::shared_ptr<const Housing> housing_;
  StandIns stand_ins_;
};

}  // namespace

double link_radius(const FrameContext& context, int index) {
  if (const std::shared_ptr<const Housing> housing = shown_housing(context)) return 0.75 * housing->radius(index);
  // Among obstacles, a link is as thick as it counts.
  if (context.collider != nullptr) return std::max(context.scene.world.thickness / 2, 0.003) * context.chain.size;
  const double joints = count(context.chain.joints), slender = std::min(1.0, 9 / joints);
  return std::clamp(0.03 * slender * context.chain.size, context.metres(2, context.camera.centre),
                    context.metres(9, context.camera.centre));
}

Skeleton drawn_skeleton(const FrameContext& context, const JointVector& q) {
  // An arm is reshaped by the points that its tables give.
  const std::shared_ptr<const Housing> housing = context.view.tool == Tool::Reshape ? nullptr : whole_housing(context);
  return housing ? housing->skeleton(q) : Skeleton(context.chain, q);
}

std::vector<Vec3> arm_extent(const FrameContext& context, const JointVector& q) {
  std::vector<Vec3> points;
  const auto add_ball = [&](const Vec3& centre, double radius) {
    for (int side = 0; side < 4; ++side)
      points.emplace_back(centre + (side < 2 ? radius : -radius) * context.camera.orientation().col(side % 2));
  };
  const std::shared_ptr<const Housing> housing = shown_housing(context);
  // A robot's meshes may not have been read yet, so they are taken to be a little stouter than a housing.
  const bool has_shapes = !context.flat() && has_own_shapes(*context.scene.robot);
  const Skeleton arm = housing && !has_shapes ? housing->skeleton(q) : Skeleton(context.chain, q);
  for (int i = 0; i < count(arm.bones); ++i) {
    const double radius = housing ? (has_shapes ? 1.7 : 1.25) * housing->radius(i) : 0.025 * context.chain.size;
    for (const Vec3& p : arm.bones[i].link) add_ball(p, radius);
  }
  points.push_back(arm.bones[0].axis.point);
  if (context.flat()) return points;
  for (const Pose& link : context.derived.ik->link_poses(q)) {
    if ((link.p - arm.tool.p).norm() < 2 * context.chain.size)
      add_ball(link.p, has_shapes ? 0.03 * context.chain.size : 0);
  }
  if (!housing) return points;
  const Vec3& mount = housing->plan().mount;
  if (mount.z() >= context.camera.floor) {
    for (const Vec2& way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)})
      points.emplace_back(mount.x() + 2.2 * housing->radius(0) * way.x(),
                          mount.y() + 2.2 * housing->radius(0) * way.y(), context.camera.floor);
  }
  if (q != context.q) return points;
  std::vector<Solid> parts;
  housing->add_arm(
      q, {}, [](int, Finish) { return Colour(1); }, 0, parts);
  for (const Solid& part : parts) {
    if (!part.mesh) std::ranges::copy(part.corners(), std::back_inserter(points));  // a rail
  }
  return points;
}

std::vector<int> drawn_ghosts(const FrameContext& context) {
  // Branches that differ only in the wrist lie on top of each other, and their colours would mix to mud.
  std::vector<std::vector<Vec3>> lines;
  if (context.is_scenes_arm()) lines.push_back(context.arm.line());
  const auto is_new = [&](const std::vector<Vec3>& line) {
    const auto near = [&](const Vec3& a, const Vec3& b) { return (a - b).norm() < 1e-3 * context.chain.size; };
    return std::none_of(lines.begin(), lines.end(),
                        [&](const auto& other) { return std::equal(line.begin(), line.end(), other.begin(), near); });
  };
  std::vector<int> ghosts;
  for (const bool allowed : {true, false}) {
    for (int i = 0; i < count(context.result.branches); ++i) {
      const Solution& solution = context.result.branches[i].solution;
      if (!context.shows_ghost(i) || i == context.lifted() || is_allowed(solution, context.scene.limits_on) != allowed)
        continue;
      const std::vector<Vec3> line = Skeleton(context.chain, solution.q).line();
      if (is_new(line)) ghosts.push_back(i);
      lines.push_back(line);
    }
  }
  return ghosts;
}

void draw_arms(const FrameContext& context, DrawList& picture) {
  const SolveResult& result = context.result;
  const Palette& palette = context.palette;
  const Branch* lifted = context.inverse() && context.lifted() >= 0 ? &result.branches[context.lifted()] : nullptr;
  const Colour colour = context.is_iterate()    ? mixed(palette.metal, palette.structure, 0.45F)
                        : context.is_playback() ? palette.branch(context.shown.slot)
                        : context.active >= 0   ? palette.branch(context.active_slot())
                                                : mixed(palette.muted, palette.structure, 0.6F);
  ArmPainter painter(context, lifted != nullptr ? lifted->solution.q : context.q, picture);
  painter.rest_of_robot();
  if (context.shown.hides_arm) return painter.first_joint();

  // A body covers more than a line does, and many of them cover each other.
  const std::vector<int> ghosts = drawn_ghosts(context);
  const float opacity = lifted != nullptr ? 0.12F
                                          : (palette.dark ? 0.52F : 0.42F) * (context.flat()      ? 1
                                                                              : ghosts.size() > 4 ? 0.3F
                                                                                                  : 0.62F);
  for (const int i : ghosts) {
    const Branch& branch = result.branches[i];
    const bool refused = !is_allowed(branch.solution, context.scene.limits_on);
    painter.arm(branch.solution.q,
                {faded(palette.branch(branch.slot), opacity * (refused ? 0.65F : 1)), i + 1, refused});
  }
  if (result.partial && context.inverse() && context.view.layers.ghosts && context.is_scenes_arm() &&
      !context.shown.tile)
    painter.arm(result.serial->nearest->q, {faded(palette.muted, 0.3F), 100});

  const bool refused = (context.scene.limits_on && !violations(context.chain, context.q).empty()) ||
                       (context.collider != nullptr && context.collider->collides(context.q));
  if (lifted == nullptr) return painter.arm(context.q, {colour, 0, refused});
  painter.arm(context.q, {faded(colour, 0.3F), 101});
  painter.arm(lifted->solution.q,
              {palette.branch(lifted->slot), 0, !is_allowed(lifted->solution, context.scene.limits_on)});
}

void draw_thin_arm(const FrameContext& context, const Outline& line, Colour colour, float points, bool dashed,
                   Marks& marks) {
  marks.emplace_back(Stroke{line, colour, context.px(points), false, dashed ? context.px(6) : 0});
  for (const Pixel p : line) marks.emplace_back(Disc{p, context.px(points + 1.5F), colour});
}

}  // namespace iklab
