#include "core/ik/serial/singularities.h"
#include "core/kinematics/differential.h"
#include "core/kinematics/forward.h"
#include "core/kinematics/mobility.h"
#include "core/model/limits.h"
#include "core/scene/edits.h"
#include "core/scene/path_fitter.h"
#include "core/scene/tool_point.h"

namespace iklab {
namespace {

class ChainFitter final : public PathFitter {
 public:
  explicit ChainFitter(const Scene& scene)
      : scene_(scene),
        chain_(scene.chain()),
        task_(can_match(chain_, scene.target().task) ? scene.target().task : TaskKind::Position),
        solver_(chain_, task_for(chain_, task_)),
        collider_(scene.collider()) {}

  [[nodiscard]] TaskKind task() const override { return task_; }
  [[nodiscard]] double size() const override { return chain_.size; }

  /// Likeliest first: for a planar arm round its base, and for any other on the table in front of it, pen down.
  [[nodiscard]] std::vector<PaperPlacement> sheets() const override {
    const ChainKinematics now = kinematics_at(chain_, scene_.q);
    const Target present = target_at(chain_, task_, now.tool);
    const Vec3 up = heading_frame(chain_).col(2),
               foot = chain_.plane ? chain_.plane->p + across(up, now.axes[0].point - chain_.plane->p)
                                   : across(up, now.axes[0].point);
    const Vec3 out = across(up, now.tool.p - foot);
    std::vector<PaperPlacement> found;
    if (chain_.plane) {
      for (const Vec3& direction : {Vec3(chain_.plane->y()), Vec3(out.normalized())}) {
        for (const double distance : {0.6, 0.5, 0.7, 0.4})
          found.push_back({{chain_.plane->R, foot + distance * chain_.size * direction}, present});
      }
      found.push_back({{chain_.plane->R, now.tool.p}, present});
      return found;
    }
    // Along whichever of x and y the arm is nearer to, with the top of the page toward the base.
    const Vec3 ahead = std::abs(out.x()) >= std::abs(out.y()) ? Vec3(std::copysign(1.0, out.x()), 0, 0)
                                                              : Vec3(0, std::copysign(1.0, out.y()), 0);
    Mat3 R;
    R << up.cross(ahead), -ahead, up;
    const Mat3 R_down = rotation_between(now.tool.z(), -up) * now.tool.R;
    Target down = present;
    if (task_ == TaskKind::Elevation) down = {now.tool, -kPi / 2};
    if (task_ >= TaskKind::Pointing) down = {rotation(R_down)};
    for (const Target& pen : {down, present}) {
      for (const double height : {0.0, 0.15 * chain_.size, now.tool.p.z()}) {
        for (const double distance : {0.5, 0.4, 0.6, 0.3})
          found.push_back({{R, foot + distance * chain_.size * ahead + height * up}, pen});
      }
    }
    found.push_back({{R, now.tool.p}, present});
    return found;
  }

  [[nodiscard]] bool can_follow(const std::vector<Waypoint>& points, const Collider* collider) const override {
    const auto is_reached = [&](const Waypoint& point) {
      return solver_
                 .solve({.target = point.target,
                         .q = scene_.q,
                         .limits_on = scene_.limits_on,
                         .want_nearest = false,
                         .want_clearance = false,
                         .collider = collider})
                 .status == Status::Solved;
    };
    if (!std::all_of(points.begin(), points.end(), is_reached)) return false;
    const SampledPath sampled_path = sample_waypoints(chain_, task_, points);
    // The window waits for this. What lies between the samples is checked when the path is followed.
    const PathProblem following{.solver = solver_,
                                .sampled_path = sampled_path,
                                .near = scene_.q,
                                .limits_on = scene_.limits_on,
                                .collider = collider,
                                .is_rough = collider != nullptr};
    const JointPath joint_path = follow(following).joint_path;
    // An example that all but scrapes the floor is a poor one, and leaves a planner no room to start in.
    const double wanted = 1e-3 * chain_.size;
    return !joint_path.failure &&
           (collider == nullptr || collider->has_paper() || collider->room(joint_path.q[0], wanted) >= wanted);
  }

