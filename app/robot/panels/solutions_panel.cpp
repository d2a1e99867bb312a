#include "app/robot/branch_text.h"
#include "app/robot/panels/panels.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

constexpr float kValueLine = 17;

/// Joint values go in rows of up to six, or of seven if that makes one row.
int values_per_line(const Chain& chain) { return chain.dof() == 7 ? 7 : std::clamp(chain.dof(), 3, 6); }
int value_lines(const Chain& chain) {
  return std::min(3, (chain.dof() + values_per_line(chain) - 1) / values_per_line(chain));
}

/// Names of three words are listed in groups. The first two head a group, and each row has the last.
bool is_grouped(const Branch& branch) { return branch.bends.size() > 2; }

float row_height(const FrameContext& context) {
  return px((context.result.branches.size() > 4 ? 37 : 52) +
            kValueLine * static_cast<float>(value_lines(context.chain) - 1));
}

/// The part of a row's width that its joint values take.
Rect value_area(const FrameContext& context, const Rect& row) {
  return ui::inset(row, context.chain.dof() > 5 ? 2 : 28, 7);
}

void joint_values(const FrameContext& context, const JointVector& q, const Rect& line) {
  const Chain& chain = context.chain;
  const bool roomy = chain.dof() <= 3;
  const int per_line = values_per_line(chain), shown = std::min(chain.dof(), per_line * value_lines(chain));
  const float width = line.size().x / static_cast<float>(per_line);
  for (int i = 0; i < shown; ++i) {
    const Unit& unit = context.scene.units.of_joint(chain.variables[i].is_prismatic);
    std::string text = roomy ? joint_symbol(chain, i) + " " + with_minus(format_quantity(q[i], unit))
                             : joint_value_text(context, i, q[i], width >= px(54));
    if (i + 1 == shown && shown < chain.dof()) text = "…";
    const bool broken = context.scene.limits_on && limit_excess(chain, i, q[i]) != 0;
    const int row = i / per_line;
    const Pixel corner =
        line.min + Pixel(width * static_cast<float>(i % per_line), px(kValueLine) * static_cast<float>(row));
    TextStyle style = broken ? TextStyle::SmallBold : TextStyle::Small;
    if (width < px(44) || ui::measure(text, style).x > width) style = TextStyle::Script;
    ui::text_in({corner, corner + Pixel(width, line.size().y)}, roomy ? 0 : 1, text,
                broken ? ui::palette().bad : ui::palette().muted, style);
  }
}

std::string exact_values(const FrameContext& context, const JointVector& q) {
  std::string text;
  for (int i = 0; i < context.chain.dof(); ++i)
    text +=
        joint_symbol(context.chain, i) + " = " +
        with_minus(format_quantity(q[i], context.scene.units.of_joint(context.chain.variables[i].is_prismatic), 3)) +
        "\n";
  for (const Violation& violation : context.scene.limits_on ? violations(context.chain, q) : Violations())
    text += "✕ " + describe_violation(context.chain, violation, context.scene.units) + "\n";
  const ContactPoint contact = context.collisions.collider ? context.collisions.collider->closest(q) : ContactPoint();
  if (std::isfinite(contact.clearance))
    text += (contact.clearance < 0 ? "✕ " : "") +
            describe_contact(*context.collisions.collider, contact, context.scene.units, true) + "\n";
  return text;
}

