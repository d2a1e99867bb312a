#include "core/ik/batch/batch_solver.h"

#include "core/platform/parallel.h"

namespace iklab {

void BatchSolver::solve(std::span<const IkQuery> queries, BatchAnswers& answers) const {
  IkResult result;
  for (IkQuery query : queries) {
    query.want_nearest = false;
    solver_->solve(query, result);
    answers.append(result, identify(*solver_, result.solutions));
  }
}

std::optional<BatchAnswers> BatchSolver::solve_all(std::int64_t rows, const IkQuery& pattern, const RowReader& read,
                                                   const std::function<bool()>& cancelled) const {
  constexpr int kShare = 64;
  BatchAnswers answers;
  std::vector<BatchAnswers> shares(16);
  for (std::int64_t done = 0; done < rows; done += kShare * std::ssize(shares)) {
    if (cancelled()) return std::nullopt;
    in_parallel(count(shares), [&](int share) {
      const std::int64_t first = std::min(rows, done + std::int64_t{share} * kShare);
      std::vector<IkQuery> queries(std::min<std::int64_t>(kShare, rows - first), pattern);
      for (int i = 0; i < count(queries); ++i) read(first + i, queries[i]);
      shares[share].clear();
      solve(queries, shares[share]);
    });
    for (const BatchAnswers& share : shares) answers.append(share);
  }
  return answers;
}

}  // namespace iklab
