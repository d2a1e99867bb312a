#include "core/ik/serial/tracking.h"

#include <numeric>
#include <set>
#include <tuple>

#include "core/model/limits.h"

namespace iklab {
namespace {

bool same_words(const Bends& a, const Bends& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const Bend& x, const Bend& y) { return x.words[x.side()] == y.words[y.side()]; });
}

double separation(const Chain& chain, const JointVector& a, const JointVector& b) {
  return configuration_difference(chain, a, b).norm();
}

/// Gives slots to the branches that have none: closest pairs with `previous` first, then the lowest unused.
void inherit_slots(const Chain& chain, Branches& branches, const Branches& previous, std::set<int> taken) {
  std::vector<std::tuple<double, int, int>> pairs;
  for (int i = 0; i < count(branches); ++i) {
    for (const Branch& before : previous)
      pairs.emplace_back(separation(chain, branches[i].solution.q, before.solution.q), i, before.slot);
  }
  std::sort(pairs.begin(), pairs.end());
  for (const auto& [distance, i, slot] : pairs) {
    if (branches[i].slot < 0 && taken.insert(slot).second) branches[i].slot = slot;
  }
  int unused = 0;
  for (Branch& branch : branches) {
    while (branch.slot < 0) {
      if (taken.insert(unused).second) branch.slot = unused;
      ++unused;
    }
  }
}

}  // namespace

int slot_of(const Bends& bends) {
  int slot = 0;
  for (const Bend& bend : bends) slot = 2 * slot + (bend.side() == 1 ? 1 : 0);
  return slot;
}

bool has_earlier_letter(const JointVector& a, const JointVector& b) {
  const auto is_lower = [](double x, double y) {
    constexpr double kStepsPerUnit = 1e6;  // joints that branches share differ by rounding, which must not decide
    return std::abs(x - y) > 2 / kStepsPerUnit ? x < y : std::round(x * kStepsPerUnit) < std::round(y * kStepsPerUnit);
  };
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), is_lower);
}

std::string Branch::name(std::string_view separator) const {
  if (!bends.empty()) return name_of(bends, separator);
  const std::string letter(1, static_cast<char>('A' + slot % 26));
  return slot < 26 ? letter : letter + std::to_string(slot / 26 + 1);
}

Branches identify(const SerialSolver& solver, const Solutions& solutions, const Branches& previous) {
  Branches branches;
  if (solutions.empty()) return branches;
  const BranchNamer namer(solver, solutions[0].q);
  for (const Solution& solution : solutions) branches.push_back({solution, namer.bends_at(solution.q), -1});
  std::sort(branches.begin(), branches.end(),
            [](const Branch& a, const Branch& b) { return has_earlier_letter(a.solution.q, b.solution.q); });
  std::set<int> taken;
  std::set<std::string> names;
  for (Branch& branch : branches) {
    // Beside a singularity, an arm that is only nearly special can have more solutions than there are names.
    if (!names.insert(name_of(branch.bends)).second) branch.bends.clear();
    const auto before = std::find_if(previous.begin(), previous.end(),
                                     [&](const Branch& b) { return same_words(b.bends, branch.bends); });
    if (!branch.bends.empty() && before != previous.end() && taken.insert(before->slot).second)
      branch.slot = before->slot;
  }
  // A name has a usual slot. But an arm that is being edited into a special shape keeps the order that it had.
  const bool had_letters = !previous.empty() && std::all_of(previous.begin(), previous.end(),
                                                            [](const Branch& b) { return b.bends.empty(); });
  for (Branch& branch : branches) {
    if (branch.slot < 0 && !branch.bends.empty() && !had_letters && taken.insert(slot_of(branch.bends)).second)
      branch.slot = slot_of(branch.bends);
  }
  inherit_slots(solver.chain(), branches, previous, taken);
  std::sort(branches.begin(), branches.end(), [](const Branch& a, const Branch& b) { return a.slot < b.slot; });
  return branches;
}

int continue_branch(const SerialSolver& solver, const Branches& branches, const JointVector& q,
                    std::optional<int> slot) {
  const auto distance = [&](int i) { return separation(solver.chain(), q, branches[i].solution.q); };
  int nearest = 0, same = -1;
  for (int i = 0; i < count(branches); ++i) {
    if (distance(i) < distance(nearest)) nearest = i;
    if (branches[i].slot == slot) same = i;
  }
  // At the vertical, a tool that leant outward and one that leant inward are one branch.
  for (int i = 0; i < count(branches) && same < 0; ++i) {
    const Bends& bends = branches[i].bends;
    const bool is_vertical = !bends.empty() && bends.back().kind == Bend::Kind::Tool && bends.back().side() == 2;
    if (is_vertical && branches[i].slot + 1 == slot) same = i;
  }
  if (same < 0) return nearest;
  // Keeping the name of a shoulder or wrist through its singularity takes half a turn. An elbow never does.
  constexpr double kNearSingularSine = 0.3;  // one frame of a drag can cross this much
  constexpr double kWildSwing = 1.5;         // radians: about a quarter turn
  const Bends &kept = branches[same].bends, &other = branches[nearest].bends;
  bool passed_through = kept.empty() || kept.size() != other.size();
  for (int i = 0; i < std::min(kept.size(), other.size()); ++i) {
    if (kept[i].side() != other[i].side() && std::abs(kept[i].sine) < kNearSingularSine) passed_through = true;
  }
  return passed_through && distance(same) > kWildSwing && distance(nearest) < 0.5 * distance(same) ? nearest : same;
}

}  // namespace iklab