  /// A straight line that just misses the singularity nearest to the arm, through a pose beside it.
  [[nodiscard]] std::optional<std::vector<Waypoint>> past_singularity() const override {
    Rng rng(1);
    for (int attempt = 0; attempt < 60; ++attempt) {
      const JointVector from = attempt < 6 ? scene_.q : random_joints(chain_, rng, scene_.limits_on);
      const std::optional<JointVector> singular = nearest_singularity(solver_, from, scene_.limits_on);
      if (!singular) continue;
      const JointVector beside = *singular + 0.05 * (from - *singular).normalized();
      const Target middle = target_at(chain_, task_, tool_pose(chain_, beside));
      const Vec3 half = (attempt < 24 ? 0.2 : 0.06) * chain_.size *
                        (heading_frame(chain_) * Vec3::Unit(attempt % (chain_.plane ? 2 : 3)));
      std::vector<Waypoint> line = {{middle}, {middle}};
      line[0].target.pose.p -= half;
      line[1].target.pose.p += half;
      if (can_follow(line, collider_.get())) return line;
    }
    return std::nullopt;
  }

  /// Two solutions for one target may be joined by a joint move that meets no singularity. The tool then goes round
  /// a closed loop, and following that loop makes the same move.
  [[nodiscard]] std::optional<std::vector<Waypoint>> branch_loop(std::string& branch) const {
    constexpr int kPoints = 24;
    if (solver_.method() != Method::Algebraic || solver_.redundancy() > 0) return std::nullopt;
    constexpr double kLeastManipulability = 1e-3;  // a loop that comes nearer to a singularity seems to touch it
    Rng rng(1);
    double best = kLeastManipulability;
    std::optional<std::vector<Waypoint>> found;
    for (int attempt = 0; attempt < (found ? 30 : 150); ++attempt) {
      const JointVector start = random_joints(chain_, rng, scene_.limits_on);
      const Target target = target_at(chain_, task_, tool_pose(chain_, start));
      for (const Solution& other : solver_.solve({.target = target, .q = start, .want_nearest = false}).solutions) {
        const JointVector move = turns_near(chain_, other.q, start, false) - start;
        const double side = std::copysign(1.0, signed_manipulability(chain_, solver_.task(), start));
        double clearest = INFINITY;
        std::vector<Waypoint> loop;
        for (int k = 0; k <= kPoints && clearest > best; ++k) {
          const JointVector q = start + move * k / kPoints;
          clearest = std::min(clearest, side * signed_manipulability(chain_, solver_.task(), q));
          loop.push_back({k < kPoints ? target_at(chain_, task_, tool_pose(chain_, q)) : target, Travel::Spline});
        }
        const std::optional<std::string> changing =
            move.norm() > 0.3 && clearest > best ? changing_branch(loop) : std::nullopt;
        if (!changing) continue;
        branch = *changing;
        best = clearest;
        found = loop;
      }
    }
    return found;
  }

 private:
  /// A branch that goes all round the loop, and ends as another.
  [[nodiscard]] std::optional<std::string> changing_branch(const std::vector<Waypoint>& loop) const {
    const SampledPath sampled_path = sample_waypoints(chain_, task_, loop);
    for (const BranchCurve& curve :
         follow({solver_, sampled_path, scene_.q, scene_.limits_on, collider_.get()}).curves.all) {
      const bool is_whole =
          curve.s_values.front() == 0 && curve.s_values.back() == sampled_path.last() && curve.blocked.empty();
      if (is_whole && curve.crossings.empty() && configuration_distance(chain_, curve.q[0], curve.q.back()) > 0.1)
        return curve.name;
    }
    return std::nullopt;
  }

