#include <fmt/format.h>

#include "app/robot/picture/arms.h"
#include "app/views/explore/orientation.h"
#include "app/views/math_bar.h"
#include "app/views/matrix_text.h"
#include "app/views/symbols_job.h"
#include "core/derivation/symbolic_kinematics.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

struct ToolRotation {
  SymbolicChain chain;
  ExprMatrix R;
};

Result<ToolRotation> tool_rotation(const SymbolicKinematics& kinematics, const Scene& /*scene*/) {
  const SymbolicChain& chain = kinematics.chain();
  return within_size_limits<ToolRotation>([&] {
    return ToolRotation{chain, chain.algebra.written(chain.product(0, count(chain.motions)).rotation_matrix())};
  });
}

std::string tex_fine_angle(double angle, const Units& units) {
  return format_short(angle / units.angle.in_si, 4) + (units.angle == kDegree ? "^\\circ" : "");
}

std::string tex_tuple(const Eigen::VectorXd& values) {
  std::vector<std::string> numbers;
  for (const double value : values) numbers.push_back(format_short(value, 4));
  return fmt::format("({})", fmt::join(numbers, ", "));
}

void rotation_equations(const std::vector<Equation>& equations) {
  std::vector<std::string> sources;
  for (const Equation& equation : equations) {
    std::vector<std::string> entries;
    for (const Expr& entry : equation.value[0]) entries.push_back(print(entry, {Syntax::Latex}));
    sources.push_back(entries.size() == 1
                          ? equation.tex + " = " + entries[0]
                          : fmt::format(R"({} = \left({}\right))", equation.tex, fmt::join(entries, ", ")));
  }
  ui::formulas(sources);
}

