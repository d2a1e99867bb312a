#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/views/explore/loop_pages.h"
#include "app/views/math_bar.h"
#include "app/views/matrix_text.h"
#include "core/derivation/digits.h"
#include "core/derivation/loop_formulas.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

/// In the scene's unit of length, and with the columns of A in the order of the user's book.
LoopJacobians shown_loop_jacobians(const FrameContext& context) {
  const Mechanism& mechanism = *context.derived.mechanism();
  const double unit = context.scene.units.length.in_si;
  LoopJacobians both = loop_jacobians(mechanism, context.scene.q);
  if (mechanism.hinge()) both.A /= unit;
  if (mechanism.turns()) {
    both.A.rightCols(3) /= unit;
  } else {
    both.B /= unit;
  }
  if (has_angular_columns_first(context)) both.A.leftCols(3).swap(both.A.rightCols(3));
  return both;
}

/// What the entries of ẋ and q̇ are.
std::vector<std::string> tex_loop_velocities(const FrameContext& context) {
  const Mechanism& mechanism = *context.derived.mechanism();
  if (mechanism.hinge()) return {"\\dot{x} = \\dot{\\psi}", "\\dot{q} = \\dot{\\theta}_{1}"};
  if (mechanism.turns())
    return {has_angular_columns_first(context) ? "\\dot{x} = (\\omega, v)" : "\\dot{x} = (v, \\omega)",
            "\\dot{q} = (\\dot{d}_{1}, \\ldots, \\dot{d}_{6})"};
  if (mechanism.plane()) return {"\\dot{x} = (v_{x}, v_{y})", "\\dot{q} = (\\dot{\\theta}_{1}, \\dot{\\theta}_{2})"};
  return {"\\dot{x} = (v_{x}, v_{y}, v_{z})",
          "\\dot{q} = (\\dot{\\theta}_{1}, \\dot{\\theta}_{2}, \\dot{\\theta}_{3})"};
}

std::string tex_loop_numbers(const Eigen::MatrixXd& numbers) {
  if (numbers.size() == 1) return checkable_number(numbers(0, 0), checkable_places(std::abs(numbers(0, 0))));
  return numbers.isIdentity(1e-12) ? "I" : tex_checkable(numbers);
}

/// Whether the matrix has its full rank, by the measure that the gauges show.
void rank_verdict(const std::string& matrix, double measure, const std::string& singularity) {
  const Palette& p = ui::palette();
  if (measure >= Dexterity::kNearSingular) return;
  const bool is_at = measure < kSingular;
  ui::paragraph(
      fmt::format(fmt::runtime(is_at ? "{} has lost rank: this is {}." : "{} has nearly lost rank: {} is close."),
                  matrix, singularity),
      is_at ? p.bad : p.warning, TextStyle::SmallBold);
}

std::string_view about_direct_jacobian(const Mechanism& mechanism) {
  if (mechanism.hinge())
    return "It is how fast the rocker pulls along the coupler, n₁. It is zero at a type II singularity, where those "
           "two "
           "are in line, and the motor does not hold the rocker.";
  if (mechanism.turns())
    return "Each row is a leg's line: its direction n, and its moment about the tool. A loses rank at a type II "
           "singularity, where the platform can move with every motor locked.";
  return "Each row is a rod's direction n. A loses rank at a type II singularity, where the rods fail to brace the "
         "tool, "
         "and it can move with every motor locked.";
}

