#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/robot/branch_text.h"
#include "app/robot/panels/body_panels.h"
#include "app/robot/panels/panels.h"
#include "app/robot/picture/shown_body.h"
#include "core/ik/serial/wording.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

using ui::px;

/// A row that can be picked, with a dot, a name, a verdict at its right, and perhaps a second line.
ui::Area result_row(const std::string& label, const std::string& name, Colour dot, bool is_active,
                    const std::string& verdict, Colour verdict_colour, const std::string& detail) {
  const Palette& p = ui::palette();
  // A verdict that does not fit beside the name goes under it.
  const bool is_beside =
      ui::measure(name, TextStyle::SmallBold).x + ui::measure(verdict, TextStyle::Small).x + px(43) <= ui::room();
  const float lines = (detail.empty() ? 0.0F : 1.0F) + (is_beside || verdict.empty() ? 0.0F : 1.0F);
  const ui::Area row = ui::area(label, {ui::room(), px(27 + 16 * lines)});
  ui::gap(-3);
  ui::row_box(row, is_active);
  const Rect title = ui::inset({row.rect.min, {row.rect.max.x, row.rect.min.y + px(27)}}, 28, 9);
  ui::draw_marks({Disc{{row.rect.min.x + px(15), title.centre().y}, px(6), dot}}, row.rect);
  const Pixel down(0, is_beside ? 0 : px(16 * lines));
  ui::text_in(title, 0, name, p.text, TextStyle::SmallBold);
  ui::text_in({title.min + down, title.max + down}, 1, verdict, verdict_colour, TextStyle::Small);
  ui::text_in({title.min + Pixel(0, px(17)), title.max + Pixel(0, px(17))}, 0, with_minus(detail), p.muted,
              TextStyle::Small);
  return row;
}

void mode_rows(const FrameContext& context, Commands& commands) {
  const Palette& p = ui::palette();
  const Mechanism& mechanism = *context.derived.mechanism();
  const SolveResult& result = context.result;
  const Units& units = context.scene.units;
  const float needed = px(46) * static_cast<float>(result.branches.size()),
              room =
                  std::max(ImGui::GetContentRegionAvail().y - px(!context.allows(Control::Extras) ? 0 : 210), px(100));
  ImGui::BeginChild("modes", {0, std::max(1.0F, std::min(needed, room))});
  for (int i = 0; i < count(result.branches); ++i) {
    const Branch& mode = result.branches[i];
    std::vector<std::string> values;
    for (const int motor : mechanism.motors())
      values.push_back(joint_value_text(context, motor, mode.solution.q[motor], true));
    if (context.scene.mode == Mode::Forward) {
      values.resize(mechanism.plane() ? 2 : 3);
      for (int k = 0; k < count(values); ++k)
        values[k] = fmt::format(
            "{} {}", "xyz"[k],
            format_fixed(mechanism.tool_at(mode.solution.q).p[k] / units.length.in_si, units.length.decimals));
    }
    const BranchRemark remark = remark_on(context, i);
    const ui::Area row = result_row("Mode " + mode.name(), mode.name(" · "), p.branch(mode.slot), i == result.active,
                                    remark.text, remark.colour, fmt::format("{}", fmt::join(values, "   ")));
    if (row.hovered) commands.view.hover.branch = i;
    if (row.clicked) commands.edit(context.editor.take_branch(i));
  }
  ImGui::EndChild();
}

void loop_gauge(const FrameContext& context, Commands& commands, bool is_type_2) {
  const LoopDexterity dexterity = context.derived.mechanism()->dexterity(context.scene.q);
  const Mechanism& mechanism = *context.derived.mechanism();
  const bool goes = ui::section(is_type_2 ? "Type II singularity: not held" : "Type I singularity: stretched",
                                is_type_2 ? "Go there##Lose the hold" : "Go there##Lose a direction",
                                "Go to a singularity of this kind");
  singularity_gauge(is_type_2 ? "Hold gauge" : "Reach gauge", is_type_2 ? dexterity.type_2 : dexterity.type_1,
                    "At the left end, it is singular");
  ui::caption(is_type_2 ? "When the rods' lines fail to brace it, the platform moves with the motors locked. Only a "
                          "closed chain has this."
                        : "When a leg is stretched or folded, the tool loses a direction, as a serial arm's does.");
  if (!goes) return;
  const std::optional<JointVector> q =
      mechanism.singularity_near(context.scene.q, is_type_2 ? SingularityType::TypeII : SingularityType::TypeI);
  if (!q) {
    ui::context().remark =
        "None was found in this working mode. Not every mechanism has one: try another mode, or other dimensions.";
    return;
  }

  commands.edits = {edit::SetMode{Mode::Inverse}, edit::SetJoints{*q}};
  commands.view.needs_framing = true;
  ui::context().remark =
      is_type_2 ? "Two assembly modes meet here. It is shown in Inverse, since the motors no longer fix the platform."
                : "Here, in Inverse, working modes meet in pairs, and so look alike.";
}

