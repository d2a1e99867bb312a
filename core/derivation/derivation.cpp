// Puts the numbers of one target into an inverse's formulas, line by line, so that a calculator can follow.

#include "core/derivation/derivation.h"

#include <fmt/format.h>

#include <set>

#include "core/algebra/printing.h"
#include "core/derivation/digits.h"
#include "core/derivation/formula.h"
#include "core/ik/serial/collect.h"
#include "core/ik/serial/wording.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// An error below this, in radians and arm sizes, does not show in the digits that a derivation prints.
constexpr double kExactOnPaper = 1e-6;

class Worksheet {
 public:
  Worksheet(const SymbolicInverse& inverse, Values givens, const DerivationOptions& options)
      : inverse_(inverse), units_(options.units), style_(options.style), values_(std::move(givens)) {}

  DerivationStep write(const InverseStep& step) {
    written_ = {step.title, step.says, {}, {}, {}, {}, step.essential};
    introduce(step);
    std::vector<std::string> lines;
    lines.reserve(step.lines.size());
    for (const InverseLine& line : step.lines) lines.push_back(worked(line));
    for (const ShownMatrix& matrix : step.matrices) write_matrix(matrix);
    for (size_t i = 0; i < lines.size(); ++i) {
      if (style_ != MathStyle::Numbers || !step.lines[i].is_entry || step.matrices.empty())
        written_.formulas.push_back(lines[i]);
    }
    if (step.cosine && style_ != MathStyle::Symbolic) written_.cosine = step.cosine->at(values_);
    return written_;
  }

  /// As `number` writes it: within half a turn, and never so that it reads −180°. A line's arithmetic must be done on
  /// these, or it would be out by a whole turn.
  [[nodiscard]] double principal(double angle) const {
    const double wrapped = wrap_angle(angle);
    return tex_angle(wrapped, units_) == tex_angle(-kPi, units_) ? wrapped + kTurn : wrapped;
  }

 private:
  [[nodiscard]] Printing in_symbols(bool is_short = false) const {
    return {.syntax = Syntax::Latex, .is_short = is_short, .marks_terms = true, .angle = units_.angle};
  }

  [[nodiscard]] std::string number(const Symbol& symbol, double value) const {
    if (symbol.dimension == Dimension::Angle) return tex_angle(value, units_);
    if (symbol.dimension != Dimension::Length) return format_short(value, cosine_decimals(value));
    if (symbol.length_power == 1) return tex_length(value, units_);
    const double shown = value / std::pow(units_.length.in_si, symbol.length_power);
    return format_short(shown, std::clamp(decimals_for(shown, 5), 4, 9));
  }

  [[nodiscard]] std::string numbers_of(const ExprMatrix& matrix) const {
    std::vector<std::vector<std::string>> cells;
    for (const std::vector<Expr>& row : matrix) {
      cells.emplace_back();
      for (const Expr& entry : row) {
        const std::string text = number({}, entry.at(values_));
        cells.back().push_back(entry->symbol && !entry->symbol->term.empty() ? tex_term(entry->symbol->term, text)
                                                                             : text);
      }
    }
    return tex_matrix(cells);
  }

  void write_matrix(const ShownMatrix& matrix) {
    const bool with_symbols = matrix.in_symbols && style_ != MathStyle::Numbers,
               with_numbers = matrix.in_numbers && style_ != MathStyle::Symbolic;
    if (!with_symbols && !with_numbers) return;
    written_.identities.push_back(matrix.tex + (with_symbols ? " = " + print(matrix.entries, in_symbols(true)) : "") +
                                  (with_numbers ? " = " + numbers_of(matrix.entries) : ""));
  }

  /// Gives each length, held joint and part of the target its value, in the first step that uses it.
  void introduce(const InverseStep& step) {
    std::vector<Expr> symbols;
    for (int i = 0; i < count(inverse_.chain.variables); ++i) {
      if (inverse_.held[i]) symbols.push_back(inverse_.chain.variables[i].symbol);
    }
    for (const InverseLine& line : step.lines) {
      gather_symbols(line.formula, symbols);
      known_.insert(line.name->symbol->index);
    }
    std::ranges::sort(symbols, {}, [](const Expr& each) { return std::pair(each->symbol->role, each->symbol->index); });
    for (const Expr& symbol : symbols) {
      const Symbol& given = *symbol->symbol;
      if (style_ == MathStyle::Symbolic || given.role == Symbol::Role::Sign || !known_.insert(given.index).second)
        continue;
      if (given.dimension != Dimension::Number) {
        written_.formulas.push_back(print(symbol, in_symbols()) + " = " + number(given, values_[given.index]));
        continue;
      }
      ExprMatrix R = inverse_.rotation;
      for (std::vector<Expr>& row : R) {
        for (const Expr& entry : row) known_.insert(entry->symbol->index);
        if (inverse_.task.kind == TaskKind::Pointing) row = {row[2]};
      }
      written_.formulas.push_back(print(R, in_symbols()) + " = " + numbers_of(R));
    }
  }

