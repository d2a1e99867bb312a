#include <fmt/format.h>

#include "app/views/explore/explore.h"
#include "app/views/explore/jacobian_efforts.h"
#include "app/views/explore/jacobian_numbers.h"
#include "app/views/explore/jacobian_symbols.h"
#include "app/views/math_bar.h"
#include "app/views/matrix_text.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

constexpr std::array<std::string_view, 3> kJacobianPaneNames = {"matrix", "inverse", "null-spaces"};

MathStyle jacobian_style(const FrameContext& context) { return context.view.math_style.value_or(MathStyle::Numbers); }

Json jacobian_settings(const JacobianState& state) {
  const JacobianChoice& choice = state.choice;
  Json json = {{"kind", kJacobianKindNames[static_cast<int>(choice.kind)]},
               {"all_rows", choice.has_all_rows},
               {"frame", choice.frame},
               {"euler", choice.euler},
               {"shows", kJacobianPaneNames[static_cast<int>(state.pane)]},
               {"fields", state.shows_fields}};
  if (state.typed && state.typed->of_joints) json["joints"] = json_list(state.typed->joints);
  if (state.typed && !state.typed->of_joints) json["tool"] = json_list(state.typed->tool);
  return json;
}

void read_jacobian_settings(const JsonNode& node, JacobianState& state) {
  JacobianChoice& choice = state.choice;
  if (node.has("kind")) choice.kind = static_cast<JacobianKind>(node["kind"].one_of(kJacobianKindNames));
  choice.has_all_rows = node.flag("all_rows", false);
  choice.frame = node.text("frame");
  if (node.has("euler")) choice.euler = node["euler"].text();
  if (!is_euler_sequence(choice.euler)) node["euler"].fail("this is not an Euler sequence");
  if (node.has("shows")) state.pane = static_cast<JacobianPane>(node["shows"].one_of(kJacobianPaneNames));
  state.shows_fields = node.flag("fields", false);
  const bool of_joints = node.has("joints");
  if (!of_joints && !node.has("tool")) return;
  const JsonNode list = node[of_joints ? "joints" : "tool"];
  const std::vector<double> numbers = list.numbers(of_joints ? std::min(count(list.items()), kMaxJoints) : 6);
  const JointVector values = Eigen::Map<const Eigen::VectorXd>(numbers.data(), count(numbers));
  if ((values.array().abs() > kLargestEffort).any()) list.fail("one of these is too large");
  state.typed = of_joints ? TypedEffort{true, Vec6::Zero(), values} : TypedEffort{false, values};
}

