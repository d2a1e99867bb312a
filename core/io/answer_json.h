#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/ik/batch/branch_code.h"

namespace iklab {

/// Writes a serial chain's answers as `iklab solve --json` prints them. It is the one piece of JSON that is formatted
/// by hand, since a library's tree of an answer costs many times as much as solving it.
class AnswerWriter {
 public:
  /// `collider` is what the solutions were judged by. It and the chain must outlive the writer.
  AnswerWriter(const Chain& chain, bool limits_on, const Collider* collider);

  struct Entry {
    const Solution* solution;
    BranchCode branch;
  };
  /// Appends one line, without its newline, in which the `entries` are the answer's solutions.
  void append(const IkResult& answer, std::span<const Entry> entries, std::string& text) const;

 private:
  class Line;
  /// `branch` is nothing for the nearest pose.
  void append_solution(const Solution& solution, std::optional<BranchCode> branch, Line& line) const;
  [[nodiscard]] std::string collision_of(const Contact& contact) const;

  const Chain& chain_;
  bool limits_on_;
  const Collider* collider_;
  std::vector<std::string> beyond_limit_;  ///< for each joint, how its violation starts
};

}  // namespace iklab
