#pragma once

// What each command was asked for, as typed. Only command_line.cpp knows the parser.

#include <optional>
#include <string>
#include <vector>

#include "core/derivation/notation.h"
#include "core/ik/iterative/method.h"
#include "core/io/open.h"
#include "core/io/tables/orientation.h"
#include "core/learning/training_config.h"
#include "core/scene/scene.h"

namespace iklab {

inline constexpr int kExitSolved = 0, kExitUnsolved = 1, kExitBadInput = 2;

struct RobotOptions {
  std::string robot;
  OpenOptions open;
  std::string tool_point;  ///< "fingertips", or X,Y,Z
  bool limits = false;
  bool ignore_limits = false;
  bool whole = false;
  std::vector<std::string> aims;  ///< LINK=X,Y,Z
};

struct TargetOptions {
  std::string position, phi, elevation, axis, rpy, quat, rotvec, euler, matrix;

  [[nodiscard]] bool any() const {
    return !(position + phi + elevation + axis + rpy + quat + rotvec + euler + matrix).empty();
  }
};

/// For the textbook methods. What is left out keeps the command's usual value.
struct StepOptions {
  std::optional<double> step_size, damping;
  std::optional<int> max_iterations;
  [[nodiscard]] bool any() const { return step_size || damping || max_iterations; }
  [[nodiscard]] MethodSettings over(MethodSettings usual) const {
    return {usual.tolerance,
            step_size.value_or(usual.step_size),
            damping.value_or(usual.damping),
            max_iterations.value_or(usual.max_iterations),
            usual.keep_limits,
            step_size.value_or(usual.gradient_step)};
  }
};

struct RaceOptions {
  RobotOptions robot;
  TargetOptions target;
  StepOptions steps;
  std::string near;
  int targets = 1000;
  unsigned seed = 1;
  bool json = false;
};

struct SolveOptions {
  StepOptions steps;
  RobotOptions robot;
  TargetOptions target;
  std::string targets_file, tolerance, near, model, method = "auto";
  std::optional<OrientationForm> orientation;
  std::vector<std::string> locks;
  bool json = false;
  bool stats = false;
  bool trace = false;
};

struct JacobianOptions {
  std::string kind, euler, frame, wrench;

  [[nodiscard]] bool is_asked() const { return !(kind + euler + frame + wrench).empty(); }
};

struct FkOptions {
  RobotOptions robot;
  JacobianOptions jacobian;
  std::string q, joints_file;
  bool json = false;
};

struct DeriveOptions {
  RobotOptions robot;
  TargetOptions target;
  std::string output = "-", format;
  std::optional<Book> book;
  bool json = false;
};

struct ExportOptions {
  RobotOptions robot;
  TargetOptions target;
  std::string output, format, prefix, size = "1200x900";
  std::optional<Wiring> wiring;
};

struct RenderOptions {
  RobotOptions robot;
  TargetOptions target;
  std::string output, extension, q, size = "1200x900", view = "angled", background = "theme";
  double label_size = 1;
  bool dark = false, gallery = false, path = false;
};

struct ReachOptions {
  RobotOptions robot;
  std::string targets_file, move_base, output;
  std::optional<OrientationForm> orientation;
};

struct GradeOptions {
  std::string exercise, answers, roster, output = "-";
  bool gradebook = false;
};

struct SheetsOptions {
  std::string exercise, roster, output, key;
};

struct FollowOptions {
  RobotOptions robot;
  std::string targets_file, text, near, output, format, link, mode;
  std::optional<OrientationForm> orientation;
  std::optional<Wiring> wiring;
  bool joint_moves = false, json = false;
};

struct TrainOptions {
  RobotOptions robot;
  TrainingConfig config;
  std::string output, kind = "mixture", data = "all", rewards;
  bool position_only = false, json = false;
};

struct StreamOptions {
  double scale = 1, smoothing = 0;
  std::string offset;
  std::optional<OrientationForm> orientation;
};

struct LiveOptions {
  RobotOptions robot;
  StreamOptions stream;
  std::string port;
  std::optional<Wiring> wiring;
};

struct WindowOptions {
  RobotOptions robot;
  std::string size, report;
  StreamOptions stream;
  bool streams = false;
  double scale = 0;  ///< 0 follows the display
  bool dark = false, gallery = false;
};

/// Each returns the exit status, or what was wrong with its input.
[[nodiscard]] Result<int> run_solve(const SolveOptions& options);
[[nodiscard]] Result<int> run_fk(const FkOptions& options);
[[nodiscard]] Result<int> run_describe(const RobotOptions& options);
[[nodiscard]] Result<int> run_derive(const DeriveOptions& options);
[[nodiscard]] Result<int> run_export(const ExportOptions& options);
[[nodiscard]] Result<int> run_render(const RenderOptions& options);
/// The same for a scene that is at hand.
[[nodiscard]] Result<int> render_scene(const Scene& scene, const RenderOptions& options);
[[nodiscard]] Result<int> run_reach(const ReachOptions& options);
[[nodiscard]] Result<int> run_race(const RaceOptions& options);
[[nodiscard]] Result<int> run_follow(const FollowOptions& options);
[[nodiscard]] Result<int> run_train(const TrainOptions& options);
[[nodiscard]] Result<int> run_live(const LiveOptions& options);
[[nodiscard]] Result<int> run_lessons(bool as_json);
[[nodiscard]] Result<int> run_grade(const GradeOptions& options);
[[nodiscard]] Result<int> run_sheets(const SheetsOptions& options);

/// Parses the arguments and runs the command. With no command, it calls `open_window`.
[[nodiscard]] int run_command_line(int argc, const char* const* argv, Result<int> (*open_window)(const WindowOptions&));

}  // namespace iklab
