#include "core/derivation/whole_derivation.h"

#include <fmt/format.h>

#include "core/derivation/formula.h"

namespace iklab {
namespace {

void add_matrices(WholeDerivation& whole, DhConvention convention, std::optional<Book> book) {
  const SymbolicChain& chain = whole.kinematics.chain();
  const int n = count(chain.joints), first = chain.frames[0] > 0 ? SymbolicChain::kBase : 0;
  const int last = chain.frames[n] < count(chain.motions) ? n + 1 : n;
  const auto name = [&](int frame) -> std::string {
    return frame < 0 ? "base" : frame > n ? "tool" : std::to_string(frame);
  };
  const auto equation = [&](int in, int of, const ExprMatrix& value) {
    const auto tex = [&](int frame) { return frame < 0 || frame > n ? "\\text{" + name(frame) + "}" : name(frame); };
    return Equation{fmt::format("T_{}_{}", name(in), name(of)),
                    tex_between_frames(book.value_or(Book::Spong), 'T', tex(in), tex(of)), value};
  };
  WholeDerivation::Part links{"Each link's matrix",
                              fmt::format("These are the rows of the arm's {} DH table.",
                                          convention == DhConvention::Standard ? "standard" : "modified")};
  WholeDerivation::Part products{"Their products", "Each is the one before times the next link's matrix."};
  for (int frame = first + 1; frame <= last; ++frame) {
    if (const Result<ExprMatrix> link = whole.kinematics.pose(frame - 1, frame))
      links.equations.push_back(equation(frame - 1, frame, *link));
    if (frame == first + 1 || frame == last) continue;
    if (const Result<ExprMatrix> product = whole.kinematics.pose(first, frame))
      products.equations.push_back(equation(first, frame, *product));
  }
  whole.parts = {links,
                 products,
                 {"The tool's pose",
                  "Its columns are the tool's axes and its position, in the base frame.",
                  {equation(first, last, whole.pose)}}};
  if (products.equations.empty()) whole.parts.erase(whole.parts.begin() + 1);
}

void add_jacobian(WholeDerivation& whole, Task task, std::optional<Book> book) {
  const bool angular_first = book == Book::LynchPark;
  ExprMatrix J = whole.jacobian;
  if (angular_first) std::rotate(J.begin(), J.begin() + 3, J.end());
  whole.parts.push_back(
      {"The Jacobian",
       fmt::format("This is the geometric one, at the tool point and in the base's axes, with its {} rows first.",
                   angular_first ? "angular" : "linear"),
       {{"J", "J", J}}});
  const Result<FactoredDeterminant> determinant = whole.kinematics.task_determinant(task, angular_first);
  if (!determinant) return whole.notes.push_back(determinant.error().message);
  whole.determinant = determinant->product;
  whole.parts.push_back(
      {"Its determinant",
       "It is of the rows that the arm's task constrains. The arm is singular where a factor is zero.",
       {{"det_J", "\\det J", {{determinant->product}}}}});
}

/// About how many letters wide it is when it is typeset.
size_t typeset_width(const Expr& entry) { return print(entry, {.is_short = true}).size(); }

void add_formulas(const Equation& equation, const Units& units, std::vector<std::string>& formulas) {
  const Printing how{.syntax = Syntax::Latex, .is_short = true, .angle = units.angle};
  const ExprMatrix& matrix = equation.value;
  if (matrix.size() == 1 && matrix[0].size() == 1)
    return formulas.push_back(equation.tex + " = " + print(matrix[0][0], how));
  size_t width = 0;
  for (size_t column = 0; column < matrix[0].size(); ++column) {
    size_t widest = 0;
    for (const std::vector<Expr>& row : matrix) widest = std::max(widest, typeset_width(row[column]));
    width += widest + 3;
  }
  constexpr size_t kPageWidth = 100, kShortEntry = 8;
  std::vector<std::vector<std::string>> cells(matrix.size());
  std::vector<std::string> entries;
  const char letter = equation.name == "J" ? 'j' : equation.name == "A" ? 'A' : 't';
  for (size_t row = 0; row < matrix.size(); ++row) {
    for (size_t column = 0; column < matrix[row].size(); ++column) {
      cells[row].push_back(print(matrix[row][column], how));
      if (width <= kPageWidth || typeset_width(matrix[row][column]) <= kShortEntry) continue;
      const std::string name = fmt::format("{}_{{{}{}{}}}", letter, row + 1, column < 9 ? "" : ",", column + 1);
      entries.push_back(name + " = " + std::exchange(cells[row].back(), name));
    }
  }
  formulas.push_back(equation.tex + " = " + tex_matrix(cells));
  formulas.insert(formulas.end(), entries.begin(), entries.end());
}

}  // namespace

Result<WholeDerivation> whole_derivation(const Scene& scene, const SerialSolver& solver, DhConvention convention,
                                         std::optional<Book> book) {
  Result<SymbolicKinematics> kinematics = SymbolicKinematics::of(scene, convention);
  if (!kinematics) return kinematics.error();
  WholeDerivation whole{std::move(*kinematics), solver.task().kind, solver.chain().last_link,
                        heading_frame(solver.chain())};
  const SymbolicChain& chain = whole.kinematics.chain();
  Result<ExprMatrix> pose = whole.kinematics.pose(SymbolicChain::kBase, chain.tool());
  if (!pose) return pose.error();
  Result<ExprMatrix> jacobian = whole.kinematics.jacobian(SymbolicChain::kBase, chain.tool());
  if (!jacobian) return jacobian.error();
  whole.pose = std::move(*pose);
  whole.jacobian = std::move(*jacobian);
  if (chain.deviation > 0) whole.notes.push_back(rounding_remark(chain));
  add_matrices(whole, convention, book);
  add_jacobian(whole, solver.task(), book);

  whole.inverse = symbolic_inverse(scene, solver, convention, book);
  if (whole.inverse && whole.inverse->chain.deviation > 2 * chain.deviation) {
    whole.inverse.reset();
    whole.notes.emplace_back(
        "The arm's axes are only nearly parallel, or only nearly meet, so no formula for its inverse is exact.");
  } else if (!whole.inverse && solver.rank() < solver.task().dimension()) {
    whole.notes.emplace_back("The arm has too few joints for its task, so no formula serves for every target.");
  } else if (!whole.inverse) {
    whole.notes.emplace_back(solver.method() == Method::ClosedForm
                                 ? "This arm's closed form is not written out in symbols."
                                 : "The inverse has no closed form.");
  } else {
    whole.branches = branches_of(*whole.inverse, solver);
  }
  return whole;
}

std::vector<Equation> equations_of(const SymbolicInverse& inverse) {
  std::vector<Equation> equations;
  for (const InverseStep& step : inverse.steps) {
    for (const InverseLine& line : step.lines)
      equations.push_back({line.name->symbol->name,
                           line.name->symbol->tex,
                           {{line.formula}},
                           &line == step.lines.data() ? step.title : ""});
  }
  if (!inverse.signs.empty())
    equations[0].comment =
        "The inverse. Each sign is 1 or -1, and together they choose the branch. " + equations[0].comment;
  return equations;
}

DerivationStep symbols_step(const SymbolicChain& chain, const std::string& opening, const Units& units) {
  DerivationStep symbols{"Symbols", fmt::format("{}Lengths are in {}.", opening, units.length.symbol)};
  for (const Expr& length : chain.lengths)
    symbols.formulas.push_back(length->symbol->tex + " = " + tex_length(length.at(chain.algebra.values()), units));
  return symbols;
}

DerivationStep part_step(const WholeDerivation::Part& part, const Units& units) {
  DerivationStep step{part.title, part.says};
  for (const Equation& equation : part.equations) add_formulas(equation, units, step.formulas);
  return step;
}

DerivationStep signs_step(std::string title, std::string_view noun, const std::vector<InverseBranch>& branches) {
  DerivationStep step{std::move(title),
                      fmt::format("Each ± in these steps is a choice. Taken in order, the signs give the {}.", noun)};
  for (const auto& [name, sides] : branches) {
    std::string signs;
    for (const int side : sides) signs += std::string(signs.empty() ? "" : ", ") + (side > 0 ? "{+}" : "{-}");
    if (!sides.empty()) step.formulas.push_back(fmt::format("({})\\ \\text{{{}}}", signs, name));
  }
  return step;
}

Derivation document_of(const WholeDerivation& whole, const std::optional<Derivation>& worked, const Units& units) {
  Derivation document;
  DerivationStep symbols =
      symbols_step(whole.kinematics.chain(), "c₁ is cos θ₁, s₂₃ is sin(θ₂ + θ₃), and so on. ", units);
  for (const std::string& note : whole.notes) symbols.says += " " + note;
  document.steps.push_back(symbols);
  for (const WholeDerivation::Part& part : whole.parts) document.steps.push_back(part_step(part, units));
  if (!worked) return document;
  document.steps.push_back(signs_step("The inverse", "branch", whole.branches));
  document.steps.insert(document.steps.end(), worked->steps.begin(), worked->steps.end());
  return document;
}

}  // namespace iklab