void rotation_choices(OrientationState& state) {
  if (const auto typed = ui::segmented(
          {{"Tool##The tool's rotation", "The tool's orientation, in the base's frame"},
           {"Typed##A typed rotation", "Any rotation that you type or paste. The arm need not be able to take it."}},
          state.is_typed ? 1 : 0, px(108)))
    state.is_typed = *typed == 1;
  ImGui::SameLine();
  OrientationForm& sequence = state.sequence;
  const bool opens = ui::button(sequence.sequence() + "##Sequence", ui::Emphasis::Menu,
                                "The axes of the three turns, in the order in which they are made", true, px(70));
  if (ui::begin_menu("sequences", opens, 230)) {
    for (const OrientationForm& form : euler_sequences(sequence.moving_axes)) {
      if (ui::menu_item(fmt::format("{0}##Sequence {0}", form.sequence()), {},
                        form == OrientationForm() ? "roll, pitch and yaw" : "", form == sequence))
        sequence = form;
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (const auto moving = ui::segmented(
          {{"Fixed##Fixed axes", "Each turn is about an axis of the base, and multiplies on the left"},
           {"Moving##Moving axes",
            "Each turn is about an axis that the turns before have carried, and multiplies on the right"}},
          sequence.moving_axes ? 1 : 0, std::min(px(124), ui::room())))
    sequence.moving_axes = *moving == 1;
}

/// Clicking a solution puts it in the gimbal.
void euler_numbers(const FrameContext& context, Commands& commands, OrientationState& state, const Mat3& R) {
  const Units& units = context.scene.units;
  const std::array<AngleName, 3> names = angle_names(state.sequence, context.view.book);
  const EulerSolutions found = euler_solutions(state.sequence, R);
  if (found.singular) {
    ui::formulas({names[1].tex + " = " + tex_fine_angle(found.angles[0][1], units),
                  fmt::format("{} {} {} = {}", names[0].tex, found.singular->sign > 0 ? '+' : '-', names[2].tex,
                              tex_fine_angle(found.singular->value, units))});
    ui::caption("Only these are determined, so there are infinitely many solutions. Two of them are:");
  }
  for (const int which : {0, 1}) {
    const ui::Area pick =
        ui::area(fmt::format("Euler solution {}", which + 1), {px(18), px(20)}, "Show this solution in the gimbal");
    ui::draw_marks({Disc{pick.rect.centre(), px(5), which == state.solution ? ui::palette().accent : Colour(0),
                         ui::palette().accent, px(1.5F)}},
                   pick.rect);
    ImGui::SameLine();
    ImGui::BeginGroup();
    std::vector<std::string> angles;
    angles.reserve(3);
    for (int i = 0; i < 3; ++i)
      angles.push_back(tex_term(names[i].term, names[i].tex + " = " + tex_fine_angle(found.angles[which][i], units)));
    const ui::FormulaPointer pointer =
        ui::formulas(angles, which == state.solution ? context.view.last_hover.term : "");
    ImGui::EndGroup();
    if (which == state.solution) light(commands, pointer);
    if (pick.clicked || pointer.clicked) state.solution = which;
  }
}

std::string tex_in_short(const ExprMatrix& matrix, const std::array<AngleName, 3>& names) {
  std::string tex = print(matrix, {Syntax::Latex});
  for (const AngleName& name : names)
    tex = with_replaced(tex,
                        {{"\\cos " + name.tex, "c_{" + name.tex + "}"}, {"\\sin " + name.tex, "s_{" + name.tex + "}"}});
  return tex;
}

void euler_rates(const FrameContext& context, const OrientationState& state, const RotationFormulas* formulas,
                 const Mat3* R) {
  const std::array<AngleName, 3> names = angle_names(state.sequence, context.view.book);
  ui::section("The angles' rates");
  std::vector<std::string> shown = {
      fmt::format(R"(\omega = E\,(\dot{{{}}}, \dot{{{}}}, \dot{{{}}}))", names[0].tex, names[1].tex, names[2].tex)};
  if (formulas != nullptr) shown.push_back("E = " + tex_in_short(formulas->rates.value, names));
  if (R != nullptr) {
    const Mat3 E = rate_matrix_of(state.sequence, *R, state.solution);
    shown.push_back("E = " + tex_checkable(E));
    if (std::abs(E.determinant()) >= kSingular) shown.push_back("E^{-1} = " + tex_checkable(Mat3(E.inverse())));
  }
  ui::formulas(shown);
  ui::caption("The columns of E are the three rings' axes, in the base's frame. In gimbal lock it has no inverse.");
}

void euler_symbols(const FrameContext& context, const OrientationState& state, const RotationFormulas& formulas) {
  const std::array<AngleName, 3> names = angle_names(state.sequence, context.view.book);
  ui::formulas({"R = " + tex_in_short(formulas.product.value, names)});
  const std::string k = (state.sequence.repeats_an_axis() ? "sin " : "cos ") + names[1].letter;
  for (const int which : {0, 1}) {
    ui::caption(fmt::format("Solution {}, with {} {} 0:", which + 1, k, which == 0 ? '>' : '<'));
    rotation_equations(formulas.solutions[which]);
  }
  ui::caption(fmt::format("Where {} = 0, only {} ± {} is determined.", k, names[0].letter, names[2].letter));
}

void axis_numbers(const FrameContext& context, Commands& commands, const Mat3& R) {
  const std::vector<AxisAndAngle> turns = axes_and_angles(R);
  if (turns.empty()) ui::caption("The angle is 0, so the axis is not determined.");
  for (const auto& [axis, angle] : turns)
    light(commands,
          ui::formulas({tex_term(kRotationAxisTerm, tex_rotation_axis(context.view.book) + " = " + tex_tuple(axis)),
                        "\\theta = " + tex_fine_angle(angle, context.scene.units)},
                       context.view.last_hover.term));
  ui::section("Quaternion");
  ui::formulas({"(w, x, y, z) = \\pm " + tex_tuple(to_quaternion(R))});
}

void go_to_gimbal_lock(const FrameContext& context, Commands& commands, const OrientationState& state, const Mat3& R) {
  const Gimbal gimbal = state.gimbal();
  if (state.is_typed) {
    const Vec3 in_line = std::copysign(1.0, R(gimbal.base_axis, gimbal.tool_axis)) * Vec3::Unit(gimbal.base_axis);
    OrientationEntry& entry = commands.view.panels.rotation_entry;
    entry.R = rotation_between(R.col(gimbal.tool_axis), in_line) * R;
    entry.numbers.clear();
  } else if (const auto q = nearest_gimbal_lock(context.chain, context.scene.q, context.scene.limits_on, gimbal)) {
    commands.edit(edit::SetJoints{*q});
  } else {
    ui::context().remark = fmt::format(
        "From here this arm cannot point its tool's {} axis along the base's {}, so it meets no gimbal lock.",
        "xyz"[gimbal.tool_axis], "xyz"[gimbal.base_axis]);
  }
}

void gimbal_lock_note(const FrameContext& context, const OrientationState& state, const Mat3& R) {
  const Palette& p = ui::palette();
  const std::array<AngleName, 3> names = angle_names(state.sequence, context.view.book);
  const double to_lock = angle_to_gimbal_lock(R, state.gimbal());
  ui::paragraph(to_lock < 1e-6 ? "Gimbal lock" : format_gap(to_lock, context.scene.units.angle) + " from gimbal lock",
                to_lock < kNearGimbalLock ? p.warning : p.text, TextStyle::Bold);
  ui::caption(fmt::format(
      "With {} at {}, {} and {} turn about one line, and a tiny move makes both swing wildly. That is a fault of the "
      "three numbers: the matrix and the quaternion stay smooth.",
      names[1].word, state.sequence.repeats_an_axis() ? "0° or 180°" : "±90°", names[0].word, names[2].word));
  if (state.is_typed && context.flat()) ui::caption("Click 3D in the view to see the rings in space.");
  if (state.is_typed) return;
  const bool singular = context.analysis->dexterity.clearance < Dexterity::kAlmostSingular;
  ui::paragraph(singular
                    ? "The arm is at a singularity. That is a fault of its joints, and no other numbers would mend it."
                    : "The arm itself is not singular: the tool can still move every way that it could.",
                singular ? p.bad : p.good, TextStyle::Small);
}

class OrientationPage final : public Page, public Stateful<OrientationState> {
 public:
  void update(const FrameContext& context, Executor& jobs) override {
    typed_ = context.view.panels.rotation_entry.R;
    if (!is_open(context.view) || state_.is_typed ||
        context.view.math_style.value_or(MathStyle::Numbers) == MathStyle::Numbers)
      return symbols_.drop();
    symbols_.update(context, jobs, {}, [] { return tool_rotation; });
  }
  [[nodiscard]] bool busy() const override { return symbols_.busy(); }
  void present(const FrameContext& /*context*/, Presentation& shown) const override { shown.is_diagram = true; }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Annotations) draw_gimbal(context, state_, labels, picture.over);
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override { fit_diagram(context, camera, true); }

  void panel(const FrameContext& context, Commands& commands) override {
    const MathStyle style =
        math_bar(context, commands, MathStyle::Numbers, [&](Syntax syntax) { return copied(context, syntax); });
    rotation_choices(state_);
    if (loaded_)
      commands.view.panels.rotation_entry = {.notation = commands.view.panels.rotation_entry.notation,
                                             .R = *std::exchange(loaded_, std::nullopt)};
    ImGui::BeginChild("rotation");
    if (state_.is_typed) typed_rotation_fields(context, commands);
    if (const std::optional<Mat3> R = rotation_on_show(context, state_)) sections(context, commands, style, *R);
    ImGui::EndChild();
  }

  void save(Json& settings) const override {
    if (!(state_.sequence == OrientationForm())) settings["euler_sequence"] = state_.sequence.sequence();
    if (state_.solution == 1) settings["second_euler_solution"] = true;
    if (const Mat3 R = loaded_.value_or(typed_); state_.is_typed)
      settings["typed_rotation"] = json_list(R.isZero() ? Vec3(Vec3::Zero()) : rotation_vector(R));
  }
  void load(const JsonNode& settings) override {
    state_ = {.is_typed = settings.has("typed_rotation"),
              .solution = settings.flag("second_euler_solution", false) ? 1 : 0};
    loaded_.reset();
    if (state_.is_typed) {
      const Vec3 turn = read_near_point(settings["typed_rotation"]);
      loaded_ = rotation_about(turn.normalized(), turn.norm());
    }
    if (!settings.has("euler_sequence")) return;
    const Result<OrientationForm> form = orientation_named(settings["euler_sequence"].text());
    if (!form || form->kind != OrientationForm::Kind::Euler)
      settings["euler_sequence"].fail("this is not an Euler sequence, such as ZYZ or xyz");
    state_.sequence = {.axes = form->axes, .moving_axes = form->moving_axes};
  }
  void report(const FrameContext& context, Json& report) const override {
    const std::optional<Mat3> R = is_open(context.view) ? rotation_on_show(context, state_) : std::nullopt;
    if (!R) return;
    const EulerSolutions found = euler_solutions(state_.sequence, *R);
    report["euler"] = {{"sequence", state_.sequence.sequence()},
                       {"solutions", {json_list(found.angles[0]), json_list(found.angles[1])}},
                       {"singular", found.singular.has_value()}};
  }
  [[nodiscard]] OrientationState& state() override { return state_; }

 private:
  void sections(const FrameContext& context, Commands& commands, MathStyle style, const Mat3& R) {
    const std::optional<Book> book = context.view.book;
    const bool has_numbers = style != MathStyle::Symbolic, has_symbols = style != MathStyle::Numbers;
    if (has_symbols && !state_.is_typed) {
      const ToolRotation* tool = symbols_.made();
      if (tool != nullptr) light(commands, ui::formulas({"R = " + in_books_letters(tex_symbols(tool->R), book)}));
      const std::string remark = tool != nullptr ? rounding_remark(tool->chain) : symbols_.excuse();
      if (!remark.empty()) ui::caption(remark);
    }
    if (has_numbers) matrix(context, commands, R);
    const std::optional<RotationFormulas> formulas =
        has_symbols ? std::optional(rotation_formulas(state_.sequence, book, R)) : std::nullopt;
    const std::array<AngleName, 3> names = angle_names(state_.sequence, book);
    const std::string as_rpy =
        fmt::format("Roll {}, pitch {} and yaw {}", names[0].letter, names[1].letter, names[2].letter);
    if (ui::section(state_.sequence == OrientationForm() ? as_rpy : "Euler angles", "Show me gimbal lock",
                    "Turn it until the first and third axes are in line"))
      go_to_gimbal_lock(context, commands, state_, R);
    light(commands, ui::formulas({"R = " + tex_sequence(state_.sequence, book)}, context.view.last_hover.term));
    if (formulas) euler_symbols(context, state_, *formulas);
    if (has_numbers) euler_numbers(context, commands, state_, R);
    ui::section("Axis and angle");
    if (formulas) {
      rotation_equations(formulas->axis_and_angle);
      ui::caption(
          "The other solution negates both. At θ = 180° the axis is any column of R + I that is not zero, made of "
          "length 1.");
    }
    if (has_numbers) axis_numbers(context, commands, R);
    ui::gap(8);
    gimbal_lock_note(context, state_, R);
    euler_rates(context, state_, formulas ? &*formulas : nullptr, has_numbers ? &R : nullptr);
  }

  void matrix(const FrameContext& context, Commands& commands, const Mat3& R) const {
    std::vector<std::vector<std::string>> rows(3);
    for (int i = 0; i < 9; ++i)
      rows[i / 3].push_back(tex_term(std::string("axis ") + "xyz"[i % 3], format_fixed(R(i / 3, i % 3), 4)));
    light(commands, ui::formulas({"R = " + tex_matrix(rows)}, context.view.last_hover.term));
    const std::vector<double>& typed = context.view.panels.rotation_entry.numbers;
    const double moved =
        state_.is_typed && typed.size() == 9 ? (Mat3(typed.data()).transpose() - R).cwiseAbs().maxCoeff() : 0;
    if (moved > 5e-5)
      ui::paragraph(
          fmt::format(
              "Your matrix is not quite a rotation. This is the nearest one, and differs from it by up to {:.2g}.",
              moved),
          moved > 0.005 ? ui::palette().warning : ui::palette().muted, TextStyle::Small);
  }

  [[nodiscard]] std::string copied(const FrameContext& context, Syntax syntax) const {
    const std::optional<Mat3> R = rotation_on_show(context, state_);
    if (!R) return "";
    const MathStyle style = context.view.math_style.value_or(MathStyle::Numbers);
    const ToolRotation* tool = symbols_.made();
    const RotationFormulas formulas = rotation_formulas(state_.sequence, context.view.book, *R,
                                                        tool != nullptr ? tool->chain.values_at(context.q) : Values());
    std::vector<Equation> equations;
    const auto add = [&](const std::vector<Equation>& more) {
      equations.insert(equations.end(), more.begin(), more.end());
    };
    if (tool != nullptr) add({{"R_tool", "R", tool->R}});
    if (style != MathStyle::Numbers) {
      for (const std::vector<Equation>& more :
           {{formulas.product, formulas.rates}, formulas.solutions[0], formulas.solutions[1], formulas.axis_and_angle})
        add(more);
    }
    if (style != MathStyle::Symbolic) add(rotation_numbers(state_.sequence, context.view.book, *R));
    return page_script(context, equations, syntax, formulas.values);
  }

  OrientationState state_;
  SymbolsJob<ToolRotation> symbols_;
  Mat3 typed_ = Mat3::Zero();   ///< as it last was, for a slide
  std::optional<Mat3> loaded_;  ///< from a slide, and still to be put in the fields
};

}  // namespace

ExplorePageType orientation_page() {
  return {.info = {.id = "orientation",
                   .title = "Orientation",
                   .tip = "A rotation as a matrix, any Euler angles, an axis and an angle, and a quaternion",
                   .prefers_side = true,
                   .suits_a_limb = true},
          .make = make_page<OrientationPage>,
          .order = 3};
}

}  // namespace iklab
