#include "app/frame/cache_key.h"
#include "app/views/explore/derivation_state.h"
#include "app/views/explore/explore.h"
#include "app/views/explore/root_plot.h"
#include "app/views/math_bar.h"
#include "app/views/matrix_text.h"
#include "core/derivation/derivation.h"
#include "core/derivation/formula.h"
#include "core/derivation/root_function.h"
#include "core/derivation/whole_derivation.h"
#include "core/ik/serial/wording.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

using ui::px;

std::string_view unless_chain_or_loops(const Scene& scene) {
  return robot_kind_of(scene) == RobotKind::Body ? unless_serial_chain(scene) : "";
}

Derivation chain_derivation(const FrameContext& context, const SymbolicInverse& inverse,
                            const DerivationOptions& options) {
  const Scene& scene = context.scene;
  const SerialSolver& solver = context.derived.able_solver();
  Derivation derivation = work_out(inverse, solver, target_for(scene, solver), scene.q, options);
  if (context.derived.serial()->lesser())
    compare_with_whole_task(derivation, context.derived.solver(), solver.task().kind, scene.target().goal, scene.units);
  return derivation;
}

/// For the scene's target. With `signs`, it is for the branch that they pick.
Derivation derivation_for(const FrameContext& context, const DerivationState& state,
                          const std::vector<int>& signs = {}) {
  const Scene& scene = context.scene;
  const DerivationOptions options{scene.units, context.view.math_style.value_or(MathStyle::Both), signs};
  Derivation derivation =
      state.legs ? work_out(*state.legs, *context.derived.mechanism(), scene.targets[0].goal.pose, scene.q, options)
                 : chain_derivation(context, *state.inverse, options);
  for (DerivationStep& step : derivation.steps) {
    for (std::string& formula : step.identities) formula = in_books_letters(formula, context.view.book);
    for (std::string& formula : step.formulas) formula = in_books_letters(formula, context.view.book);
  }
  return derivation;
}

Outline outline_of(const FrameContext& context, const Figure& figure) {
  if (figure.kind == Figure::Kind::Point) return context.project({figure.at});
  if (figure.kind == Figure::Kind::Segment) return context.project({figure.at, figure.at + figure.span});
  if (figure.kind == Figure::Kind::Circle) return arc(context.camera, figure.at, figure.axis, figure.span, kTurn);
  // Angles that share a vertex get arcs of different sizes.
  const float points = figure.term == "aim" || figure.term == "bearing" ? 84
                       : figure.term == "swing" || figure.term == "phi" ? 62
                                                                        : 40;
  return arc(context.camera, figure.at, figure.axis, context.metres(points, figure.at) * figure.span, figure.sweep);
}

/// Those of the step that is pointed at, or else of the essential steps; and any whose term is lit.
std::vector<const Figure*> shown_figures(const FrameContext& context, const DerivationState& state) {
  std::vector<const Figure*> shown;
  const std::vector<DerivationStep>& steps = state.derivation->steps;
  for (int i = 0; i < count(steps); ++i) {
    for (const Figure& figure : steps[i].figures) {
      const auto is_twin = [&](const Figure* other) {
        return other->term == figure.term && other->kind == figure.kind && other->span == figure.span;
      };
      if ((steps[i].essential || i == context.view.hover.item || figure.term == context.view.hover.term) &&
          std::none_of(shown.begin(), shown.end(), is_twin))
        shown.push_back(&figure);
    }
  }
  return shown;
}

