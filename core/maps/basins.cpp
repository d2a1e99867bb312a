#include "core/maps/basins.h"

#include "core/model/limits.h"

namespace iklab {

int slot_reached(const Solver& solver, const Branches& branches, const JointVector& q) {
  int slot = BasinCell::kElsewhere;
  // With spare joints, the listed branches are single points of long curves.
  double least = solver.spare() > 0 ? 0.02 : INFINITY;
  for (const Branch& branch : branches) {
    const double distance = posture_distance(solver.chain(), q, branch.solution.q);
    if (distance >= least) continue;
    least = distance;
    slot = branch.slot;
  }
  return slot;
}

BasinMap map_basins(const Solver& solver, const Target& target, const Branches& branches, Scheme scheme,
                    const SchemeSettings& settings, const JointPlane& plane, int size,
                    const Progress<BasinMap>& progress) {
  const Problem problem{solver.chain(), solver.task(), target, solver.chain().every_joint()};
  BasinMap map{plane};
  for (const int next : {size / 16, size / 4, size}) {
    // Each cell can be a long run, so even the coarsest picture is given up when it is stale and slow.
    const std::function<bool()> cancelled = [&] {
      return (map.grid.size > 0 || settings.budget > 500) && progress.cancelled();
    };
    Grid<BasinCell> finer = filled_grid<BasinCell>(next, cancelled, [&](const Grid<BasinCell>& grid, int x, int y) {
      if (cancelled()) return BasinCell{};
      const RunResult run =
          run_scheme(scheme, problem, plane.posture(plane.point(grid.middle(x), grid.middle(y))), settings);
      return BasinCell{static_cast<std::int16_t>(run.ending == Ending::Converged ? slot_reached(solver, branches, run.q)
                                                                                 : BasinCell::kFailed),
                       static_cast<std::int16_t>(std::min(run.steps, 30000))};
    });
    if (cancelled()) break;
    map.grid = std::move(finer);
    if (next < size) progress.show(map);
  }
  return map;
}

}  // namespace iklab
