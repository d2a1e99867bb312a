#include "core/io/exports/derivation_output.h"

#include <fmt/format.h>

#include "core/io/text/escape.h"
#include "core/io/text/json_writer.h"

namespace iklab {
namespace {

Json vector_json(const Vec3& v) { return {v.x(), v.y(), v.z()}; }

Json expressions_json(const ExprMatrix& matrix) {
  Json rows = Json::array();
  for (const std::vector<Expr>& row : matrix) {
    rows.push_back(Json::array());
    for (const Expr& entry : row) rows.back().push_back(print(entry, {}));
  }
  return rows;
}

/// In columns if that fits a terminal, and otherwise entry by entry.
std::string equation_text(const Equation& equation) {
  std::vector<std::vector<std::string>> cells;
  std::vector<size_t> widths(equation.value[0].size());
  size_t width = 0;
  for (const std::vector<Expr>& row : equation.value) {
    cells.emplace_back();
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] =
          std::max(widths[column], cells.back().emplace_back(print(row[column], {.is_short = true})).size());
  }
  if (cells.size() == 1 && widths.size() == 1) return fmt::format("  {} = {}\n", equation.name, cells[0][0]);
  for (const size_t each : widths) width += each + 2;
  constexpr size_t kTerminalWidth = 110;
  std::string text = width <= kTerminalWidth ? fmt::format("  {} =\n", equation.name) : "";
  for (size_t row = 0; row < cells.size(); ++row) {
    std::string line;
    for (size_t column = 0; column < widths.size(); ++column) {
      line += width <= kTerminalWidth
                  ? fmt::format(" {:>{}} ", cells[row][column], widths[column])
                  : fmt::format("  {}[{},{}] = {}\n", equation.name, row + 1, column + 1, cells[row][column]);
    }
    text += width <= kTerminalWidth ? "    [" + line + "]\n" : line;
  }
  return text;
}

std::string part_text(const WholeDerivation::Part& part) {
  std::string text = fmt::format("\n{}\n  {}\n", part.title, part.says);
  for (const Equation& equation : part.equations) text += equation_text(equation);
  return text;
}

std::string lengths_text(const SymbolicChain& chain) {
  std::string text;
  for (const Expr& length : chain.lengths)
    text += fmt::format("  {} = {:.12g}\n", length->symbol->name, length.at(chain.algebra.values()));
  return text;
}

/// `noun` is what one of the `branches` is called.
std::string inverse_text(const SymbolicInverse& inverse, const std::vector<InverseBranch>& branches,
                         std::string_view noun) {
  std::string text;
  for (const InverseStep& step : inverse.steps) {
    if (!step.title.empty()) text += "\n  " + step.title + "\n";
    for (const InverseLine& line : step.lines) {
      // A cosine that is still to be turned into its angle has the short form's name, so the long form is used here.
      text += fmt::format("  {} = {}\n", line.name->symbol->name, print(line.formula, {.is_short = line.is_entry}));
    }
  }
  if (!inverse.signs.empty()) text += fmt::format("\n  The signs, in order, choose the {}.\n", noun);
  for (const auto& [name, sides] : branches) {
    for (const int side : sides) text += side > 0 ? "  +" : "  -";
    if (!sides.empty()) text += "  " + name + "\n";
  }
  return text;
}

void add_symbols_json(const SymbolicChain& chain, Json& json) {
  for (const SymbolicChain::Variable& variable : chain.variables)
    json["variables"].push_back(variable.symbol->symbol->name);
  for (const Expr& length : chain.lengths) json["constants"][length->symbol->name] = length.at(chain.algebra.values());
}

Json branches_json(const SymbolicInverse& inverse, const std::vector<InverseBranch>& branches) {
  Json list;
  for (const auto& [name, sides] : branches) {
    Json steps = Json::array();
    for (const Equation& line : equations_of(inverse))
      steps.push_back(Json::array({line.name, print(on_branch(inverse, line.value[0][0], sides), {})}));
    list.push_back({{"branch", name}, {"signs", sides}, {"steps", steps}});
  }
  return list;
}

}  // namespace

std::string derivation_json(const WholeDerivation& whole) {
  const SymbolicChain& chain = whole.kinematics.chain();
  Json json = {{"variables", Json::array()},
               {"constants", Json::object()},
               {"fk", expressions_json(whole.pose)},
               {"jacobian", expressions_json(whole.jacobian)},
               {"det", whole.determinant ? Json(print(*whole.determinant, {})) : Json()},
               {"ik", Json()},
               {"task", name_of(whole.task)},
               {"last_link", vector_json(whole.last_link)},
               {"heading_axes", {vector_json(whole.R_base_heading.col(0)), vector_json(whole.R_base_heading.col(1))}},
               {"held", Json::array()},
               {"deviation", chain.deviation},
               {"notes", whole.notes}};
  add_symbols_json(chain, json);
  for (int i = 0; i < count(chain.variables); ++i) {
    if (whole.inverse && whole.inverse->held[i]) json["held"].push_back(json["variables"][i]);
  }
  if (whole.inverse) json["ik"] = branches_json(*whole.inverse, whole.branches);
  return json_line(json) + "\n";
}