void draw_construction(const FrameContext& context, const DerivationState& state, LabelPlacer& labels, Marks& marks) {
  const Palette& palette = context.palette;
  for (const Figure* figure : shown_figures(context, state)) {
    const bool lit = figure->term == context.view.hover.term;
    const Colour colour = lit ? palette.highlight : palette.text;
    const float width = context.px(lit ? 3.2F : 1.4F);
    Outline line = outline_of(context, *figure);
    const Pixel vertex = context.camera.project(figure->at);
    Pixel anchor = line[line.size() / 2], outward = anchor - vertex + Pixel(0.6F, -1);
    switch (figure->kind) {
      case Figure::Kind::Point:
        marks.emplace_back(Disc{vertex, context.px(lit ? 7 : 5), colour, palette.panel, context.px(1.5F)});
        break;
      case Figure::Kind::Circle:
        marks.emplace_back(
            Stroke{line, faded(colour, lit ? 1 : 0.4F), context.px(lit ? 2 : 1.2F), false, context.px(5)});
        break;
      case Figure::Kind::Segment:
        if (glm::distance(line[0], line[1]) < context.px(3)) continue;
        marks.emplace_back(Stroke{line, faded(palette.panel, 0.7F), width + context.px(2)});
        marks.emplace_back(Stroke{line, colour, width});
        anchor = (line[0] + line[1]) / 2.0F;
        outward = {line[1].y - line[0].y, line[0].x - line[1].x};
        break;
      case Figure::Kind::Angle:
        marks.emplace_back(Stroke{{vertex, glm::mix(vertex, line[0], 1.25F)}, faded(colour, 0.6F), context.px(1)});
        marks.emplace_back(Stroke{line, colour, width});
        line.insert(line.begin(), vertex);
        marks.emplace_back(Fill{line, faded(colour, lit ? 0.25F : 0.08F), false});
        break;
    }
    if (figure->label.empty()) continue;
    labels.add(marks, anchor, context.px(9), outward, figure->label, colour, lit ? TextStyle::Bold : TextStyle::Italic);
    if (!context.flat()) labels.back_with(marks, faded(palette.panel, 0.8F));
  }
}

std::string figure_term_under(const FrameContext& context, const DerivationState& state, Pixel pointer) {
  if (!state.derivation) return "";
  std::string term;
  float nearest = context.px(5);
  for (const Figure* figure : shown_figures(context, state)) {
    const float distance = distance_to(outline_of(context, *figure), pointer);
    if (distance > nearest) continue;
    nearest = distance;
    term = figure->term;
  }
  return term;
}

/// Where a cosine stands between −1 and 1, or beyond them.
void cosine_gauge(const Rect& rect, double cosine) {
  const Palette& p = ui::palette();
  const auto at = [&](double value) {
    return Pixel(rect.centre().x + static_cast<float>(std::clamp(value, -1.5, 1.5)) * rect.size().x / 3.2F,
                 rect.min.y + px(10));
  };
  const Colour colour = std::abs(cosine) > 1 + kCosineSlack ? p.bad : p.good;
  Marks marks{Fill{capsule(at(-1.5), at(1.5), px(2)), faded(p.bad, 0.3F)},
              Fill{capsule(at(-1), at(1), px(3)), mixed(p.panel, p.good, 0.5F)},
              Disc{at(cosine), px(6), p.panel, colour, px(2.5F)}};
  for (const int end : {-1, 1})
    marks.emplace_back(
        Label{at(end) + Pixel(px(end < 0 ? -9 : -3), px(7)), end < 0 ? "−1" : "1", p.muted, TextStyle::Small, false});
  ui::draw_marks(marks, rect);
}

/// In Forward the motors must move to get there, so the mode is posed by hand, with its passive joints.
void take_working_mode(const FrameContext& context, Commands& commands, const LoopFormulas& legs,
                       const std::vector<int>& signs) {
  const Scene& scene = context.scene;
  for (const Branch& mode :
       context.derived.mechanism()->working_modes(scene.targets[0].goal.pose, scene.q, scene.limits_on)) {
    if (legs.modes[mode.slot].sides != signs) continue;
    return commands.edit(context.inverse() ? Edit(edit::TakeConfiguration{mode.solution.q})
                                           : edit::SetJoints{mode.solution.q});
  }
  ui::context().remark = "Here the other sign gives no other working mode.";
}

void flip_sign(const FrameContext& context, Commands& commands, DerivationState& state, int index) {
  std::vector<int> signs = state.derivation->signs;
  signs[index] *= -1;
  if (state.legs) return take_working_mode(context, commands, *state.legs, signs);
  Derivation other = derivation_for(context, state, signs);
  if (other.q) {
    choose_turns(context.chain, *other.q);
    commands.edit(edit::TakeConfiguration{*other.q});
  } else {
    ui::context().remark = "With the other sign, a later step has no answer: that branch does not reach this target.";
  }
}

