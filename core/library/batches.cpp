// Every solution for many targets of a serial chain. The caller gets views of the solver's own columns.

#include <fmt/format.h>

#include <atomic>

#include "core/library/chain_request.h"
#include "core/library/target_reader.h"
#include "core/model/limits.h"
#include "core/platform/parallel.h"

namespace iklab {
namespace {

/// The joint values that differ from row to row.
class RowJoints {
 public:
  RowJoints(const Chain& chain, const Kinematics::Targets& targets, ChainRequest& request)
      : near_(targets.near), dof_(chain.dof()) {
    for (const auto& [name, values] : targets.locks) {
      locks_.emplace_back(checked_joint_name(chain, name), values);
      request.how.locked.set(locks_.back().first);
    }
    locked_ = request.how.locked;
  }

  /// False if one of them is not a value that a joint can have, which is then left as it was.
  bool read_into(std::int64_t row, JointVector& q) const {
    bool is_sound = true;
    const auto set = [&](int joint, double value) {
      is_sound = is_sound && is_moderate(value);
      if (is_sound) q[joint] = value;
    };
    for (int i = 0; near_ != nullptr && i < dof_; ++i) {
      if (!locked_[i]) set(i, near_[row * dof_ + i]);
    }
    for (const std::pair<int, const double*>& lock : locks_) set(lock.first, lock.second[row]);
    return is_sound;
  }

 private:
  const double* near_;
  int dof_;
  JointSet locked_;
  std::vector<std::pair<int, const double*>> locks_;
};

/// Puts each angle on the turn that is nearest to where its row has the arm.
void take_nearest_turns(const Chain& chain, const RowJoints& joints, const JointVector& usual, BatchAnswers& answers) {
  constexpr std::int64_t kShare = 4096;
  const std::int64_t rows = std::ssize(answers.targets);
  const int dof = chain.dof();
  in_parallel(static_cast<int>((rows + kShare - 1) / kShare), [&](int share) {
    JointVector near = usual;
    for (std::int64_t row = share * kShare; row < std::min(rows, (share + 1) * kShare); ++row) {
      joints.read_into(row, near);
      const double* const wanted = near.data();
      for (std::int64_t i = answers.first[row]; i < answers.first[row + 1]; ++i) {
        double* const q = &answers.q[i * dof];
        bool is_on_nearest_turn = true;
        for (int j = 0; j < dof; ++j) is_on_nearest_turn &= std::abs(q[j] - wanted[j]) < kPi;
        if (is_on_nearest_turn) continue;
        Eigen::Map<Eigen::VectorXd> kept(q, dof);
        kept = turns_near(chain, kept, near, answers.solutions[i].within_limits);
      }
    }
  });
}

Kinematics::Batch columns_viewed(const std::shared_ptr<const BatchAnswers>& answers) {
  const auto view = [&]<class T, class Rows, class Row, class Field>(Kinematics::Column<T>& column, const Rows& rows,
                                                                     Field Row::*field) {
    static_assert(sizeof(T) == sizeof(Field));
    column = {{answers, rows.empty() ? nullptr : &(rows.front().*field)}, rows.size(), sizeof(Row)};
  };
  using OfSolution = BatchAnswers::OfSolution;
  Kinematics::Batch batch;
  batch.first = {{answers, answers->first.data()}, answers->first.size()};
  batch.q = {{answers, answers->q.data()}, answers->q.size()};
  view(batch.status, answers->targets, &BatchAnswers::OfTarget::status);
  view(batch.complete, answers->targets, &BatchAnswers::OfTarget::complete);
  view(batch.branch, answers->solutions, &OfSolution::branch);
  view(batch.position_error, answers->solutions, &OfSolution::position_error);
  view(batch.orientation_error, answers->solutions, &OfSolution::orientation_error);
  view(batch.within_limits, answers->solutions, &OfSolution::within_limits);
  view(batch.singular, answers->solutions, &OfSolution::singular);
  view(batch.collides, answers->solutions, &OfSolution::collides);
  view(batch.family_dimension, answers->solutions, &OfSolution::family_dimension);
  static_assert(static_cast<int>(Exactness::Exact) == 0);
  view(batch.inexact, answers->solutions, &OfSolution::exactness);
  return batch;
}

}  // namespace

Kinematics::Batch Kinematics::solve_all(const Targets& targets, const Options& options, const Cancel& cancel) const {
  const PreparedRobot& robot = *prepared_;
  robot.require_chain("a batch of targets");
  const TargetReader reader(robot.chain(), targets.task, targets.form, targets.width);
  ChainRequest request(robot, options);
  if (request.how.method != nullptr)
    throw std::invalid_argument("a textbook method takes one target at a time; a batch may use the search");
  request.query.want_clearance = false;
  const RowJoints joints(robot.chain(), targets, request);
  const PreparedRobot::ChainSolver& solver = robot.solver(reader.task(), request.how);
  const bool heeds_rounding = TargetReader::heeds_rounding(solver.serial) && !options.tolerance;

  if (cancel && cancel()) throw Cancelled();
  // Rows are checked as they are read, which saves a pass over them. A bad one stops the batch.
  std::atomic<bool> has_bad_row = false;
  const auto read_row = [&](std::int64_t row, IkQuery& query) {
    const double* numbers = targets.numbers + row * targets.width;
    if (!reader.read_into(numbers, query.target) || !joints.read_into(row, query.q)) {
      has_bad_row = true;
    } else if (heeds_rounding) {
      reader.read_rounding(numbers, solver.serial, query.rounding);
    }
  };
  std::optional<BatchAnswers> answers =
      solver.batch.solve_all(static_cast<std::int64_t>(targets.rows), request.query, read_row,
                             [&] { return has_bad_row || (cancel && cancel()); });
  for (size_t row = 0; has_bad_row && row < targets.rows; ++row) {
    const double* numbers = targets.numbers + row * targets.width;
    if (!reader.read_into(numbers, request.query.target))
      throw std::invalid_argument(fmt::format("row {}: {}", row, reader.read(numbers).error().message));
    if (!joints.read_into(static_cast<std::int64_t>(row), request.query.q))
      throw std::invalid_argument(fmt::format("row {}: a joint's value is not finite, or is too large", row));
  }
  if (!answers) throw Cancelled();
  if (targets.near != nullptr || !options.near.empty())
    take_nearest_turns(robot.chain(), joints, request.query.q, *answers);
  return columns_viewed(std::make_shared<const BatchAnswers>(std::move(*answers)));
}

std::string Kinematics::branch_name(std::uint16_t code) { return iklab::branch_name(code); }

}  // namespace iklab