  const Scene& scene_;
  Chain chain_;
  TaskKind task_;
  SerialSolver solver_;
  std::shared_ptr<const Collider> collider_;
};

std::unique_ptr<PathFitter> fitter_for(const Scene& scene) {
  return scene.body ? body_fitter(scene) : std::make_unique<ChainFitter>(scene);
}

std::vector<Waypoint> laid_on(const PaperPlacement& sheet, double size, std::vector<Waypoint> shape) {
  for (Waypoint& point : shape) {
    point.target = {{sheet.pen.pose.R, sheet.paper * Vec3(size * point.target.pose.p)}, sheet.pen.angle};
    point.via = sheet.paper * Vec3(size * point.via);
  }
  return shape;
}

/// The first sheet and size, of `sizes`, on which the arm can follow `shape`. `path_at` is the path that each would
/// make, which decides what the tool holds and where its paper is.
std::optional<std::pair<PaperPlacement, double>> first_fit(
    const Scene& scene, const PathFitter& fitter, const std::vector<Waypoint>& shape, const std::vector<double>& sizes,
    const std::function<Path(const PaperPlacement&, double)>& path_at) {
  Scene trial = scene;
  const std::vector<PaperPlacement> all = fitter.sheets();
  // A smaller size on the table is better than a larger one in the air.
  for (size_t first = 0; first < all.size(); first += 4) {
    for (const double size : sizes) {
      for (size_t i = first; i < std::min(first + 4, all.size()); ++i) {
        trial.path = path_at(all[i], size);
        if (fitter.can_follow(laid_on(all[i], size, shape), trial.path_collider().get()))
          return std::pair(all[i], size);
      }
    }
  }
  return std::nullopt;
}

Waypoint point_at(const Vec3& p, Travel travel = Travel::Line, Grip grip = Grip::Keep) {
  return {{translation(p)}, travel, Vec3::Zero(), grip};
}

/// About one unit across, on a sheet's own axes.
std::vector<Waypoint> shape_of(Example example, bool is_planar) {
  const Vec3 left(-0.5, 0, 0), right(0.5, 0, 0);
  if (example == Example::Line) return {point_at(left), point_at(right)};
  if (example == Example::Circle)
    return {point_at(0.6 * left),
            {{translation(0.6 * right)}, Travel::Arc, {0, 0.3, 0}},
            {{translation(0.6 * left)}, Travel::Arc, {0, -0.3, 0}}};
  const Vec3 raised = is_planar ? Vec3::Zero() : Vec3(0, 0, 0.05),
             above = is_planar ? Vec3(0, -0.2, 0) : Vec3(0, 0, 0.25);
  return {point_at(left + above),
          point_at(left + raised, Travel::Line, Grip::Close),
          point_at(left + above),
          point_at(right + above, Travel::Planned),
          point_at(right + raised, Travel::Line, Grip::Open),
          point_at(right + above)};
}

Path laid_for(const Scene& scene, Path path, std::optional<double> wanted_scale) {
  const std::unique_ptr<PathFitter> fitter = fitter_for(scene);
  const double size = fitter->size();
  if (scene.body && !scene.body->mechanism) path.link = path_link(scene);
  Drawing& drawing = path.drawing();
  // Typing will change a text's outline, so room is found for the largest that it can have.
  const Eigen::AlignedBox2d box = path.kind == Path::Kind::Text || drawing.strokes->empty()
                                      ? Eigen::AlignedBox2d(Vec2(-0.5, -0.22), Vec2(0.5, 0.22))
                                      : drawing.bounds();
  constexpr double kLeastExtent = 1e-9;  // a drawing of one dot still needs a size to be scaled by
  const double extent = std::max(box.sizes().maxCoeff(), kLeastExtent);
  const double lift = scene.variables().plane ? 0 : 0.06 * extent;
  // Round the box, and then across it with the pen lifted.
  std::vector<Waypoint> outline;
  for (const int corner : {0, 1, 3, 2, 0, 3}) {
    const Vec2 p = box.corner(static_cast<Eigen::AlignedBox2d::CornerType>(corner));
    outline.push_back(point_at({p.x(), p.y(), outline.size() == 5 ? lift : 0}));
  }
  std::vector<double> scales;
  if (wanted_scale) scales.push_back(*wanted_scale);
  for (const double share : {0.6, 0.45, 0.33, 0.2, 0.12, 0.07, 0.04}) {
    if (!wanted_scale || share * size / extent < *wanted_scale) scales.push_back(share * size / extent);
  }
  path.task = fitter->task();
  const auto placed = [&](const PaperPlacement& sheet, double scale) {
    drawing.paper = Origin::of(sheet.paper, size);
    drawing.scale = scale;
    drawing.lift = lift > 0 ? std::max(lift * scale, 0.025 * size) : 0;
    drawing.pen = Origin::of(rotation(sheet.paper.R.transpose() * sheet.pen.pose.R));
    drawing.pen_angle = sheet.pen.angle;
    return path;
  };
  const auto fit = first_fit(scene, *fitter, outline, scales, placed);
  return fit ? placed(fit->first, fit->second) : placed(fitter->sheets().back(), scales.back());
}

}  // namespace

Path with_drawing_placed(const Scene& scene, Path path, std::optional<double> wanted_scale) {
  // A hand that reaches beyond its tool point goes through any paper. So the paper goes where its fingertips could
  // write.
  if (const auto fingertips = scene.body || scene.chain().plane ? std::nullopt : find_fingertips(*scene.shape())) {
    Scene pointed = scene;
    pointed.path = {};
    path = laid_for(*edited(pointed, edit::SetToolPoint{fingertips->T_tip_point}), std::move(path), wanted_scale);
    path.drawing().pen = Origin::of(rotation(path.drawing().pen.pose().R * fingertips->T_tip_point.R.transpose()));
    return path;
  }
  return laid_for(scene, std::move(path), wanted_scale);
}

Result<Path> example_path(const Scene& scene, Example example) {
  const std::unique_ptr<PathFitter> fitter = fitter_for(scene);
  const double size = fitter->size();
  std::optional<std::vector<Waypoint>> points;
  std::string branch;
  if (example == Example::BranchLoop) {
    if (!scene.body) points = ChainFitter(scene).branch_loop(branch);
    if (!points) return Error{"No such loop was found for this arm. Most arms have none; the cuspidal 3R does."};
  } else if (example == Example::PastSingularity) {
    points = fitter->past_singularity();
    if (!points && scene.body) return Error{"No type II singularity was found that this working mode can get to."};
  } else if (scene.body && scene.body->mechanism && scene.body->mechanism->kind == MechanismSpec::Kind::FourBar) {
    if (example == Example::Line) points = rocker_swing(scene);
  } else {
    std::vector<Waypoint> shape = shape_of(example, scene.variables().plane.has_value());
    for (Waypoint& point : shape) {
      if (scene.body && point.travel == Travel::Planned) point.travel = Travel::Line;  // the planner is for one chain
    }
    Path held;
    if (example == Example::PickAndPlace) held.block = Vec3::Zero();
    if (const auto fit = first_fit(scene, *fitter, shape, {0.7 * size, 0.5 * size, 0.35 * size, 0.2 * size, 0.1 * size},
                                   [&](const PaperPlacement&, double) { return held; }))
      points = laid_on(fit->first, fit->second, shape);
  }
  if (!points)
    return Error{
        "No place was found where this arm can follow that example. Try it with the limits or the orientation off."};
  Path path = scene.path;
  path.kind = Path::Kind::Waypoints;
  path.task = fitter->task();
  if (scene.body && !scene.body->mechanism) path.link = path_link(scene);
  path.oriented = true;
  path.branch = branch;
  path.block = example == Example::PickAndPlace ? std::optional((*points)[1].target.pose.p) : std::nullopt;
  path.waypoints = std::move(*points);
  return path;
}

Result<Scene> with_detour_example(const Scene& scene) {
  if (scene.body) return Error{"The planner is for a single chain."};
  const Result<Path> line = example_path(scene, Example::Line);
  if (!line) return line.error();
  Scene made = scene;
  made.path = *line;
  std::vector<Waypoint> points = *line->waypoints;
  points[1].travel = Travel::Planned;
  made.path.waypoints = points;
  const Motion direct = motion_of(made);
  const Chain chain = scene.chain();
  made.world.on = true;
  made.world.obstacles.emplace_back();
  for (int attempt = 0; attempt < 6 && direct.is_whole(); ++attempt) {
    // On the tool's way, and a little beyond it, so that an arm that draws in can pass.
    const ChainKinematics middle = kinematics_at(chain, direct.joint_path.configuration_at(0.5));
    const double radius = (attempt < 3 ? 0.08 : 0.05) * chain.size;
    made.world.obstacles.back() = {
        Obstacle::Kind::Sphere,
        {middle.tool.p + 0.4 * (attempt % 3) * radius * (middle.tool.p - middle.axes[0].point).normalized()},
        Vec3::Constant(radius)};
    // The window waits for this, so a place where the planner does not soon succeed is given up.
    int steps_left = 600;
    const Motion motion = motion_of(made, [&] {
      --steps_left;
      return steps_left < 0;
    });
    if (steps_left >= 0 && motion.is_whole() && !motion.joint_path.planned_moves.empty()) return made;
  }
  return Error{
      "No place was found for an obstacle that this arm can go round. Add one yourself, and set a waypoint's move to "
      "\"Planned\"."};
}

}  // namespace iklab
