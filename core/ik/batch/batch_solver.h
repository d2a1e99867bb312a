#pragma once

#include <functional>
#include <span>

#include "core/ik/batch/batch_answers.h"

namespace iklab {

/// Solves and names many targets of one chain. Any number of threads may use it at once.
class BatchSolver {
 public:
  /// The solver must outlive it.
  explicit BatchSolver(const SerialSolver& solver) : solver_(&solver), namer_(solver) {}

  /// Appends an answer for each query, on this thread.  They have no place for a nearest pose, so it is best not
  /// wanted.
  void solve(std::span<const IkQuery> queries, BatchAnswers& answers) const;

  /// Sets the target of a row, and its joints and rounding if the rows differ in those. `query` is `pattern`, as an
  /// earlier row left it. It is called from many threads, and must not throw.
  using RowReader = std::function<void(std::int64_t row, IkQuery& query)>;
  /// The same for `rows` queries, on every core. The calling thread asks `cancelled` some twenty times a second, and
  /// if that is true there is no result.
  [[nodiscard]] std::optional<BatchAnswers> solve_all(std::int64_t rows, const IkQuery& pattern, const RowReader& read,
                                                      const std::function<bool()>& cancelled) const;

 private:
  const SerialSolver* solver_;
  BatchNamer namer_;
};

}  // namespace iklab