void derivation_step(const FrameContext& context, Commands& commands, DerivationState& state, int index,
                     const std::string& lit) {
  const Palette& p = ui::palette();
  const DerivationStep& step = state.derivation->steps[index];
  if (!step.title.empty()) ui::paragraph(step.title, p.text, TextStyle::SmallBold);
  const Pixel corner = ui::pixel(ImGui::GetCursorScreenPos());
  const float width = ui::room();
  ImGui::Indent(px(24));
  ui::paragraph(step.says, step.fails ? p.bad : p.muted, step.fails ? TextStyle::SmallBold : TextStyle::Small);
  ui::gap(-4);
  const ui::FormulaPointer on_matrix = ui::formulas(step.identities, lit);
  float gauge_top = ImGui::GetCursorScreenPos().y + px(4);
  const bool is_narrow = width < px(600);
  const ui::FormulaPointer pointer = ui::formulas(step.formulas, lit, step.cosine && !is_narrow ? px(116) : 0);
  if (step.cosine && is_narrow) gauge_top = ui::area("Cosine", {ui::room(), px(28)}).rect.min.y - px(4);
  ImGui::Unindent(px(24));
  const Rect row{corner, {corner.x + width, ImGui::GetCursorScreenPos().y}};
  const float gauge_left = is_narrow ? row.min.x + px(24) : row.max.x - px(112);
  if (step.cosine)
    cosine_gauge({{gauge_left, gauge_top}, {gauge_left + px(is_narrow ? 240 : 106), row.max.y}}, *step.cosine);
  const bool hovered = ImGui::IsWindowHovered() && row.contains(ui::pixel(ImGui::GetIO().MousePos));
  ui::draw_text(corner, std::to_string(index + 1), hovered ? p.highlight : p.text, TextStyle::SmallBold);
  if (hovered) {
    commands.view.hover.item = index;
    commands.hint = pointer.term.starts_with("sign")
                        ? "Click to take the other sign"
                        : "Point at a term to find it in the view · click a ± to flip the branch";
  }
  light(commands, on_matrix);
  light(commands, pointer);
  if (pointer.clicked && pointer.term.starts_with("sign"))
    flip_sign(context, commands, state, std::stoi(pointer.term.substr(5)));
}

void root_function_panel(const FrameContext& context, Commands& commands, DerivationState& state) {
  const RootFunction& function = *state.roots;
  const std::string joint = joint_symbol(context.chain, function.variable);
  ui::caption((context.derived.able_solver().method() == Method::ClosedForm
                   ? "This arm's closed form is not written out in symbols, so here is the general way. "
                   : "") +
              ("Eliminating every joint but " + joint) + " leaves one polynomial, of degree " +
              std::to_string(function.degree) +
              ". Its real zeros are the solutions. Drag the target: where a dip lifts clear of zero, two solutions "
              "meet and vanish.");
  if (context.derived.serial()->lesser())
    ui::paragraph("This is for " + std::string(describe_task(context.derived.able_solver().task().kind)) +
                      " only, since the arm has too few joints for the rest.",
                  ui::palette().warning, TextStyle::SmallBold);
  const ShownPlot shown = plot_view(context, commands, "Root function", root_plot(context, *state.roots),
                                    "Click a dot to take that branch");
  const int branch = branch_under(context, commands, shown,
                                  [&](const JointVector& q) { return Vec2(wrap_angle(q[function.variable]), 0); });
  if (branch >= 0 && shown.pressed) commands.edit(context.editor.take_branch(branch));
}

void document_link(const FrameContext& context, Commands& commands) {
  if (context.allows(Control::Extras) &&
      ui::button("Save as a document…", ui::Emphasis::Link,
                 context.scene.body
                     ? "The legs' steps and the two Jacobians, with this picture, as a PDF file"
                     : "The links' matrices, the pose, the Jacobian and the inverse, with this picture, as a PDF file"))
    commands.later([](Host& host) { host.save_derivation(); });
}

