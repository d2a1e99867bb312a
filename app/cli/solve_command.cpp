#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "app/cli/arguments.h"
#include "app/cli/batch.h"
#include "app/cli/posing.h"
#include "app/cli/result_text.h"
#include "app/cli/trace.h"
#include "core/ik/batch/batch_namer.h"
#include "core/ik/serial_ik.h"
#include "core/io/answer_json.h"
#include "core/io/network_file.h"
#include "core/io/result_json.h"
#include "core/io/tables/number_list.h"
#include "core/io/text/json_writer.h"
#include "core/learning/scoreboard.h"
#include "core/model/limits.h"
#include "core/scene/scene_solver.h"

namespace iklab {
namespace {

/// What is printed for one target. `row` counts from 0, and matters only if the targets come from a table.
std::string solve_output(const SolveOptions& options, long row, const IkSolver& solver, const IkProblem& problem,
                         const SolveResult& result) {
  if (options.json) return result_json(solver, problem, result) + "\n";
  const std::string text = result_text(solver, problem, result);
  return options.targets_file.empty() ? text : fmt::format("{}Target {}: {}", row > 0 ? "\n" : "", row + 1, text);
}

void hint_at_units(const SolveOptions& options, const Scene& scene, const Chain& chain) {
  const Unit& unit = scene.units.length;
  if (unit == kMetre || options.target.position.empty() || scene.target().goal.pose.p.norm() < 10 * chain.size) return;
  print_warning(fmt::format(
      "--target is in metres, though this arm is shown in {0}. For those, write each number as 20{0}", unit.symbol));
}

Result<Tolerance> parse_tolerance(const std::string& text, const Chain& chain) {
  const bool has_angle = split_list(text).size() > 1;
  const auto values = parse_values("--tolerance", text, has_angle ? std::vector{kMetre, kDegree} : std::vector{kMetre});
  if (!values) return values.error();
  if (values->front() < 0 || values->back() < 0) return Error{"--tolerance cannot be negative"};
  return Tolerance{values->front(), has_angle ? values->back() : values->front() / (0.1 * chain.size)};
}

Result<> apply_lock(const std::string& lock, const Chain& chain, IkQuery& query, JointSet& locked) {
  const size_t equals = lock.rfind('=');
  const std::optional<int> joint = chain.find_variable(lock.substr(0, equals));
  if (!joint || equals == std::string::npos)
    return Error{fmt::format("--lock is JOINT=VALUE, not \"{}\"; the joints are {}", lock, joint_names(chain))};
  const auto value =
      parse_values("--lock", lock.substr(equals + 1), {Units().of_joint(chain.variables[*joint].is_prismatic)});
  if (!value) return value.error();
  query.q[*joint] = value->front();
  locked.set(*joint);
  return {};
}

Result<IkQuery> make_query(const SolveOptions& options, const Scene& scene, const Chain& chain, JointSet& locked) {
  IkQuery query;
  query.target = scene.target().goal;
  query.q = scene.q;
  query.limits_on = scene.limits_on;
  query.rounding = target_rounding(options.target, scene);
  if (!options.near.empty()) {
    const Result<JointVector> near = parse_joints("--near", options.near, chain);
    if (!near) return near.error();
    query.q = *near;
  }
  for (const std::string& lock : options.locks) {
    if (const Result<> done = apply_lock(lock, chain, query, locked); !done) return done.error();
  }
  if (!options.tolerance.empty()) {
    const Result<Tolerance> tolerance = parse_tolerance(options.tolerance, chain);
    if (!tolerance) return tolerance.error();
    query.tolerance = *tolerance;
  }
  return query;
}

Result<> add_model(const SolveOptions& options, const Scene& scene, Task task, const IkQuery& query,
                   SolverOptions& how) {
  if ((options.method == "hybrid") == options.model.empty())
    return Error{"--method hybrid and --model go together; iklab train makes a model"};
  if (options.model.empty()) return {};
  if (how.locked.any()) return Error{"a network knows nothing of locked joints"};
  TrainingProblem problem = training_problem_of(scene);
  Result<IkNetwork> model = read_model_for(problem.chain, options.model);
  if (!model) return model.error();
  problem.task = task;
  problem.q = query.q;
  problem.collider.reset();  // a solution that collides is listed, and marked
  how.proposer = [problem, model = std::move(*model)](const Target& target) {
    return refine(problem, target, seeds_of(problem, model, target)).solutions;
  };
  return {};
}

void turn_toward_near(const SolveOptions& options, const Chain& chain, const IkQuery& asked, Solution& solution) {
  if (!options.near.empty()) solution.q = turns_near(chain, solution.q, asked.q, solution.within_limits);
}

/// Gives what `solve_output` does, with all that is the same for every target worked out once.
AnswerPrinter json_printer(const SolveOptions& options, const SerialSolver& solver, const IkQuery& pattern) {
  return [&options, &chain = solver.chain(), namer = BatchNamer(solver),
          writer = AnswerWriter(solver.chain(), pattern.limits_on, pattern.collider)](
             long /*row*/, const IkQuery& asked, IkResult& answer, std::string& text) {
    FixedVector<AnswerWriter::Entry, 32> entries;
    for (const auto& [index, code] : namer.name(answer)) {
      turn_toward_near(options, chain, asked, answer.solutions[index]);
      entries.push_back({&answer.solutions[index], code});
    }
    writer.append(answer, {entries.begin(), entries.end()}, text);
    text += '\n';
  };
}

/// A serial chain's targets do not depend on each other, so they are solved on every core at once.
Result<BatchTotals> solve_independently(const SolveOptions& options, Scene scene) {
  Result<Task> task = apply_target(options.target, scene);
  if (!task) return task.error();
  const Chain chain = scene.chain();
  hint_at_units(options, scene, chain);
  SolverOptions how = scene.solver_options();
  how.search_only = options.method != "auto";
  how.method = method_named(options.method);
  // A solution is exact to 1e-9 whatever finds it, which takes a method that creeps many steps.
  how.settings = options.steps.over({.tolerance = 1e-10, .max_iterations = 10000});
  if (options.steps.any() && how.method == nullptr)
    return Error{"--step-size, --damping and --steps are for a textbook method, such as --method dls"};
  if (options.trace && how.method == nullptr)
    return Error{"--trace is for a method that runs once from --near, such as --method newton"};
  if (options.trace && how.settings.max_iterations > kMaxTracedSteps)
    return Error{fmt::format("with --trace, --steps may be at most {}", kMaxTracedSteps)};
  Result<IkQuery> query = make_query(options, scene, chain, how.locked);
  if (!query) return query.error();
  const IkProblem problem = problem_of(scene);
  query->collider = problem.collider.get();
  warn_of_missing_shapes(query->collider);

  Result<CheckedFile> table;
  if (!options.targets_file.empty()) {
    table = open_checked(options.targets_file, chain, PoseFile::Kind::Targets, options.orientation);
    if (!table) return table.error();
    task = table->file->task();
    how.locked |= table->file->joints();
  }
  if (how.method != nullptr) {
    if (const auto unfit = how.method->why_unfit(chain, *task)) return Error{*unfit};
  }
  if (const Result<> seeded = add_model(options, scene, *task, *query, how); !seeded) return seeded.error();

  const auto serial_solver = [&](const SolverOptions& chosen) {
    return std::static_pointer_cast<const SerialIk>(make_solver(scene, *task, chosen));
  };
  const std::shared_ptr<const SerialIk> solver = serial_solver(how);
  // What a textbook method or a network finds is named, and checked, by the solver that would otherwise have been used.
  const bool is_on_trial = how.method != nullptr || how.proposer;
  const std::shared_ptr<const SerialIk> usual =
      is_on_trial ? serial_solver({.locked = how.locked, .wanted_free = how.wanted_free, .limits_on = how.limits_on})
                  : solver;
  const AnswerPrinter printer =
      options.json && !options.trace
          ? json_printer(options, usual->core(), *query)
          : AnswerPrinter([&](long row, const IkQuery& asked, const IkResult& answer, std::string& out) {
              SolveResult result = usual->result_of(asked, answer);
              for (Branch& branch : result.branches) turn_toward_near(options, chain, asked, branch.solution);
              std::string text = solve_output(options, row, *solver, problem, result);
              if (options.trace) text = with_trace(text, options.json, solver->core(), how, asked);
              if (!options.json && answer.ran && answer.status == Status::NotFound)
                text += "\nWith --method auto: " +
                        result_text(*usual, problem, usual->result_of(asked, usual->core().solve(asked)));
              out += text;
            });
  if (table->file) return solve_file(solver->core(), *table->file, *query, printer, table->rows);
  BatchTotals totals;
  solve_block(solver->core(), {&*query, 1}, printer, totals);
  return totals;
}

/// A whole body goes on from each target to the next, as it would in the window.
Result<BatchTotals> solve_in_turn(const SolveOptions& options, const Scene& scene) {
  if (options.method != "auto" || options.trace || options.steps.any() || !options.locks.empty() ||
      !options.tolerance.empty() || !options.near.empty())
    return Error{"--method, --lock, --near, --trace and --tolerance are for one chain, and this is a whole body"};
  const Result<Scene> posed = with_typed_targets(scene, options.robot, options.target);
  if (!posed) return posed.error();
  Editor editor(*posed);
  editor.apply(edit::SetMode{Mode::Inverse});

  BatchTotals totals;
  const auto solve_and_print = [&](const FrameTargets& targets) -> Result<> {
    const std::clock_t start = std::clock();
    if (Result<> set = apply_or_refuse(editor, edit::SetTargets{targets}); !set) return set;
    totals.solve_seconds += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const Derived& derived = editor.derived();
    fmt::print("{}", solve_output(options, totals.targets, *derived.ik, problem_of(editor.scene()), derived.result));
    std::fflush(stdout);
    ++totals.targets;
    if (derived.result.status != Status::Solved) ++totals.unsolved;
    return {};
  };
  if (options.targets_file.empty()) {
    if (const Result<> solved = solve_and_print(editor.scene().targets); !solved) return solved.error();
    return totals;
  }

  const Chain joints = independent_joints(*editor.derived().ik).chain;
  const Result<CheckedFile> table =
      open_checked(options.targets_file, joints, PoseFile::Kind::Targets, options.orientation);
  if (!table) return table.error();
  if (table->file->joints().any()) return Error{"a whole body's joints cannot be locked"};
  Target goal;
  JointVector unused = joints.zeros();
  for (;;) {
    const Result<bool> more = table->file->next(goal, unused);
    if (!more) return more.error();
    if (!*more) return totals;
    FrameTargets targets = editor.scene().targets;
    const Result<> moved = move_first_target(*scene.body, table->file->task().kind, goal, targets);
    if (!moved) return moved.error();
    if (const Result<> solved = solve_and_print(targets); !solved) return solved.error();
  }
}

}  // namespace

Result<int> run_solve(const SolveOptions& options) {
  const Result<Scene> scene = load_scene(options.robot, true);
  if (!scene) return scene.error();
  const Result<BatchTotals> totals =
      scene->body ? solve_in_turn(options, *scene) : solve_independently(options, *scene);
  if (!totals) return totals.error();
  if (options.stats)
    fmt::print(stderr, "{}\n", json_line({{"targets", totals->targets}, {"solve_seconds", totals->solve_seconds}}));
  return totals->unsolved == 0 ? kExitSolved : kExitUnsolved;
}

}  // namespace iklab
