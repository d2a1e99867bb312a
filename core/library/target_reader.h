#pragma once

#include "core/io/tables/orientation.h"
#include "core/library/prepared_robot.h"

namespace iklab {

/// Makes targets of rows of numbers that are laid out as in a `Kinematics::Target`.
class TargetReader {
 public:
  /// Throws if `width` numbers are no target in that form. The chain must outlive it.
  TargetReader(const Chain& chain, Kinematics::Task task, const std::string& form, size_t width);
  TargetReader(const Chain& chain, const Kinematics::Target& target)
      : TargetReader(chain, target.task, target.form, target.numbers.size()) {}

  [[nodiscard]] Task task() const { return task_; }
  [[nodiscard]] Result<Target> read(const double* row) const;
  /// The same for a batch. It is false for a row that `read` refuses, which leaves `target` as it was.
  [[nodiscard]] bool read_into(const double* row, Target& target) const;
  /// Whether the digits of a target can change what this solver answers.
  [[nodiscard]] static bool heeds_rounding(const SerialSolver& solver) {
    return solver.has_too_few_joints() || solver.ideal() != nullptr;
  }
  /// How a row that `read` takes is rounded, as far as that matters to the solver.
  void read_rounding(const double* row, const SerialSolver& solver, Rounding& rounding) const;

 private:
  /// From the position and then the orientation, as `make_target` takes them.
  [[nodiscard]] Result<Target> target_of(const std::vector<double>& values) const;

  const Chain& chain_;
  Task task_;
  std::optional<OrientationForm> form_;
  size_t width_;
  bool is_matrix_;
  std::vector<int> order_;  ///< where in a row each number of `target_of` is
};

}  // namespace iklab
