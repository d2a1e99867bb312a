#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "app/cli/options.h"
#include "core/io/exports/exports.h"
#include "core/io/scene/presets.h"
#include "core/io/text/escape.h"
#include "core/kinematics/jacobians.h"

namespace iklab {
namespace {

void add_robot(CLI::App& command, RobotOptions& options, bool required = true) {
  command
      .add_option("ROBOT", options.robot,
                  "A preset, a scene, URDF, xacro, MJCF, a glTF or BVH skeleton, a DH table, a screw list, or a folder "
                  "or zip of one")
      ->required(required)
      ->type_name("");
  command
      .add_option_function<std::vector<std::string>>(
          "--arg",
          [&options](const std::vector<std::string>& pairs) {
            for (const std::string& pair : pairs) {
              const size_t sign = pair.find(":=");
              if (sign == 0 || sign == std::string::npos)
                throw CLI::ValidationError("--arg", "write it as NAME:=VALUE, and not as " + pair);
              options.open.arguments[pair.substr(0, sign)] = pair.substr(sign + 2);
            }
          },
          "An argument of a xacro; may be repeated")
      ->type_name("NAME:=VALUE")
      ->allow_extra_args(false);
  command.add_option("--base", options.open.base, "The link that the chain starts from")->type_name("LINK");
  command.add_option("--tip", options.open.tip, "The link or the MJCF site that is the tool")->type_name("LINK");
  command
      .add_option("--tool-point", options.tool_point,
                  "Put the tool between the fingertips, or at a point in the tip link's frame")
      ->type_name("fingertips|X,Y,Z");
  command.add_flag("--whole", options.whole, "Take the robot as a whole body, with a target on each limb");
  command.add_option("--aim", options.aims, "Give a link of a whole body a target; may be repeated")
      ->type_name("LINK=X,Y,Z")
      ->allow_extra_args(false);
  DhHints& hints = options.open.dh;
  const auto add_hint = [&](const char* name, const char* about, std::vector<std::string> words,
                            const std::function<void(const std::string&)>& take) {
    command.add_option_function<std::string>(name, take, about)->check(CLI::IsMember(std::move(words)))->type_name("");
  };
  add_hint("--dh", "A DH table's convention", {"standard", "modified"}, [&](const std::string& word) {
    hints.convention = word == "modified" ? DhConvention::Modified : DhConvention::Standard;
  });
  add_hint("--dh-lengths", "Its unit of length, if it names none", {"m", "cm", "mm", "in"},
           [&](const std::string& word) { hints.length = unit_named(word); });
  add_hint("--dh-angles", "Its unit of angle, if it names none", {"deg", "rad"},
           [&](const std::string& word) { hints.angle = unit_named(word); });
  CLI::Option* limits = command.add_flag("--limits", options.limits, "Switch the joint limits on");
  command.add_flag("--ignore-limits", options.ignore_limits, "Switch the joint limits off")->excludes(limits);
}

void add_target(CLI::App& command, TargetOptions& options) {
  command.add_option("--target", options.position, "The tool's position, in metres unless you name a unit")
      ->type_name("X,Y[,Z]");
  command.add_option("--phi", options.phi, "and the heading of its x axis, in degrees")->type_name("ANGLE");
  command.add_option("--elevation", options.elevation, "and the last link's angle above the horizontal")
      ->type_name("ANGLE");
  command.add_option("--axis", options.axis, "and the direction of its z axis")->type_name("X,Y,Z");
  command.add_option("--rpy", options.rpy, "and its roll, pitch and yaw, in degrees")->type_name("R,P,Y");
  command.add_option("--quat", options.quat, "or its quaternion")->type_name("W,X,Y,Z");
  command.add_option("--rotvec", options.rotvec, "or its rotation vector, in radians")->type_name("X,Y,Z");
  command
      .add_option("--euler", options.euler,
                  "or its Euler angles, in degrees: ZYZ turns about moving axes, and xyz about fixed ones")
      ->type_name("SEQ,A,B,C");
  command.add_option("--matrix", options.matrix, "The whole pose: 12 or 16 numbers, by rows")->type_name("NUMBERS");
}

CLI::Option* add_orientation(CLI::App& command, std::optional<OrientationForm>& orientation) {
  const auto take = [&orientation](const std::string& name) {
    const Result<OrientationForm> form = orientation_named(name);
    if (!form) throw CLI::ValidationError("--orientation", printable(form.error().message));
    orientation = *form;
  };
  return command
      .add_option_function<std::string>(
          "--orientation", take,
          "What columns such as rx,ry,rz or A,B,C mean: rotvec, an Euler sequence such as ZYX, or a maker such as kuka")
      ->type_name("FORM");
}

/// `option` cannot be given with any part of a typed target.
void exclude_targets(CLI::App& command, CLI::Option* option) {
  for (const char* name :
       {"--target", "--phi", "--elevation", "--axis", "--rpy", "--quat", "--rotvec", "--euler", "--matrix"})
    option->excludes(command.get_option(name));
}

void add_wiring(CLI::App& command, std::optional<Wiring>& wiring) {
  const auto take = [&wiring](const std::string& word) {
    wiring = static_cast<Wiring>(std::find(kWiringNames.begin(), kWiringNames.end(), word) - kWiringNames.begin());
  };
  command
      .add_option_function<std::string>("--wiring", take,
                                        "Whether the servos are on a PCA9685, or on the board's own pins")
      ->check(CLI::IsMember(std::vector<std::string>(kWiringNames.begin(), kWiringNames.end())))
      ->type_name("");
}

void add_steps(CLI::App& command, StepOptions& options) {
  command
      .add_option("--step-size", options.step_size,
                  "The share of each step that a textbook method takes; for gradient, the α of α Jᵀe")
      ->check(CLI::Range(1e-6, 100.0))
      ->type_name("");
  command.add_option("--damping", options.damping, "Its damping, in arm sizes")
      ->check(CLI::Range(0.0, 100.0))
      ->type_name("");
  command.add_option("--steps", options.max_iterations, "The most steps that it may take")
      ->check(CLI::Range(1, 1000000))
      ->type_name("");
}

CLI::App& add_race(CLI::App& app, RaceOptions& options) {
  CLI::App& command =
      *app.add_subcommand("race", "Compare the numerical methods, on one target or on many random ones");
  add_robot(command, options.robot);
  add_target(command, options.target);
  command.add_option("--near", options.near, "With a target: the starting guess")->type_name("A,B,…");
  exclude_targets(command, command.add_option("--count", options.targets, "How many random targets")
                               ->check(CLI::Range(1, 10000000))
                               ->type_name(""));
  exclude_targets(command, command.add_option("--seed", options.seed, "Picks them, and their guesses")->type_name("N"));
  add_steps(command, options.steps);
  command.add_flag("--json", options.json, "One line of JSON per method");
  command.footer("Examples:\n  iklab race panda\n  iklab race planar-2r --target 1,1 --near 70,50");
  return command;
}

CLI::App& add_solve(CLI::App& app, SolveOptions& options) {
  CLI::App& command = *app.add_subcommand("solve", "List every way to reach a target");
  add_robot(command, options.robot);
  add_target(command, options.target);
  CLI::Option* targets =
      command.add_option("--targets", options.targets_file, "A table of targets; - reads standard input")
          ->type_name("FILE");
  exclude_targets(command, targets);
  add_orientation(command, options.orientation)->needs(targets);
  command.add_option("--lock", options.locks, "Hold a joint at a value; may be repeated")
      ->type_name("JOINT=VALUE")
      ->allow_extra_args(false);
  command.add_option("--near", options.near, "Where the arm is: picks the turns, and the values of redundant joints")
      ->type_name("A,B,…");
  command.add_option("--tolerance", options.tolerance, "Also accept poses that come this close")
      ->type_name("LENGTH[,ANGLE]");
  std::vector<std::string> methods = {"auto", "search", "hybrid"};
  for (int i = 0; i < count(iterative_methods()); ++i) methods.emplace_back(iterative_methods()[i].id);
  command
      .add_option("--method", options.method,
                  "auto gives every solution, and search one within limits; hybrid starts from --model. The rest run "
                  "once, from --near.")
      ->check(CLI::IsMember(methods))
      ->type_name("");
  add_steps(command, options.steps);
  command.add_flag("--trace", options.trace, "List that method's iterates: the guess, and then each step")
      ->excludes(targets);
  command.add_option("--model", options.model, "For --method hybrid: a file from iklab train")->type_name("FILE");
  command.add_flag("--json", options.json, "One line of JSON per target, in metres and radians");
  command.add_flag("--stats", options.stats, "End standard error with the time spent solving");
  command.footer(R"(Examples:
  iklab solve planar-2r --target 1,1
  iklab solve planar-2r --target 1,1 --phi 0
  iklab solve puma560 --target 50cm,10cm,80cm --rpy 0,90,0
  iklab solve panda --target 0.4,0.1,0.4 --rpy 180,0,0 --lock j3=20
  iklab solve ur5 --target 0.4,0.2,0.3 --euler ZYZ,30,120,-40
  iklab solve arm.urdf --targets poses.csv --json
  iklab solve ur5 --targets pendant.csv --orientation rotvec

Exit status: 0 if every target has an allowed solution, 1 if not, 2 for bad input.)");
  return command;
}

CLI::App& add_fk(CLI::App& app, FkOptions& options) {
  CLI::App& command = *app.add_subcommand("fk", "Give the tool's pose for joint values");
  add_robot(command, options.robot);
  CLI::Option* q = command.add_option("--q", options.q, "Joint values, in degrees and metres")->type_name("A,B,…");
  command.add_option("--joints", options.joints_file, "A table with a column per joint; - reads standard input")
      ->type_name("FILE")
      ->excludes(q);
  JacobianOptions& jacobian = options.jacobian;
  command.add_option("--jacobian", jacobian.kind, "Add this Jacobian")
      ->check(CLI::IsMember(std::vector<std::string>(kJacobianKindNames.begin(), kJacobianKindNames.end())))
      ->type_name("");
  command.add_option("--euler", jacobian.euler, "The analytic Jacobian's angles; ZYZ if left out")
      ->type_name("SEQUENCE");
  command.add_option("--frame", jacobian.frame, "Express it in this frame: base, tool, or a DH frame's number")
      ->type_name("NAME");
  command.add_option("--wrench", jacobian.wrench, "Add the joint torques for this wrench, in the order of the rows")
      ->type_name("SIX NUMBERS");
  command.add_flag("--json", options.json, "One line of JSON per pose");
  command.footer(
      "Examples:\n  iklab fk planar-2r --q 30,90\n  iklab fk ur5 --joints angles.csv --json\n"
      "  iklab fk ur5 --jacobian body --wrench 0,0,0,0,0,10");
  return command;
}

CLI::App& add_describe(CLI::App& app, RobotOptions& options) {
  CLI::App& command = *app.add_subcommand("describe", "Show a robot's joints, its structure, and how it is solved");
  add_robot(command, options);
  command.footer("Examples:\n  iklab describe ur5\n  iklab describe dog.urdf --tip FL_foot");
  return command;
}

CLI::App& add_derive(CLI::App& app, DeriveOptions& options) {
  CLI::App& command =
      *app.add_subcommand("derive", "Write an arm's kinematics, its Jacobian and its inverse in symbols");
  add_robot(command, options.robot);
  add_target(command, options.target);
  CLI::Option* format = command.add_option("--format", options.format, "Otherwise the extension chooses")
                            ->check(CLI::IsMember({"text", "latex", "markdown", "pdf", "sympy", "matlab", "numpy"}))
                            ->type_name("");
  command.add_flag("--json", options.json, "One line of JSON, with expressions in SymPy's syntax")->excludes(format);
  const auto take_book = [&options](const std::string& name) {
    options.book = static_cast<Book>(std::ranges::find(kBookNames, name) - kBookNames.begin());
  };
  command.add_option_function<std::string>("--book", take_book, "Whose notation and form of DH to use")
      ->check(CLI::IsMember(std::vector<std::string>(kBookNames.begin(), kBookNames.end())))
      ->type_name("");
  command.add_option("-o,--output", options.output, "The file to write; otherwise standard output")->type_name("FILE");
  command.footer(R"(With a target, the inverse is for that task, and a document has its numbers too.

Examples:
  iklab derive planar-2r
  iklab derive five-bar
  iklab derive puma560 --book craig -o puma.pdf
  iklab derive table.csv --format sympy)");
  return command;
}

CLI::App& add_export(CLI::App& app, ExportOptions& options) {
  CLI::App& command = *app.add_subcommand("export", "Write a robot in another format");
  add_robot(command, options.robot);
  add_target(command, options.target);
  command.add_option("-o,--output", options.output, "The file to write; - is standard output")
      ->required()
      ->type_name("FILE");
  command.add_option("--format", options.format, "One of those below; otherwise the extension chooses")
      ->type_name("NAME");
  command.add_option("--prefix", options.prefix, "Names everything in a C header, in place of arm")->type_name("NAME");
  add_wiring(command, options.wiring);
  command.add_option("--size", options.size, "Of a picture, in pixels")->type_name("WxH");
  std::string formats;
  for (const Format& format : export_formats())
    formats += fmt::format("  {:<15} {:<7} {}\n", format.name, format.extension, format.about);
  command.footer("Formats:\n" + formats + R"(  png, svg, pdf           A picture, as iklab render draws it.
  gif                     An animation of the scene's path.

Examples:
  iklab export puma560 -o puma.urdf
  iklab export arm.urdf --format mdh -o table.csv
  iklab export desk-4r -o arm.py)");
  return command;
}

CLI::App& add_render(CLI::App& app, RenderOptions& options) {
  CLI::App& command = *app.add_subcommand("render", "Draw a picture; no display is needed");
  add_robot(command, options.robot);
  add_target(command, options.target);
  exclude_targets(command,
                  command.add_option("--q", options.q, "Pose the joints, in degrees and metres")->type_name("A,B,…"));
  command.add_option("-o,--output", options.output, "The .png, .svg or .pdf file to write; for a scene's path .gif")
      ->required()
      ->type_name("FILE");
  command.add_option("--size", options.size, "In pixels")->type_name("WxH")->capture_default_str();
  command.add_option("--view", options.view, "For a spatial arm")
      ->check(CLI::IsMember({"angled", "front", "side", "top"}))
      ->type_name("");
  CLI::Option* gallery = command.add_flag("--gallery", options.gallery, "A tile for each branch");
  command.add_flag("--path", options.path, "The scene's path, with the arm at its start")->excludes(gallery);
  command.add_flag("--dark", options.dark, "Use the dark theme");
  command.add_option("--background", options.background, "White takes the light theme")
      ->check(CLI::IsMember({"theme", "white", "clear"}))
      ->type_name("");
  command.add_option("--label-size", options.label_size, "As a multiple of the usual")
      ->check(CLI::Range(0.5, 3.0))
      ->type_name("");
  command.footer(
      "Examples:\n  iklab render planar-2r --target 1.2,0.6 -o elbows.png\n  iklab render ur5 --size 1920x1080 -o "
      "ur5.png");
  return command;
}

CLI::App& add_reach(CLI::App& app, ReachOptions& options) {
  CLI::App& command =
      *app.add_subcommand("reach", "Say which of a set of poses the arm reaches, and by which branches");
  add_robot(command, options.robot);
  CLI::Option* targets =
      command.add_option("--targets", options.targets_file, "A table of poses; without it, the scene's own study")
          ->type_name("FILE");
  add_orientation(command, options.orientation)->needs(targets);
  command.add_option("--move-base", options.move_base, "Shift the arm's base first, in metres")->type_name("X,Y[,Z]");
  command.add_option("-o,--output", options.output, "Write the table as CSV; - is standard output")->type_name("FILE");
  command.footer(
      "Examples:\n  iklab reach ur5 --targets shelf.csv\n  iklab reach ur5 --targets shelf.csv --move-base 20cm,0 -o "
      "reach.csv");
  return command;
}

CLI::App& add_follow(CLI::App& app, FollowOptions& options) {
  CLI::App& command =
      *app.add_subcommand("follow", "Find one continuous joint path through targets, or along a drawing");
  add_robot(command, options.robot);
  CLI::Option* targets =
      command
          .add_option("--targets", options.targets_file,
                      "A table of targets, or an SVG drawing; - reads standard input. Without it, the scene's path.")
          ->type_name("FILE");
  add_orientation(command, options.orientation)->needs(targets);
  command.add_option("--text", options.text, "A word to write")->type_name("WORD")->excludes(targets);
  command.add_flag("--joint-moves", options.joint_moves,
                   "Go from each target to the next by a joint move, and not along a line");
  command.add_option("--near", options.near, "Where the arm is: it starts on the nearest branch that gets to the end")
      ->type_name("A,B,…");
  command.add_option("--link", options.link, "For a whole body: the link that follows, while the other targets hold")
      ->type_name("LINK");
  command.add_option("--mode", options.mode, "For a closed chain: the working mode, by its elbows, such as out,in")
      ->type_name("A,B,…");
  command
      .add_option("-o,--output", options.output,
                  "Write the timed motion: .csv, .json, .py, .ino, .bvh or .gltf; or .iklab or .gif")
      ->type_name("FILE");
  command
      .add_option("--format", options.format,
                  "trajectory-csv, trajectory-json, play-python, play-arduino, bvh-motion or gltf-motion")
      ->type_name("NAME");
  add_wiring(command, options.wiring);
  command.add_flag("--json", options.json, "One line of JSON per target");
  command.footer(R"(Examples:
  iklab follow ur5 --targets weld.csv --json
  iklab follow desk-4r --text Hello -o main.py
  iklab follow scara --targets logo.svg -o logo.gif
  iklab follow five-bar --text Hello -o main.py
  iklab follow humanoid --link "left hand" --text Hi -o wave.csv

Exit status: 0 if the whole path is followed, 1 if not, 2 for bad input.)");
  return command;
}

std::vector<CLI::Option*> add_stream(CLI::App& command, StreamOptions& options) {
  return {
      command
          .add_option("--smooth", options.smoothing, "Ease toward each streamed target, over about this many seconds")
          ->check(CLI::Range(0.0, 60.0))
          ->type_name(""),
      command.add_option("--gain", options.scale, "Multiply each streamed position by this")
          ->check(CLI::Range(-1e6, 1e6))
          ->type_name(""),
      command.add_option("--offset", options.offset, "and then add this")->type_name("X,Y[,Z]"),
      add_orientation(command, options.orientation)};
}

CLI::App& add_live(CLI::App& app, LiveOptions& options) {
  CLI::App& command =
      *app.add_subcommand("live", "Follow targets from standard input, with a real arm if there is one");
  add_robot(command, options.robot);
  command.add_option("--port", options.port, "The serial port of a board that runs the exported listener")
      ->type_name("PATH");
  add_wiring(command, options.wiring);
  add_stream(command, options.stream);
  command.footer(
      "Example:\n  python3 camera.py | iklab live arm.iklab --port /dev/ttyACM0 --smooth 0.2\n\nCtrl+C stops the arm.");
  return command;
}

CLI::App& add_train(CLI::App& app, TrainOptions& options) {
  CLI::App& command = *app.add_subcommand("train", "Train a network on the arm, and score it against the solvers");
  add_robot(command, options.robot);
  TrainingConfig& config = options.config;
  command.add_option("-o,--output", options.output, "The .ikmodel file to write")->required()->type_name("FILE");
  command.add_option("--kind", options.kind, "One answer, several, or a policy that learns by trial")
      ->check(CLI::IsMember({"plain", "mixture", "policy"}))
      ->type_name("")
      ->capture_default_str();
  command.add_option("--data", options.data, "All configurations, the scene's branch, or those near its saved poses")
      ->check(CLI::IsMember({"all", "branch", "poses"}))
      ->type_name("");
  command.add_flag("--through-fk", config.through_fk, "A plain network learns from the tool's error");
  command.add_flag("--raw-angles", config.raw_angles, "Joint angles come out as they are, not as sines and cosines");
  command.add_flag("--euler", config.euler, "The orientation goes in as angles");
  command.add_flag("--position", options.position_only, "Learn the position alone, and not the scene's task");
  command
      .add_option("--rewards", options.rewards, "A policy's weights: distance, limits, collisions, energy, smoothness")
      ->type_name("D,L,C,E,S");
  command.add_option("--seed", config.seed, "The same seed gives the same weights")->type_name("N");
  command.add_option("--steps", config.steps, "Otherwise as many as suit the arm")
      ->check(CLI::Range(1, TrainingConfig::kMaxSteps))
      ->type_name("");
  command.add_option("--rate", config.rate, "Times the usual learning rate")
      ->check(CLI::Range(1e-3, 1e4))
      ->type_name("");
  command.add_flag("--json", options.json, "One line of JSON per row of the scoreboard");
  command.footer(
      "Example:\n  iklab train cuspidal-3r -o arm.ikmodel\n  iklab solve cuspidal-3r --target 2,1,0.5 --method hybrid "
      "--model arm.ikmodel");
  return command;
}

CLI::App& add_lessons(CLI::App& app, bool& as_json) {
  CLI::App& command = *app.add_subcommand("lessons", "List the lessons");
  command.add_flag("--json", as_json, "One line of JSON per lesson");
  return command;
}

CLI::App& add_grade(CLI::App& app, GradeOptions& options) {
  CLI::App& command = *app.add_subcommand("grade", "Grade students' answers to an assignment, into a CSV table");
  command.add_option("EXERCISE", options.exercise, "The .iklesson file, or its link")->required()->type_name("");
  command
      .add_option("FOLDER", options.answers,
                  "Where the .ikanswer files and pasted codes are: a folder, a zip or one file")
      ->required()
      ->type_name("");
  command.add_option("--roster", options.roster, "The class list, to flag those who are absent")->type_name("FILE");
  command.add_flag("--gradebook", options.gradebook, "One row for each student, to import into a course site");
  command.add_option("-o,--output", options.output, "The file to write; otherwise standard output")->type_name("FILE");
  command.footer(
      "Example:\n  iklab grade week3.iklesson answers -o week3.csv\n\nThis is practice, not an exam: Explore can show "
      "the answers.");
  return command;
}

CLI::App& add_sheets(CLI::App& app, SheetsOptions& options) {
  CLI::App& command = *app.add_subcommand("sheets", "Print each student's sheet of an assignment, and the key, as PDF");
  command.add_option("ASSIGNMENT", options.exercise, "The .iklesson file")->required()->type_name("");
  command.add_option("ROSTER", options.roster, "The class list, with names and ids")->required()->type_name("");
  command.add_option("-o,--output", options.output, "The file for the sheets")->required()->type_name("FILE");
  command.add_option("--key", options.key, "The file for each student's answers")->type_name("FILE");
  command.footer("Example:\n  iklab sheets week3.iklesson class.csv -o week3.pdf --key week3-key.pdf");
  return command;
}

void add_window(CLI::App& app, WindowOptions& window) {
  add_robot(app, window.robot, false);
  app.add_option("--size", window.size, "The window's size")->type_name("WxH");
  app.add_option("--scale", window.scale, "Enlarge everything, as for a projector")
      ->check(CLI::Range(0.5, 4.0))
      ->type_name("");
  app.add_flag("--gallery", window.gallery, "Start with a tile for each branch");
  app.add_flag("--dark", window.dark, "Start in the dark theme");
  app.add_option("--report", window.report, "After each frame, write what is on screen as JSON")->type_name("FILE");
  CLI::Option* streams =
      app.add_flag("--stream", window.streams, "The target follows lines of x, y and z on standard input");
  for (CLI::Option* option : add_stream(app, window.stream)) option->needs(streams);
}

std::string main_footer() {
  std::string names;
  for (const Preset& preset : presets()) names += fmt::format("\n  {:<18}{}", preset.name, preset.title);
  return R"(With no command, iklab opens its window.

Examples:
  iklab
  iklab puma560
  iklab solve planar-2r --target 1,1
  iklab solve --help

Presets:)" +
         names;
}

}  // namespace