void branch_row(const FrameContext& context, Commands& commands, int index) {
  const Palette& p = ui::palette();
  const Branch& branch = context.result.branches[index];
  const bool active = index == context.result.active;
  const JointVector& q = configuration_of(context, index);
  const ui::Area row = ui::area(branch.name(), {ui::room(), row_height(context)}, "");
  if (row.hovered)
    ui::describe_last(branch.name(),
                      exact_values(context, q) +
                          (branch.solution.exactness == Exactness::Exact
                               ? ""
                               : "It is " + describe_errors(branch.solution, context.scene.units) + " off.\n") +
                          (active ? "This one is drawn solid." : "Click to make this the solid arm."));
  ui::row_box(row, active);
  const bool is_dense = context.result.branches.size() > 4;
  const float top = row.rect.min.y + px(is_dense ? 3 : 7), step = px(is_dense ? 16 : 21);
  const Rect first{{row.rect.min.x, top}, {row.rect.max.x, top + px(16)}}, title = ui::inset(first, 26, 7);
  ui::draw_marks({Disc{{row.rect.min.x + px(14), title.centre().y}, px(5.5F), p.branch(branch.slot)}}, row.rect);
  const BranchRemark remark = remark_on(context, index);
  const std::string name =
      is_grouped(branch) ? std::string(branch.bends.back().words[branch.bends.back().side()]) : branch.name(" · ");
  const TextStyle style = is_dense || branch.bends.size() > 1 ? TextStyle::SmallBold : TextStyle::Bold;
  const float room = title.size().x - ui::measure(name, style).x - px(5);
  const std::string& text = ui::measure(remark.text, TextStyle::Small).x <= room ? remark.text : remark.brief;
  ui::text_in(title, 0, name, p.text, style);
  ui::text_in({title.max - Pixel(room, title.size().y), title.max}, 1, text, remark.colour,
              ui::measure(text, TextStyle::Small).x <= room ? TextStyle::Small : TextStyle::Script);
  joint_values(context, q, value_area(context, {first.min + Pixel(0, step), first.max + Pixel(0, step)}));
  if (active && std::exchange(commands.view.panels.listed_slot, branch.slot) != branch.slot && !row.hovered)
    ImGui::SetScrollHereY();
  if (row.hovered) commands.view.hover.branch = index;
  if (row.clicked) commands.edit(context.editor.take_branch(index));
}

/// With many joints the rows have room only for numbers, so their symbols stand once, above the list.
void column_heads(const FrameContext& context, const Rect& strip) {
  const Chain& chain = context.chain;
  const Rect line = value_area(context, strip);
  const float width = line.size().x / static_cast<float>(values_per_line(chain));
  for (int i = 0; i < chain.dof(); ++i)
    ui::text_in({line.min, {line.min.x + width * static_cast<float>(i + 1), line.max.y}}, 1, joint_symbol(chain, i),
                ui::palette().muted, TextStyle::Small);
}

/// With no solution: how near the arm gets, and what would help.
void explain_error(const FrameContext& context, Commands& commands) {
  const Derived& derived = context.derived;
  const Units& units = context.scene.units;
  const Solution& nearest = *derived.result.serial->nearest;
  const bool oriented = context.scene.target().task != TaskKind::Position;
  // In the Solvers view, the grey arm is the guess.
  const bool is_drawn = context.view.layers.ghosts && !context.is_iterate();
  const std::string which = !derived.result.partial ? "The nearest that the tool can come is "
                            : is_drawn              ? "The best compromise, drawn in grey, is "
                                                    : "The best compromise is ";
  ui::paragraph(
      which + format_gap(nearest.position_error, units.length) + " away" +
          (oriented ? ", and turned " + format_gap(nearest.orientation_error, units.angle) + " from the target." : "."),
      ui::palette().text);
  const std::optional<SerialSolver>& lesser = derived.serial()->lesser();
  if (!lesser) return;
  const std::string fits(describe_task(lesser->task().kind));
  ui::caption("With " + counted(context.chain.dof(), "joint") + " this arm cannot match " +
              std::string(describe_task(context.scene.target().task)) + " everywhere." +
              (derived.result.partial ? " These branches match the " + fits + ":" : ""));
  if (ui::button("Ask for the " + fits + " only##Use the task that fits", ui::Emphasis::Link,
                 "Ask for no more than the arm has joints for"))
    commands.edit(edit::SetTask{lesser->task().kind});
}

