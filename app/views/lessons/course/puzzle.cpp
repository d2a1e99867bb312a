#include "app/views/lessons/course/puzzle.h"

#include <numeric>

#include "app/views/lessons/course/checks/checks.h"
#include "app/views/lessons/course/loop_puzzle.h"
#include "core/derivation/frames.h"
#include "core/editor/editor.h"
#include "core/model/limits.h"
#include "core/model/reshape.h"

namespace iklab {
namespace {

double joint_in_si(const Chain& chain, int variable, double written) {
  return chain.variables[variable].is_prismatic ? written : to_radians(written);
}

JointVector drawn_joints(const Chain& chain, const Draws& draws, Rng& rng) {
  JointVector q(chain.dof());
  for (int i = 0; i < chain.dof(); ++i) q[i] = joint_in_si(chain, i, draws[i].from(rng));
  return q;
}

/// A length to two or three figures, as a person would state it.
double round_length(double value, const Chain& chain) {
  return length_step(chain) * std::round(value / length_step(chain));
}

Spot drawn_place(const Chain& chain, const PlaceRecipe& recipe, Rng& rng) {
  Vec3 p = Vec3::Zero();
  for (int i = 0; i < count(recipe.at); ++i) p[i] = recipe.at[i].from(rng);
  if (!recipe.polar.empty()) {
    const double radius = recipe.polar[0].from(rng), bearing = to_radians(recipe.polar[1].from(rng));
    p = {round_length(radius * std::cos(bearing), chain), round_length(radius * std::sin(bearing), chain), 0};
  }
  Spot place{{translation(chain.plane ? *chain.plane * p : p)}, TaskKind::Position, recipe.avoid};
  if (!recipe.joints.empty()) place.target.pose = tool_pose(chain, drawn_joints(chain, recipe.joints, rng));
  if (recipe.heading) {
    place.task = TaskKind::Heading;
    place.target.angle = to_radians(recipe.heading->from(rng));
  }
  return place;
}

/// Each joint moved by a whole number of degrees between `least` and `most`, either way, within its limits.
JointVector nudged(const Scene& scene, double least, double most, Rng& rng) {
  const Chain chain = scene.chain();
  JointVector q = scene.q;
  for (int i = 0; i < chain.dof(); ++i) {
    // One draw to a statement: a student's numbers must not depend on the order that a compiler chooses.
    double step = chain.unit(i) * to_radians(rng.uniform(least, most));
    if (!rng.chance(0.5)) step = -step;
    if (scene.limits_on && limit_excess(chain, i, q[i] + step) != 0) step = -step;
    q[i] = chain.variables[i].is_prismatic ? round_length(q[i] + step, chain)
                                           : to_radians(std::round(to_degrees(q[i] + step)));
  }
  return scene.limits_on ? clamp_to_limits(chain, q) : q;
}

DhTable spoilt(DhTable table, const Chain& chain, Rng& rng) {
  const int row = rng.below(count(table.rows)), column = rng.below(4);
  const double sign = rng.chance(0.5) ? 1 : -1, length = round_length(chain.size * rng.uniform(0.08, 0.13), chain);
  DhRow& entry = table.rows[row];
  // The last twist only turns the tool about its own link, which can hardly be seen.
  if (column == 0 || (column == 1 && row + 1 == count(table.rows))) {
    entry.a += entry.a > 2 * length ? sign * length : length;
  } else if (column == 1) {
    entry.alpha = entry.alpha != 0 ? -entry.alpha : sign * kPi / 2;
  } else {
    (column == 2 ? entry.d : entry.theta) += sign * (column == 2 ? length : kPi / 2);
  }
  return table;
}

/// Applies a setup's parts in turn, through the same edits as a user's.
class PuzzleMaker {
 public:
  PuzzleMaker(const Setup& setup, Puzzle& puzzle, Rng& rng, Rng& arm_rng)
      : setup_(setup), puzzle_(puzzle), scene_(puzzle.start), rng_(rng), arm_rng_(arm_rng) {}

