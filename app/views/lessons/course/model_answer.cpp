#include "app/views/lessons/course/model_answer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/views/lessons/course/givens.h"
#include "app/views/lessons/course/loop_puzzle.h"
#include "core/algebra/printing.h"
#include "core/derivation/check/working.h"
#include "core/derivation/formula.h"
#include "core/editor/editor.h"
#include "core/ik/serial/wording.h"
#include "core/io/network_file.h"
#include "core/kinematics/mobility.h"
#include "core/learning/trainer.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

using Answered = Result<ModelAnswer>;

ModelAnswer answer_of(const Scene& scene, const Response& response, const std::string& text) {
  ModelAnswer answer;
  answer.work.scene = scene;
  answer.work.response = response;
  answer.text = text;
  return answer;
}

/// Fills in the boxes, with as many digits as a careful student would.
ModelAnswer typed_answer(const Scene& scene, const Blanks& blanks, const Eigen::MatrixXd& values) {
  ModelAnswer answer = answer_of(scene, {}, "");
  std::vector<std::string>& typed = answer.work.response.typed;
  std::vector<std::vector<std::string>> cells(values.rows());
  std::vector<std::string> lines;
  for (int row = 0; row < values.rows(); ++row) {
    std::vector<std::string> named;
    for (int column = 0; column < values.cols(); ++column) {
      const Unit& unit = blanks.units[typed.size()];
      cells[row].push_back(typed.emplace_back(format_short(values(row, column) / unit.in_si, unit.decimals + 1)));
      named.push_back(blanks.columns[column] + " = " + with_minus(typed.back()) + (unit == kDegree ? "°" : ""));
    }
    lines.push_back(fmt::format("{}", fmt::join(named, ",  ")));
  }
  answer.text = blanks.is_matrix() ? "$" + tex_matrix(cells) + "$" : fmt::format("{}", fmt::join(lines, "\n"));
  return answer;
}

Answered answer_with_solutions(const Attempt& known) {
  const Branches branches = wanted_branches(known);
  if (branches.empty()) return Error{"No allowed solution reaches this target, so nobody could do it."};
  if (known.check.number != 1 && counts_at_target(known).second < 0)
    return Error{"This target has infinitely many solutions. Ask for one, or move the arm off its singularity."};
  if (count(branches) < known.check.number) return Error{"This target has fewer allowed solutions than are asked for."};
  Blanks blanks = blanks_of(known);
  const size_t boxes = blanks.units.size();
  // The key lists them all, since a student may give any.
  Eigen::MatrixXd values(branches.size(), known.chain.dof());
  for (int i = 0; i < count(branches); ++i) values.row(i) = branches[i].solution.q.transpose();
  while (count(blanks.units) < values.size())
    blanks.units.push_back(blanks.units[blanks.units.size() % known.chain.dof()]);
  ModelAnswer answer = typed_answer(known.scene, blanks, values);
  answer.work.response.typed.resize(boxes);
  return answer;
}

Answered answer_with_modes(const Attempt& known) {
  const Eigen::MatrixXd values = mode_answers(known);
  if (values.rows() < std::max(known.check.number, 1)) return Error{"It has fewer allowed modes than are asked for."};
  if (known.check.kind == Check::Kind::JointValues && counts_at_target(known).second < 0)
    return Error{"This target has infinitely many solutions. Move the mechanism off its singularity."};
  Blanks blanks = mode_blanks(known);
  const size_t boxes = blanks.units.size();
  blanks.units.resize(values.size(), Unit(blanks.units[0]));  // the key lists them all
  ModelAnswer answer = typed_answer(known.scene, blanks, values);
  answer.work.response.typed.resize(boxes);
  return answer;
}

Answered answer_with_a_count(const Attempt& known) {
  const int allowed = counts_at_target(known).second;
  const auto choice = static_cast<int>(std::ranges::find(kCounts, allowed) - kCounts.begin());
  if (choice == count(kCounts))
    return Error{fmt::format("This target has {} allowed solutions, which is not among the numbers offered.", allowed)};
  return answer_of(known.scene, {.choice = choice}, allowed < 0 ? "Infinitely many" : std::to_string(allowed));
}