class JacobianPage final : public Page {
 public:
  void update(const FrameContext& context, Executor& jobs) override {
    if (!is_open(context.view) || jacobian_style(context) == MathStyle::Numbers) return symbols_.drop();
    symbols_.update(context, jobs, state_.choice);
  }
  [[nodiscard]] bool busy() const override { return symbols_.busy(); }
  void present(const FrameContext& context, Presentation& shown) const override {
    shown.is_diagram = true;
    shown.ellipsoid = ellipsoid_of(context, state_);
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Guides) draw_ellipsoid(context, context.shown.ellipsoid, picture);
    if (pass != Pass::Annotations) return;
    symbols_.draw(context, labels, picture.over);
    if (jacobian_style(context) != MathStyle::Symbolic) draw_probe(context, state_, labels, picture.over);
    draw_jacobian(context, state_, labels, picture.over);
  }
  void add_handles(const FrameContext& context, Handles& handles) override {
    if (jacobian_style(context) != MathStyle::Symbolic) add_probe_handle(context, state_, handles);
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override { fit_diagram(context, camera, true); }

  void panel(const FrameContext& context, Commands& commands) override {
    const ChosenJacobian chosen = chosen_jacobian(context, state_.choice);
    const MathStyle style = jacobian_style(context);
    if (context.allows(Control::Extras)) {
      const float spare = ui::room() - math_bar_width(context) - ui::px(10);
      jacobian_menu(context, state_.choice, ui::px(std::clamp(spare / ui::context().scale(), 170.0F, 240.0F)));
      if (spare >= ui::px(170)) ImGui::SameLine();
      math_bar(context, commands, style, [&](Syntax syntax) { return script(context, chosen, syntax); });
    }
    const bool has_fields = state_.shows_fields && !chosen.is_locked;
    if (style == MathStyle::Numbers && !has_fields) return numbers_and_bars(context, commands, chosen, false);
    if (style == MathStyle::Both && !has_fields) return numbers_and_bars(context, commands, chosen, true);
    ImGui::BeginChild("whole width");
    if (style != MathStyle::Symbolic) {
      effort_calculator(context, state_, chosen);
      jacobian_numbers(context, commands, state_, chosen);
    }
    if (style != MathStyle::Numbers) symbols_.panel(context, commands, chosen);
    if (style != MathStyle::Numbers) what_follows(context, chosen, style == MathStyle::Symbolic);
    ImGui::EndChild();
  }

  void save(Json& settings) const override {
    settings.update({{"forces", state_.forces}, {"angular", state_.angular}, {"probe", json_list(state_.probe)}});
    settings.erase("jacobian");  // the same page for another kind of robot may have been saved first
    if (Json own = jacobian_settings(state_); own != jacobian_settings({})) settings["jacobian"] = std::move(own);
  }
  void load(const JsonNode& settings) override {
    state_ = {settings.flag("forces", false), settings.flag("angular", false)};
    if (settings.has("probe")) state_.probe = read_near_point(settings["probe"]);
    if (settings.has("jacobian")) read_jacobian_settings(settings["jacobian"], state_);
  }

 private:
  /// Beside the numbers, only the formulas of those that are on show.
  void what_follows(const FrameContext& context, const ChosenJacobian& chosen, bool everything) const {
    if (everything || state_.pane == JacobianPane::Inverse) symbols_.inverse(context, chosen);
    if (everything || state_.forces) symbols_.statics(context, chosen);
  }

  void numbers_and_bars(const FrameContext& context, Commands& commands, const ChosenJacobian& chosen,
                        bool has_symbols) {
    const auto matrices = [&] {
      if (has_symbols) symbols_.panel(context, commands, chosen);
      if (has_symbols) what_follows(context, chosen, false);
      jacobian_numbers(context, commands, state_, chosen);
      if (state_.pane == JacobianPane::Matrix && !chosen.is_locked)
        ui::caption("Each column is one joint's share of the motion, in " +
                    std::string(context.scene.units.length.symbol) + " and radians. Drag the green knob to ask for a " +
                    (state_.forces ? "force." : "velocity."));
      const Task task = context.derived.able_solver().task();
      if (count(chosen.rows) != task.dimension() || state_.choice.kind != JacobianKind::Geometric)
        ui::caption(fmt::format("From the geometric Jacobian's rows for {}:", describe_task(task.kind)));
      dexterity_table(context.analysis->dexterity);
    };
    columns(std::clamp(0.35F * ui::room(), ui::px(222), ui::px(340)), matrices,
            [&] { effort_column(context, commands, state_); });
  }

  [[nodiscard]] std::string script(const FrameContext& context, const ChosenJacobian& chosen, Syntax syntax) const {
    std::vector<Equation> equations = symbols_.equations(context, chosen);
    const bool has_symbols = !equations.empty();
    if (has_symbols) equations[0].comment = symbols_comment(syntax);
    if (jacobian_style(context) != MathStyle::Symbolic) {
      std::vector<Equation> numbers = jacobian_equations(context, state_, chosen);
      if (state_.shows_fields && !chosen.is_locked)
        std::ranges::move(effort_equations(context, state_, chosen), std::back_inserter(numbers));
      for (Equation& equation : numbers) {
        if (has_symbols) equation.name += "_here";
        equations.push_back(std::move(equation));
      }
    }
    return page_script(context, equations, syntax, symbols_.values(context, chosen));
  }

  JacobianState state_;
  JacobianSymbols symbols_;
};

}  // namespace

ExplorePageType jacobian_page() {
  return {.info = {.id = "jacobian",
                   .title = "Jacobian",
                   .tip = "How joint speeds become the tool's velocity, and its forces become torques",
                   .suits_a_limb = true},
          .make = make_page<JacobianPage>,
          .order = 4};
}

}  // namespace iklab