  Result<> make() {
    if (setup_.scene) puzzle_ = {*setup_.scene};
    if (setup_.unit) apply(edit::SetUnits{{*setup_.unit, kDegree}});
    if (scene_.body && scene_.body->mechanism) return make_for_closed_chain();
    shape_the_arm();
    place_things();
    prepare_solvers();
    if (std::optional<Body> body = scene_.body; body && setup_.unpin) {
      FrameTargets targets = scene_.targets;
      std::copy_if(targets.begin(), targets.end(), std::back_inserter(puzzle_.pins),
                   [](const FrameTarget& aim) { return aim.pinned; });
      targets.resize(std::min<size_t>(targets.size(), 1));
      body->balances = false;  // or pinning the first foot would move the body over it
      apply(edit::SetBody{*body, targets});
    }
    if (setup_.fault) {
      puzzle_.truth = scene_.arm();
      apply(edit::SetDhTable{spoilt(dh_table_of(scene_.arm(), DhConvention::Standard), scene_.chain(), rng_)});
    }
    if (setup_.mounting) mount_servos();
    if (setup_.forward) apply(edit::SetMode{*setup_.forward ? Mode::Forward : Mode::Inverse});
    return outcome_;
  }

 private:
  void apply(const Edit& change) {
    const Result<Scene> next = edited(scene_, change);
    if (next) scene_ = *next;
    if (!next && outcome_) outcome_ = next.error();
  }

  Result<> make_for_closed_chain() {
    if (setup_.limits_on) apply(edit::SwitchLimits{*setup_.limits_on});
    const Result<Scene> varied = varied_closed_chain(scene_, setup_, rng_, arm_rng_);
    if (!varied) return varied.error();
    const bool states_target = setup_.forward == false || setup_.point_at_target;
    scene_ = setup_.vary_joints > 0 && states_target ? with_round_target(*varied) : *varied;
    const auto is_by_joints = [](const PlaceRecipe& recipe) { return !recipe.joints.empty(); };
    if (is_by_joints(setup_.target.value_or(PlaceRecipe())) || std::ranges::any_of(setup_.points, is_by_joints))
      return Error{"a closed chain's point is given by its coordinates"};
    if (setup_.target)
      scene_ = with_target_met(scene_, drawn_place(scene_.variables(), *setup_.target, rng_).target.pose);
    if (!setup_.points.empty() || setup_.point_at_target) puzzle_.points.clear();
    for (const PlaceRecipe& recipe : setup_.points)
      puzzle_.points.push_back(drawn_place(scene_.variables(), recipe, rng_));
    if (setup_.point_at_target) puzzle_.points.push_back({scene_.targets[0].goal, scene_.targets[0].task});
    const Mechanism mechanism = ParallelIk(*scene_.robot).mechanism();
    // A mechanism with no elbows has one working mode, which needs no name.
    const std::vector<std::string> modes = mechanism.working_mode_names(" ");
    puzzle_.branch = modes.size() > 1 ? modes[mechanism.working_slot(scene_.q)] : "";
    const Result<Scene> stirred =
        setup_.stir > 0 ? with_motors_nudged(scene_, 0.6 * setup_.stir, setup_.stir, rng_) : scene_;
    if (!stirred) return stirred.error();
    scene_ = *stirred;
    if (setup_.forward) apply(edit::SetMode{*setup_.forward ? Mode::Forward : Mode::Inverse});
    return outcome_;
  }

  void set_lengths() {
    const Chain chain = scene_.chain();
    DhTable table = dh_table_of(scene_.arm(), DhConvention::Standard);
    for (int i = 0; i < count(table.rows); ++i) {
      for (const int k : {0, 1}) {
        double& length = k == 0 ? table.rows[i].a : table.rows[i].d;
        if (!setup_.lengths.empty()) length = setup_.lengths[i][k].from(rng_);
        const double factor = 1 + arm_rng_.uniform(-setup_.vary_lengths, setup_.vary_lengths);
        // A small offset is part of the design, and rounding would wipe it out.
        if (setup_.vary_lengths > 0 && std::abs(length) > 0.05 * chain.size)
          length = round_length(length * factor, chain);
      }
    }
    apply(edit::SetDhTable{table});
    apply(edit::SetJoints{scene_.q});
  }

  void go_to_a_singularity() {
    const Editor editor(scene_);
    const std::optional<JointVector> q =
        nearest_singularity(editor.derived().able_solver(), scene_.q, scene_.limits_on);
    if (q) apply(edit::SetJoints{*q});
    if (!q && outcome_) outcome_ = Error{"no singularity was found for this arm"};
  }

