#pragma once

// What a `Kinematics` holds, and the checks that stand between its caller and the core.

#include <mutex>

#include "core/editor/posing.h"
#include "core/ik/batch/batch_solver.h"
#include "iklab/iklab.h"

namespace iklab {

/// A scene with the solvers that have been asked of it so far.
class PreparedRobot {
 public:
  struct ChainSolver {
    ChainSolver(const Chain& chain, Task task, const SolverOptions& options)
        : serial(chain, task, options), batch(serial) {}
    ChainSolver(const ChainSolver&) = delete;  // `batch` points to `serial`

    SerialSolver serial;
    BatchSolver batch;
  };

  PreparedRobot(Scene opened, std::vector<std::string> assumed, std::vector<std::string> flaws);
  /// The same robot's notes, with another scene.
  [[nodiscard]] std::shared_ptr<const PreparedRobot> with(Scene changed) const;

  /// `options` may not name a textbook method. The solver lasts as long as this does.
  [[nodiscard]] const ChainSolver& solver(Task task, const SolverOptions& options) const;
  /// Null if there is nothing to collide with. The first call reads the robot's meshes.
  [[nodiscard]] const Collider* collider() const;

  [[nodiscard]] const Chain& chain() const { return joints.chain; }
  /// Throws unless the robot is a serial chain. `what` is the subject of the message, such as "a Jacobian".
  void require_chain(std::string_view what) const;
  /// The independent joints' values. Throws unless there is one for each, and each is finite.
  [[nodiscard]] JointVector checked_joints(std::span<const double> values) const;
  /// A body or a closed chain with its independent joints at `q`. Its loops may not close.
  [[nodiscard]] SolveResult whole_at(const JointVector& q) const;
  /// The configuration of the scene with these independent joints. Throws if a closed chain cannot be assembled so.
  [[nodiscard]] JointVector configuration(std::span<const double> values) const;

  Scene scene;
  std::vector<std::string> notes, warnings;
  std::shared_ptr<const IkSolver> whole;  ///< null for a serial chain
  Limb joints;                            ///< the independent ones
  Task own;                               ///< the most that they can match
  int own_rank = 0;

 private:
  /// The task's kind and plane, the locked joints, whether limits are on, and whether it only searches.
  using Key = std::tuple<TaskKind, bool, unsigned long long, bool, bool>;
  mutable std::mutex mutex_;
  mutable std::map<Key, std::unique_ptr<const ChainSolver>> solvers_;
  mutable std::optional<std::shared_ptr<const Collider>> collider_;
};

/// The value, or else the error as an exception.
template <class Exception = std::invalid_argument, class T>
T or_throw(Result<T> result) {
  if (!result) throw Exception(result.error().message);
  return std::move(*result);
}

/// Whether the number is finite, and no more than 1000 km or a million radians.
[[nodiscard]] inline bool is_moderate(double value) { return std::abs(value) < kLongestLength; }

[[nodiscard]] Kinematics::Matrix matrix_by_rows(const Pose& pose);
/// A rounded rotation becomes the nearest true one. Throws if it is no pose.
[[nodiscard]] Pose checked_pose(const Kinematics::Matrix& rows);
[[nodiscard]] TaskKind checked_task(Kinematics::Task task);
[[nodiscard]] inline std::vector<double> listed_joints(const JointVector& q) { return {q.begin(), q.end()}; }

}  // namespace iklab
