#include "tests/app/learner.h"

#include <fmt/format.h>

#include "core/io/network_file.h"
#include "core/kinematics/mobility.h"
#include "core/learning/trainer.h"
#include "core/model/reshape.h"
#include "tests/app/pencil.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

using Asked = Check::Kind;

double length_of_link(const Scene& scene, int index) {
  return link_vector(layout_of(scene.arm()), scene.chain(), index).norm();
}

/// The tip of a planar arm, by trigonometry. `absolute` makes the slip of measuring each angle from the x axis.
std::vector<std::string> typed_tip(const Scene& scene, bool absolute) {
  double x = 0, y = 0, direction = 0;
  for (int i = 0; i < scene.q.size(); ++i) {
    direction = scene.q[i] + (absolute ? 0 : direction);
    x += length_of_link(scene, i) * std::cos(direction);
    y += length_of_link(scene, i) * std::sin(direction);
  }
  return {fmt::format("{:.2f}", x), fmt::format("{:.2f}", y)};
}

/// Elbow-down and elbow-up by the law of cosines, in whole degrees. `plain_atan` makes the slip of the quadrant.
std::vector<std::string> typed_elbows(const Scene& scene, bool plain_atan) {
  const double l1 = length_of_link(scene, 0), l2 = length_of_link(scene, 1), x = scene.target().goal.pose.p.x(),
               y = scene.target().goal.pose.p.y();
  std::vector<std::string> typed;
  for (const double side : {1, -1}) {
    const double bend = side * std::acos((x * x + y * y - l1 * l1 - l2 * l2) / (2 * l1 * l2));
    const double turn =
        (plain_atan ? std::atan(y / x) : std::atan2(y, x)) - std::atan2(l2 * std::sin(bend), l1 + l2 * std::cos(bend));
    for (const double angle : {turn, bend}) typed.push_back(fmt::format("{:.0f}", to_degrees(angle)));
  }
  return typed;
}

int allowed_now(const Editor& editor) {
  int allowed = 0;
  for (const Solution& solution : editor.derived().result.serial->solutions) {
    if (solution.family_dimension > 0) return -1;
    allowed += is_allowed(solution, editor.scene().limits_on) ? 1 : 0;
  }
  return allowed;
}

int choice_for(int number) {
  return static_cast<int>(std::find(kCounts.begin(), kCounts.end(), number) - kCounts.begin());
}

Branches ways_to(const Learner& learner, const Spot& spot) {
  const Course& course = learner.course;
  return Attempt{course.step().check, course.puzzle(), learner.editor.scene(), course.response}.branches_at(spot.target,
                                                                                                            spot.task);
}

void take_configuration(Learner& learner, const Spot& spot, const JointVector& q) {
  const Permissions& controls = learner.course.step().controls;
  if (controls.has(Control::Joints)) return learner.does(edit::SetJoints{q});
  if (controls.has(Control::Orientation)) learner.does(edit::SetTask{spot.task});
  if (controls.has(Control::Target)) learner.does(edit::MoveTarget{spot.target});
  if (controls.has(Control::Ghosts)) learner.does(edit::TakeConfiguration{q});
}

void reach_every_point(Learner& learner) {
  const Course& course = learner.course;
  for (int point = 0; point < count(course.puzzle().points); ++point) {
    for (const Branch& branch : ways_to(learner, course.puzzle().points[point])) {
      if (!is_still_wanted({course.step().check, course.puzzle(), learner.editor.scene(), course.response}, point))
        break;
      if (!is_allowed(branch.solution, learner.editor.scene().limits_on) ||
          (!course.puzzle().branch.empty() && branch.name() != course.puzzle().branch))
        continue;
      take_configuration(learner, course.puzzle().points[point], branch.solution.q);
      EXPECT_NE(learner.checks(), Verdict::Kind::Wrong) << course.verdict->says;
    }
  }
}

std::string reach_wrongly(Learner& learner) {
  const Spot& spot = learner.course.puzzle().points[0];
  const Step& step = learner.course.step();
  const Branches ways = ways_to(learner, spot);
  if (!learner.course.puzzle().branch.empty()) {
    take_configuration(learner, spot, ways[ways[0].name() == learner.course.puzzle().branch ? 1 : 0].solution.q);
    return "another branch";
  }
  if (spot.task != TaskKind::Position) {
    learner.does(edit::SetTask{spot.task});
    learner.does(edit::MoveTarget{{spot.target.pose, 0.3}});
    return "is turned";
  }
  const auto allowed = std::find_if(ways.begin(), ways.end(), [&](const Branch& b) {
    return is_allowed(b.solution, learner.editor.scene().limits_on);
  });
  if (step.check.number != 1 || learner.course.puzzle().points.size() > 1) {
    take_configuration(learner, spot, allowed->solution.q);
    EXPECT_EQ(learner.checks(), Verdict::Kind::Partly);
    return step.check.number != 1 ? "same way again" : "already";
  }
  learner.does(edit::SetJoints{allowed->solution.q + 0.3 * JointVector::Ones(allowed->solution.q.size())});
  return "from A";
}

