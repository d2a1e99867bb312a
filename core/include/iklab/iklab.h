#pragma once

// iklab's kinematics for other programs. This is the one header that is installed, and what it declares is kept
// working from release to release. Lengths are metres, angles are radians, and poses are in the base link's frame.

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace iklab {

class PreparedRobot;

/// A robot, ready to solve. It never changes, it is cheap to copy, and any number of threads may use it at once.
///
/// Bad arguments throw std::invalid_argument. A robot that cannot be opened, or cannot do what is asked, throws
/// std::runtime_error. A target that is out of reach is no error.
class Kinematics {
 public:
  using Position = std::array<double, 3>;
  using Quaternion = std::array<double, 4>;  ///< w, x, y, z
  using Matrix = std::array<double, 16>;     ///< a 4 × 4 pose, by rows
  /// Long work asks this now and then on the calling thread, and throws `Cancelled` if it is true.
  using Cancel = std::function<bool()>;
  struct Cancelled : std::runtime_error {
    Cancelled() : std::runtime_error("the work was cancelled") {}
  };

  // Opening a robot.

  /// Opens one serial chain of a preset or a file. `base` and `tip` name the links at the chain's ends. What it throws
  /// names the file, the line and the cause.
  explicit Kinematics(const std::string& robot, const std::string& base = "", const std::string& tip = "");

  struct Source {
    std::string name;                 ///< a preset, a file, a folder or a zip
    std::optional<std::string> text;  ///< the content, if the file is not to be read; `name` then gives the format
    std::string base, tip;
    std::map<std::string, std::string> arguments;  ///< of a xacro
    std::string dh;                                ///< "standard" or "modified", for a table that does not say
    bool whole = false;                            ///< take the robot as a body, with a target on each limb
  };
  /// Opens whatever the commands do, bodies and closed chains included.
  [[nodiscard]] static Kinematics open(const Source& source);

  struct DhRow {
    double a = 0, alpha = 0, d = 0, theta = 0;  ///< the joint's value is added to `theta`, or if it slides to `d`
    bool prismatic = false;
    std::optional<std::array<double, 2>> limits;
  };
  [[nodiscard]] static Kinematics from_dh(const std::vector<DhRow>& rows, bool modified = false);
  /// From the home pose and each joint's screw axis (ω, v), in the base's frame or else the tool's.
  [[nodiscard]] static Kinematics from_screws(const Matrix& home, const std::vector<std::array<double, 6>>& screws,
                                              bool in_body_frame = false);

  // What it is.

  /// What the tool must match. Each includes the position.
  enum class Task { Position, Heading, Elevation, Pointing, Pose };
  enum class Kind { Chain, Body, ClosedChain };
  struct Joint {
    std::string name;
    bool prismatic = false;
    bool periodic = true;  ///< a whole turn leaves the robot as it was
    std::optional<std::array<double, 2>> limits;
  };
  struct Description {
    std::string name;
    Kind kind = Kind::Chain;
    std::vector<Joint> joints;  ///< the independent ones: a closed chain's motors
    std::vector<std::string> links;
    std::string base, tip;
    std::vector<double> q;           ///< the robot's own configuration
    Task task = Task::Position;      ///< the most that its joints can match
    double size = 1;                 ///< the length that tolerances scale with
    std::optional<Matrix> plane;     ///< of a planar robot: a frame whose x and y span it
    Position last_link = {1, 0, 0};  ///< the direction in the tool's frame whose elevation is meant
    bool limits_on = true;
    double deviation = 0;   ///< if rounding keeps it from being a special arm: by how much, in arm sizes and radians
    std::string structure;  ///< what is special about a chain's axes, and how it is solved
    std::vector<std::string> notes, warnings;  ///< what was assumed in reading it, and what is wrong with its file
  };
  [[nodiscard]] Description describe() const;
  /// The independent joints, from base to tip.
  [[nodiscard]] std::vector<std::string> joint_names() const;
  [[nodiscard]] static std::vector<std::string> preset_names();
  /// The textbook's iterative methods.
  [[nodiscard]] static std::vector<std::string> method_names();

  // Forward kinematics.

  struct ToolPose {
    Position position;
    Quaternion orientation;
  };
  /// A closed chain keeps the assembly mode that it is in, and a floating body's base stays where it is.
  [[nodiscard]] ToolPose forward(const std::vector<double>& q) const;
  [[nodiscard]] Matrix forward_matrix(const std::vector<double>& q) const;
  /// The same on every core, for `rows` configurations that follow each other. It writes 16 numbers for each.
  void forward_all(const double* q, std::size_t rows, double* matrices, const Cancel& cancel = {}) const;
  struct NamedMatrix {
    std::string name;
    Matrix pose;
  };
  [[nodiscard]] std::vector<NamedMatrix> link_poses(const std::vector<double>& q) const;
  /// Every pose that a closed chain's tool can have with its motors at `q`.
  [[nodiscard]] std::vector<NamedMatrix> assembly_modes(const std::vector<double>& q) const;

  struct JacobianForm {
    /// "geometric" or "analytic", with the linear rows first; or "space" or "body", with the angular rows first.
    std::string kind = "geometric";
    std::string euler;  ///< the analytic one's angles: "ZYZ" if it is empty
    std::string frame;  ///< for "geometric" and "space": "base", "tool" or a DH frame's number
  };
  /// A chain's 6 × n Jacobian, by rows.
  [[nodiscard]] std::vector<double> jacobian(const std::vector<double>& q, const JacobianForm& form) const;
  [[nodiscard]] std::vector<double> jacobian(const std::vector<double>& q) const;
  void jacobian_all(const double* q, std::size_t rows, const JacobianForm& form, double* jacobians,
                    const Cancel& cancel = {}) const;
  /// Of the rows of the geometric Jacobian that the chain's own task constrains.
  struct Dexterity {
    std::vector<double> singular_values;
    double manipulability = 0, condition_number = 0;
    double clearance = 0;  ///< the least singular value over the greatest, with lengths in arm sizes
    bool singular = false;
  };
  [[nodiscard]] Dexterity dexterity(const std::vector<double>& q) const;

  // Inverse kinematics.

  struct Posture {
    std::vector<double> q;  ///< one value for each of `joint_names`
    std::string branch;     ///< such as "elbow-up"
    bool within_limits = true;
    bool singular = false;
    int family_dimension = 0;  ///< above 0, this stands for a continuum of postures
    /// If not, it misses by rounding in the target or in the robot's file: by at most 0.2% of the arm's size and 0.2°.
    bool exact = true;
  };
  struct Postures {
    std::vector<Posture> all;  ///< those beyond a joint limit too; none if the target is out of reach
    bool complete = false;     ///< if not, a search found these, and there may be others
  };
  /// Every posture of a chain that puts the tool there. Redundant joints keep their values in `near` if they can.
  /// Without it, they keep those of the robot's own posture. `solve` takes other tasks, and says more.
  [[nodiscard]] Postures inverse(const Position& position, const std::optional<Quaternion>& orientation = {},
                                 const std::vector<double>& near = {}) const;

  /// A number counts as rounded to the fewest digits that spell it, as if it had been typed.
  struct Target {
    /// The position: x, y, z, or only x, y in a planar robot's plane. Then the orientation in `form`; or with no
    /// form, the task's heading, its elevation, or the direction of the tool's z axis.
    std::vector<double> numbers;
    Task task = Task::Position;
    /// "wxyz", "xyzw", "rotvec", "rotation" (3 × 3, by rows), or an Euler sequence such as "ZYZ" or "xyz". With
    /// "matrix", all of `numbers` is a `Matrix`. Of any of these, only the task's part counts.
    std::string form;
    std::string link;  ///< of a body; if it is empty, that of the first target that is not pinned

    [[nodiscard]] static Target pose(const Matrix& T, Task part = Task::Pose) {
      return {{T.begin(), T.end()}, part, "matrix", ""};
    }
  };
  /// These are for a chain.
  struct Options {
    /// Where the arm is. It decides whole turns, redundant joints, a family's member, and where a method starts.
    std::vector<double> near;
    std::map<std::string, double> locks;  ///< joints that keep these values
    /// A length and an angle: every branch that comes this close is listed. Zeros ask for exact solutions alone.
    std::optional<std::array<double, 2>> tolerance;
    std::string method;        ///< empty for every solution; "search" for one that is allowed; or one of `method_names`
    std::optional<int> steps;  ///< these three are for a textbook method
    std::optional<double> step_size, damping;
  };
  enum class Status : std::uint8_t {
    Solved,
    Excluded,     ///< there are solutions, and each breaks a limit or collides
    Unreachable,  ///< there is none
    NotFound,     ///< none was found, and there may be one
  };
  struct Violation {
    bool is_collision = false;
    std::string what;     ///< the joint that is beyond its limit, or the link that collides
    std::string against;  ///< the obstacle, such as "sphere 1", or the other link
    double by = 0;
  };
  struct Solution : Posture {
    double position_error = 0, orientation_error = 0;
    std::vector<Violation> violations;  ///< none if it is allowed; limits count only while they are on
    std::optional<double> clearance;    ///< the least gap, if there is anything to collide with
  };
  struct Answer {
    Status status = Status::NotFound;
    std::string method;  ///< "closed-form", "algebraic", "search", or the one that was asked for
    bool complete = false;
    std::vector<Solution> solutions;
    std::optional<Solution> nearest;            ///< if there are none
    std::vector<std::string> free_joints;       ///< the redundant ones, which kept their values in `near` if they could
    std::string summary;                        ///< in sentences
    std::string outcome;                        ///< how a textbook method's run ended
    std::vector<std::vector<double>> iterates;  ///< its guess, and then q after each step
  };
  /// What `iklab solve` gives.
  [[nodiscard]] Answer solve(const Target& target, const Options& options) const;
  [[nodiscard]] Answer solve(const Target& target) const;
  /// For several links of a body at once. Its other targets stay as they are.
  [[nodiscard]] Answer solve_body(const std::vector<Target>& targets) const;

  // Batches.

  /// Rows of numbers, each as in a `Target`. They stay the caller's.
  struct Targets {
    const double* numbers = nullptr;
    std::size_t rows = 0, width = 0;
    Task task = Task::Position;
    std::string form;
    const double* near = nullptr;                ///< a configuration for each row, in place of the options' one
    std::map<std::string, const double*> locks;  ///< joints that have a value for each row
  };
  /// A view of one field of a batch, which keeps that alive.
  template <class T>
  struct Column {
    std::shared_ptr<const void> start;
    std::size_t size = 0, stride = sizeof(T);  ///< the stride is in bytes

    T operator[](std::size_t index) const {
      T value;
      std::memcpy(&value, static_cast<const char*>(start.get()) + index * stride, sizeof(T));
      return value;
    }
  };
  struct Batch {
    // For each target. Target i has the solutions from `first[i]` up to `first[i + 1]`.
    Column<Status> status;
    Column<bool> complete;
    Column<std::int64_t> first;
    // For each solution.
    Column<double> q;              ///< its joints, one solution after another
    Column<std::uint16_t> branch;  ///< for `branch_name`; equal names have equal codes
    Column<double> position_error, orientation_error;
    Column<bool> within_limits, singular, collides;
    Column<std::uint8_t> family_dimension;
    Column<std::uint8_t> inexact;  ///< 0 for an exact solution
  };
  /// Every solution for each of a chain's targets, on every core.
  [[nodiscard]] Batch solve_all(const Targets& targets, const Options& options, const Cancel& cancel = {}) const;
  [[nodiscard]] static std::string branch_name(std::uint16_t code);

  // Limits and collisions.

  /// What keeps `q` from being allowed: each broken limit, if limits are on, and the deepest collision.
  [[nodiscard]] std::vector<Violation> violations(const std::vector<double>& q) const;
  /// The least gap to an obstacle, which is negative in a collision. With nothing to collide with it is infinite.
  [[nodiscard]] double clearance(const std::vector<double>& q) const;

  // Paths.

  struct PathOptions {
    std::vector<double> near;  ///< start on the nearest branch that can follow the whole path
    std::string branch;        ///< start on this branch, or in this working mode
    bool joint_moves = false;  ///< go from each target to the next by a joint move, and not along a line
    double tool_speed = 0;     ///< in metres a second; 0 for the usual
  };
  struct Motion;
  /// One continuous joint path along straight lines through the targets, as `iklab follow` gives it.
  [[nodiscard]] Motion follow(const Targets& targets, const PathOptions& options, const Cancel& cancel = {}) const;

  // Symbols and files.

  /// What `iklab derive --json` prints, with expressions in SymPy's syntax: for `task`, or else for the robot's own.
  [[nodiscard]] std::string derivation_json(std::optional<Task> task = {}) const;
  [[nodiscard]] std::string derivation_text(std::optional<Task> task = {}) const;
  struct File {
    std::string bytes;
    std::vector<std::string> warnings;
  };
  /// The robot in one of the formats of `iklab export`, or with none in that of `path`'s extension. `path` is where it
  /// is going to be, and is not written. "iklab" is a scene for the window.
  [[nodiscard]] File exported(const std::string& format, const std::string& path = "") const;

  // Each of these gives another robot.

  struct Obstacle {
    enum class Shape { Sphere, Box, Capsule, Floor };
    Shape shape = Shape::Sphere;
    /// A capsule lies along its z, and a floor fills all below its xy plane.
    Matrix pose = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    /// A box's half sides. A sphere's or a capsule's radius is the first, and a capsule's half length the last.
    Position size = {1, 1, 1};
  };
  /// They replace any that it had.
  [[nodiscard]] Kinematics with_obstacles(const std::vector<Obstacle>& obstacles, bool self_collision = false) const;
  [[nodiscard]] Kinematics with_limits(bool on) const;
  /// With the tool at this pose in the frame of the present one.
  [[nodiscard]] Kinematics with_tool(const Matrix& T_tip_tool) const;
  /// With a configuration that the window lists under this name.
  [[nodiscard]] Kinematics with_saved_pose(const std::string& name, const std::vector<double>& q) const;
  [[nodiscard]] Kinematics posed(const std::vector<double>& q) const;
  /// With these targets, and moved to meet them: on the branch that is nearest to `q`, if that is given.
  [[nodiscard]] Kinematics aimed(const std::vector<Target>& targets, const std::vector<double>& q = {}) const;

 private:
  explicit Kinematics(std::shared_ptr<const PreparedRobot> prepared) : prepared_(std::move(prepared)) {}
  std::shared_ptr<const PreparedRobot> prepared_;
};

struct Kinematics::Motion {
  Kinematics robot;     ///< with the path in its scene
  std::string failure;  ///< where the robot stops and why; empty if it gets to the end
  std::vector<std::string> cautions;
  std::vector<double> q;           ///< the joints at each target that is reached, one target after another
  std::vector<double> trajectory;  ///< the joints at each tick, as far as the robot gets, from rest to rest
  double tick = 0;                 ///< in seconds
};

}  // namespace iklab
