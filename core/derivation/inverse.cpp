#include "core/derivation/inverse.h"

#include <map>

#include "core/derivation/elimination.h"
#include "core/derivation/formula.h"
#include "core/derivation/textbook_arms.h"
#include "core/ik/serial/branch_names.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// The target that the arm of the formulas meets at `q`.
Target target_met(const SymbolicInverse& inverse, const Chain& real, const JointVector& q) {
  const SymbolicChain& chain = inverse.chain;
  return target_at(real, inverse.task.kind, chain.pose_at(count(chain.motions), chain.values_at(q)));
}

/// Whether, for some poses, every branch that is real reaches the target and one of them is the pose itself.
bool gives_every_solution(const SymbolicInverse& inverse, const Chain& real) {
  const double slack = 1e-7 + (inverse.task.kind == TaskKind::Elevation ? 30 * inverse.chain.deviation : 0);
  Rng rng(5);
  for (int trial = 0; trial < 6; ++trial) {
    const JointVector q = random_joints(real, rng, false);
    const Target target = target_met(inverse, real, q);
    double nearest = INFINITY;
    for (const std::vector<int>& sides : inverse.all_sides()) {
      Values values = inverse.givens(target, q, sides);
      if (inverse.evaluate(values)) continue;
      const Vec6 error =
          task_error(real, inverse.task, target, inverse.chain.pose_at(count(inverse.chain.motions), values));
      if (!(error.head<3>().norm() + error.tail<3>().norm() / real.size < slack)) return false;
      nearest = std::min(nearest, configuration_distance(real, q, inverse.joints(values)));
    }
    if (!(nearest < std::sqrt(slack))) return false;
  }
  return true;
}

/// Each choice of signs with its bends. Empty unless the same signs always give the same name.
std::map<std::vector<int>, Bends> bends_by_sides(const SymbolicInverse& inverse, const SerialSolver& solver) {
  std::map<std::vector<int>, Bends> found;
  const std::vector<std::vector<int>> all = inverse.all_sides();
  Rng rng(6);
  for (int trial = 0; trial < 400 && (trial < 20 || found.size() < all.size()); ++trial) {
    const JointVector q = random_joints(solver.chain(), rng, false);
    const BranchNamer namer(solver, q);
    for (const std::vector<int>& sides : all) {
      Values values = inverse.givens(target_met(inverse, solver.chain(), q), q, sides);
      if (inverse.evaluate(values)) continue;
      const Bends bends = namer.bends_at(inverse.joints(values));
      if (bends.size() != count(sides)) return {};
      if (std::ranges::any_of(bends, [](const Bend& bend) { return std::abs(bend.sine) < kClearlyToOneSide; }))
        continue;
      if (name_of(found.emplace(sides, bends).first->second) != name_of(bends)) return {};
    }
  }
  return found;
}

}  // namespace

Values SymbolicInverse::givens(const Target& target, const JointVector& near, const std::vector<int>& sides) const {
  Values values = chain.values_at(near);
  const auto give = [&](const Expr& symbol, double value) { values[symbol->symbol->index] = value; };
  for (int row = 0; row < 3; ++row) {
    give(position[row], target.pose.p[row]);
    for (int column = 0; column < 3; ++column) give(rotation[row][column], target.pose.R(row, column));
  }
  give(angle, target.angle);
  for (int i = 0; i < count(signs); ++i) give(signs[i], sides[i]);
  return values;
}

bool is_free(const InverseLine& line, const Values& values, double size) {
  // A double root in an earlier line leaves half of a double's digits in a rotation.
  constexpr double kNoSine = 1e-7, kNoLength = 1e-9;
  return line.present && std::ranges::any_of(calls_of(line.formula, Function::Atan2), [&](const Expr& direction) {
           const int power = std::max(length_power(direction->parts[0]), length_power(direction->parts[1]));
           return std::hypot(direction->parts[0].at(values), direction->parts[1].at(values)) <
                  (power == 0 ? kNoSine : kNoLength * std::pow(size, power));
         });
}

