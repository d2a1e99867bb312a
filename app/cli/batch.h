#pragma once

#include <functional>
#include <span>

#include "core/ik/serial/serial_solver.h"
#include "core/io/tables/pose_files.h"

namespace iklab {

struct BatchTotals {
  long targets = 0;
  long unsolved = 0;
  double solve_seconds = 0;  ///< processor time in the solver alone, over all threads
};

/// Appends what is printed for an answer, which it may change. It is called from several threads at once.
using AnswerPrinter = std::function<void(long row, const IkQuery&, IkResult&, std::string& text)>;

/// Solves the queries on every core, and prints their answers in order. One core first does what is to be done
/// `meanwhile`.
void solve_block(const SerialSolver& solver, std::span<const IkQuery> queries, const AnswerPrinter& printer,
                 BatchTotals& totals, const std::function<void()>& meanwhile = {});

/// Solves a whole file a block at a time, so that memory does not grow with it. With `rows` known, a terminal
/// is shown the progress.
[[nodiscard]] Result<BatchTotals> solve_file(const SerialSolver& solver, PoseFile& file, const IkQuery& pattern,
                                             const AnswerPrinter& printer, std::optional<long> rows);

}  // namespace iklab