  void shape_the_arm() {
    if (!setup_.lengths.empty() || setup_.vary_lengths > 0) set_lengths();
    const Chain chain = scene_.chain();
    for (int i = 0; i < count(setup_.links); ++i) apply(edit::SetLinkLength{i, setup_.links[i].from(rng_)});
    for (int i = 0; i < count(setup_.limits); ++i) {
      const Draws& ends = setup_.limits[i];
      if (!ends.empty())
        apply(edit::SetLimits{
            i, Interval{joint_in_si(chain, i, ends[0].from(rng_)), joint_in_si(chain, i, ends[1].from(rng_))}});
    }
    if (setup_.limits_on) apply(edit::SwitchLimits{*setup_.limits_on});
    if (!setup_.joints.empty()) apply(edit::SetJoints{drawn_joints(chain, setup_.joints, rng_)});
    for (int i = 0; i < count(chain.joints) && setup_.vary_links > 0; ++i) {
      if (const double length = link_length(scene_, i); length > 0.05 * chain.size)
        apply(edit::SetLinkLength{
            i, round_length(length * (1 + rng_.uniform(-setup_.vary_links, setup_.vary_links)), chain)});
    }
    if (setup_.vary_links > 0 || setup_.vary_joints > 0)
      apply(edit::SetJoints{setup_.vary_joints > 0 ? nudged(scene_, 0, setup_.vary_joints, rng_) : scene_.q});
    if (setup_.singular && !scene_.body) go_to_a_singularity();
  }

  void place_things() {
    const Chain chain = scene_.chain();
    if (setup_.task) apply(edit::SetTask{*setup_.task});
    if (setup_.target) apply(edit::SetMode{Mode::Inverse});
    if (setup_.target) apply(edit::MoveTarget{drawn_place(chain, *setup_.target, rng_).target});
    if (!setup_.points.empty() || setup_.point_at_target || setup_.points_from_reach_set) puzzle_.points.clear();
    for (const PlaceRecipe& recipe : setup_.points) puzzle_.points.push_back(drawn_place(chain, recipe, rng_));
    if (setup_.point_at_target) puzzle_.points.push_back({scene_.target().goal, scene_.target().task});
    for (int i = 0; i < count(scene_.reach_set.targets) && setup_.points_from_reach_set; ++i)
      puzzle_.points.push_back({scene_.reach_set.targets[i].target, scene_.reach_set.task});
    if (setup_.path_through_points) {
      std::vector<Waypoint> waypoints(puzzle_.points.size());
      for (size_t i = 0; i < waypoints.size(); ++i) waypoints[i].target = puzzle_.points[i].target;
      apply(edit::SetPath{{.waypoints = std::move(waypoints)}});
    }
    const Editor editor(scene_);
    if (editor.derived().result.active >= 0 && !scene_.body)
      puzzle_.branch = editor.derived().result.branches[editor.derived().result.active].name();
    if (setup_.stir > 0) apply(edit::SetJoints{nudged(scene_, 0.6 * setup_.stir, setup_.stir, rng_)});
  }

  void prepare_solvers() {
    const Chain chain = scene_.chain();
    if (setup_.method != nullptr) puzzle_.method = setup_.method;
    if (!setup_.guess.empty()) puzzle_.guess = drawn_joints(chain, setup_.guess, rng_);
    if (setup_.avoidance) {
      Preferences preferences = scene_.preferences;
      preferences.weights[static_cast<int>(Objective::OffObstacles)] = *setup_.avoidance;
      apply(edit::SetPreferences{preferences});
    }
    if (setup_.obstacle_at || setup_.obstacle)
      apply(edit::SetWorld{
          {{{Obstacle::Kind::Sphere,
             {setup_.obstacle ? *setup_.obstacle : kinematics_at(chain, scene_.q).axes[*setup_.obstacle_at - 1].point},
             Vec3::Constant(round_length(0.07 * chain.size, chain))}}}});
  }