/// A planar arm's name follows the way that its elbow bends, which the picture contradicts when it reaches back.
void explain_reaching_back(const FrameContext& context) {
  const Derived& derived = context.derived;
  const auto is_elbow = [](const Bend& bend) { return bend.kind == Bend::Kind::Elbow; };
  if (!context.chain.plane || derived.result.branches.size() < 2 ||
      std::none_of(derived.result.branches[0].bends.begin(), derived.result.branches[0].bends.end(), is_elbow))
    return;
  const ChainKinematics kinematics = kinematics_at(context.chain, context.scene.q);
  const Vec3 wrist =
      kinematics.axes.size() > 2 && derived.solver().redundancy() == 0 ? kinematics.axes[2].point : kinematics.tool.p;
  if (context.chain.plane->x().dot(wrist - kinematics.axes[0].point) < 0)
    ui::caption(
        "The arm reaches back, so elbow-up hangs below. A name follows the way that the elbow bends, and so never "
        "swaps during a move.");
}

}  // namespace

void solutions_panel(const FrameContext& context, Commands& commands, float height) {
  const Derived& derived = context.derived;
  const Status status = derived.result.status;
  const bool is_pending = derived.collisions.is_pending && status == Status::Solved;
  ui::paragraph(is_pending ? counted(count(derived.result.branches), "solution") + ", to be checked"
                           : context.derived.ik->headline(context.result, context.scene.units),
                status == Status::Solved ? ui::palette().text : ui::palette().bad, TextStyle::Title);
  ui::gap(-3);
  ui::caption(derived.ik->how_known(derived.result));
  if (const std::string why = why_inexact(*derived.result.serial); !why.empty()) ui::caption(why);
  if (is_pending) ui::caption("What they hit is not known until the robot's meshes have loaded.");
  if (derived.result.branches.size() <= 4) ui::gap(3);
  if (derived.result.serial->nearest) explain_error(context, commands);
  // Above the list, whose length changes, so that a slider stays under the pointer.
  if (!context.is_iterate()) freedom_panel(context, commands);
  if (derived.result.branches.empty()) return;

  const Branches& branches = derived.result.branches;
  const auto starts_group = [&](int i) {
    return is_grouped(branches[i]) &&
           (i == 0 || leading_words(branches[i].bends) != leading_words(branches[i - 1].bends));
  };
  std::optional<Rect> heads;
  if (context.chain.dof() > 3 && value_lines(context.chain) == 1)
    heads = ui::area("Joint symbols", {ui::room(), px(12)}).rect;
  if (derived.result.active >= 0 && count_turns(context.chain, context.scene.q) > 1) height -= px(16);
  const float room = height - ImGui::GetCursorPosY() + px(14);
  const bool is_tight = room < static_cast<float>(branches.size()) * (row_height(context) + px(15));
  const float spacing = px(is_tight ? 1 : 4), row = row_height(context) + spacing, heading = px(is_tight ? 14 : 18);
  float needed = -spacing;
  for (int i = 0; i < count(branches); ++i) needed += row + (starts_group(i) ? heading + spacing : 0);
  ImGui::BeginChild("branches", {0, std::min(needed, std::max(room, 2.5F * row))});
  if (heads) heads->max.x = heads->min.x + ui::room();  // as wide as the rows, which a scroll bar narrows
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, spacing});
  for (int i = 0; i < count(branches); ++i) {
    if (starts_group(i)) {
      const Pixel corner = ui::pixel(ImGui::GetCursorScreenPos());
      ui::text_in({corner, corner + Pixel(ui::room(), heading)}, 0, leading_words(branches[i].bends),
                  ui::palette().text, TextStyle::SmallBold);
      ImGui::Dummy({1, heading});
    }
    branch_row(context, commands, i);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  if (heads) column_heads(context, *heads);
  explain_reaching_back(context);
  turns_panel(context, commands);
}

void chain_results(const FrameContext& context, Commands& commands) {
  if (context.inverse()) {
    solutions_panel(context, commands, ImGui::GetWindowHeight() - singularity_panel_height(context) - px(36));
  } else {
    pose_panel(context, commands);
  }
  singularity_panel(context, commands);
}

}  // namespace iklab