  /// A sum of angles that are each worked out on their own, as in 45° − 30°; any other formula as it is.
  [[nodiscard]] Expr with_angles_worked(const Expr& formula, bool as_shown = false) const {
    if (formula->kind != Expr::Kind::Sum || calls_of(formula, Function::Atan2).empty()) return formula;
    Expr::Node sum{Expr::Kind::Sum};
    for (const Expr& addend : formula->parts) {
      const Expr size = addend.is_negated() ? -addend : addend;
      const double shown = std::pow(10, units_.angle.decimals + 1) / units_.angle.in_si;
      const double value = principal(size.at(values_));
      const Expr part = marked(size->term, angle_constant(as_shown ? std::round(value * shown) / shown : value));
      sum.parts.push_back(addend.is_negated() ? -part : part);
    }
    return Expr(std::move(sum));
  }

  std::string worked(const InverseLine& line) {
    const Symbol& name = *line.name->symbol;
    std::string text = print(line.name, in_symbols()) + (line.meaning.empty() ? "" : " = " + line.meaning);
    const bool any_will_do = style_ != MathStyle::Symbolic && is_free(line, values_, inverse_.chain.size);
    const Expr figures = any_will_do ? *line.present : with_angles_worked(line.formula);
    // A calculator has no negative zero, and so its atan2 never gives −180°.
    const bool is_one_angle = name.dimension == Dimension::Angle && figures->kind == Expr::Kind::Call;
    const double value = is_one_angle ? principal(figures.at(values_)) : figures.at(values_);
    values_[name.index] = name.dimension == Dimension::Angle ? principal(value) : value;
    if (any_will_do) {
      written_.says += " Here that direction has no length, so any angle will do: this is a singularity.";
      return text + " = " + number(name, values_[name.index]);
    }
    if (style_ != MathStyle::Numbers) text += " = " + print(line.formula, in_symbols(line.is_entry));
    if (style_ == MathStyle::Symbolic) return text;

    const Printing in_numbers{.syntax = Syntax::Latex,
                              .symbol = [&](const Symbol& symbol) { return number(symbol, values_[symbol.index]); },
                              .marks_terms = true,
                              .has_numbers = true,
                              .angle = units_.angle,
                              .decimals = 4};
    const Expr size = figures.is_negated() ? -figures : figures;
    if (!line.is_entry && size->kind != Expr::Kind::Symbol && !size.is_number())
      text += " = " + print(with_angles_worked(line.formula, true), in_numbers);
    const auto is_unmet = [&](const Expr& condition) { return !inverse_.is_met(condition, values_); };
    if (std::ranges::any_of(conditions_of(line.formula), is_unmet)) return text;
    if (std::abs(value - values_[name.index]) > 1) {
      if (!std::exchange(has_wrapped_, true)) written_.says += " The sign ≡ joins angles that are whole turns apart.";
      return text + " = " + number(name, value) + " \\equiv " + number(name, values_[name.index]);
    }
    return text + " = " + number(name, values_[name.index]);
  }

  const SymbolicInverse& inverse_;
  Units units_;
  MathStyle style_;
  Values values_;
  std::set<int> known_;
  DerivationStep written_;
  bool has_wrapped_ = false;  ///< the notation is explained once
};

/// Adds the last step. The formulas may be those of an arm that this one only nearly is, which Newton's method mends.
void write_answer(const SymbolicInverse& inverse, const Problem& problem, const JointVector& near,
                  const DerivationOptions& options, Derivation& derivation) {
  const Chain& chain = problem.chain;
  JointVector q = turns_near(chain, inverse.joints(derivation.values), near, false);
  DerivationStep answer{.says = "The answer."};
  if (const double error = problem.error_norm(q); !(error <= kExactOnPaper)) {
    // An error that is far more than rounding explains is that of an arm with too few joints for its target.
    constexpr double kLeverage = 30;
    if (!(error < kLeverage * inverse.chain.deviation)) {
      derivation.steps.push_back({.says = "These values do not reach the target, and so none do.", .fails = true});
      return;
    }
    Solutions refined;
    const bool is_finished = collect(problem, q, refined);
    if (is_finished) q = turns_near(chain, refined[0].q, near, false);
    answer.says =
        std::string("The arm's file is special only up to rounding, so ") +
        (is_finished ? "Newton's method finishes on the arm as written." : "this answer is near, but not exact.");
  }
  derivation.q = q;
  if (options.style == MathStyle::Symbolic) {
    derivation.steps.push_back(
        {.says = fmt::format("That gives every joint. Each ± is a choice, so there are up to {} branches.",
                             1 << inverse.signs.size())});
    if (inverse.signs.empty()) derivation.steps.back().says = "That gives every joint, with no choice of branch.";
    return;
  }
  bool has_turns = false;
  for (int i = 0; i < chain.dof(); ++i) {
    const bool is_prismatic = chain.variables[i].is_prismatic;
    has_turns = has_turns || (!is_prismatic && (q[i] > kPi + 1e-5 || q[i] < -kPi + 1e-3));
    answer.formulas.push_back(print(inverse.chain.variables[i].symbol, {.syntax = Syntax::Latex, .marks_terms = true}) +
                              " = " +
                              (is_prismatic ? tex_length(q[i], options.units) : tex_angle(q[i], options.units)));
  }
  if (has_turns) answer.says += " Whole turns are added where they keep a joint near its present value.";
  derivation.steps.push_back(answer);
}

}  // namespace

