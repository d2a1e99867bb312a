#include "core/maps/race.h"

#include <chrono>

#include "core/model/limits.h"

namespace iklab {

Race race_methods(const Chain& chain, Task task, const SchemeSettings& settings, int targets, std::uint64_t seed,
                  const Progress<Race>& progress) {
  Race race;
  for (int i = 0; i < kSchemes; ++i) {
    const auto scheme = static_cast<Scheme>(i);
    race.rows.push_back({facts_of(scheme).name, facts_of(scheme).title, why_unfit(scheme, chain, task)});
  }
  race.rows.push_back({"search", "Search, with restarts"});
  const Solver search(chain, task, {.search_only = true});
  std::array<std::vector<int>, kSchemes> steps;
  const auto with_medians = [&] {
    for (int i = 0; i < kSchemes; ++i) {
      std::sort(steps[i].begin(), steps[i].end());
      if (!steps[i].empty())
        race.rows[i].median_steps = (steps[i][(steps[i].size() - 1) / 2] + steps[i][steps[i].size() / 2]) / 2.0;
    }
    return race;
  };
  Rng rng(seed);
  Answer answer;
  // On one thread, so that the methods' times compare.
  while (race.targets < targets && !progress.cancelled()) {
    const Request request{
        .target = target_at(chain, task.kind, tool_pose(chain, random_joints(chain, rng, settings.keep_limits))),
        .q = random_joints(chain, rng, settings.keep_limits),
        .limits_on = settings.keep_limits,
        .want_nearest = false};
    ++race.targets;
    for (int i = 0; i <= kSchemes; ++i) {
      RaceRow& row = race.rows[i];
      if (row.unfit) continue;
      const auto start = std::chrono::steady_clock::now();
      if (i == kSchemes) {
        search.solve(request, answer);
        row.solved += answer.status == Status::Solved ? 1 : 0;
      } else if (const RunResult run = run_scheme(
                     static_cast<Scheme>(i), {chain, task, request.target, chain.every_joint()}, request.q, settings);
                 run.ending == Ending::Converged) {
        ++row.solved;
        steps[i].push_back(run.steps);
      }
      row.seconds += (std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() - row.seconds) /
                     race.targets;
    }
    if (race.targets % std::max(1, targets / 20) == 0) progress.show(with_medians());
  }
  return with_medians();
}

}  // namespace iklab
