#include "core/analytic/loop_solver.h"

#include <numeric>

#include "core/analytic/pencil_roots.h"
#include "core/analytic/subproblems.h"

namespace iklab {
namespace {

constexpr double kSoundScore = 1e-3;
constexpr double kUselessScore = 1e-14;
constexpr double kRealWindow = 0.03;
constexpr double kWidestSeedGap = 0.3;
constexpr double kAnyGap = 1e9;

/// A slide in the last place would move the point p, which the features rely on.
bool is_usable(const Loop& loop, const Ordering& ordering) { return !loop.slides[ordering.joint_at(5)]; }

/// Polishes a seed on the true ring, and keeps what it becomes unless that is known already.
void polish_into(Closures& closures, const Loop& loop, const Vec6& seed, double widest_gap) {
  const auto is_known = [&](const Vec6& q, bool singular) {
    return std::any_of(closures.found.begin(), closures.found.end(), [&](const Closure& other) {
      return are_within(loop, q, other.q, singular && other.singular ? 1e-4 : 1e-6);
    });
  };
  if (is_known(seed, false)) return;
  const std::optional<Closure> closure = close_loop(loop, seed, widest_gap);
  if (!closure || is_known(closure->q, closure->singular)) return;
  // Samples of a continuum must leave room for the sixteen isolated solutions that there can be.
  const int room = closure->singular ? 24 : 40;
  if (closures.found.size() < room) closures.found.push_back(*closure);
}

struct Pass {
  PencilRoots roots;  ///< seeds in the ring's own order
  double score = 0;
};

/// Eliminates in the first ordering that scores above `good_enough`, or else in the best.
Pass eliminate(const Loop& loop, const OrderingRanks& ranks, int variant, double good_enough, double window) {
  const auto finish = [&](const Ordering& ordering, const Loop& ordered, const Pencil& pencil) {
    Pass pass{roots_of(ordered, pencil, window), pencil.score()};
    for (Vec6& seed : pass.roots.seeds) seed = ordering.restore(seed);
    return pass;
  };
  Ordering best;
  double best_score = 0;
  for (const int index : ranks) {
    const Ordering ordering = Ordering::number(index);
    if (!is_usable(loop, ordering)) continue;
    const Loop ordered = ordering.apply(loop);
    const Pencil pencil(ordered, variant);
    if (pencil.score() > good_enough) return finish(ordering, ordered, pencil);
    if (pencil.score() <= best_score) continue;
    best_score = pencil.score();
    best = ordering;
  }
  if (best_score < kUselessScore) return {};
  const Loop ordered = best.apply(loop);
  return finish(best, ordered, Pencil(ordered, variant));
}

bool signs_balance(const Closures& closures) {
  return std::accumulate(closures.found.begin(), closures.found.end(), 0,
                         [](int sum, const Closure& c) { return sum + c.sign; }) == 0;
}

bool any_singular(const Closures& closures) {
  return std::any_of(closures.found.begin(), closures.found.end(), [](const Closure& c) { return c.singular; });
}

/// With three slides, the three turns alone must get the orientation right. The slides are then linear.
void solve_three_slides(const Loop& loop, Closures& closures) {
  FixedVector<int, 3> turns, slides;
  std::array<Vec3, 6> axes;
  Mat3 R = Mat3::Identity();
  for (int i = 0; i < 6; ++i) {
    (loop.slides[i] ? slides : turns).push_back(i);
    axes[i] = R.col(2);
    R = R * loop.links[i].R;
  }
  Care care;
  const Vec3 aim = axes[turns[2]], side = aim.unitOrthogonal();
  for (const auto& moves :
       turn_thrice(axes[turns[0]], axes[turns[1]], aim, R.transpose() * aim, side, R.transpose() * side, care)) {
    Vec6 q = Vec6::Zero();
    for (int k = 0; k < 3; ++k) q[turns[k]] = moves[k].angle();
    Pose frame;
    Mat3 directions;
    for (int i = 0, k = 0; i < 6; ++i) {
      if (loop.slides[i]) directions.col(k++) = frame.z();
      frame.move_on_z(loop.slides[i], q[i]);
      frame = frame * loop.links[i];
    }
    const bool independent = std::abs(directions.determinant()) > 1e-12;
    const Vec3 travel = independent ? Vec3(-(directions.inverse() * frame.p)) : Vec3::Zero();
    for (int k = 0; k < 3; ++k) q[slides[k]] = travel[k];
    polish_into(closures, loop, q, kAnyGap);
  }
  closures.trusted = !care.degenerate || !closures.found.empty();
}

/// Two slides opposite each other in the ring defeat every ordering. But a slide is much like a turn about a
/// distant axis, and a ring of turns can be solved for seeds.
void solve_with_distant_axes(const Loop& loop, const OrderingRanks& ranks, double distance, double nudge, int variant,
                             Closures& closures) {
  const Mat3 askew = rotation_about(Vec3::UnitZ(), 0.7 + variant);
  const Pose T_slide_turn{askew * frame_with_z(Vec3::UnitY()), distance * askew.col(0)};
  Loop turning = loop;
  for (int i = 0; i < 6; ++i) {
    if (!loop.slides[i]) continue;
    turning.slides[i] = false;
    turning.links[(i + 5) % 6] = turning.links[(i + 5) % 6] * T_slide_turn;
    turning.links[i] = T_slide_turn.inverse() * turning.links[i];
  }
  for (Pose& link : turning.links) link.p /= std::sqrt(distance);
  for (Vec6 seed : eliminate(perturbed(turning, nudge), ranks, variant, 1, 0.1).roots.seeds) {
    for (int i = 0; i < 6; ++i) seed[i] = loop.slides[i] ? distance * wrap_angle(seed[i]) : seed[i];
    polish_into(closures, loop, seed, kAnyGap);
  }
}

}  // namespace

OrderingRanks rank_orderings(const std::array<Loop, 2>& examples) {
  std::array<double, Ordering::kCount> merit{};
  for (int index = 0; index < Ordering::kCount && examples[0].count_slides() < 3; ++index) {
    const Ordering ordering = Ordering::number(index);
    if (!is_usable(examples[0], ordering)) continue;
    merit[index] = 1;
    for (const Loop& example : examples) {
      const Loop ordered = ordering.apply(example);
      const Pencil pencil(ordered, 0);
      merit[index] *= pencil.score();
      if (pencil.score() < kSoundScore || &example != examples.data()) continue;
      // Shared roots and surplus seeds are safe, but slow.
      const PencilRoots roots = roots_of(ordered, pencil, kRealWindow);
      const auto idle = std::count_if(roots.seeds.begin(), roots.seeds.end(),
                                      [&](const Vec6& seed) { return !close_loop(ordered, seed, 1e-5); });
      merit[index] /= (roots.shared > 1 ? 30 : 1) * (1 + static_cast<double>(idle));
    }
  }
  OrderingRanks ranks;
  std::iota(ranks.begin(), ranks.end(), 0);
  std::sort(ranks.begin(), ranks.end(), [&](int a, int b) { return std::pair(merit[b], a) < std::pair(merit[a], b); });
  return ranks;
}

Closures solve_loop(const Loop& loop, const OrderingRanks& ranks) {
  Closures closures;
  if (loop.count_slides() >= 3) {
    if (loop.count_slides() == 3) solve_three_slides(loop, closures);
    return closures;
  }
  // First the exact geometry. Most poses end here.
  const Pass exact = eliminate(loop, ranks, 0, kSoundScore, kRealWindow);
  for (const Vec6& seed : exact.roots.seeds) polish_into(closures, loop, seed, kWidestSeedGap);
  closures.trusted = exact.score > kSoundScore && exact.roots.converged && signs_balance(closures) &&
                     !any_singular(closures) && !(closures.found.empty() && exact.roots.shared >= 3);
  if (closures.trusted) return closures;

  // In doubt, take seeds from neighbouring rings that have no special geometry.
  bool some_pass_ran = false;
  for (const auto& [variant, nudge] : {std::pair{1, 1e-5}, std::pair{2, 1e-3}}) {
    const Pass pass =
        eliminate(perturbed(loop, nudge), ranks, variant, 0.05, std::max(kRealWindow, 3 * std::sqrt(nudge)));
    for (const Vec6& seed : pass.roots.seeds) polish_into(closures, loop, seed, kWidestSeedGap);
    some_pass_ran = some_pass_ran || (pass.score > 0 && pass.roots.converged);
  }
  if (loop.count_slides() == 2) {
    solve_with_distant_axes(loop, ranks, 1e3, 0, 0, closures);
    solve_with_distant_axes(loop, ranks, 1e4, 1e-5, 1, closures);
    solve_with_distant_axes(loop, ranks, 300, 1e-4, 2, closures);
    some_pass_ran = true;
  }
  closures.trusted = some_pass_ran && (signs_balance(closures) || any_singular(closures));
  return closures;
}

}  // namespace iklab