void derivation_panel(const FrameContext& context, Commands& commands, DerivationState& state) {
  if (!state.derivation) {
    document_link(context, commands);
    if (state.roots) return root_function_panel(context, commands, state);
    ui::paragraph(context.analysis->structure, ui::palette().text);
    ui::caption(
        "It is solved by " + describe_method(context.derived.able_solver()) +
        ", so there are no formulas for its inverse. The Link frames and Jacobian pages have the rest in symbols.");
    return;
  }
  const Derivation& derivation = *state.derivation;
  math_bar(context, commands, MathStyle::Both, [&](Syntax syntax) {
    return syntax == Syntax::Latex
               ? derivation_latex(derivation)
               : script_of(equations_of(state.legs ? state.legs->inverse : *state.inverse), syntax, derivation.values);
  });
  ImGui::BeginChild("steps");
  for (int i = 0; i < count(derivation.steps); ++i)
    derivation_step(context, commands, state, i, context.view.last_hover.term);
  ui::caption("Lengths are in " + units_note(context) + ".");
  if (ui::button("Copy as Markdown", ui::Emphasis::Link, "Put these steps on the clipboard")) {
    ImGui::SetClipboardText(derivation_markdown(derivation).c_str());
    ui::context().remark = "The derivation is on the clipboard.";
  }
  ImGui::SameLine(0, px(18));
  document_link(context, commands);
  ImGui::EndChild();
}

class DerivationPage final : public Page, public Stateful<DerivationState> {
 public:
  [[nodiscard]] DerivationState& state() override { return state_; }
  void update(const FrameContext& context, Executor& /*jobs*/) override {
    if (!is_open(context.view)) return;
    if (context.derived.mechanism() != nullptr) return update_legs(context);
    state_.legs.reset();
    const Scene& scene = context.scene;
    const ViewState& view = context.view;
    const SerialSolver& solver = context.derived.able_solver();
    // The formulas change only with the arm. A drag of the target just puts other numbers into them.
    const CacheKey arm = chain_cache_key(scene, solver.task().kind)
                             .with(solver.solved_joints(), view.convention == DhConvention::Modified,
                                   view.book ? static_cast<int>(*view.book) : -1);
    if (std::exchange(arm_, arm) != arm)
      state_.inverse = symbolic_inverse(scene, solver, view.convention.value_or(DhConvention::Standard), view.book);
    const FrameTarget& target = scene.target();
    const CacheKey inputs = CacheKey(arm).with(static_cast<int>(target.task), target.goal.pose, target.goal.angle,
                                               scene.q, scene.units.length.in_si, scene.units.angle.in_si,
                                               static_cast<int>(view.math_style.value_or(MathStyle::Both)));
    if (std::exchange(inputs_, inputs) == inputs) return;
    state_.derivation = state_.inverse ? std::optional(derivation_for(context, state_)) : std::nullopt;
    state_.roots = state_.inverse ? std::nullopt : root_function(solver, target_for(scene, solver), scene.q);
  }
  void present(const FrameContext& context, Presentation& shown) const override {
    shown.shows_velocity = false;
    shown.shows_angles = !state_.derivation;
    shown.is_diagram = state_.derivation && (!context.flat() || state_.legs);
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Annotations && state_.derivation) draw_construction(context, state_, labels, picture.over);
  }
  [[nodiscard]] std::string term_under(const FrameContext& context, Pixel pointer) const override {
    return figure_term_under(context, state_, pointer);
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override {
    if (!state_.legs) fit_diagram(context, camera, false);
  }
  void panel(const FrameContext& context, Commands& commands) override { derivation_panel(context, commands, state_); }

 private:
  void update_legs(const FrameContext& context) {
    const Scene& scene = context.scene;
    const CacheKey arm(scene.robot);
    if (std::exchange(arm_, arm) != arm)
      state_ = {.legs = loop_formulas(*scene.body->mechanism, *context.derived.mechanism())};
    const CacheKey inputs = CacheKey(arm).with(
        scene.targets[0].goal.pose, scene.q, scene.units.length.in_si, scene.units.angle.in_si,
        static_cast<int>(context.view.math_style.value_or(MathStyle::Both)), context.view.book == Book::Siciliano);
    if (std::exchange(inputs_, inputs) != inputs) state_.derivation = derivation_for(context, state_);
  }

  DerivationState state_;
  CacheKey arm_, inputs_;
};

}  // namespace

ExplorePageType derivation_page() {
  return {.info = {.id = "working",
                   .title = "Derivation",
                   .tip = "The solution step by step, with this target's numbers",
                   .prefers_side = true,
                   .why_not = unless_chain_or_loops,
                   .suits_a_limb = true},
          .make = make_page<DerivationPage>,
          .order = 1};
}

}  // namespace iklab
