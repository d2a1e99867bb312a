// Where a closed chain or a limb of a whole body can follow a drawing or an example.

#include "core/scene/body_motion.h"
#include "core/scene/path_fitter.h"

namespace iklab {
namespace {

class BodyFitter final : public PathFitter {
 public:
  explicit BodyFitter(const Scene& scene)
      : scene_(scene),
        variables_(scene.variables()),
        tool_(path_limb(scene).end_at(scene.q)),
        loops_(scene.body->mechanism ? std::make_unique<ParallelIk>(*scene.robot) : nullptr) {}

  /// A hand is let turn as it likes, which leaves it far more room.
  [[nodiscard]] TaskKind task() const override { return loops_ ? scene_.targets[0].task : TaskKind::Position; }
  /// A closed chain's size is the span of two legs, and a limb is a third of a body or so.
  [[nodiscard]] double size() const override {
    return (!loops_ ? 0.4 : variables_.plane ? 0.6 : 0.35) * variables_.size;
  }

  [[nodiscard]] std::vector<PaperPlacement> sheets() const override {
    std::vector<PaperPlacement> found;
    const auto add = [&](const Mat3& R, const Vec3& p) { found.push_back({{R, p}, {tool_}}); };
    if (loops_) {
      // On the mechanism's axis of symmetry, at about the tool's distance.
      const Vec3 axis = variables_.plane ? Vec3::UnitY() : Vec3::UnitZ();
      for (const double share : {1.0, 1.12, 0.88}) add(Mat3::Identity(), share * axis.dot(tool_.p) * axis);
    } else {
      // A board in front of the body, with its writing the right way round for the body. Then a table.
      const Mat3 R_body = rotation_about(Vec3::UnitZ(), scene_.q[kBaseYaw]);
      Mat3 R_board;
      R_board << -R_body.col(1), R_body.col(2), -R_body.col(0);
      const Mat3 R_table = R_body * rotation_about(Vec3::UnitZ(), -kPi / 2);
      for (const Mat3& R : {R_board, R_table}) {
        for (const Vec3& offset : {Vec3(0.25, 0, 0.35), Vec3(0.1, 0, 0.25), Vec3(-0.15, 0, 0.15), Vec3(0, 0, 0)})
          add(R, tool_.p + size() * (R_body * offset));
      }
    }
    add(found.back().paper.R, tool_.p);
    return found;
  }

  [[nodiscard]] bool can_follow(const std::vector<Waypoint>& points, const Collider* /*collider*/) const override {
    const SampledPath sampled_path = sample_waypoints(variables_, task(), points);
    BodyPathProblem problem = body_path_problem(scene_, task(), sampled_path);
    problem.is_rough = true;
    if (loops_) {
      // An example keeps well clear of a type II singularity, and a mode that cannot reach a corner is soon refused.
      constexpr double kFirmHold = 0.2;
      const Mechanism& mechanism = loops_->mechanism();
      problem.least_hold = std::clamp(mechanism.dexterity(scene_.q).type_2 / 2, problem.least_hold, kFirmHold);
      const auto is_reached = [&](const Waypoint& point) {
        return !mechanism.working_modes(point.target.pose, scene_.q).empty();
      };
      if (!std::ranges::all_of(points, is_reached)) return false;
    }
    return !follow_body_path(scene_, problem).joint_path.failure;
  }

  /// From where the tool is, through the nearest type II singularity and a little beyond.
  [[nodiscard]] std::optional<std::vector<Waypoint>> past_singularity() const override {
    if (!loops_) return std::nullopt;
    const Mechanism& mechanism = loops_->mechanism();
    const std::optional<JointVector> singular = mechanism.singularity_near(scene_.q, SingularityType::TypeII);
    if (!singular) return std::nullopt;
    return std::vector<Waypoint>{{{tool_}}, {blend({tool_}, {mechanism.tool_at(*singular)}, 1.2)}};
  }

 private:
  const Scene& scene_;
  Chain variables_;
  Pose tool_;
  std::unique_ptr<ParallelIk> loops_;  ///< null for a tree
};

}  // namespace

std::unique_ptr<PathFitter> body_fitter(const Scene& scene) { return std::make_unique<BodyFitter>(scene); }

std::optional<std::vector<Waypoint>> rocker_swing(const Scene& scene) {
  const ParallelIk solver(*scene.robot);
  const Axis hinge = *solver.mechanism().hinge();
  const Vec3 rocker = solver.mechanism().tool_at(scene.q).p - hinge.point;
  const BodyFitter fitter(scene);
  const auto at = [&](double angle) -> Waypoint {
    return {{translation(hinge.point + rotation_about(hinge.direction, angle) * rocker)}};
  };
  const auto furthest = [&](double step) {
    double angle = 0;
    while (std::abs(angle) < kPi / 3 && fitter.can_follow({at(0), at(angle + step)}, nullptr)) angle += step;
    return angle;
  };
  const double from = furthest(to_radians(-5)), to = furthest(to_radians(5));
  if (from == to) return std::nullopt;
  return std::vector{at(from), at(to), at(from)};
}

}  // namespace iklab
