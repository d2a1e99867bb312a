#include "app/cli/batch.h"

#include <fmt/format.h>

#include <mutex>

#include "app/platform/terminal.h"
#include "core/platform/parallel.h"
#include "core/platform/thread_clock.h"

namespace iklab {
namespace {

constexpr int kBlockRows = 4096;
/// A thread takes this many at once. Its clock is read around them together, since that costs as much as a solve.
constexpr int kShareRows = 32;

/// Rows of a file that are solved together.
struct RowBlock {
  /// From a pipe it takes only what is there: the other program may be waiting for these answers before it sends more.
  void read(PoseFile& file, const IkQuery& pattern, bool with_digits, bool is_pipe) {
    queries.clear();
    do {
      IkQuery& query = queries.emplace_back(pattern);
      more = file.next(query.target, query.q);
      if (!goes_on()) return queries.pop_back();
      query.rounding = file.rounding(with_digits);
    } while (count(queries) < kBlockRows && (!is_pipe || file.has_input_waiting()));
  }
  [[nodiscard]] bool goes_on() const { return more && *more; }

  std::vector<IkQuery> queries;
  Result<bool> more = true;
};

}  // namespace

void solve_block(const SerialSolver& solver, std::span<const IkQuery> queries, const AnswerPrinter& printer,
                 BatchTotals& totals, const std::function<void()>& meanwhile) {
  static std::vector<std::string> texts;  // kept, since fresh memory for each block would cost as much as filling it
  const int shares = (count(queries) + kShareRows - 1) / kShareRows, others = meanwhile ? 1 : 0;
  texts.resize(shares);
  std::mutex totals_mutex;
  in_parallel(others + shares, [&](int item) {
    if (item < others) return meanwhile();
    thread_local std::vector<IkResult> answers(kShareRows);
    const int first = (item - others) * kShareRows, share = std::min(kShareRows, count(queries) - first);
    const double start = thread_cpu_seconds();
    solver.solve(queries.subspan(first, share), answers);
    const double seconds = thread_cpu_seconds() - start;
    std::string text = std::move(texts[item - others]);  // its neighbours are other threads'
    text.clear();
    long unsolved = 0;
    for (int i = 0; i < share; ++i) {
      printer(totals.targets + first + i, queries[first + i], answers[i], text);
      unsolved += answers[i].status == Status::Solved ? 0 : 1;
    }
    texts[item - others] = std::move(text);
    const std::lock_guard lock(totals_mutex);
    totals.solve_seconds += seconds;
    totals.unsolved += unsolved;
  });
  totals.targets += count(queries);
  for (const std::string& text : texts) std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

Result<BatchTotals> solve_file(const SerialSolver& solver, PoseFile& file, const IkQuery& pattern,
                               const AnswerPrinter& printer, std::optional<long> rows) {
  // Progress would garble answers that go to the same terminal.
  const bool shows_progress = rows.value_or(0) > kBlockRows && is_terminal(stderr) && !is_terminal(stdout);
  BatchTotals totals;
  RowBlock block, next;
  const std::function<void()> read_next = [&] { next.read(file, pattern, solver.has_too_few_joints(), !rows); };
  read_next();
  do {
    std::swap(block, next);
    // A file is read on while these are solved.
    const bool reads_ahead = rows && block.goes_on();
    solve_block(solver, block.queries, printer, totals, reads_ahead ? read_next : nullptr);
    if (!block.more) return block.more.error();
    if (shows_progress) fmt::print(stderr, "\r{} of {} targets{}", totals.targets, *rows, block.goes_on() ? "" : "\n");
    if (!reads_ahead && block.goes_on() && std::ferror(stdout) == 0) read_next();
  } while (block.goes_on() && std::ferror(stdout) == 0);
  return totals;
}

}  // namespace iklab
