// What is still free once the tool is placed: redundant joints, the parameter of a family, and whole turns.

#include "app/robot/branch_text.h"
#include "app/robot/panels/panels.h"
#include "core/ik/serial/wording.h"
#include "core/kinematics/mobility.h"

namespace iklab {
namespace {

bool wraps_round(const FrameContext& context, int variable) {
  return context.chain.variables[variable].periodic &&
         usual_range(context.chain, variable, context.scene.limits_on) == Interval{-kPi, kPi};
}

void pinned_slider(const FrameContext& context, Commands& commands, int variable, const std::string& label) {
  const Scene& scene = context.scene;
  ui::Field field = joint_field(context, variable, label);
  field.tip += ". The other joints make up for it, so the tool stays still.";
  const Interval range = usual_range(context.chain, variable, scene.limits_on);
  const double shown = wraps_round(context, variable) ? wrap_angle(scene.q[variable]) : scene.q[variable];
  if (const auto value = ui::slider(field, shown, range)) {
    const double wanted = scene.q[variable] + *value - shown;
    const JointVector q = slide_with_tool_pinned(scene, context.derived, variable, wanted);
    commands.edit(edit::TakeConfiguration{q});
    if (std::abs(q[variable] - wanted) > 1e-3 * context.chain.unit(variable))
      ui::context().remark = field.prefix + " can go no further with the tool still: two branches meet here, and end.";
  }
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) commands.view.hover.joint = context.chain.joint_of(variable);
}

/// A thin line under the slider for each branch, in its colour, over the stretches where it is allowed. A tick shows
/// where on it the listed solution is.
void stretch_lines(const FrameContext& context, Commands& commands,
                   const std::function<double(const JointVector&)>& value_at) {
  const Scene& scene = context.scene;
  PanelState& panels = commands.view.panels;
  const CacheKey inputs =
      chain_cache_key(scene, scene.target().task).with(scene.target().goal.pose, context.collisions.is_pending);
  if (std::exchange(panels.stretches_inputs, inputs) != inputs) panels.stretches = stretches_of(scene, context.derived);
  const Bends& bends = context.result.branches[context.result.active].bends;
  if (bends.empty()) return;
  // Every name has its line, so that the list below stays where it is.
  const int lines = 1 << bends.size();
  const float pitch = ui::px(4);
  ui::gap(-8);
  const ui::Area place = ui::area("Allowed stretches", {ui::room(), pitch * static_cast<float>(lines)},
                                  "Each line shows where along the slider the branch of that colour is allowed");
  const Rect track = ui::slider_track(place.rect);
  const Interval& range = panels.stretches.range;
  const auto x_of = [&](double at) {
    return std::lerp(track.min.x, track.max.x,
                     static_cast<float>((range.clamp(at) - range.min) / std::max(range.width(), 1e-12)));
  };
  Marks marks;
  for (int slot = 0; slot < lines; ++slot) {
    const float y = track.min.y + pitch * (static_cast<float>(slot) + 0.5F);
    const std::string name = name_of(bends_in_slot(bends, slot));
    const auto listed =
        std::ranges::find(context.result.branches, name, [](const Branch& branch) { return branch.name(); });
    const int index =
        listed == context.result.branches.end() ? -2 : static_cast<int>(listed - context.result.branches.begin());
    const bool is_lit = index == context.result.active || index == context.view.last_hover.branch;
    marks.emplace_back(Stroke{{{track.min.x, y}, {track.max.x, y}}, ui::palette().border, 1});
    for (const Interval& stretch : panels.stretches.allowed[name])
      marks.emplace_back(Stroke{{{x_of(stretch.min), y}, {x_of(stretch.max), y}},
                                ui::palette().branch(index >= 0 ? listed->slot : slot),
                                ui::px(is_lit ? 4 : 2)});
    if (const double value = index >= 0 ? value_at(listed->solution.q) : NAN; !std::isnan(value))
      marks.emplace_back(
          Stroke{{{x_of(value), y - pitch / 2}, {x_of(value), y + pitch / 2}}, ui::palette().text, ui::px(2)});
    if (place.hovered && std::abs(ImGui::GetIO().MousePos.y - y) <= pitch / 2) {
      commands.view.hover.branch = std::max(index, -1);
      commands.hint = "Where " + name_of(bends_in_slot(bends, slot), " · ") + " is allowed";
    }
  }
  ui::draw_marks(marks, place.rect);
  ui::text_in(place.rect, 1, "allowed", ui::palette().muted, TextStyle::Small);
  ui::gap(4);
}

void swivel_slider(const FrameContext& context, Commands& commands, const Swivel& swivel, double angle) {
  const ui::Field field = angle_field(context, "Swivel", "ψ", 0,
                                      "The swivel angle turns the elbow about the line from shoulder to wrist, and the "
                                      "tool stays still. At 0 the elbow is highest.");
  const auto value = ui::slider(field, angle, swivel.range());
  if (!value) return;
  const JointVector q = swivel_with_tool_pinned(context.scene, context.derived, std::fmod(*value - angle, kTurn));
  commands.edit(edit::TakeConfiguration{q});
  for (int i = 0; i < context.chain.dof() && context.scene.limits_on; ++i) {
    if (context.derived.branch_solver().free_joints()[i] &&
        allowed_turns(context.chain.variables[i], q[i]).count() == 0)
      ui::context().remark = joint_symbol(context.chain, i) + " is on its limit, and holds the elbow there.";
  }
}

/// Freeing a joint hands one of the free ones back to the solver.
void choose_free_joint(const FrameContext& context, Commands& commands, int variable) {
  const SerialSolver& solver = context.derived.branch_solver();
  for (int other = 0; other < context.chain.dof(); ++other) {
    if (!solver.free_joints()[other]) continue;
    const JointSet wanted = JointSet(solver.free_joints()).reset(other).set(variable);
    if (choose_free_joints(context.chain, solver.task(), context.chain.every_joint(), wanted) != wanted) continue;
    commands.edit(edit::ChooseFreeJoints{wanted});
    return;
  }
  commands.notice = {Notice::Kind::Warning,
                     joint_symbol(context.chain, variable) +
                         " cannot be free: the target alone decides it, so the other joints could not make up for it."};
}

void joint_sliders(const FrameContext& context, Commands& commands) {
  const SerialSolver& solver = context.derived.branch_solver();
  const float row = ui::px(27) + ImGui::GetStyle().ItemSpacing.y;
  ImGui::BeginChild("free sliders", {0, std::min(static_cast<float>(solver.redundancy()), 4.5F) * row -
                                            ImGui::GetStyle().ItemSpacing.y});
  int free = 0;
  for (int i = 0; i < context.chain.dof(); ++i) {
    if (solver.free_joints()[i]) pinned_slider(context, commands, free = i, "Free " + std::to_string(i + 1));
  }
  ImGui::EndChild();
  const bool is_swivelling = swivel_of(context.derived) && context.scene.wanted_free.none();
  if (solver.redundancy() > 1 || solver.task().kind != TaskKind::Pose || is_swivelling) return;
  const double value = context.scene.q[free];
  stretch_lines(context, commands,
                [&](const JointVector&) { return wraps_round(context, free) ? wrap_angle(value) : value; });
}

void free_joint_sliders(const FrameContext& context, Commands& commands) {
  const SerialSolver& solver = context.derived.branch_solver();
  // An arm that can swivel has that slider, until the user picks a joint.
  const std::optional<Swivel> swivel = swivel_of(context.derived);
  const bool swivels = swivel && context.scene.wanted_free.none();
  const double angle = swivels ? swivel->angle_at(context.scene.q).value_or(NAN) : NAN;
  const bool clicked = ui::section(!std::isnan(angle)         ? "Elbow swivel"
                                   : solver.redundancy() == 1 ? "Free joint"
                                                              : "Free joints",
                                   context.allows(Control::Extras) ? "Choose…##Choose free joints" : "",
                                   "Pick which joints you slide by hand. The rest are solved for.");
  if (ui::begin_menu("free joints", clicked, 240)) {
    if (swivel && ui::menu_item("ψ  the swivel angle##Free swivel", {}, {}, swivels) && !swivels)
      commands.edit(edit::ChooseFreeJoints{});
    for (int i = 0; i < context.chain.dof(); ++i) {
      const bool is_free = solver.free_joints()[i] && !swivels;
      const std::string label = joint_symbol(context.chain, i) + "  " + context.chain.variables[i].name +
                                "##Free joint " + std::to_string(i + 1);
      if (ui::menu_item(label, {}, is_free ? "free" : "", is_free) && !is_free) choose_free_joint(context, commands, i);
    }
    ImGui::EndPopup();
  }
  if (!std::isnan(angle)) {
    swivel_slider(context, commands, *swivel, angle);
    stretch_lines(context, commands, [&](const JointVector& q) { return swivel->angle_at(q).value_or(NAN); });
  } else {
    joint_sliders(context, commands);
  }
  Preferences others = context.scene.preferences;
  others.weights[static_cast<int>(Objective::OffObstacles)] = 0;
  if (others.weights != decltype(others.weights){} && context.shown.links_to_pages)
    ui::caption("As the target moves, the objectives in Solvers steer these.");
}

}  // namespace