Answered answer_with_formulas(const Attempt& known) {
  const Result<AnswerKey> key = formula_key(known.check, known.scene);
  if (!key) return key.error();
  const Printing for_the_key{.syntax = Syntax::Latex, .is_short = true};
  if (known.check.name != "inverse") {
    const ExprMatrix& matrix = key->forms[0].matrix;
    std::string typed;
    for (const std::vector<Expr>& row : matrix) {
      for (const Expr& entry : row) typed += print(entry, {}) + (&entry == &row.back() ? "\n" : ", ");
    }
    // A wide matrix would run off the page, so its entries are listed.
    std::string text = "$" + (matrix.size() == 1 ? print(matrix[0][0], for_the_key) : print(matrix, for_the_key)) + "$";
    const bool is_wide = typed.size() > 45 * matrix.size() && matrix.size() > 1;
    if (is_wide) text.clear();
    for (int k = 0; is_wide && k < count(matrix) * count(matrix[0]); ++k) {
      const int row = k / count(matrix[0]), column = k % count(matrix[0]);
      text += fmt::format("({}, {}):  ${}$\n", row + 1, column + 1, print(matrix[row][column], for_the_key));
    }
    return answer_of(known.scene, {.typed = {typed}}, text);
  }
  if (!key->inverse) return Error{"This arm's inverse has no closed form."};
  // A ± is tried both ways in each line by itself, so each has a line of its own. Our names for parts could clash with
  // a joint's, so they are numbered.
  std::map<const Symbol*, std::string> names;
  std::string typed, text;
  for (const Expr& sign : key->inverse->signs)
    typed += (names[&*sign->symbol] = fmt::format("w{}", names.size())) + " = ±1\n";
  const Printing to_type{
      .symbol = [&](const Symbol& symbol) { return names.contains(&symbol) ? names[&symbol] : symbol.name; }};
  for (const InverseStep& step : key->inverse->steps) {
    for (const InverseLine& line : step.lines) {
      const Symbol& symbol = *line.name->symbol;
      const std::string formula = print(line.formula, to_type);
      if (symbol.role != Symbol::Role::Joint) names.emplace(&symbol, fmt::format("w{}", names.size()));
      typed += to_type.symbol(symbol) + " = " + formula + "\n";
      text += fmt::format("${} = {}$\n", print(line.name, for_the_key), print(line.formula, for_the_key));
    }
  }
  return answer_of(known.scene, {.typed = {typed}}, text);
}

Answered answer_on_paper(const Attempt& known) {
  const Scene& scene = known.scene;
  if (known.loops && known.check.kind != Check::Kind::Count) return answer_with_modes(known);
  switch (known.check.kind) {
    case Check::Kind::Count: return answer_with_a_count(known);
    case Check::Kind::JointValues: return answer_with_solutions(known);
    case Check::Kind::Formula: return answer_with_formulas(known);
    case Check::Kind::ToolPosition: {
      const Blanks blanks = blanks_of(known);
      return typed_answer(scene, blanks, tool_pose(known.chain, scene.q).p.head(count(blanks.columns)).transpose());
    }
    default: break;
  }
  const Result<Sought> sought = sought_in(known);
  return sought ? Answered(typed_answer(scene, sought->blanks, sought->value)) : sought.error();
}

Verdict judge_work(const Step& step, const Puzzle& puzzle, const Handed& work) {
  return judge({step.check, puzzle, admitted(puzzle.start, work.scene, step.controls), work.response});
}

/// Does in the window what the step asks. Where there is no formula for that, it tries things, as a student would.
class HandsOn {
 public:
  HandsOn(const Step& step, const Puzzle& puzzle) : step_(step), puzzle_(puzzle) {}

