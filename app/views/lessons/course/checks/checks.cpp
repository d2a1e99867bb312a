#include "app/views/lessons/course/checks/checks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ik/serial/singularities.h"
#include "core/ik/serial/wording.h"
#include "core/io/network_file.h"
#include "core/kinematics/mobility.h"
#include "core/kinematics/skeleton.h"
#include "core/learning/scoreboard.h"
#include "core/model/limits.h"
#include "core/scene/scene_motion.h"

namespace iklab {
namespace {

Verdict right_answer(std::string says = {}) { return {Verdict::Kind::Right, std::move(says)}; }
Verdict wrong_answer(std::string says, std::vector<OverlaidArm> arms = {}) {
  return {Verdict::Kind::Wrong, std::move(says), std::move(arms)};
}

Verdict named_mistake(std::string says, std::string mistake) {
  return {.says = std::move(says), .mistake = std::move(mistake)};
}

Verdict judge_choice(const Attempt& attempt) {
  const int choice = attempt.response.choice;
  if (choice < 0 || choice >= count(attempt.check.options)) return wrong_answer("Pick one first.");
  const Check::Option& option = attempt.check.options[choice];
  return choice == 0 ? right_answer(option.reply) : named_mistake(option.reply, "Chose: " + option.text);
}

Verdict judge_count(const Attempt& attempt) {
  const int choice = attempt.response.choice;
  if (choice < 0 || choice >= count(kCounts)) return wrong_answer("Pick a number first.");
  const auto [all, allowed] = counts_at_target(attempt);
  const int said = kCounts[choice];
  // A count that is not offered goes by the next one below.
  if (said == allowed || (said > 0 && said < allowed && (kCounts[choice + 1] > allowed || kCounts[choice + 1] < 0)))
    return right_answer();
  if (said == all) return named_mistake("That many reach it, but not all of them are allowed.", "Ignored the limits");
  const bool is_too_many = said < 0 || (allowed >= 0 && said > allowed);
  return named_mistake(
      (is_too_many ? "There are fewer than that. " : "There are more than that. ") + attempt.check.reply,
      is_too_many ? "Counted too many" : "Counted too few");
}

Verdict judge_allowed_count(const Attempt& attempt) {
  const auto [all, allowed] = counts_at_target(attempt);
  if (all == 0) return wrong_answer("This target is out of reach, limits or no limits. Bring it nearer.");
  if (allowed == attempt.check.number && all > allowed) return right_answer();
  if (allowed < 0) return wrong_answer("Here infinitely many configurations may reach it.");
  return wrong_answer(fmt::format("Here {} may reach it. Watch which joint is near the end of its green sector.",
                                  allowed == 0     ? "no branch"
                                  : allowed == all ? "every branch"
                                                   : counted(allowed, "branch", "branches")));
}

Verdict judge_cover(const Attempt& attempt) {
  for (int i = 0; i < count(attempt.puzzle.points); ++i) {
    const Spot& point = attempt.puzzle.points[i];
    const SerialSolver solver(attempt.chain, task_for(attempt.chain, point.task));
    const IkResult answer = solver.solve({.target = point.target,
                                          .q = attempt.scene.q,
                                          .limits_on = attempt.scene.limits_on,
                                          .collider = attempt.collider.get()});
    const std::string name = point_name(attempt.puzzle, i);
    if ((answer.status == Status::Solved) != point.avoid) continue;
    if (point.avoid)
      return wrong_answer("The arm can still get to " + name + ", like this.",
                          {attempt.drawn(answer.solutions[0].q, "it reaches " + name)});
    if (!answer.nearest)
      return wrong_answer("The arm could reach " + name + ", but " +
                              attempt.fault_of(answer.solutions[0].q).value_or("it is not allowed") + ".",
                          {attempt.drawn(answer.solutions[0].q, "not allowed")});
    const ChainKinematics nearest = kinematics_at(attempt.chain, answer.nearest->q);
    const bool too_far =
        (point.target.pose.p - nearest.axes[0].point).norm() > (nearest.tool.p - nearest.axes[0].point).norm();
    return wrong_answer(fmt::format("{} is {} too {} for this arm.", name, attempt.gap(answer.nearest->position_error),
                                    too_far ? "far" : "near the base"),
                        {attempt.drawn(answer.nearest->q, "as near to " + name + " as it gets")});
  }
  return right_answer();
}

/// The nearest singular configuration, if the arm is within a few degrees of it: a hand cannot do better.
std::optional<JointVector> singularity_at_hand(const SerialSolver& solver, const JointVector& q) {
  const std::optional<JointVector> nearest = nearest_singularity(solver, q, false);
  return nearest && configuration_distance(solver.chain(), q, *nearest) < to_radians(3) ? nearest : std::nullopt;
}

Verdict judge_singular(const Attempt& attempt) {
  const SerialSolver solver(attempt.chain, task_for(attempt.chain, own_task(attempt.chain)));
  const std::optional<JointVector> singular = singularity_at_hand(solver, attempt.scene.q);
  if (!singular)
    return wrong_answer("The tool can still move every way. Watch the singularity gauge, and take it to its left end.");
  const std::vector<Diagnosis> found = diagnose(solver, *singular);
  const auto is_wanted = [&](const Diagnosis& diagnosis) {
    return attempt.check.name.empty() || diagnosis.name == attempt.check.name;
  };
  if (const auto wanted = std::ranges::find_if(found, is_wanted); wanted != found.end())
    return right_answer("In your configuration " + wanted->reason + ".");
  return wrong_answer(fmt::format("That is singular, but it is the {} and not the {}: {}.", found[0].name,
                                  attempt.check.name, found[0].reason));
}

Verdict judge_same_arm(const Attempt& attempt) {
  const RobotWithChain& arm = *attempt.puzzle.truth;
  const Chain truth = make_chain(arm.robot, arm.base, arm.tip);
  // The first axis that is out of place in some configuration. The tool counts as one more.
  const int axes = count(truth.joints);
  int first = axes + 1;
  for (int sample = 0; sample < 6; ++sample) {
    const JointVector q = generic_joints(truth, sample);
    const ChainKinematics ours = kinematics_at(attempt.chain, q), theirs = kinematics_at(truth, q);
    if ((ours.tool.p - theirs.tool.p).norm() > attempt.tolerance()) first = std::min(first, axes);
    for (int i = 0; i < axes; ++i) {
      if (theirs.axes[i].radius_to(ours.axes[i].point).norm() > attempt.tolerance() ||
          angle_between(ours.axes[i].direction, theirs.axes[i].direction) > 2.5 * attempt.check.within)
        first = std::min(first, i);
    }
  }
  if (first > axes) return right_answer();
  const DhTable table = dh_table_of(attempt.scene.arm(), DhConvention::Standard);
  for (const DhRow& row : table.rows) {
    if (std::abs(std::abs(to_degrees(row.alpha)) - kPi / 2) < 0.02 ||
        std::abs(std::abs(to_degrees(row.theta)) - kPi / 2) < 0.02)
      return wrong_answer("The table is in degrees, and 1.57 is a quarter turn in radians. Type 90, or pi/2.");
  }
  // Row i carries the arm from axis i to axis i + 1.
  return wrong_answer(
      first == axes
          ? "Every axis is in its place, but the tool is not. Look at the rows from where the two arms part."
          : fmt::format("The two arms first differ at the axis of joint {}. The rows above row {} put it there.",
                        first + 1, first + 1));
}

Verdict judge_calibrated(const Attempt& attempt) {
  for (const ChainServo& servo : attempt.chain.servos) {
    const Servo& mounted = attempt.puzzle.mounting[servo.variable];
    const std::string joint = joint_symbol(attempt.chain, servo.variable);
    JointVector q = attempt.chain.zeros();
    q[servo.variable] = to_radians(40);
    const std::vector<OverlaidArm> arms = {
        attempt.drawn(real_joints(attempt.puzzle, attempt.chain, q), "the real arm, when " + joint + " is sent 40°")};
    if (servo.servo.reversed != mounted.reversed)
      return wrong_answer(
          "When " + joint + " rises, the real joint goes the other way. One configuration cannot show that: try two.",
          arms);
    if (std::abs(servo.servo.zero - mounted.zero) > to_radians(1.6))
      return wrong_answer(fmt::format("The real {} is {} off in every configuration, so its servo's zero is wrong.",
                                      joint, format_quantity(std::abs(servo.servo.zero - mounted.zero), kDegree, -1)),
                          arms);
  }
  if (attempt.chain.servos.size() < attempt.puzzle.mounting.size()) return wrong_answer("Every joint needs its servo.");
  return right_answer();
}

/// The mean of two opposite bends is a straight elbow or a folded one, whichever they are nearer to.
std::string describe_its_elbow(const Attempt& attempt, const TrainingProblem& problem) {
  const FrameTarget& tool_target = attempt.scene.target();
  const std::vector<Proposal> answers = answers_of(problem, *attempt.response.model, tool_target.goal, attempt.scene.q);
  const Branches branches = attempt.branches_at(tool_target.goal, tool_target.task);
  if (answers.empty() || branches.size() != 2 || attempt.chain.dof() != 2) return "";
  const auto bend = [](const JointVector& q) { return with_minus(format_quantity(wrap_angle(q[1]), kDegree, -1)); };
  const double theirs = std::abs(to_degrees(wrap_angle(answers[0].q[1])));
  return fmt::format(" At your target the two solutions have θ₂ = {} and {}. The network gave {}{}.",
                     bend(branches[0].solution.q), bend(branches[1].solution.q), bend(answers[0].q),
                     theirs < 25    ? ", which is nearly straight"
                     : theirs > 155 ? ", which is nearly folded"
                                    : "");
}

Verdict judge_trained(const Attempt& attempt) {
  const std::shared_ptr<const IkNetwork>& model = attempt.response.model;
  if (!model || fit_of(*model, attempt.chain) != Fit::Same) return wrong_answer("Press Train, and let it finish.");
  const TrainingProblem problem = training_problem_of(attempt.scene);
  const double error = score_models(problem, {model}, 200)[0].median_error;
  const std::string measured = fmt::format("On new targets, its median error is {:.1f}% of the reach.", 100 * error);
  if (attempt.check.name == "failing")
    return model->config.data == TrainingConfig::Data::All
               ? right_answer(measured + describe_its_elbow(attempt, problem))
               : wrong_answer("First train it on all branches, to see what goes wrong.");
  if (error < attempt.check.within) return right_answer(measured);
  const std::vector<Proposal> answers = answers_of(problem, *model, attempt.scene.target().goal, attempt.scene.q);
  return wrong_answer(
      measured + (model->config.data == TrainingConfig::Data::All ? " Its data still have two answers for each target."
                                                                  : " Let it train to the end."),
      {attempt.drawn(answers.empty() ? attempt.scene.q : answers[0].q, "its guess")});
}

Verdict judge_follow(const Attempt& attempt) {
  const Motion motion = motion_of(attempt.scene);
  if (motion.is_whole()) return right_answer();
  if (motion.joint_path.q.empty()) return wrong_answer("From here the arm cannot take up the start of the path.");
  const std::string cause = motion.joint_path.failure
                                ? describe_failure(attempt.chain, attempt.scene.path_collider().get(),
                                                   *motion.joint_path.failure, attempt.scene.units)
                                : "it takes too long";
  return wrong_answer("No branch gets to the end. The best stops where " + cause + ".",
                      {attempt.drawn(motion.joint_path.q.back(), "as far as it gets")});
}

Verdict judge_clear(const Attempt& attempt) {
  const FrameTarget& tool_target = attempt.puzzle.start.target();
  if (!attempt.meets(attempt.scene.q, tool_target.goal, tool_target.task))
    return wrong_answer("The tool has left its place. It must stay pinned.");
  const std::optional<std::string> fault = attempt.fault_of(attempt.scene.q);
  if (fault) return wrong_answer("The tool is in place, but " + *fault + ".");
  const Branches branches = attempt.branches_at(tool_target.goal, tool_target.task);
  if (attempt.puzzle.branch.empty() || branches.empty()) return right_answer();
  const SerialSolver solver(attempt.chain, task_for(attempt.chain, tool_target.task));
  const std::string name = branches[continue_branch(solver, branches, attempt.scene.q, std::nullopt)].name();
  if (name != attempt.puzzle.branch)
    return named_mistake(
        fmt::format("That is clear, but it is another branch, {}. Undo, and slide the arm clear on {}.", name,
                    attempt.puzzle.branch),
        "Took another branch");
  std::vector<std::string> moves;
  const JointVector moved = attempt.scene.q - attempt.puzzle.start.q;
  for (int i = 0; i < moved.size(); ++i) {
    const Unit& unit = attempt.scene.units.of_joint(attempt.chain.variables[i].is_prismatic);
    moves.push_back(joint_symbol(attempt.chain, i) + " by " + with_minus(format_quantity(moved[i], unit, -1)));
  }
  return right_answer(fmt::format("You moved {}, and the tool is where it was.", fmt::join(moves, ", ")));
}

Verdict judge_by_kind(const Attempt& attempt) {
  switch (attempt.check.kind) {
    case Check::Kind::Choice: return judge_choice(attempt);
    case Check::Kind::Count: return judge_count(attempt);
    case Check::Kind::ToolPosition: return attempt.loops ? judge_modes(attempt) : judge_tool_position(attempt);
    case Check::Kind::JointValues: return attempt.loops ? judge_modes(attempt) : judge_typed_solutions(attempt);
    case Check::Kind::Reach: return judge_reach(attempt);
    case Check::Kind::Cover: return judge_cover(attempt);
    case Check::Kind::AllowedCount: return judge_allowed_count(attempt);
    case Check::Kind::Singular: return attempt.loops ? judge_loop_singularity(attempt) : judge_singular(attempt);
    case Check::Kind::LostDirection: return judge_lost_direction(attempt);
    case Check::Kind::SameArm: return judge_same_arm(attempt);
    case Check::Kind::Calibrated: return judge_calibrated(attempt);
    case Check::Kind::Guesses: return judge_guesses(attempt);
    case Check::Kind::Clear: return judge_clear(attempt);
    case Check::Kind::Follow: return judge_follow(attempt);
    case Check::Kind::PlantedReach: return judge_planted_reach(attempt);
    case Check::Kind::OtherAssembly: return judge_other_assembly(attempt);
    case Check::Kind::Trained: return judge_trained(attempt);
    case Check::Kind::Numbers: return judge_numbers(attempt);
    case Check::Kind::Formula: return judge_formula(attempt);
    case Check::Kind::Frame: return judge_frame(attempt);
    case Check::Kind::Direction: return judge_direction(attempt);
    case Check::Kind::NoTorque: return judge_no_torque(attempt);
    case Check::Kind::Exported: break;
  }
  return attempt.response.exported
             ? judge_calibrated(attempt)
             : wrong_answer("No code has been exported yet. Choose Python or C, and copy it or save it.");
}

}  // namespace

std::shared_ptr<const ParallelIk> closed_chain_of(const Scene& scene) {
  return scene.body && scene.body->mechanism ? std::make_shared<const ParallelIk>(*scene.robot) : nullptr;
}

Pose Attempt::tool_at(const JointVector& q) const {
  return loops ? loops->mechanism().tool_at(q) : tool_pose(chain, q);
}

std::optional<std::string> Attempt::fault_of(JointVector q) const {
  constexpr double kOpenLoop = 1e-6;  // in sizes of the mechanism; far above the rounding of a saved answer
  if (loops && loops->mechanism().gap(q) > kOpenLoop * chain.size) return "its loop is not closed";
  if (scene.limits_on && !choose_turns(chain, q))
    return describe_violation(chain, worst_of(chain, violations(chain, q)), scene.units);
  const ContactPoint contact = collider ? collider->closest(q) : ContactPoint();
  return contact.clearance < 0 ? std::optional(describe_contact(*collider, contact, scene.units, true)) : std::nullopt;
}

std::string Attempt::gap(double metres) const { return format_gap(metres, scene.units.length); }

OverlaidArm Attempt::drawn(const JointVector& q, std::string label) const {
  if (!loops) return {Skeleton(chain, q).line(), std::move(label)};
  // One line goes from the tool down each leg and back.
  OverlaidArm arm{{}, std::move(label)};
  for (const Mechanism::Leg& leg : loops->mechanism().legs()) {
    const std::vector<Vec3> line = Skeleton(leg.limb.chain, leg.limb.gather(q)).line();
    if (!arm.line.empty()) arm.line.insert(arm.line.end(), line.rbegin(), line.rend());
    arm.line.insert(arm.line.end(), line.begin(), line.end());
    arm.line.push_back(tool_at(q).p);
  }
  return arm;
}

Branches Attempt::branches_at(const Target& target, TaskKind task) const {
  if (loops) {
    const FrameTarget tool{loops->mechanism().tool(), task, target};
    return loops->study({.q = scene.q, .targets = {tool}, .limits_on = scene.limits_on, .collider = collider}, {})
        .branches;
  }
  const SerialSolver solver(chain, task_for(chain, task));
  return identify(solver, solver
                              .solve({.target = target,
                                      .q = scene.q,
                                      .limits_on = scene.limits_on,
                                      .want_nearest = false,
                                      .collider = collider.get()})
                              .solutions);
}

bool Attempt::meets(const JointVector& q, const Target& target, TaskKind task) const {
  const Vec6 error = task_error(chain, task_for(chain, task), target, tool_at(q));
  return error.tail<3>().norm() <= tolerance() && error.head<3>().norm() <= 2.5 * check.within;
}

void Verdict::count_right(int right, int parts, std::string_view plural) {
  credit = static_cast<double>(right) / std::max(parts, 1);
  if (right > 0) tally = fmt::format("{} of the {} {} {} right.", right, parts, plural, right == 1 ? "is" : "are");
}

std::pair<int, int> counts_at_target(const Attempt& attempt) {
  const Branches branches = attempt.branches_at(attempt.target().goal, attempt.target().task);
  int allowed = 0;
  for (const Branch& branch : branches) {
    if (!is_allowed(branch.solution, attempt.scene.limits_on)) continue;
    if (branch.solution.family_dimension > 0) return {-1, -1};
    ++allowed;
  }
  return {count(branches), allowed};
}

bool is_plain_planar(const Scene& scene) {
  if (scene.body) return false;
  const Chain chain = scene.chain();
  if (!chain.plane || count(chain.joints) != chain.dof()) return false;
  const ChainKinematics home = kinematics_at(chain, chain.zeros());
  double reach = 0;
  for (int i = 0; i < chain.dof(); ++i) {
    const Axis& axis = home.axes[i];
    if (axis.is_prismatic || !axis.direction.isApprox(Vec3::UnitZ()) ||
        (axis.point - reach * Vec3::UnitX()).norm() > 1e-9 * chain.size)
      return false;
    reach += link_length(scene, i);
  }
  return (home.tool.p - reach * Vec3::UnitX()).norm() < 1e-9 * chain.size && home.tool.R.isIdentity(1e-9);
}

std::vector<std::string_view> names_for(Check::Kind kind) {
  if (kind == Check::Kind::Numbers) return quantity_names();
  if (kind == Check::Kind::Direction) return {"column", "fastest", "strongest"};
  if (kind == Check::Kind::Formula) return {"position", "pose", "jacobian", "whole-jacobian", "determinant", "inverse"};
  return {};
}

std::optional<std::string> why_unfit(const Check& check, const Puzzle& puzzle) {
  using Kind = Check::Kind;
  const Scene& scene = puzzle.start;
  if (scene.body && scene.body->mechanism) return why_unfit_for_closed_chain(check, scene);
  const bool suits_a_body =
      check.kind == Kind::Choice || check.kind == Kind::PlantedReach || check.kind == Kind::OtherAssembly;
  if (scene.body && !suits_a_body && (check.is_question || check.kind >= Kind::Numbers))
    return "this check is about one chain, and the scene is of a whole body";
  const Chain chain = scene.chain();
  const bool is_drawn_flat = check.kind == Kind::Direction || (check.kind == Kind::LostDirection && check.is_question);
  if (is_drawn_flat && !chain.plane) return "an arrow is dragged in a plane, so this check needs a planar arm";
  if (check.name == "column" && (check.number < 1 || check.number > chain.dof()))
    return fmt::format("this arm's joints are 1 to {}", chain.dof());
  if (check.kind == Kind::Frame && (check.number < 1 || check.number >= count(chain.joints)))
    return "a frame can be placed only on the axis of the next joint, so not the first or the last";
  if (check.kind == Kind::NoTorque && puzzle.vector.size() < 2) return "a force needs two or three numbers";
  const Result<Sought> sought = check.kind == Kind::Numbers ? sought_in({check, puzzle, scene, {}}) : Sought();
  return sought ? std::nullopt : std::optional(sought.error().message);
}

Verdict judge(const Attempt& attempt) {
  Verdict verdict = judge_by_kind(attempt);
  if (verdict.kind == Verdict::Kind::Right) verdict.credit = 1;
  return verdict;
}

}  // namespace iklab
