#pragma once

#include <functional>
#include <span>

#include "core/formats/pose_files.h"
#include "core/solve/solver.h"

namespace iklab {

struct BatchTotals {
  long targets = 0;
  long unsolved = 0;
  double solve_seconds = 0;  ///< processor time in the solver alone, over all threads
};

/// Turns an answer into the text to print. It is called from several threads at once.
using AnswerPrinter = std::function<std::string(long row, const Request&, const Answer&)>;

/// Solves the requests on every core, and prints their answers in order.
void solve_block(const Solver& solver, std::span<const Request> requests, const AnswerPrinter& printer,
                 BatchTotals& totals);

/// Solves a whole file a block at a time, so that memory does not grow with it. With `rows` known, a terminal
/// is shown the progress.
[[nodiscard]] Result<BatchTotals> solve_file(const Solver& solver, PoseFile& file, const Request& pattern,
                                             const AnswerPrinter& printer, std::optional<long> rows);

}  // namespace iklab
