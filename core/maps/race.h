#pragma once

#include "core/maps/grid.h"
#include "core/solve/solver.h"

namespace iklab {

/// How one method did over many targets.
struct RaceRow {
  std::string_view name, title;
  std::optional<std::string> unfit;
  int solved = 0;
  std::optional<double> median_steps;  ///< of the runs that converged; a search does not count them
  double seconds = 0;                  ///< per target, failures included
};

struct Race {
  int targets = 0;  ///< run so far
  std::vector<RaceRow> rows;
};

/// Gives every method, and then the search, the same reachable targets and the same random guesses.
[[nodiscard]] Race race_methods(const Chain& chain, Task task, const SchemeSettings& settings, int targets,
                                std::uint64_t seed, const Progress<Race>& progress = {});

}  // namespace iklab