  ModelAnswer answer() {
    using Kind = Check::Kind;
    Response& response = work_.response;
    switch (step_.check.kind) {
      case Kind::Reach: reach_every_point(); break;
      case Kind::Guesses: find_guesses(); break;
      case Kind::Cover: try_until_right(200, [&](int round) { size_links(round); }); break;
      case Kind::AllowedCount:
        try_until_right(300, [&](int) { does(edit::SetJoints{random_joints(chain_, rng_, false)}); });
        break;
      case Kind::Singular: try_until_right(20, [&](int round) { go_singular(round); }); break;
      case Kind::Clear: try_until_right(120, [&](int round) { slide_free_joint(round); }); break;
      case Kind::Follow: try_until_right(24, [&](int round) { move_base(round); }); break;
      case Kind::OtherAssembly:
        try_until_right(count(editor_.derived().result.branches), [&](int i) { does(editor_.take_branch(i)); });
        break;
      case Kind::NoTorque: try_until_right(20, [&](int round) { line_up_with_force(round); }); break;
      case Kind::PlantedReach: pin_and_reach(); break;
      case Kind::LostDirection:
      case Kind::Direction: response.direction = sought_direction(attempt_); break;
      case Kind::Frame: response.placement = -puzzle_.misplacement; break;
      case Kind::SameArm: does(edit::SetDhTable{dh_table_of(*puzzle_.truth, DhConvention::Standard)}); break;
      case Kind::Trained: train_on_one_branch(); break;
      default: calibrate(); break;
    }
    return {work_, text_.empty() ? "It is done in the window, and iklab judges it." : text_};
  }

 private:
  void does(const Edit& change) {
    editor_.apply(change);
    work_.scene = editor_.scene();
  }
  void try_until_right(int rounds, const std::function<void(int)>& attempt) {
    for (int round = 0; round < rounds; ++round) {
      editor_ = start_;
      attempt(round);
      if (judge_work(step_, puzzle_, work_).kind == Verdict::Kind::Right) return;
    }
  }

  void reach_every_point() {
    for (const Spot& point : puzzle_.points) {
      for (const Branch& branch : attempt_.branches_at(point.target, point.task)) {
        if (!is_allowed(branch.solution, work_.scene.limits_on) ||
            (!puzzle_.branch.empty() && branch.name() != puzzle_.branch))
          continue;
        work_.response.kept.push_back(branch.solution.q);
        text_ += (attempt_.loops ? motors_text(branch.solution.q)
                                 : joints_text(chain_, branch.solution.q, work_.scene.units)) +
                 "\n";
      }
    }
  }

  [[nodiscard]] std::string motors_text(const JointVector& q) const {
    Puzzle posed{puzzle_.start};
    posed.start.q = q;
    return closed_chain_lines(Given::Joints, posed)[0].text;
  }

  void find_guesses() {
    std::vector<JointVector>& kept = work_.response.kept;
    for (int round = 0; round < 100; ++round) {
      kept.push_back(random_joints(chain_, rng_, work_.scene.limits_on));
      const Verdict::Kind verdict = judge({step_.check, puzzle_, work_.scene, work_.response}).kind;
      if (verdict == Verdict::Kind::Right) return;
      if (verdict == Verdict::Kind::Wrong) kept.pop_back();
    }
  }

  void size_links(int round) {
    // First all alike, and then each by itself.
    constexpr int kAlike = 30;
    for (int i = 0; i < count(chain_.joints); ++i) {
      const double factor = round < kAlike ? 0.5 + 0.1 * round : rng_.uniform(0.3, 3);
      does(edit::SetLinkLength{i, std::min(factor * link_length(puzzle_.start, i), 1.5 * chain_.size)});
    }
  }

  /// Each round tries another working mode.
  void go_to_loop_singularity(int round) {
    const Branches modes = attempt_.branches_at(attempt_.target().goal, attempt_.target().task);
    if (round >= count(modes)) return;
    const Mechanism& mechanism = attempt_.loops->mechanism();
    if (const auto q = mechanism.singularity_near(modes[round].solution.q, wanted_singularity(step_.check)))
      does(edit::SetJoints{*q});
  }

  void go_singular(int round) {
    if (attempt_.loops) return go_to_loop_singularity(round);
    const JointVector from = round == 0 ? puzzle_.start.q : random_joints(chain_, rng_, true);
    if (const auto q = nearest_singularity(SerialSolver(chain_, task_for(chain_, own_task(chain_))), from,
                                           puzzle_.start.limits_on))
      does(edit::SetJoints{*q});
  }