bool write_steps(const SymbolicInverse& inverse, const DerivationOptions& options, Derivation& derivation) {
  Worksheet sheet(inverse, derivation.values, options);
  const int failed = inverse.evaluate(derivation.values).value_or(count(inverse.steps) + 1);
  for (int i = 0; i < count(inverse.steps) && (i <= failed || options.style == MathStyle::Symbolic); ++i) {
    const InverseStep& step = inverse.steps[i];
    DerivationStep& written = derivation.steps.emplace_back(sheet.write(step));
    const auto draw = [&](const Construction& construction) {
      std::ranges::copy(construction(inverse.chain, derivation.values), std::back_inserter(written.figures));
    };
    // What fails to give an angle has nothing to draw, but a root that fails still has its triangle.
    if (i < failed || (i == failed && !step.if_reached.empty())) std::ranges::for_each(step.constructions, draw);
    if (i + 1 < failed) std::ranges::for_each(step.if_reached, draw);
    if (i != failed) continue;
    written.fails = true;
    written.essential = true;
    if (options.style != MathStyle::Symbolic) written.says = step.if_unreachable;
    if (i == 0 || !inverse.steps[i - 1].cosine || options.style == MathStyle::Symbolic) continue;
    // The cosine's numerator is r² less the links' squares. Its denominator may be negative, as a table's lengths may.
    const bool is_far = inverse.steps[i - 1].lines.back().formula->parts[0].at(derivation.values) > 0;
    written.says += is_far ? " The point is too far: the two circles do not meet."
                           : " The point is too near: one circle lies inside the other.";
  }
  return failed > count(inverse.steps);
}

Derivation work_out(const SymbolicInverse& inverse, const SerialSolver& solver, const Target& target,
                    const JointVector& near, const DerivationOptions& options) {
  Derivation derivation{.signs = options.signs.empty() ? inverse.sides_at(solver.chain(), near) : options.signs};
  derivation.values = inverse.givens(target, near, derivation.signs);
  const bool is_reached = write_steps(inverse, options, derivation);
  constexpr std::array kAngles = {"", ", with the heading φ", ", with the elevation ε",
                                  ", and its z axis is (r₁₃, r₂₃, r₃₃)",
                                  ", and its rotation has the entries r₁₁ to r₃₃"};
  if (!derivation.steps[0].fails)
    derivation.steps[0].says.insert(
        0, fmt::format("The target is at ({}){}. ", position_letters(solver.chain(), inverse.task),
                       kAngles[static_cast<int>(inverse.task.kind)]));
  if (inverse.held.any())
    derivation.steps[0].says.insert(
        0, "The arm's redundant joints are held where they are, and so become part of the links. ");
  if (is_reached)
    write_answer(inverse, {solver.chain(), solver.task(), target, solver.solved_joints()}, near, options, derivation);
  return derivation;
}

void compare_with_whole_task(Derivation& derivation, const SerialSolver& whole, TaskKind worked, const Target& target,
                             const Units& units) {
  constexpr double kTypedRounding = to_radians(0.2);
  if (!derivation.q) return;
  const Chain& chain = whole.chain();
  const double turn = task_error(chain, whole.task(), target, tool_pose(chain, *derivation.q)).head<3>().norm();
  DerivationStep& answer = derivation.steps.back();
  answer.fails = turn > kTypedRounding;
  answer.says = fmt::format("This answers for {} only, since the arm has too few joints for {}. {}",
                            describe_task(worked), describe_task(whole.task().kind),
                            turn < kExactOnPaper
                                ? "Here it meets the rest too."
                                : "It leaves the tool turned " + format_gap(turn, units.angle) + " from the target.");
}

}  // namespace iklab