void size_links(Learner& learner, bool with_a_hole) {
  double furthest = 0, nearest = INFINITY, avoided = 0;
  for (const Spot& spot : learner.course.puzzle().points) {
    const double radius = spot.target.pose.p.norm();
    furthest = std::max(furthest, radius);
    (spot.avoid ? avoided : nearest) = spot.avoid ? radius : std::min(nearest, radius);
  }
  const double hole = with_a_hole ? (nearest + avoided) / 2 : 0;
  for (const int link : {0, 1})
    learner.does(edit::SetLinkLength{link, (furthest + 0.1 + (link == 0 ? hole : -hole)) / 2});
}

void swing_target_until(Learner& learner, int allowed) {
  for (int step = 0; step < 72 && allowed_now(learner.editor) != allowed; ++step)
    learner.does(edit::MoveTarget{
        {translation(rotation_about(Vec3::UnitZ(), to_radians(5)) * learner.editor.scene().target().goal.pose.p)}});
}

void set_one_joint(Learner& learner, int joint, double value) {
  JointVector q = learner.editor.scene().q;
  q[joint] = value;
  learner.does(edit::SetJoints{q});
}

/// Slides the free joint a little further each time, either way, until nothing is hit.
void slide_until_clear(Learner& learner) {
  const Editor start = learner.editor;
  for (int step = 1; step < 60 && learner.editor.derived().collisions.collider->collides(learner.editor.scene().q);
       ++step)
    learner.does(edit::TakeConfiguration{slide_with_tool_pinned(
        start.scene(), start.derived(), 2, start.scene().q[2] + (step % 2 == 0 ? 0.05 : -0.05) * step)});
}

void guess_well(Learner& learner) {
  if (learner.course.step().check.name == "failing") {
    learner.course.response.guess = Vec2(to_radians(-160), to_radians(-40));
    return;
  }
  learner.course.response.guess = Vec2(0, 1);
  EXPECT_EQ(learner.checks(), Verdict::Kind::Partly);
  learner.course.response.guess = Vec2(1.2, -1);
}

/// Reads each real joint in two poses, as with a protractor.
void lower_the_base(Learner& learner, double by) {
  Layout layout = layout_of(learner.editor.scene().arm());
  layout.move_from(0, translation({0, -by, 0}));
  learner.does(edit::PlaceFrames{layout.frames});
}

void reach_with_the_body(Learner& learner, bool pins, bool balances) {
  const Puzzle& puzzle = learner.course.puzzle();
  FrameTargets targets = learner.editor.scene().targets;
  if (pins) targets.insert(targets.end(), puzzle.pins.begin(), puzzle.pins.end());
  Body body = *learner.editor.scene().body;
  body.balances = balances;
  learner.does(edit::SetBody{body, targets});
  learner.does(edit::MoveTarget{{{targets[0].goal.pose.R, puzzle.points[0].target.pose.p}}, 0});
}

void assemble_anew(Learner& learner, double motor_turn) {
  learner.does(learner.editor.take_branch(1 - learner.editor.derived().result.active));
  JointVector q = learner.editor.scene().q;
  q[kBaseVariables] += motor_turn;
  learner.does(edit::SetJoints{q});
}

void train_on(Learner& learner, TrainingConfig::Data data) {
  learner.course.response.model = std::make_shared<const IkNetwork>(
      *train(training_problem_of(learner.editor.scene()),
             {.data = data,
              .steps = data == TrainingConfig::Data::All || learner.course.step().check.name == "failing" ? 30 : 500}));
}

void calibrate(Learner& learner, bool minds_direction) {
  for (int i = 0; i < learner.editor.scene().q.size(); ++i) {
    const auto real_at = [&](double angle) {
      set_one_joint(learner, i, angle);
      return real_joints(learner.course.puzzle(), learner.editor.derived().chain(), learner.editor.scene().q)[i];
    };
    const bool reversed = real_at(0.3) < real_at(0);
    const double zero = kPi / 2 + (reversed ? 1 : -1) * real_at(0);
    learner.does(edit::SetServo{i, Servo{.zero = zero, .reversed = reversed && minds_direction, .channel = i}});
  }
}

}  // namespace

void Learner::does(const Edit& change) {
  ASSERT_TRUE(course.step().controls.permits(change, editor.scene())) << "edit " << change.index();
  editor.apply(change);
}

Verdict::Kind Learner::checks() {
  course.check(editor.scene());
  return course.verdict->kind;
}

void Learner::goes_on() {
  ASSERT_TRUE(course.next());
  editor = Editor(course.puzzle().start);
}