int run_command_line(int argc, const char* const* argv, Result<int> (*open_window)(const WindowOptions&)) {
  CLI::App app("iklab: drag a target, and see every way that an arm can reach it.", "iklab");
  app.set_version_flag("--version", "iklab " IKLAB_VERSION);
  app.allow_windows_style_options(false);  // or on Windows a path that starts with a slash would be an option
  app.require_subcommand(0, 1);
  SolveOptions solve;
  FkOptions fk;
  RobotOptions describe;
  DeriveOptions deriving;
  ExportOptions exporting;
  RenderOptions render;
  ReachOptions reach;
  RaceOptions race;
  GradeOptions grading;
  SheetsOptions printing;
  FollowOptions following;
  LiveOptions live;
  TrainOptions training;
  bool lessons_as_json = false;
  const std::vector<std::pair<CLI::App*, std::function<Result<int>()>>> commands = {
      {&add_solve(app, solve), [&] { return run_solve(solve); }},
      {&add_fk(app, fk), [&] { return run_fk(fk); }},
      {&add_describe(app, describe), [&] { return run_describe(describe); }},
      {&add_derive(app, deriving), [&] { return run_derive(deriving); }},
      {&add_export(app, exporting), [&] { return run_export(exporting); }},
      {&add_render(app, render), [&] { return run_render(render); }},
      {&add_reach(app, reach), [&] { return run_reach(reach); }},
      {&add_race(app, race), [&] { return run_race(race); }},
      {&add_follow(app, following), [&] { return run_follow(following); }},
      {&add_live(app, live), [&] { return run_live(live); }},
      {&add_train(app, training), [&] { return run_train(training); }},
      {&add_lessons(app, lessons_as_json), [&] { return run_lessons(lessons_as_json); }},
      {&add_grade(app, grading), [&] { return run_grade(grading); }},
      {&add_sheets(app, printing), [&] { return run_sheets(printing); }},
  };
  WindowOptions window;

  add_window(app, window);
  app.footer(main_footer());
  try {
    app.parse(argc, argv);
  } catch (const CLI::ExtrasError& error) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const auto& command : commands) names.push_back(command.first->get_name());
    const std::string advice =
        !window.robot.robot.empty() && app.get_subcommands().empty()
            ? fmt::format("\"{}\" is not a command; they are {}", window.robot.robot, fmt::join(names, ", "))
            : fmt::format("{}. A value goes after its option, as in --q 30,60 or --target 1,1", error.what());
    fmt::print(stderr, "iklab: {}\n", printable(advice));
    return kExitBadInput;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitSolved : kExitBadInput;
  }

  const auto chosen =
      std::find_if(commands.begin(), commands.end(), [](const auto& command) { return command.first->parsed(); });
  const bool stray = std::any_of(app.parse_order().begin(), app.parse_order().end(),
                                 [](const CLI::Option* o) { return o->count() > 0; });
  Result<int> status = Error{"put the command first, as in: iklab solve ROBOT --target 1,1"};
  if (chosen == commands.end()) {
    status = open_window(window);
  } else if (!stray) {
    status = chosen->second();
  }
  if (status && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0))
    status = Error{"cannot write to standard output"};
  if (status) return *status;
  fmt::print(stderr, "iklab: {}\n", printable(status.error().message));
  return kExitBadInput;
}

}  // namespace iklab
