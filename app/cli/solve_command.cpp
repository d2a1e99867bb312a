#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/arguments.h"
#include "app/cli/batch.h"
#include "app/cli/body_commands.h"
#include "core/formats/answer_json.h"
#include "core/formats/model_file.h"
#include "core/formats/number_list.h"
#include "core/kinematics/mobility.h"
#include "core/learned/scoreboard.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

std::string remarks(const Solver& solver, const Solution& solution, const Request& asked) {
  const Chain& chain = solver.chain();
  std::vector<std::string> said;
  for (const Violation& violation : violations(chain, solution.q)) {
    said.push_back(fmt::format(
        "{} is {} too {}", chain.variables[violation.variable].name,
        format_gap(std::abs(violation.excess), Units().of_joint(chain.variables[violation.variable].slides)),
        violation.excess > 0 ? "high" : "low"));
  }
  if (!asked.limits_on) said.clear();
  if (solution.touch.clearance < 0) said.push_back(describe_touch(*asked.collider, solution.touch, {}, true));
  if (!said.empty()) said[0] = "excluded: " + said[0];
  if (solution.family_dimension > solver.spare()) {
    said.push_back(fmt::format("one of a family with {}", counted(solution.family_dimension, "dimension")));
  } else if (solution.singular) {
    said.emplace_back("singular");
  }
  if (const double turns = count_turns(chain, solution.q); turns > 1)
    said.push_back(fmt::format("{:.0f} ways with whole turns", turns));
  if (solution.exactness != Exactness::Exact && solution.exactness != Exactness::Miss) said.emplace_back("not exact");
  if (solution.position_error > 1e-9 * chain.size)
    said.push_back("position off by " + format_gap(solution.position_error, kMetre));
  if (solution.orientation_error > 1e-9)
    said.push_back("orientation off by " + format_gap(solution.orientation_error, kDegree));
  return fmt::format("{}", fmt::join(said, "; "));
}

std::string answer_table(const Solver& solver, const Answer& answer, const Branches& branches, const Request& asked) {
  const Chain& chain = solver.chain();
  std::vector<std::vector<std::string>> rows = {{"branch"}};
  for (int i = 0; i < chain.dof(); ++i)
    rows[0].push_back(chain.variables[i].name + (solver.free_joints()[i] ? " (free)" : ""));
  const auto add_row = [&](const std::string& name, const Solution& solution) {
    std::vector<std::string>& row = rows.emplace_back(1, name);
    for (int i = 0; i < chain.dof(); ++i)
      row.push_back(chain.variables[i].slides ? format_short(solution.q[i], 6) + " m"
                                              : format_short(to_degrees(solution.q[i]), 4) + "°");
    row.push_back(remarks(solver, solution, asked));
  };
  for (const Branch& branch : branches) add_row(branch.name(), branch.solution);
  if (answer.nearest) add_row("nearest pose", *answer.nearest);
  std::string text =
      fmt::format("{}. {}\n\n{}", headline(solver, answer, asked.limits_on, {}), how_known(solver, answer),
                  table_text(rows, "l" + std::string(chain.dof(), 'r') + "l"));
  if (const std::string why = why_inexact(answer); !why.empty()) text += "\n" + why + "\n";
  if (answer.nearest && answer.nearest->position_error > 20 * chain.size)
    text += "\nLengths are metres unless they name a unit, as in 400mm, or in a column headed x (mm).\n";
  if (answer.nearest && solver.rank() < solver.task().dimension() && !can_match(chain, solver.task().kind))
    text += fmt::format(
        "\nThis arm has too few joints to match {} everywhere. The most it can match is {}; --tolerance accepts near "
        "misses.\n",
        describe_task(solver.task().kind), describe_task(own_task(chain)));
  return text;
}