  void mount_servos() {
    const Chain chain = scene_.chain();
    const int reversed = rng_.below(chain.dof());
    puzzle_.mounting.clear();
    for (int i = 0; i < chain.dof() && outcome_; ++i) {
      if (chain.variables[i].is_prismatic) outcome_ = Error{"a servo cannot be mounted on a prismatic joint"};
      apply(edit::SetServo{i, Servo{.channel = i}});
      const int degrees = rng_.chance(0.5) ? 5 : -5;
      puzzle_.mounting.push_back({.zero = to_radians(90 + degrees * (3 + rng_.below(4))), .reversed = i == reversed});
    }
  }

  const Setup& setup_;
  Puzzle& puzzle_;
  Scene& scene_;
  Rng &rng_, &arm_rng_;
  Result<> outcome_;
};

Scene admitted_body(const Scene& start, const Scene& given, const Permissions& controls) {
  if (!start.body || !given.body || given.body->mechanism != start.body->mechanism) return start;
  Scene scene = start;
  for (const Edit& change :
       std::vector<Edit>{edit::SwitchLimits{given.limits_on}, edit::SetBody{*given.body, given.targets},
                         edit::TakeConfiguration{given.q}}) {
    if (const Result<Scene> next = controls.permits(change, scene) ? edited(scene, change) : Error{}) scene = *next;
  }
  return Editor(scene).scene();
}

/// The branch that differs from the active one in its last word alone, as a flipped wrist does.
std::string flipped_branch(const SolveResult& result) {
  for (int i = 0; i < count(result.branches) && result.active >= 0; ++i) {
    const Bends& bends = result.branches[i].bends;
    const auto is_alike = [](const Bend& a, const Bend& b) { return a.side() == b.side(); };
    if (i != result.active && !bends.empty() && bends.size() == result.branches[result.active].bends.size() &&
        std::equal(bends.begin(), bends.end() - 1, result.branches[result.active].bends.begin(), is_alike))
      return result.branches[i].name();
  }
  return "";
}

void draw_what_the_check_needs(const Step& step, Puzzle& puzzle, Rng& rng) {
  const Chain chain = puzzle.start.chain();
  const auto either_way = [&](double size) { return rng.chance(0.5) ? size : -size; };
  puzzle.askew = either_way(to_radians(rng.uniform(40, 140)));
  puzzle.vector =
      step.setup.vector.empty() ? drawn_vector(step.check, puzzle.start, rng) : JointVector(step.setup.vector.size());
  for (int i = 0; i < count(step.setup.vector); ++i) puzzle.vector[i] = step.setup.vector[i].from(rng);
  const bool needs_frames =
      !step.frames.empty() || step.check.kind == Check::Kind::Frame || step.check.name == "dh-row";
  if (needs_frames && puzzle.frames.empty() && !puzzle.start.body)
    puzzle.frames = table_frames(dh_table_of(puzzle.start.arm(), DhConvention::Standard), chain, puzzle.start.q);
  puzzle.misplacement.x() = either_way(round_length(chain.size * rng.uniform(0.1, 0.16), chain));
  puzzle.misplacement.y() = either_way(to_radians(45 + 15 * rng.below(7)));
}

}  // namespace

double length_step(const Chain& chain) { return std::pow(10, std::floor(std::log10(chain.size / 50))); }

double link_length(const Scene& scene, int index) {
  return link_vector(layout_of(scene.arm()), scene.chain(), index).norm();
}

Result<Puzzle> set_puzzle(const Step& step, Puzzle before, std::uint64_t seed, std::uint64_t arm_seed) {
  Rng rng(seed), arm_rng(arm_seed);
  if (const Result<> made = PuzzleMaker(step.setup, before, rng, arm_rng).make(); !made) return made.error();
  if (step.check.is_question && step.check.is_on_paper() && step.check.kind != Check::Kind::Choice) {
    // No given tells of these.
    before.start.world = {};
    before.start.named_lengths.clear();
  }
  const Editor editor(before.start);
  before.start = editor.scene();
  const Derived& derived = editor.derived();
  const Check& check = step.check;
  if (check.name == "any" && derived.result.branches.size() > 1) {
    before.branch = derived.result
                        .branches[(derived.result.active + 1 + rng.below(count(derived.result.branches) - 1)) %
                                  count(derived.result.branches)]
                        .name();
  } else if (check.name == "flipped") {
    before.branch = flipped_branch(derived.result);
  } else if (check.name != "present") {
    const bool names_a_mode = derived.mechanism() != nullptr && check.kind == Check::Kind::JointValues;
    before.branch = (check.kind == Check::Kind::Reach || names_a_mode) && check.name != "any" ? check.name : "";
  }
  before.order.resize(check.options.size());
  std::iota(before.order.begin(), before.order.end(), 0);
  for (int i = count(before.order) - 1; i > 0; --i) std::swap(before.order[i], before.order[rng.below(i + 1)]);
  draw_what_the_check_needs(step, before, rng);

  using Kind = Check::Kind;
  if ((check.kind == Kind::Reach || check.kind == Kind::Cover) && before.points.empty())
    return Error{"this step's check needs points, and no setup has given any"};
  if (check.kind == Kind::Follow && before.start.path.empty()) return Error{"this step's check needs a path"};
  const std::optional<Body>& body = before.start.body;
  if (check.kind == Kind::PlantedReach &&
      (before.pins.empty() || before.points.empty() || !body || before.start.targets.empty()))
    return Error{"this step's check needs a point, and a body that was unpinned"};
  if (check.kind == Kind::OtherAssembly && !(body && body->mechanism))
    return Error{"this step's check needs a closed chain"};
  if (check.kind == Kind::SameArm && !before.truth) return Error{"this step's check needs a setup with a fault"};
  if ((check.kind == Kind::Calibrated || check.kind == Kind::Exported) && before.mounting.empty())
    return Error{"this step's check needs a setup with a mounting"};
  if (const auto unfit = check.kind == Kind::Guesses && !body
                             ? before.method->why_unfit(derived.chain(), derived.solver().task())
                             : std::nullopt)
    return Error{*unfit};
  if (const std::optional<std::string> unfit = why_unfit(check, before)) return Error{*unfit};
  return before;
}

JointVector real_joints(const Puzzle& puzzle, const Chain& model, const JointVector& q) {
  JointVector real = q;
  for (const ChainServo& servo : model.servos) {
    if (servo.variable >= count(puzzle.mounting)) continue;
    const Servo& mounted = puzzle.mounting[servo.variable];
    real[servo.variable] = (mounted.reversed ? -1 : 1) * (mounted.range.clamp(servo.angle(q)) - mounted.zero);
  }
  return real;
}

Scene admitted(const Scene& start, const Scene& given, const Permissions& controls) {
  if (start.body || given.body) return admitted_body(start, given, controls);
  const Chain chain = start.chain(), theirs = given.chain();
  if (theirs.dof() != chain.dof() || theirs.joints.size() != chain.joints.size()) return start;
  std::vector<Edit> changes = {edit::SwitchLimits{given.limits_on}, edit::SetTask{given.target().task},
                               edit::SetWorld{given.world}, edit::SetPreferences{given.preferences}};
  for (int i = 0; i < count(chain.joints); ++i) changes.emplace_back(edit::SetLinkLength{i, link_length(given, i)});
  if (controls.has(Control::Table))
    changes.emplace_back(edit::SetDhTable{dh_table_of(given.arm(), DhConvention::Standard)});
  for (const ChainServo& servo : theirs.servos) changes.emplace_back(edit::SetServo{servo.variable, servo.servo});

  if (controls.has(Control::Base)) {
    Layout moved = layout_of(start.arm());
    moved.move_from(0, translation(layout_of(given.arm()).frames[0].p - moved.frames[0].p));
    changes.insert(changes.begin(), edit::PlaceFrames{moved.frames});
  }
  Scene scene = start;
  for (const Edit& change : changes) {
    if (const Result<Scene> next = controls.permits(change, scene) ? edited(scene, change) : Error{}) scene = *next;
  }
  const bool moves_target = controls.has(Control::Target) || controls.has(Control::Joints);
  if (moves_target || controls.has(Control::Ghosts) || controls.has(Control::Freedom) || scene.mode == Mode::Inverse)
    scene.q = given.q;
  if (moves_target) scene.target().goal = given.target().goal;
  // Whatever the joints were said to be, the arm must be where its target has it.
  if (scene.mode == Mode::Forward) target_the_tool(scene);
  return Editor(scene).scene();
}

std::string point_name(const Puzzle& puzzle, int index) {
  return puzzle.points.size() > 26 ? std::to_string(index + 1) : std::string(1, static_cast<char>('A' + index));
}

}  // namespace iklab
