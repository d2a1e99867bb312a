#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/arguments.h"
#include "app/cli/options.h"
#include "app/cli/posing.h"
#include "app/cli/result_text.h"
#include "core/ik/parallel/parallel_ik.h"
#include "core/ik/serial/wording.h"
#include "core/io/drawing/path_files.h"
#include "core/io/exports/exports.h"
#include "core/io/scene/scene_file.h"
#include "core/io/text/escape.h"
#include "core/io/text/json_writer.h"
#include "core/io/text/text_file.h"
#include "core/kinematics/mobility.h"
#include "core/scene/scene_motion.h"
#include "core/scene/tool_point.h"

namespace iklab {
namespace {

/// The values of locked joints, which a table can have and a scene cannot.
struct Held {
  JointSet joints;
  JointSeries values;
  std::optional<Task> task;
};

/// Whether a table is of pen strokes, and not of targets.
bool is_a_drawing(const FollowOptions& options, const Chain& chain) {
  const std::string& file = options.targets_file;
  if (file == "-") return false;
  if (extension_of(file) == ".svg") return true;
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(file, unknown)) return false;
  const auto targets = PoseFile::open(file, chain, PoseFile::Kind::Targets, options.orientation);
  const auto names_the_pen = [](const std::string& warning) {
    return lower_case(warning).find("\"pen\"") != std::string::npos ||
           lower_case(warning).find("\"stroke\"") != std::string::npos;
  };
  return !targets || std::any_of((*targets)->warnings().begin(), (*targets)->warnings().end(), names_the_pen);
}

/// Makes what the options name the scene's path.
Result<Held> load_path(const FollowOptions& options, Scene& scene) {
  const Chain chain = chain_for_points(scene);
  if (options.targets_file.empty() && options.text.empty())
    return !has_motion(scene)
               ? Result<Held>(Error{"the path is empty: give --targets or --text, or a scene that has a path"})
               : Held();
  if (!options.text.empty() || is_a_drawing(options, chain)) {
    const Result<ImportedPath> imported = options.text.empty()
                                              ? import_path(scene, options.targets_file, options.orientation)
                                              : path_spelling(scene, options.text);
    if (!imported) return imported.error();
    for (const std::string& remark : imported->remarks) print_warning(remark);
    scene.path = imported->path;
    return scene.path.empty() ? Result<Held>(Error{"the path is empty: there is nothing in that to draw"}) : Held();
  }
  const Result<CheckedFile> file =
      open_checked(options.targets_file, chain, PoseFile::Kind::Targets, options.orientation);
  if (!file) return file.error();
  Result<PointTable> table = read_points(*file->file, options.targets_file, scene.q);
  if (!table) return table.error();
  const Task task = file->file->task();
  scene.path.kind = Path::Kind::Waypoints;
  scene.path.task = task.kind;
  scene.path.oriented = true;
  scene.path.waypoints = std::move(table->points);
  return Held{file->file->joints(), std::move(table->held), task};
}

/// The configuration at each target that the arm reaches, or at each point of a drawing.
void print_configurations(const Scene& scene, const Motion& motion, bool as_json) {
  const Chain chain = scene.variables();
  const std::vector<int> columns = tabled_columns(scene);
  TableRows rows = {{motion.sampled_path.is_drawing ? "point" : "target"}};
  for (const int j : columns) rows[0].push_back(chain.variables[j].name);
  const int points =
      motion.sampled_path.is_drawing ? motion.sampled_path.last() + 1 : count(motion.sampled_path.sample_of);
  for (int i = 0; i < points && !motion.joint_path.q.empty(); ++i) {
    const int sample = motion.sampled_path.is_drawing ? i : motion.sampled_path.sample_of[i];
    if (sample > motion.joint_path.s_values.back()) break;
    const JointVector q = motion.joint_path.configuration_at(sample);
    if (as_json) {
      Json values = Json::array();
      for (const int j : columns) values.push_back(q[j]);
      fmt::print("{}\n", json_line({{"q", values}}));
      continue;
    }
    TableRow row = {std::to_string(i + 1)};
    for (const int j : columns) row.push_back(joint_text(chain.variables[j], q[j]));
    rows.push_back(row);
  }
  if (rows.size() > 1) fmt::print("{}", table_text(rows, "r"));
}

Result<const Format*> timed_format(const FollowOptions& options) {
  const std::string extension = options.output == "-" ? ".csv" : extension_of(options.output);
  std::string names;
  for (const Format& format : export_formats()) {
    if (format.write_timed == nullptr) continue;
    if (options.format.empty() ? format.extension == extension : format.name == options.format) return &format;
    names += fmt::format("{} ({}), ", format.name, format.extension);
  }
  return error_at(options.output, 0, "a motion is written as " + names + ".iklab or .gif");
}

/// Why the path cannot be followed, and which option might help. `point` is what its points are called.
void print_failure(const FollowOptions& options, const Scene& scene, const PathProblem& problem, const Motion& motion,
                   const std::string& point) {
  const SampledPath& path = motion.sampled_path;
  const SerialSolver& solver = problem.solver;
  fmt::print(stderr, "iklab: {}\n", printable(*path_error(scene, motion, point)));
  if (path.is_drawing && !solver.chain().plane && find_fingertips(problem.collider->shape()))
    fmt::print(stderr, "iklab: With --tool-point fingertips, it draws with the end of the hand.\n");
  if (motion.joint_path.q.empty() || path.is_drawing || options.joint_moves) return;
  constexpr double kJustBeyond = 1e-6;  // so that a stop exactly at a target counts as on the way to the next
  IkQuery next =
      problem.query_at(path.sample_of[path.ahead_of(motion.joint_path.failure->s + kJustBeyond).leg], scene.q);
  next.tolerance.reset();
  next.rounding = rounding_as_shown(solver.chain(), solver.task(), next.target, scene.units);
  if (solver.solve(next).status == Status::Solved)
    fmt::print(stderr, "iklab: With --joint-moves, the tool need not keep to the line between targets.\n");
}

/// Applies the options that say where the robot starts, and what of it follows.
Result<> choose_start(const FollowOptions& options, Scene& scene) {
  const bool has_loops = scene.body && scene.body->mechanism;
  if (!options.mode.empty() && !has_loops) return Error{"--mode is for a closed chain"};
  if (!options.link.empty() && (!scene.body || has_loops)) return Error{"--link is for a whole body with no loops"};
  if (!options.near.empty()) {
    if (scene.body) return Error{"--near is for a serial chain; a closed chain takes --mode, and a body --aim"};
    const Result<JointVector> near = parse_joints("--near", options.near, scene.chain());
    if (!near) return near.error();
    scene.q = *near;
    target_the_tool(scene);
  }
  if (!options.link.empty()) {
    const Result<int> link = link_named(*scene.robot, options.link);
    if (!link) return link.error();
    scene.path.link = *link;
  }
  if (options.mode.empty()) return {};
  const ParallelIk solver(*scene.robot);
  const std::vector<std::string> modes = solver.mechanism().working_mode_names(",");
  const auto named = std::ranges::find(modes, with_replaced(options.mode, {{" ", ""}}));
  if (named == modes.end()) return Error{fmt::format("--mode: the working modes are {}", fmt::join(modes, "  "))};
  scene.path.branch = solver.mechanism().working_mode_names(" · ")[named - modes.begin()];
  return {};
}

Result<> use_joint_moves(Path& path) {
  if (path.kind != Path::Kind::Waypoints) return Error{"--joint-moves is for targets, and not for a drawing"};
  std::vector<Waypoint> points = *path.waypoints;
  for (Waypoint& point : points) {
    if (!is_joint_move(point.travel)) point.travel = Travel::Joints;
  }
  path.waypoints = std::move(points);
  return {};
}

void warn_of_repeats(const SampledPath& sampled_path) {
  if (sampled_path.repeated > 0)
    print_warning(counted(sampled_path.repeated, "point is", "points are") +
                  " the same as the one before, and the arm does not move there");
}

/// Follows a serial chain's path, and says so if that fails. It is timed only if `is_timed`.
Motion follow_chain(const FollowOptions& options, const Scene& scene, const Held& held, bool is_timed) {
  const Chain chain = scene.chain();
  SolverOptions how = scene.solver_options();
  how.locked = held.joints;
  const SerialSolver solver(chain, held.task.value_or(task_for(chain, path_task(scene, chain))), how);
  const SampledPath sampled_path = held.task
                                       ? sample_waypoints(chain, held.task->kind, *scene.path.waypoints, held.values)
                                       : sample_path(chain, solver.task().kind, scene.path);
  warn_of_repeats(sampled_path);
  const std::shared_ptr<const Collider> collider = scene.path_collider();
  const PathProblem following{solver,         sampled_path,         scene.q,    scene.limits_on,
                              collider.get(), [] { return false; }, scene.units};
  PathSolution followed = follow(following, {options.near.empty() ? scene.path.branch : "", !options.near.empty()});
  Motion motion{solver.task(), sampled_path, {}, following.is_exhaustive(), std::move(followed.joint_path)};
  if (motion.joint_path.failure) {
    print_failure(options, scene, following, motion, held.task ? "target" : "waypoint");
    return motion;
  }
  if (motion.joint_path.rounding_error)
    fmt::print(stderr, "iklab: {}\n", describe_rounding_error(*motion.joint_path.rounding_error, {}));
  if (is_timed)
    motion.trajectory =
        time_joint_path(chain, sampled_path, motion.joint_path, motion_limits_of(scene.path, *scene.robot, chain));
  return motion;
}

/// The same for a closed chain or a whole body.
Motion follow_whole_robot(const Scene& scene, const Held& held) {
  Motion motion = motion_of(scene);
  warn_of_repeats(motion.sampled_path);
  if (motion.joint_path.failure)
    fmt::print(stderr, "iklab: {}\n", printable(*path_error(scene, motion, held.task ? "target" : "waypoint")));
  for (const std::string& caution : closed_chain_cautions(scene, motion)) fmt::print(stderr, "iklab: {}\n", caution);
  return motion;
}

Result<int> write_trajectory(const FollowOptions& options, const Scene& scene, const Format& format,
                             const Result<Trajectory>& trajectory) {
  const Result<Exported> text = trajectory ? format.write_timed(scene, *trajectory) : trajectory.error();
  if (!text) return error_at(options.output, 0, text.error().message);
  return write_export(options.output, *text);
}

/// For a body that has no path, but footprints or tracked points.
Result<int> follow_walk(const FollowOptions& options, const Scene& scene, const Format* format) {
  if (format == nullptr)
    return Error{"a walk or tracked points are written with -o, as a trajectory or an animation's file"};
  const Result<Trajectory> trajectory = trajectory_of(scene);
  if (trajectory) return write_trajectory(options, scene, *format, trajectory);
  fmt::print(stderr, "iklab: {}\n", printable(trajectory.error().message));
  return kExitUnsolved;
}

/// The robot with its path, as the options have them.
Result<Held> prepare_to_follow(const FollowOptions& options, const Format* format, Scene& scene) {
  if (const Result<> wired = apply_wiring(options.wiring, scene); !wired) return wired.error();
  if (format != nullptr && format->holds.servo_program) keep_limits_for_hardware(scene);
  if (const Result<> chosen = choose_start(options, scene); !chosen) return chosen.error();
  Result<Held> held = load_path(options, scene);
  if (!held) return held;
  if (scene.body && held->task && path_task(scene, scene.variables()) != held->task->kind)
    return error_at(options.targets_file, 0,
                    "this robot's targets are positions, and if it can turn them, whole poses");
  if (const Result<> moved = options.joint_moves ? use_joint_moves(scene.path) : Result<>(); !moved)
    return moved.error();
  if (const Result<> sound = check_path(scene.path); !sound)
    return error_at(options.targets_file, 0, sound.error().message);
  return held;
}

}  // namespace