class LoopJacobianPage final : public Page {
 public:
  void update(const FrameContext& context, Executor& /*jobs*/) override {
    if (is_open(context.view) && std::exchange(robot_, context.scene.robot) != context.scene.robot)
      formulas_ = loop_formulas(*context.scene.body->mechanism, *context.derived.mechanism());
  }
  void present(const FrameContext& /*context*/, Presentation& shown) const override { shown.is_diagram = true; }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass != Pass::Annotations || !context.result.loops_close) return;
    draw_rod_directions(context, labels, picture.over);
    draw_columns_of_J(context, labels, picture.over);
  }

  void panel(const FrameContext& context, Commands& commands) override {
    if (!context.result.loops_close)
      return ui::caption("The loops do not close with the motors as they are, so there are no Jacobians.");
    const Mechanism& mechanism = *context.derived.mechanism();
    const MathStyle style =
        math_bar(context, commands, MathStyle::Numbers, [&](Syntax syntax) { return script(context, syntax); });
    const LoopJacobians both = shown_loop_jacobians(context);
    const LoopDexterity dexterity = mechanism.dexterity(context.scene.q);
    const auto matrix = [&](int which, const Eigen::MatrixXd& numbers, double determinant) {
      const Equation equation = in_symbols(context)[which];
      std::vector<std::string> lines = {equation.tex};
      if (style != MathStyle::Numbers) lines[0] += " = " + in_books_letters(tex_of(equation.value), context.view.book);
      if (style != MathStyle::Symbolic) lines[0] += " = " + tex_loop_numbers(numbers);
      if (style != MathStyle::Symbolic && numbers.size() > 1)
        lines.push_back(fmt::format("\\det {} = {}", equation.tex,
                                    checkable_number(determinant, checkable_places(std::abs(determinant)))));
      ui::formulas(lines);
    };
    ImGui::BeginChild("matrices");
    ui::caption("A rod keeps its length, so its two ends move alike along it. That is one equation for each motor.");
    std::vector<std::string> relation = {"A\\,\\dot{x} = B\\,\\dot{q}"};
    for (const std::string& tex : tex_loop_velocities(context))
      relation.push_back(in_books_letters(tex, context.view.book));
    ui::formulas(relation);

    ui::section("The direct Jacobian");
    matrix(0, both.A, both.det_A());
    rank_verdict("A", dexterity.type_2, "a type II singularity");
    ui::caption(std::string(about_direct_jacobian(mechanism)));

    ui::section("The inverse Jacobian");
    matrix(1, both.B, both.det_B());
    rank_verdict("B", dexterity.type_1, "a type I singularity");
    ui::caption(mechanism.turns() ? "Each motor pushes straight along its leg, so there is no type I singularity."
                                  : "Each entry is how fast a motor pushes along its rod. B loses rank at a type I "
                                    "singularity, where a leg is stretched or folded.");
    whole_jacobian(context, both, style, dexterity.type_2 < kSingular);
    ImGui::EndChild();
  }

  void report(const FrameContext& context, Json& report) const override {
    if (!is_open(context.view) || !context.result.loops_close) return;
    const LoopJacobians both = shown_loop_jacobians(context);
    report["loop_jacobians"] = {{"det_A", both.det_A()}, {"det_B", both.det_B()}};
  }

 private:
  /// In full, since c₁₂ would not say that one of its two angles is a bend.
  static std::string tex_of(const ExprMatrix& matrix) {
    const Printing how{.syntax = Syntax::Latex};
    return matrix.size() == 1 ? print(matrix[0][0], how) : print(matrix, how);
  }

  [[nodiscard]] std::vector<Equation> in_symbols(const FrameContext& context) const {
    std::vector<Equation> equations = formulas_->jacobians.equations;
    for (std::vector<Expr>& row : equations[0].value) {
      if (has_angular_columns_first(context)) std::rotate(row.begin(), row.begin() + 3, row.end());
    }
    return equations;
  }

  static void whole_jacobian(const FrameContext& context, const LoopJacobians& both, MathStyle style,
                             bool is_unbounded) {
    ui::section("From the motors to the platform");
    const bool has_numbers = style != MathStyle::Symbolic && !is_unbounded;
    ui::formulas({"\\dot{x} = J\\,\\dot{q}", "J = A^{-1} B" + (has_numbers ? " = " + tex_loop_numbers(both.J()) : "")});
    if (is_unbounded)
      ui::paragraph("Here A has no inverse, so there is no J.", ui::palette().bad, TextStyle::SmallBold);
    ui::caption("Each column of J is the platform's velocity for one motor alone. " +
                units_comment(context.scene.units) +
                (style == MathStyle::Numbers ? "" : " The symbols are those of the Derivation page."));
  }

  static void draw_rod_directions(const FrameContext& context, LabelPlacer& labels, Marks& marks) {
    const Rods rods = rods_at(*context.derived.mechanism(), context.q);
    for (int i = 0; i < count(rods); ++i) {
      const Vec3 middle = (rods[i].start + rods[i].end) / 2;
      const Outline arrow = context.project({middle, middle + context.metres(38, middle) * rods[i].direction()});
      add_arrow(marks, arrow[0], arrow[1], context.palette.text, context.px(2));
      labels.add(marks, (arrow[0] + arrow[1]) / 2.0F, context.px(12), {1, 0}, "n" + subscript(i + 1),
                 context.palette.text, TextStyle::Italic);
    }
  }

  /// They share one scale, at which the longest fits in the picture.
  static void draw_columns_of_J(const FrameContext& context, LabelPlacer& labels, Marks& marks) {
    const Mechanism& mechanism = *context.derived.mechanism();
    if (mechanism.turns() || mechanism.hinge() || mechanism.dexterity(context.q).type_2 < kSingular) return;
    const Jacobian J = mechanism.jacobian(context.q);
    const Vec3 tool = mechanism.tool_at(context.q).p;
    const double scale = context.metres(70, tool) / std::max(J.colwise().norm().maxCoeff(), 0.05 * context.chain.size);
    for (int i = 0; i < J.cols(); ++i) {
      const Outline arrow = context.project({tool, tool + scale * J.col(i).tail<3>()});
      add_arrow(marks, arrow[0], arrow[1], context.palette.good, context.px(2.5F));
      labels.add(marks, arrow[1], context.px(6), arrow[1] - arrow[0] + Pixel(0.1F, 0), "J" + subscript(i + 1),
                 context.palette.good, TextStyle::Bold);
    }
  }

  [[nodiscard]] std::string script(const FrameContext& context, Syntax syntax) const {
    const Mechanism& mechanism = *context.derived.mechanism();
    const MathStyle style = context.view.math_style.value_or(MathStyle::Numbers);
    std::vector<Equation> equations = style == MathStyle::Numbers ? std::vector<Equation>() : in_symbols(context);
    if (style != MathStyle::Symbolic) {
      const std::string here = equations.empty() ? "" : "_here";
      const LoopJacobians both = shown_loop_jacobians(context);
      equations.push_back({"A" + here, "A", numbers_to_copy(both.A), units_comment(context.scene.units)});
      equations.push_back({"B" + here, "B", numbers_to_copy(both.B)});
      if (mechanism.dexterity(context.scene.q).type_2 >= kSingular)
        equations.push_back({"J" + here, "J", numbers_to_copy(both.J())});
    }
    return page_script(context, equations, syntax,
                       formulas_->values_at(mechanism, mechanism.tool_at(context.scene.q), context.scene.q));
  }

  std::shared_ptr<const Robot> robot_;  ///< that the formulas are for
  std::optional<LoopFormulas> formulas_;
};

}  // namespace

ExplorePageType loop_jacobian_page() {
  return {.info = {"jacobian", "Jacobian", "The two Jacobians that tie the motors' speeds to the platform's velocity",
                   /*prefers_side=*/true, unless_closed_chain},
          .make = make_page<LoopJacobianPage>,
          .order = 101};
}

}  // namespace iklab