  void slide_free_joint(int round) {
    const JointSet free = start_.derived().solver().free_joints();
    for (int i = 0; i < chain_.dof(); ++i) {
      if (!free[i]) continue;
      const double value = puzzle_.start.q[i] + (round % 2 == 0 ? 0.025 : -0.025) * round * chain_.unit(i);
      return does(edit::TakeConfiguration{slide_with_tool_pinned(start_.scene(), start_.derived(), i, value)});
    }
  }

  void move_base(int round) {
    const int ring = 1 + round / 8;
    const Vec3 way = heading_frame(chain_) * rotation_about(Vec3::UnitZ(), round * kPi / 4).col(0);
    Layout layout = layout_of(puzzle_.start.arm());
    layout.move_from(0, translation(0.15 * ring * chain_.size * way));
    does(edit::PlaceFrames{layout.frames});
  }

  /// A planar arm bears a force with no torque when it lies straight along it.
  void line_up_with_force(int round) {
    JointVector q = chain_.zeros();
    q[0] = std::atan2(puzzle_.vector[1], puzzle_.vector[0]) + kPi * round;
    does(edit::SetJoints{q});
  }

  void pin_and_reach() {
    FrameTargets targets = puzzle_.start.targets;
    targets.insert(targets.end(), puzzle_.pins.begin(), puzzle_.pins.end());
    Body body = *puzzle_.start.body;
    body.balances = true;
    does(edit::SetBody{body, targets});
    does(edit::MoveTarget{{{targets[0].goal.pose.R, puzzle_.points[0].target.pose.p}}, 0});
  }

  void train_on_one_branch() {
    const TrainingConfig::Data data =
        step_.check.name == "failing" ? TrainingConfig::Data::All : TrainingConfig::Data::OneBranch;
    if (const Result<IkNetwork> network = train(training_problem_of(work_.scene), {.data = data}))
      work_.response.model = std::make_shared<const IkNetwork>(*network);
  }

  void calibrate() {
    for (int i = 0; i < count(puzzle_.mounting); ++i)
      does(edit::SetServo{
          i, Servo{.zero = puzzle_.mounting[i].zero, .reversed = puzzle_.mounting[i].reversed, .channel = i}});
    work_.response.exported = true;
  }

  const Step& step_;
  const Puzzle& puzzle_;
  const Editor start_{puzzle_.start};
  Editor editor_ = start_;
  Handed work_{puzzle_.start};
  const Response none_{};
  const Attempt attempt_{step_.check, puzzle_, puzzle_.start, none_};
  const Chain& chain_ = attempt_.chain;
  Rng rng_{1};
  std::string text_;
};

}  // namespace

Result<ModelAnswer> proven_answer(const Step& step, const Puzzle& puzzle) {
  const Check& check = step.check;
  if (check.kind == Check::Kind::Choice) return answer_of(puzzle.start, {.choice = 0}, check.options[0].text);
  Handed idle{puzzle.start};
  if (check.collects()) idle.response.kept = {puzzle.start.q};
  if (check.kind != Check::Kind::Guesses && judge_work(step, puzzle, idle).kind == Verdict::Kind::Right)
    return Error{"A student who does nothing would pass. Start the scene further from the goal."};

  Answered answer = Error{};
  if (check.is_on_paper()) {
    const Result<Puzzle> known = puzzle_as_given(step, puzzle);
    answer = known ? answer_on_paper({check, *known, known->start, {}}) : known.error();
    if (answer) answer->work.scene = puzzle.start;
  } else {
    answer = HandsOn(step, puzzle).answer();
  }
  if (!answer) return answer;
  const Verdict verdict = judge_work(step, puzzle, answer->work);
  if (verdict.kind == Verdict::Kind::Right) return answer;
  return Error{(check.is_on_paper() ? "The answer that follows from its givens is not accepted. "
                                    : "No way to do it was found with its controls. The last try ended so: ") +
               verdict.says};
}

}  // namespace iklab
