#include "core/ik/batch/batch_namer.h"

#include <bit>

#include "core/kinematics/mobility.h"

namespace iklab {

BatchNamer::BatchNamer(const SerialSolver& solver) : solver_(&solver) {
  const JointVector q = solver.with_rangeless_held(generic_joints(solver.chain(), 0));
  namer_.emplace(solver, q);
  if (namer_->depends_on_held_joints()) {
    namer_.reset();
    return;
  }
  Bends bends = namer_->bends_at(q);
  has_words_ = !bends.empty();
  for (int sides = 0; has_words_ && sides < 1 << bends.size(); ++sides) {
    for (int i = 0; i < bends.size(); ++i) bends[i].sine = (sides >> i & 1) != 0 ? -1 : 1;
    code_of_slot_[slot_of(bends)] = code_of(bends, 0);
  }
  if (has_words_ && solver.lanes()) match_roots_to_slots();
}

void BatchNamer::match_roots_to_slots() {
  constexpr int kExamples = 24;
  const Chain& chain = solver_->chain();
  IkResult result;
  for (int example = 0; example < kExamples; ++example) {
    IkQuery query{.q = solver_->with_rangeless_held(generic_joints(chain, example))};
    query.target.pose = tool_pose(chain, query.q);
    if (solver_->lanes()->solve(chain, {&query, 1}, {&result, 1}) != 0) continue;
    unsigned roots = result.roots;
    for (int i = 0; roots != 0; ++i, roots &= roots - 1) {
      const int root = std::countr_zero(roots), slot = slot_of(namer_->bends_at(result.solutions[i].q));
      if ((known_roots_ >> root & 1U) != 0 && slot_of_root_[root] != slot) {  // this arm is not named by its roots
        known_roots_ = 0;
        return;
      }
      slot_of_root_[root] = slot;
      known_roots_ |= 1U << root;
    }
  }
}

bool BatchNamer::name_by_slots(const IkResult& result, Names& names) const {
  std::array<int, kSlots> in_slot{};
  unsigned taken = 0, roots = (result.roots & ~known_roots_) == 0 ? result.roots : 0;
  for (int i = 0; i < result.solutions.size(); ++i, roots &= roots - 1) {
    int slot = 0;
    if (roots != 0) {
      slot = slot_of_root_[std::countr_zero(roots)];
    } else {
      const Bends bends = namer_->bends_at(result.solutions[i].q);
      if (std::any_of(bends.begin(), bends.end(), [](const Bend& bend) { return bend.side() == 2; })) return false;
      slot = slot_of(bends);
    }
    if ((taken >> slot & 1U) != 0) return false;
    taken |= 1U << slot;
    in_slot[slot] = i;
  }
  for (; taken != 0; taken &= taken - 1)
    names.push_back({in_slot[std::countr_zero(taken)], code_of_slot_[std::countr_zero(taken)]});
  return true;
}

BatchNamer::Names BatchNamer::name_slowly(const Solutions& solutions) const {
  Names names;
  for (const Branch& branch : identify(*solver_, solutions)) {
    const auto is_this = [&](const Solution& solution) { return solution.q == branch.solution.q; };
    const auto index = std::find_if(solutions.begin(), solutions.end(), is_this) - solutions.begin();
    names.push_back({static_cast<int>(index), code_of(branch.bends, branch.slot)});
  }
  return names;
}

BatchNamer::Names BatchNamer::name(const IkResult& result) const {
  const Solutions& solutions = result.solutions;
  Names names;
  if (!namer_ || (has_words_ && !name_by_slots(result, names))) {
    names = name_slowly(solutions);
  } else if (!has_words_) {
    for (int i = 0; i < solutions.size(); ++i) names.push_back({i, 0});
    std::sort(names.begin(), names.end(), [&](const Named& a, const Named& b) {
      return has_earlier_letter(solutions[a.solution].q, solutions[b.solution].q);
    });
    for (int i = 0; i < names.size(); ++i) names[i].code = code_of({}, i);
  }
  return names;
}

}  // namespace iklab