std::optional<int> SymbolicInverse::evaluate(Values& values) const {
  std::optional<int> failed;
  for (int i = 0; i < count(steps); ++i) {
    for (const InverseLine& line : steps[i].lines) {
      for (const Expr& condition : conditions_of(line.formula)) {
        if (!failed && !is_met(condition, values)) failed = i;
      }
      const double value = (is_free(line, values, chain.size) ? *line.present : line.formula).at(values);
      values[line.name->symbol->index] = value;
    }
  }
  return failed;
}

bool SymbolicInverse::is_met(const Expr& condition, const Values& values) const {
  return condition.at(values) >= -kCosineSlack * std::pow(chain.size, length_power(condition));
}

JointVector SymbolicInverse::joints(const Values& values) const {
  JointVector q(count(chain.variables));
  for (int i = 0; i < q.size(); ++i) q[i] = chain.variables[i].symbol.at(values);
  return q;
}

std::vector<std::vector<int>> SymbolicInverse::all_sides() const {
  std::vector<std::vector<int>> all(size_t{1} << signs.size());
  for (int choice = 0; choice < count(all); ++choice) {
    for (int i = count(signs) - 1; i >= 0; --i) all[choice].push_back((choice >> i & 1) == 0 ? 1 : -1);
  }
  return all;
}

std::vector<int> SymbolicInverse::sides_at(const Chain& real, const JointVector& q) const {
  const Target target = target_met(*this, real, q);
  std::vector<int> best;
  double nearest = INFINITY;
  for (const std::vector<int>& sides : all_sides()) {
    Values values = givens(target, q, sides);
    evaluate(values);
    const double distance = configuration_distance(real, q, joints(values));
    constexpr double kTie = 1e-6;  // where two branches have merged, the positive sign is taken
    if (!best.empty() && !(distance < nearest - kTie)) continue;
    best = sides;
    nearest = distance;
  }
  return best;
}

std::optional<SymbolicInverse> symbolic_inverse(const Scene& scene, const SerialSolver& solver, DhConvention convention,
                                                std::optional<Book> book) {
  if (!solver.exact() || !solver.exact()->closed_form()) return std::nullopt;
  if (solver.solved_joints().none()) return std::nullopt;  // no joint moves the tool, so there is no step to write
  const ClosedForm& form = *solver.exact()->closed_form();
  try {
    // An arm that is only nearly special is derived as the one that it nearly is.
    for (const double rounding : {SymbolicOptions().rounding, kRounding}) {
      const SymbolicChain chain = symbolic_chain(scene, {convention, !form.arm.coupled, rounding});
      for (const auto method : {derive_textbook_arm, derive_by_elimination}) {
        InverseWriter writer(chain, solver, convention, book);
        if (method(writer, form) && gives_every_solution(writer.made, solver.chain())) return std::move(writer.made);
      }
    }
  } catch (const TooLarge&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::vector<InverseBranch> branches_of(const SymbolicInverse& inverse, const SerialSolver& solver) {
  const std::vector<std::vector<int>> all = inverse.all_sides();
  std::map<std::vector<int>, InverseBranch> by_words;
  for (const auto& [sides, bends] : bends_by_sides(inverse, solver)) {
    std::vector<int> words;
    for (const Bend& bend : bends) words.push_back(bend.side());
    by_words[words] = {name_of(bends), sides};
  }
  std::vector<InverseBranch> branches;
  if (by_words.size() == all.size() && !inverse.signs.empty()) {
    for (const auto& [words, branch] : by_words) branches.push_back(branch);
    return branches;
  }
  for (const std::vector<int>& sides : all) {
    std::string name = sides.empty() ? "only" : "";
    for (const int side : sides) name += std::string(name.empty() ? "" : " ") + (side > 0 ? "plus" : "minus");
    branches.push_back({name, sides});
  }
  return branches;
}

Expr on_branch(const SymbolicInverse& inverse, const Expr& formula, const std::vector<int>& sides) {
  return substituted(formula, [&](const Symbol& symbol) -> std::optional<Expr> {
    for (int i = 0; i < count(sides); ++i) {
      if (inverse.signs[i]->symbol->index == symbol.index) return sides[i];
    }
    return std::nullopt;
  });
}

}  // namespace iklab