void freedom_panel(const FrameContext& context, Commands& commands) {
  if (context.result.active < 0) return;
  if (context.derived.branch_solver().redundancy() > 0) free_joint_sliders(context, commands);
  if (const std::optional<int> joint = family_joint(context.scene, context.derived)) {
    ui::section("This branch is a family");
    pinned_slider(context, commands, *joint, "Family");
  }
}

void turns_panel(const FrameContext& context, Commands& commands) {
  const Chain& chain = context.chain;
  const JointVector& q = context.scene.q;
  const double ways = context.result.active >= 0 ? count_turns(chain, q) : 0;
  if (ways < 2) return;
  ui::gap(-6);
  const bool clicked =
      ui::button(format_fixed(ways, 0) + " ways with whole turns…##Other turns", ui::Emphasis::Link,
                 "Some joints have a range wider than a turn, so this same configuration has other joint values too");
  ui::gap(-8);
  if (!ui::begin_menu("turns", clicked, 290)) return;
  for (int i = 0; i < chain.dof(); ++i) {
    const Turns turns = allowed_turns(chain.variables[i], q[i]);
    if (turns.count() < 2) continue;
    const int first = std::max(turns.first, std::min(-1, turns.last - 3)), last = std::min(turns.last, first + 3);
    std::vector<ui::Choice> choices;
    for (int turn = first; turn <= last; ++turn)
      choices.push_back({with_minus(format_quantity(q[i] + kTurn * turn, context.scene.units.angle)) + "##Joint " +
                             std::to_string(i + 1) + " turn " + std::to_string(turn),
                         ""});
    ui::text_in(ui::area("Turns of joint " + std::to_string(i + 1), {ui::px(24), ui::px(28)}).rect, 0,
                joint_symbol(chain, i), ui::palette().text);
    ImGui::SameLine();
    if (const auto chosen = ui::segmented(choices, -first, ui::room())) {
      JointVector turned = q;
      turned[i] += kTurn * (first + *chosen);
      commands.edit(edit::TakeConfiguration{turned});
    }
  }
  ImGui::EndPopup();
}

}  // namespace iklab