void hint_at_units(const SolveOptions& options, const Scene& scene, const Chain& chain) {
  const Unit& unit = scene.units.length;
  if (unit == kMetre || options.target.position.empty() || scene.goal().target.pose.p.norm() < 10 * chain.size) return;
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

Result<> apply_lock(const std::string& lock, const Chain& chain, Request& request, JointSet& locked) {
  const size_t equals = lock.rfind('=');
  const std::optional<int> joint = chain.find_variable(lock.substr(0, equals));
  if (!joint || equals == std::string::npos)
    return Error{fmt::format("--lock is JOINT=VALUE, not \"{}\"; the joints are {}", lock, joint_names(chain))};
  const auto value =
      parse_values("--lock", lock.substr(equals + 1), {Units().of_joint(chain.variables[*joint].slides)});
  if (!value) return value.error();
  request.q[*joint] = value->front();
  locked.set(*joint);
  return {};
}

Result<Request> make_request(const SolveOptions& options, const Scene& scene, const Chain& chain, JointSet& locked) {
  Request request;
  request.target = scene.goal().target;
  request.q = scene.q;
  request.limits_on = scene.limits_on;
  request.rounding = target_rounding(options.target, scene);
  if (!options.near.empty()) {
    const Result<JointVector> near = parse_joints("--near", options.near, chain);
    if (!near) return near.error();
    request.q = *near;
  }
  for (const std::string& lock : options.locks) {
    if (const Result<> done = apply_lock(lock, chain, request, locked); !done) return done.error();
  }
  if (!options.tolerance.empty()) {
    const Result<Tolerance> tolerance = parse_tolerance(options.tolerance, chain);
    if (!tolerance) return tolerance.error();
    request.tolerance = *tolerance;
  }
  return request;
}

Result<> add_model(const SolveOptions& options, const Scene& scene, Task task, const Request& request,
                   SolverOptions& how) {
  if ((options.method == "hybrid") == options.model.empty())
    return Error{"--method hybrid and --model go together; iklab train makes a model"};
  if (options.model.empty()) return {};
  if (how.locked.any()) return Error{"a network knows nothing of locked joints"};
  Pupil pupil = pupil_of(scene);
  Result<Model> model = read_model_for(pupil.chain, options.model);
  if (!model) return model.error();
  pupil.task = task;
  pupil.q = request.q;
  pupil.collider.reset();  // a solution that collides is listed, and marked
  how.proposer = [pupil, model = std::move(*model)](const Target& target) {
    return refine(pupil, target, seeds_of(pupil, model, target)).solutions;
  };
  return {};
}

}  // namespace

Result<int> run_solve(const SolveOptions& options) {
  Result<Scene> scene = load_scene(options.robot, true);
  if (!scene) return scene.error();
  if (scene->body) return solve_body(*scene, options);
  Result<Task> task = apply_target(options.target, *scene);
  if (!task) return task.error();
  const Chain chain = scene->chain();
  hint_at_units(options, *scene, chain);
  // A solution is exact to 1e-9 whatever finds it, which takes a method that creeps many steps.
  SolverOptions how{{},
                    scene->wanted_free,
                    options.method != "auto",
                    scheme_named(options.method),
                    options.steps.over({.tolerance = 1e-10, .budget = 10000})};
  how.limits_on = scene->limits_on;
  if (options.steps.any() && !how.scheme)
    return Error{"--step-size, --damping and --steps are for a textbook method, such as --method dls"};
  Result<Request> request = make_request(options, *scene, chain, how.locked);
  if (!request) return request.error();
  const std::shared_ptr<const Collider> collider = scene->collider();
  request->collider = collider.get();
  warn_of_missing_shapes(collider.get());

  Result<CheckedFile> file;
  if (!options.targets_file.empty()) {
    file = open_checked(options.targets_file, chain, PoseFile::Kind::Targets, options.orientation);
    if (!file) return file.error();
    task = file->file->task();
    how.locked |= file->file->joints();
  }
  if (const auto unfit = how.scheme ? why_unfit(*how.scheme, chain, *task) : std::nullopt) return Error{*unfit};
  if (const Result<> seeded = add_model(options, *scene, *task, *request, how); !seeded) return seeded.error();
  const Solver solver(chain, *task, how);
  const Solver exact(chain, *task,
                     {.locked = how.locked,
                      .wanted_free = how.wanted_free,
                      .search_only = !how.scheme && !how.proposer,
                      .limits_on = how.limits_on});
  const AnswerPrinter printer = [&](long row, const Request& asked, const Answer& answer) {
    Branches branches = identify(how.scheme || how.proposer ? exact : solver, answer.solutions);
    for (Branch& branch : branches) {
      if (!options.near.empty())
        branch.solution.q = turns_near(chain, branch.solution.q, asked.q, branch.solution.within_limits);
    }
    if (options.json) return answer_json(chain, answer, branches, asked.limits_on, asked.collider) + "\n";
    std::string text = (file->file ? fmt::format("{}Target {}: ", row > 0 ? "\n" : "", row + 1) : "") +
                       answer_table(solver, answer, branches, asked);
    if (!answer.ran || answer.status != Status::NotFound) return text;
    const Answer truth = exact.solve(asked);
    return text + "\nWith --method auto: " + answer_table(exact, truth, identify(exact, truth.solutions), asked);
  };
  Result<BatchTotals> totals;
  if (file->file) {
    totals = solve_file(solver, *file->file, *request, printer, file->rows);
  } else {
    solve_block(solver, {&*request, 1}, printer, *totals);
  }
  if (!totals) return totals.error();
  if (options.stats)
    fmt::print(stderr, "{{\"targets\": {}, \"solve_seconds\": {}}}\n", totals->targets, totals->solve_seconds);
  return totals->unsolved == 0 ? kExitSolved : kExitUnsolved;
}

}  // namespace iklab