Result<int> run_follow(const FollowOptions& options) {
  const std::string extension = options.format.empty() ? extension_of(options.output) : "";
  const bool writes_scene = extension == ".iklab" || extension == ".gif";
  if (options.output.empty() && !options.format.empty()) return Error{"--format is for the file of -o"};
  const Result<const Format*> format = options.output.empty() || writes_scene ? nullptr : timed_format(options);
  if (!format) return format.error();
  for (const Result<>& spared :
       {spare_input(options.output, options.robot.robot, extension == ".iklab" ? extension : ""),
        spare_input(options.output, options.targets_file)}) {
    if (!spared) return spared.error();
  }
  Result<Scene> scene = load_scene(options.robot, true);
  if (scene && scene->body) scene = with_typed_targets(*scene, options.robot, {});
  if (!scene) return scene.error();
  const Result<Held> held = prepare_to_follow(options, *format, *scene);
  if (!held) return held.error();
  if (writes_scene && held->joints.any()) return error_at(options.output, 0, "a scene's path cannot lock joints");
  warn_of_missing_shapes(scene->path_collider().get());
  if (scene->path.empty()) return follow_walk(options, *scene, *format);

  const Motion motion =
      scene->body ? follow_whole_robot(*scene, *held) : follow_chain(options, *scene, *held, *format != nullptr);
  if (options.output != "-" && (options.json || options.output.empty()))
    print_configurations(*scene, motion, options.json);
  if (writes_scene) {
    const Result<int> written = extension == ".gif"
                                    ? render_scene(*scene, {.output = options.output, .size = "800x500"})
                                    : write_output(options.output, scene_text(*scene));
    if (!written) return written.error();
  }
  if (motion.joint_path.failure) return kExitUnsolved;
  return *format == nullptr ? kExitSolved : write_trajectory(options, *scene, **format, motion.trajectory);
}

}  // namespace iklab