void target_rows(const FrameContext& context, Commands& commands, const ShownBody& shown) {
  const Palette& p = ui::palette();
  for (int i = 0; i < count(shown.targets); ++i) {
    const FrameTarget& target = shown.targets[i];
    const TargetResult& outcome = shown.result.targets[i];
    const std::string& name = context.scene.robot->links[target.link].name;
    const std::string rank = target.pinned ? "pinned" : fmt::format("priority {}", target.priority);
    const std::string detail =
        outcome.branches.empty()
            ? rank
            : fmt::format("{} · its limb has {}", rank, counted(count(outcome.branches), "branch", "branches"));
    const bool is_roomy = count(shown.targets) <= 6;
    if (result_row("Aim " + name, name, shown.limb_colour(i), i == shown.chosen_target,
                   outcome.is_met ? "✓" : "✕ " + describe_error(outcome, context.scene.units),
                   outcome.is_met ? p.good : p.bad, is_roomy ? detail : "")
            .clicked)
      commands.view.chosen_link = target.link;
  }
}

void limb_branch_rows(const FrameContext& context, Commands& commands, const ShownBody& shown) {
  if (shown.chosen_target < 0) return;
  if (const auto& limb = shown.context.derived.tree()->own_limb(shown.chosen_target);
      shown.result.targets[shown.chosen_target].branches.empty()) {
    if (limb && limb->solver.redundancy() > 0)
      ui::caption(
          "This limb has redundant joints, so it has infinitely many configurations, and no branches are listed.");
    return;
  }
  const TargetResult& outcome = shown.result.targets[shown.chosen_target];
  const OwnLimb& own = *shown.context.derived.tree()->own_limb(shown.chosen_target);
  ui::section("Branches of this limb");
  ui::caption(fmt::format("Exact, {}{}.",
                          own.is_alone ? "and independent of the other limbs" : "with the rest of the body as it is",
                          outcome.complete ? ": these are all" : ", with its redundant joint held as it is"));
  for (int i = 0; i < count(outcome.branches); ++i) {
    const Branch& branch = outcome.branches[i];
    const bool allowed = is_allowed(branch.solution, context.scene.limits_on);
    const Violations broken = allowed ? Violations() : violations(own.limb.chain, own.limb.gather(branch.solution.q));
    const bool breaks_a_limit = context.scene.limits_on && !branch.solution.within_limits;
    std::string badge = contact_remark(context, branch.solution.contact).text;
    if (breaks_a_limit && !broken.empty())
      badge = "✕ " + describe_violation(own.limb.chain, worst_of(own.limb.chain, broken), context.scene.units);
    const ui::Area row = result_row("Branch " + branch.name(), branch.name(" · "), ui::palette().branch(branch.slot),
                                    i == outcome.active, badge, allowed ? ui::palette().good : ui::palette().bad, "");
    if (row.hovered) commands.view.hover.branch = i;
    if (row.clicked && allowed) commands.edit(edit::TakeConfiguration{branch.solution.q});
    if (row.clicked && !allowed)
      ui::context().remark =
          breaks_a_limit ? "That branch breaks a joint limit. Switch the limits off to take it."
                         : "That branch hits something. Move the obstacle, or switch the obstacles off to take it.";
  }
}

}  // namespace

void body_results(const FrameContext& context, Commands& commands) {
  const ShownBody shown(context);
  const bool forward = !context.inverse(),
             is_good = shown.body.mechanism ? !shown.result.branches.empty() : shown.result.status == Status::Solved;
  if (!shown.is_playing) {
    ui::paragraph(context.derived.ik->headline(shown.result, context.scene.units),
                  is_good ? ui::palette().text : ui::palette().bad, TextStyle::Title);
    ui::gap(-3);
    if (is_good || !shown.body.mechanism) ui::caption(context.derived.ik->how_known(shown.result));
    if (!shown.body.mechanism && shown.result.contact.clearance < 0)
      ui::paragraph(contact_remark(context, shown.result.contact).text, ui::palette().bad, TextStyle::SmallBold);
    ui::gap(3);
  }
  if (shown.body.mechanism) {
    mode_rows(context, commands);
    if (!context.allows(Control::Extras) || !shown.result.loops_close) return;
    loop_gauge(context, commands, false);
    return loop_gauge(context, commands, true);
  }
  if (!forward && !shown.is_playing) target_rows(context, commands, shown);
}

void limb_branches_panel(const FrameContext& context, Commands& commands) {
  if (context.inverse() && !context.is_playback() && !context.scene.body->mechanism)
    limb_branch_rows(context, commands, ShownBody(context));
}

}  // namespace iklab
