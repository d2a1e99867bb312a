#include "core/ik/serial/branch_names.h"

namespace iklab {

BranchNamer::BranchNamer(const SerialSolver& solver, const JointVector& q) : rounding_(2 * solver.deviation()) {
  if (!solver.exact()) return;
  // An arm that is asked for more than a position, but can only match one, keeps the names of that task.
  const ScrewChain& whole = solver.exact()->arm();
  if (solver.redundancy() == 0 && !whole.coupled && whole.axes.size() == solver.chain().dof()) {
    if (const auto form = ClosedForm::recognise(whole, TaskKind::Position)) {
      study(*form);
      return;
    }
  }
  // A structure that only some values of the held joints have would make the names come and go.
  if (!solver.exact()->closed_form()) return;
  limb_ = solver.task().kind == TaskKind::Pose ? LimbNamer::recognise(solver.chain(), solver.solved_joints())
                                               : std::nullopt;
  if (!limb_) study_held(solver, q);
}

void BranchNamer::study_held(const SerialSolver& solver, const JointVector& q) {
  depends_on_held_joints_ = solver.solved_joints() != solver.chain().every_joint();
  const std::optional<ExactSolver> held = solver.exact_at(q);
  if (!held || !held->closed_form() || held->closed_form()->backwards) return;
  const ClosedForm& typical = *solver.exact()->closed_form();
  if (typical.backwards || typical.family != held->closed_form()->family) return;
  const auto parallel = [](const ScrewChain& arm, int i) {
    return i + 1 < arm.axes.size() && skew(arm.axes[i], arm.axes[i + 1]) < kRounding;
  };
  if (parallel(typical.arm, 1) == parallel(held->arm(), 1)) study(*held->closed_form());
}

void BranchNamer::study(const ClosedForm& form) {
  const std::optional<Anatomy> anatomy = form.anatomy();
  if (!anatomy) return;
  const std::optional<EquivalentArm>& equivalent = form.decoupling.equivalent;
  arm_ = equivalent ? equivalent->arm : form.arm;
  if (equivalent) to_equivalent_ = equivalent->from_joints;
  sense_.fill(1);
  centre_ = form.decoupling.centre;
  placing_ = form.decoupling.placing;
  forearm_end_ = anatomy->forearm_end;
  tool_has_side_ = anatomy->has_third_parallel_axis && form.task == TaskKind::Elevation;
  const int wrist_from = anatomy->wrist_from;
  study_placing(placing_);

  const bool placing_is_named =
      elbow_ >= 0 || boom_ >= 0 ||
      std::all_of(arm_.axes.begin(), arm_.axes.begin() + placing_, [](const Axis& a) { return a.is_prismatic; });
  if (wrist_from < 0 || !placing_is_named) return;
  // The wrist is unflipped when the hand bends the way that a reaching arm's would to point down.
  wrist_ = wrist_from + 1;
  const double size = arm_.size;
  const Vec3 pitch = turns_to_face_ ? Vec3(sense_[1] * arm_.axes[1].direction) : Vec3::UnitY();
  const Vec3 forearm = (centre_ - arm_.axes[std::max(0, wrist_from - 1)].point) / size;
  sense_[wrist_from] = sense_along(arm_.axes[wrist_from].direction,
                                   {placing_ == 3 && forearm_end_ != centre_ ? pitch : forearm, Vec3::UnitZ()});
  sense_[wrist_] = sense_along(arm_.axes[wrist_].direction, {pitch, (arm_.axes[wrist_from].point - centre_) / size});
  if (wrist_ + 1 == arm_.axes.size()) arm_.axes.push_back({arm_.home.z(), arm_.home.p, false});
  sense_[wrist_ + 1] = sense_along(arm_.axes[wrist_ + 1].direction, {(arm_.home.p - centre_) / size, arm_.home.z()});
}

void BranchNamer::study_placing(int placing) {
  FixedVector<int, 6> revolute;
  for (int i = 0; i < placing; ++i) {
    if (!arm_.axes[i].is_prismatic) revolute.push_back(i);
  }
  const auto are = [&](int a, int b, JointPair::Kind kind) {
    return b < placing && classify_pair(arm_.axes[a], arm_.axes[b], arm_.size).kind == kind;
  };
  const auto find_elbow_or_boom = [&](int shoulder, int next_revolute) {
    if (are(shoulder, next_revolute, JointPair::Kind::ParallelRevolute)) {
      elbow_ = next_revolute;
    } else if (are(shoulder, shoulder + 1, JointPair::Kind::PrismaticAcrossRevolute)) {
      boom_ = shoulder + 1;
    }
    if (elbow_ >= 0 || boom_ >= 0) shoulder_ = shoulder;
  };
  if (revolute.empty()) return;
  const Vec3& first = arm_.axes[revolute[0]].direction;
  if (revolute.size() == 1 ||
      skew(arm_.axes[revolute[0]], arm_.axes[revolute[1]]) < kRounding) {  // a planar arm or a SCARA
    if (revolute.size() == 3) return;
    find_elbow_or_boom(revolute[0], revolute.size() == 2 ? revolute[1] : placing);
    is_scara_ = !arm_.planar && std::abs(first.z()) > 0.9;
    sense_[revolute[0]] = sense_along(first, {arm_.R_base_heading.col(2), -Vec3::UnitY()});
    return;
  }
  if (revolute[0] != 0 || revolute[1] != 1 || placing != 3) return;
  find_elbow_or_boom(1, 2);
  if (shoulder_ < 0) return;

  // Up is along the first axis. The front is the side on which the arm was drawn.
  turns_to_face_ = true;
  sense_[0] = sense_along(first, {Vec3::UnitZ(), Vec3::UnitX()});
  const Vec3 up = sense_[0] * first, forward = arm_.axes[1].direction.cross(up).normalized();
  const auto outward = [&](const Vec3& p) -> Vec3 { return arm_.axes[0].radius_to(p) / arm_.size; };
  sense_[1] = sense_along(forward, {outward(arm_.axes[1].point), outward(centre_), Vec3::UnitX()});
  // A leg has its first axis roughly level, and its front roughly down.
  is_leg_ = std::abs(up.z()) < 0.3 && sense_[1] * forward.z() < -0.7;
}

Bends BranchNamer::bends_at(const JointVector& q) const {
  if (limb_) return limb_->bends_at(q);
  Bends bends;
  if (shoulder_ < 0 && wrist_ < 0) return bends;
  std::array<JointMotion, ScrewChain::kMaxAxes> moves{};
  moves.fill(kNoMotion);
  Vec6 values = Vec6::Zero();
  for (int i = 0; i < arm_.variables.size(); ++i) values[i] = q[arm_.variables[i]];
  values.segment<2>(1) = to_equivalent_ * Vec2(values.segment<2>(1));
  // No bend depends on the first joint, and only the wrist's own on any after the fourth.
  for (int i = 1; i < std::min(arm_.axes.size(), 4); ++i)
    moves[i] = JointMotion::of(arm_.axes[i].is_prismatic, values[i]);
  const auto direction = [&](int i) -> Vec3 { return sense_[i] * arm_.axes[i].direction; };
  // Each bend is seen from the link after joint `from`, since the joints up to there move all of it together.
  const auto carry = [&](int from, int joints, Vec3 p) {
    for (int i = joints - 1; i > from; --i) p = carried(arm_.axes[i], moves[i], p);
    return p;
  };

  double facing = 1;
  Vec3 forward = Vec3::UnitX();
  if (turns_to_face_) {
    forward = direction(1).cross(direction(0)).normalized();
    const Vec3 centre = carry(0, forearm_end_ == centre_ ? placing_ : 4, centre_);
    const double ahead = std::clamp(2 * forward.dot(centre - arm_.axes[0].point) / arm_.size, -1.0, 1.0);
    using Words = std::array<std::string_view, 3>;
    bends.push_back({Bend::Kind::Shoulder,
                     is_leg_ ? Words{"hanging", "raised", "sideways"} : Words{"front", "back", "overhead"}, ahead,
                     arm_.variables[0]});
    facing = bends.back().side() == 1 ? -1 : 1;
  }
  const Vec3 end = carry(shoulder_, placing_, forearm_end_);
  if (elbow_ >= 0) {
    const Vec3 elbow = carry(shoulder_, elbow_, arm_.axes[elbow_].point);
    const Vec3 upper = elbow - arm_.axes[shoulder_].point, lower = end - elbow;
    const double sine = sine_about(direction(shoulder_), upper, lower);
    constexpr double kNoLength = 1e-9;  // so that rounding does not call a forearm of no length folded
    const bool is_extended = across(direction(shoulder_), upper).dot(lower) > -kNoLength * square(arm_.size);
    const std::string_view flat = is_extended ? "elbow-straight" : "elbow-folded";
    const int joint = arm_.variables[elbow_];
    if (is_leg_) {
      bends.push_back({Bend::Kind::Elbow, {"knee-forward", "knee-back", "knee-locked"}, facing * sine, joint});
    } else if (turns_to_face_) {
      bends.push_back({Bend::Kind::Elbow, {"elbow-up", "elbow-down", flat}, facing * sine, joint});
    } else if (is_scara_) {
      bends.push_back({Bend::Kind::Elbow, {"elbow-right", "elbow-left", flat}, sine, joint});
    } else {
      bends.push_back({Bend::Kind::Elbow, {"elbow-down", "elbow-up", flat}, sine, joint});
    }
  }
  if (boom_ >= 0) {
    // Extended is the side on which the prismatic joint was drawn, or else the side to which it counts up.
    const Axis& rail = arm_.axes[boom_];
    const double drawn =
        sense_along(rail.direction, {(forearm_end_ - arm_.axes[shoulder_].point) / arm_.size, rail.direction});
    const double out =
        std::clamp(2 * drawn * direction(boom_).dot(end - arm_.axes[shoulder_].point) / arm_.size, -1.0, 1.0);
    bends.push_back({Bend::Kind::Prismatic, {"extended", "reversed", "retracted"}, out, arm_.variables[boom_]});
  }
  if (wrist_ >= 0) {
    bends.push_back(
        {Bend::Kind::Wrist,
         {"wrist-unflipped", "wrist-flipped", "wrist-straight"},
         sine_about(direction(wrist_), direction(wrist_ - 1),
                    rotated(arm_.axes[wrist_].direction, JointMotion::revolute(values[wrist_]), direction(wrist_ + 1))),
         arm_.variables[wrist_]});
  }
  if (tool_has_side_ && !bends.full()) {
    const Vec3 link = arm_.rotate(moves.data(), 4, arm_.home.R * arm_.last_link);
    const double lean = facing * forward.dot(link);
    bends.push_back({Bend::Kind::Tool,
                     {"tool-outward", "tool-inward", "tool-vertical"},
                     std::abs(lean) > rounding_ ? lean : 0,
                     arm_.variables[3]});
  }
  return bends;
}

}  // namespace iklab
