#pragma once

#include "core/ik/batch/branch_code.h"

namespace iklab {

/// Gives the names and the order that `identify` does with no earlier branches, but prepares once for many targets.
class BatchNamer {
 public:
  /// The solver must outlive it.
  explicit BatchNamer(const SerialSolver& solver);

  struct Named {
    int solution;  ///< its index in the result
    BranchCode code;
  };
  using Names = FixedVector<Named, 32>;
  [[nodiscard]] Names name(const IkResult& result) const;

 private:
  static constexpr int kSlots = 8;

  void match_roots_to_slots();
  /// False where a solution is between two names, or two have the same.
  [[nodiscard]] bool name_by_slots(const IkResult& result, Names& names) const;
  [[nodiscard]] Names name_slowly(const Solutions& solutions) const;

  const SerialSolver* solver_;
  std::optional<BranchNamer> namer_;  ///< if the same one serves whatever values the held joints have
  bool has_words_ = false;
  std::array<BranchCode, kSlots> code_of_slot_{};
  /// A bend changes sign just where a subproblem's two roots merge, so each of the roots in `IkResult::roots` has one
  /// name.
  std::array<int, kSlots> slot_of_root_{};
  unsigned known_roots_ = 0;
};

}  // namespace iklab