std::string derivation_plain_text(const WholeDerivation& whole) {
  const SymbolicChain& chain = whole.kinematics.chain();
  std::string text = "Symbols\n  c1 is cos(q1), s23 is sin(q2 + q3), and so on. Lengths are in metres.\n";
  text += lengths_text(chain);
  for (const WholeDerivation::Part& part : whole.parts) text += part_text(part);
  if (whole.inverse) {
    constexpr std::array kAngles = {"", ", with the heading phi", ", with an elevation",
                                    ", with its z axis along r13, r23, r33", ", with the rotation r11 to r33"};
    text += fmt::format("\nThe inverse\n  The target is at px, py, pz{}.\n",
                        kAngles[static_cast<int>(whole.inverse->task.kind)]);
    for (int i = 0; i < count(chain.variables); ++i) {
      if (whole.inverse->held[i]) text += fmt::format("  q{} is redundant: choose its value.\n", i + 1);
    }
    text += inverse_text(*whole.inverse, whole.branches, "branch");
  }
  for (const std::string& note : whole.notes) text += "\n" + note + "\n";
  return text;
}

std::string derivation_script(const WholeDerivation& whole, Syntax syntax, const Values& values) {
  std::vector<Equation> equations;
  for (const WholeDerivation::Part& part : whole.parts) {
    equations.insert(equations.end(), part.equations.begin(), part.equations.end());
    equations[equations.size() - part.equations.size()].comment = part.title + ". " + part.says;
  }
  if (whole.inverse) std::ranges::copy(equations_of(*whole.inverse), std::back_inserter(equations));
  return script_of(equations, syntax, values);
}

std::string derivation_json(const LoopFormulas& formulas) {
  Json json = {{"task", name_of(formulas.inverse.task.kind)}};
  add_symbols_json(formulas.inverse.chain, json);
  json["ik"] = branches_json(formulas.inverse, formulas.modes);
  for (const Equation& matrix : formulas.jacobians.equations) json[matrix.name] = expressions_json(matrix.value);
  return json_line(json) + "\n";
}

std::string derivation_plain_text(const LoopFormulas& formulas) {
  const SymbolicInverse& inverse = formulas.inverse;
  return fmt::format(
      "Symbols\n  The motors are q1 and so on. Lengths are in metres.\n{}\nThe inverse\n  The target is at px, py, "
      "pz{}.\n{}{}",
      lengths_text(inverse.chain), inverse.task.kind == TaskKind::Pose ? ", with the rotation r11 to r33" : "",
      inverse_text(inverse, formulas.modes, "working mode"), part_text(formulas.jacobians));
}

std::string derivation_script(const LoopFormulas& formulas, Syntax syntax, const Values& values) {
  std::vector<Equation> equations = equations_of(formulas.inverse);
  const WholeDerivation::Part& part = formulas.jacobians;
  equations.insert(equations.end(), part.equations.begin(), part.equations.end());
  equations[equations.size() - part.equations.size()].comment = part.title + ". " + part.says;
  return script_of(equations, syntax, values);
}

std::string latex_document(const Derivation& document, const std::string& title, const std::string& figure) {
  std::string text = fmt::format(
      "\\documentclass[a4paper]{{article}}\n\\usepackage[margin=15mm]{{geometry}}\n\\usepackage{{amsmath,graphicx}}\n"
      "\\setcounter{{MaxMatrixCols}}{{{}}}\n\\allowdisplaybreaks\n\\setlength{{\\parindent}}{{0pt}}\n\\begin{{document}"
      "}\n\\section*{{{}}}\n",
      SymbolicChain::kMostJoints, latex_text(title));
  if (!figure.empty())
    text += fmt::format("\\begin{{center}}\\includegraphics[width=0.7\\linewidth]{{{}}}\\end{{center}}\n", figure);
  for (const DerivationStep& step : document.steps) {
    if (!step.title.empty()) text += "\\subsection*{" + step.title + "}\n";
    text += sentence_latex(step.says) + "\n";
    if (const std::string lines = lines_latex(step); !lines.empty())
      text += "\\begin{gather*}\n" + lines + "\n\\end{gather*}\n";
  }
  return text + "\\end{document}\n";
}

}  // namespace iklab