void Learner::answers_rightly() {
  const Scene scene = editor.scene();
  Response& response = course.response;
  switch (course.step().check.kind) {
    case Asked::Choice: response.choice = 0; break;
    case Asked::Count: response.choice = choice_for(allowed_now(editor)); break;
    case Asked::ToolPosition: response.typed = typed_tip(scene, false); break;
    case Asked::JointValues:
      response.typed = scene.q.size() == 2 ? typed_elbows(scene, false) : typed_polar(scene, false);
      break;
    case Asked::Numbers: response.typed = numbers_by_hand(course, false); break;
    case Asked::Formula: response.typed = {formulas_by_hand(course.step().check.name, false)}; break;
    case Asked::Direction: response.direction = direction_by_trial(course); break;
    case Asked::Frame: response.placement = placement_by_trial(course); break;
    case Asked::NoTorque:
      does(edit::SetJoints{Vec2(std::atan2(course.puzzle().vector[1], course.puzzle().vector[0]), 0)});
      break;
    case Asked::Reach: return reach_every_point(*this);
    case Asked::Cover: size_links(*this, true); break;
    case Asked::AllowedCount: swing_target_until(*this, course.step().check.number); break;
    case Asked::Singular: set_one_joint(*this, course.step().check.name == "wrist" ? 4 : 1, to_radians(1)); break;
    case Asked::LostDirection: response.direction = tool_pose(scene.chain(), scene.q).p; break;
    case Asked::SameArm: does(edit::SetDhTable{dh_table_of(*course.puzzle().truth, DhConvention::Standard)}); break;
    case Asked::Calibrated: calibrate(*this, true); break;
    case Asked::Exported: response.exported = true; break;
    case Asked::Guesses: guess_well(*this); break;
    case Asked::Clear: slide_until_clear(*this); break;
    case Asked::Follow: lower_the_base(*this, 0.45); break;
    case Asked::Trained:
      train_on(*this,
               course.step().check.name == "failing" ? TrainingConfig::Data::All : TrainingConfig::Data::OneBranch);
      break;
    case Asked::PlantedReach: reach_with_the_body(*this, true, true); break;
    case Asked::OtherAssembly: assemble_anew(*this, 0); break;
  }
  (void)checks();
}

std::string Learner::answers_wrongly() {
  const Scene scene = editor.scene();
  Response& response = course.response;
  switch (course.step().check.kind) {
    case Asked::Choice: return course.step().check.options[response.choice = 1].reply;
    case Asked::Count: response.choice = choice_for(allowed_now(editor) == 2 ? 1 : 2); return "";
    case Asked::ToolPosition: response.typed = typed_tip(scene, true); return "from the x axis";
    case Asked::JointValues:
      response.typed = scene.q.size() == 2 ? typed_elbows(scene, true) : typed_polar(scene, true);
      return scene.q.size() == 2 ? "quadrant" : "same solution twice";
    case Asked::Numbers: response.typed = numbers_by_hand(course, true); return slip_in(course.step().check.name);
    case Asked::Formula: response.typed = {formulas_by_hand(course.step().check.name, true)}; return "";
    case Asked::Direction:
      response.direction = Vec3::UnitZ().cross(direction_by_trial(course));
      return course.step().check.name == "column" ? "circle" : "weakest";
    case Asked::Frame: response.placement = placement_by_trial(course) + Vec2(0, kPi / 2); return "";
    case Asked::NoTorque: return set_one_joint(*this, 1, kPi / 2), "misses it";
    case Asked::Reach: return reach_wrongly(*this);
    case Asked::Cover: size_links(*this, false); return "can still get to";
    case Asked::AllowedCount: does(edit::MoveTarget{{translation({5, 0, 0})}}); return "out of reach";
    case Asked::Singular:
      if (course.step().check.name != "wrist") return set_one_joint(*this, 0, 0), "can still move";
      return set_one_joint(*this, 2, -std::atan2(0.4318, 0.0203)), "it is the elbow";
    case Asked::LostDirection:
      response.direction = Vec3::UnitZ().cross(tool_pose(scene.chain(), scene.q).p);
      return "can still go";
    case Asked::SameArm: {
      DhTable table = dh_table_of(scene.arm(), DhConvention::Standard);
      table.rows[0].alpha = to_radians(1.5708);
      return does(edit::SetDhTable{table}), "radians";
    }
    case Asked::Calibrated: return calibrate(*this, false), "other way";
    case Asked::Guesses:
      if (course.step().check.name == "failing") return "it converges";
      return (void)checks(), "too";
    case Asked::Clear: return does(edit::TakeConfiguration{scene.q + JointVector::Ones(scene.q.size())}), "";
    case Asked::Follow: return lower_the_base(*this, 0.05), "meets its limit";
    case Asked::PlantedReach: return reach_with_the_body(*this, false, false), "foot";
    case Asked::OtherAssembly: return assemble_anew(*this, -0.2), "A motor has turned";
    case Asked::Trained:
      return train_on(*this, course.step().check.name == "failing" ? TrainingConfig::Data::OneBranch
                                                                   : TrainingConfig::Data::All),
             course.step().check.name == "failing" ? "all branches" : "two answers";
    case Asked::Exported: break;
  }
  return "No code";
}

}  // namespace iklab
