#include "core/ik/batch/batch_solver.h"

#include <chrono>
#include <map>
#include <mutex>

#include "core/platform/large_pages.h"
#include "core/platform/parallel.h"

namespace iklab {
namespace {

/// So many rows are read, solved and named together. A result is large, and these stay in the nearest cache.
constexpr int kRowsTogether = 2 * kLanes;

/// Every row has its place in `answers`, once it is known how many solutions the rows before it have. So a share is put
/// aside until it is its turn.
class Assembly {
 public:
  explicit Assembly(std::int64_t rows) : rows_(rows) {}

  void add(std::int64_t number, BatchAnswers& share) {
    const std::lock_guard lock(mutex_);
    if (number != next_) {
      std::swap(waiting_[number], share);
      return;
    }
    append(share);
    for (; !waiting_.empty() && waiting_.begin()->first == next_; waiting_.erase(waiting_.begin()))
      append(waiting_.begin()->second);
  }

  BatchAnswers answers;

 private:
  void append(const BatchAnswers& share) {
    // Room that is never written costs nothing, and growing would copy everything. So judge by the rows so far, amply.
    const auto make_room = [&](auto& column, const auto& more) {
      const size_t needed = column.size() + more.size(), done = answers.targets.size() + share.targets.size();
      if (needed <= column.capacity()) return;
      const double each = static_cast<double>(needed) / static_cast<double>(done);
      column.reserve(needed + static_cast<size_t>(1.25 * each * static_cast<double>(rows_ - done)));
      prefer_large_pages(column.data(), column.capacity() * sizeof(column[0]));
    };
    make_room(answers.targets, share.targets);
    make_room(answers.first, share.first);
    make_room(answers.solutions, share.solutions);
    make_room(answers.q, share.q);
    answers.append(share);
    ++next_;
  }

  std::int64_t rows_, next_ = 0;
  std::map<std::int64_t, BatchAnswers> waiting_;
  std::mutex mutex_;
};

}  // namespace

void BatchSolver::solve(std::span<const IkQuery> queries, BatchAnswers& answers) const {
  std::array<IkResult, kRowsTogether> results;
  for (size_t first = 0; first < queries.size(); first += kRowsTogether) {
    const size_t size = std::min<size_t>(kRowsTogether, queries.size() - first);
    solver_->solve(queries.subspan(first, size), {results.data(), size});
    for (size_t i = 0; i < size; ++i) answers.append(results[i], namer_.name(results[i]));
  }
}

std::optional<BatchAnswers> BatchSolver::solve_all(std::int64_t rows, const IkQuery& pattern, const RowReader& read,
                                                   const std::function<bool()>& cancelled) const {
  constexpr int kShareRows = 32 * kRowsTogether;
  constexpr std::chrono::milliseconds kPatience(50);
  Assembly assembly(rows);
  std::atomic<std::int64_t> next_share = 0;
  std::atomic<bool> stops = false;
  auto next_question = std::chrono::steady_clock::now() + kPatience;
  on_every_core((rows + kShareRows - 1) / kShareRows, [&](bool is_caller) {
    std::vector<IkQuery> queries(kRowsTogether, pattern);
    for (IkQuery& query : queries) query.want_nearest = false;
    BatchAnswers share;
    for (std::int64_t number = next_share++; number * kShareRows < rows && !stops; number = next_share++) {
      share.clear();
      const std::int64_t end = std::min(rows, (number + 1) * kShareRows);
      for (std::int64_t first = number * kShareRows; first < end && !stops; first += kRowsTogether) {
        const auto size = static_cast<size_t>(std::min<std::int64_t>(kRowsTogether, end - first));
        for (size_t i = 0; i < size; ++i) read(first + static_cast<std::int64_t>(i), queries[i]);
        solve({queries.data(), size}, share);
        if (!is_caller || std::chrono::steady_clock::now() < next_question) continue;
        stops = cancelled();
        next_question = std::chrono::steady_clock::now() + kPatience;
      }
      if (!stops) assembly.add(number, share);
    }
  });
  if (stops) return std::nullopt;
  return std::move(assembly.answers);
}

}  // namespace iklab
