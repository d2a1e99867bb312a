#include "app/robot/panels/panels.h"
#include "core/ik/serial/wording.h"
#include "core/model/reshape.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

bool has_own_limits(const FrameContext& context, int variable) {
  return own_limits(context.scene, context.chain, variable).has_value();
}

/// With up to two more places than usual, as far as they fit in `width`.
std::string limits_text(const FrameContext& context, int variable, float width) {
  const Variable& joint = context.chain.variables[variable];
  const std::optional<Interval> limits = own_limits(context.scene, context.chain, variable);
  if (!limits) return "no limits";
  const Unit& unit = context.scene.units.of_joint(joint.is_prismatic);
  const auto with_places = [&](int decimals) {
    const auto end = [&](double value) {
      return format_short(value / unit.in_si, decimals) + (unit == kDegree ? "°" : "");
    };
    return with_minus(end(limits->min) + " to " + end(limits->max)) +
           (unit == kDegree ? "" : " " + std::string(unit.symbol));
  };
  int decimals = unit.decimals + 2;
  while (decimals > unit.decimals && ui::measure(with_places(decimals), TextStyle::Body).x > width - px(4)) --decimals;
  return with_places(decimals);
}

void limits_switch(const FrameContext& context, Commands& commands, int variable) {
  const Variable& joint = context.chain.variables[variable];
  const bool limited = has_own_limits(context, variable);
  if (!ui::toggle("Has limits##Joint " + std::to_string(variable + 1) + " has limits", limited,
                  "Whether this joint's travel has ends"))
    return;
  const Interval usual = joint.is_prismatic ? usual_range(context.chain, variable) : Interval{-kPi / 2, kPi / 2};
  commands.edit(edit::SetLimits{variable, limited ? std::nullopt : std::optional(usual)});
}

void limits_button(const FrameContext& context, Commands& commands, int variable, float width) {
  const std::string label = "Joint " + std::to_string(variable + 1) + " limits";
  const bool is_live = context.scene.limits_on || !has_own_limits(context, variable);
  const bool clicked = ui::button(
      (is_live ? limits_text(context, variable, width) : "limits off") + "##" + label, Emphasis::Plain,
      is_live
          ? "How far this joint may go. Click to change."
          : "With “Joint limits” on, it may go from " + limits_text(context, variable, INFINITY) + ". Click to change.",
      true, width);
  if (!ui::begin_menu(label, clicked, 240)) return;
  limits_switch(context, commands, variable);
  if (has_own_limits(context, variable)) limit_fields(context, commands, variable);
  if (!context.scene.limits_on) ui::caption("Limits count only while “Joint limits” is on.");
  ImGui::EndPopup();
}

/// A planar arm is simplest as a length and a range per joint.
void link_cards(const FrameContext& context, Commands& commands) {
  const Layout layout = layout_of(context.scene.arm());
  for (int i = 0; i < count(layout.joints); ++i) {
    const std::string number = std::to_string(i + 1);
    ImGui::BeginGroup();
    joint_menu(context, commands, i, number + (layout.axes[i].is_prismatic ? " P" : " R"), px(54));
    ImGui::SameLine();
    const double length = link_vector(layout, context.chain, i).norm();
    const auto changed = ui::number(length_field(context, "Link " + number + " length", "L" + subscript(i + 1),
                                                 ui::share(2), "The length of the link after joint " + number),
                                    length);
    // A drag that overshoots stops at zero. A typed length below it is refused, with a message.
    if (changed) commands.edit(edit::SetLinkLength{i, ImGui::IsMouseDown(0) ? std::max(*changed, 0.0) : *changed});
    ImGui::SameLine();
    limits_button(context, commands, context.chain.joints[i].variable, ui::room());
    ImGui::EndGroup();
    if (ImGui::IsItemHovered()) commands.view.hover.joint = i;
  }
}

void limit_rows(const FrameContext& context, Commands& commands) {
  if (!context.scene.limits_on) ui::caption("These count only while “Joint limits” is on.");
  for (int i = 0; i < context.chain.dof(); ++i) {
    const Variable& joint = context.chain.variables[i];
    ImGui::BeginGroup();
    joint_menu(context, commands, context.chain.joint_of(i), std::to_string(i + 1) + (joint.is_prismatic ? " P" : " R"),
               px(54));
    ImGui::SameLine();
    has_own_limits(context, i) ? limit_fields(context, commands, i) : limits_button(context, commands, i, ui::room());
    ImGui::EndGroup();
    if (ImGui::IsItemHovered()) commands.view.hover.joint = context.chain.joint_of(i);
  }
}

/// In a tree, which link the chain starts from and which is the tool.
void ends_menus(const FrameContext& context, Commands& commands) {
  const Scene& scene = context.scene;
  const Robot& robot = *scene.robot;
  const float width = ui::share(2);
  for (const bool is_tip : {false, true}) {
    if (is_tip) ImGui::SameLine();
    const int current = is_tip ? scene.target().link : scene.base;
    const std::string label = is_tip ? "Tip link" : "Base link";
    const bool clicked = ui::button(
        robot.links[current].name + "##" + label, Emphasis::Menu,
        robot.links[current].name + (is_tip ? ": the link that is the tool" : ": the link that the chain starts from"),
        true, width);
    if (!ui::begin_menu(label, clicked, 280)) continue;
    if (ui::menu_item("Click a link in the view…")) commands.view.tool = is_tip ? Tool::PickTip : Tool::PickBase;
    if (is_tip) tool_point_items(context, commands);
    ImGuiListClipper rows;
    rows.Begin(count(robot.links));
    while (rows.Step()) {
      for (int link = rows.DisplayStart; link < rows.DisplayEnd; ++link) {
        ImGui::PushID(link);
        if (ui::menu_item(robot.links[link].name, {}, {}, link == current))
          commands.edit(choose_end(scene, link, is_tip));
        ImGui::PopID();
      }
    }
    ImGui::EndPopup();
  }
}

/// The tabs that show the frames of one convention. The Link frames page, the derivation and the view follow them.
constexpr std::array<std::pair<ChainTab, std::optional<DhConvention>>, 3> kConventionTabs = {
    {{ChainTab::Dh, DhConvention::Standard},
     {ChainTab::Modified, DhConvention::Modified},
     {ChainTab::Urdf, std::nullopt}}};

void follow_convention(const FrameContext& context, Commands& commands) {
  const auto is_open = [&](const auto& entry) { return entry.first == context.view.panels.chain_tab; };
  if (std::none_of(kConventionTabs.begin(), kConventionTabs.end(), is_open)) return;
  for (const auto& [tab, convention] : kConventionTabs) {
    if (convention == context.view.convention) commands.view.panels.chain_tab = tab;
  }
}

void tab_choice(const FrameContext& context, Commands& commands) {
  follow_convention(context, commands);
  const std::vector<ui::Choice> tabs = {
      {"DH", "Standard Denavit–Hartenberg: each row turns by θ, slides by d, reaches across by a, and twists by α"},
      {"Modified",
       "Craig's convention: each row first reaches across by a and twists by α, and then turns by θ and slides by d"},
      {"Axes", "Screw axes: each joint's direction and a point on it, in the base's frame, with every joint at zero"},
      {"URDF", "Each joint's origin in the link before it, as a URDF file has them"},
      {"Limits", "How far each joint may go"}};
  const std::optional<int> chosen =
      ui::segmented(tabs, static_cast<int>(context.view.panels.chain_tab) - 1, ui::room());
  if (!chosen) return;
  commands.view.panels.chain_tab = static_cast<ChainTab>(*chosen + 1);
  for (const auto& [tab, convention] : kConventionTabs) {
    if (tab == context.view.panels.chain_tab) commands.view.convention = convention;
  }
}

}  // namespace

void joint_menu(const FrameContext& context, Commands& commands, int index, const std::string& text, float width) {
  const ChainJoint& link = context.chain.joints[index];
  const Joint& joint = context.scene.robot->joints[link.robot_joint];
  const std::string label = "Joint " + std::to_string(index + 1) + " menu";
  const std::string tip = "Joint \"" + joint.name + "\" " +
                          (joint.is_prismatic() ? "slides: P is for prismatic" : "turns: R is for revolute") +
                          (joint.mimic ? ". It mimics \"" + joint.mimic->leader + "\"" : "") +
                          ". Click to change, move or remove it.";
  const ui::Area place = ui::area(label, {width, px(27)}, !context.allows(Control::Extras) ? "" : tip);
  if (!context.allows(Control::Extras))
    return ui::text_in(place.rect, 0, text, ui::palette().text, TextStyle::SmallBold);
  if (place.hovered) ui::box(place.rect, ui::palette().field);
  ui::text_in(ui::inset(place.rect, 3, 10), 0, text, ui::palette().text, TextStyle::SmallBold);
  ui::text_in(ui::inset(place.rect, 0, width < px(50) ? 0 : 10), 1, "▾", ui::palette().muted, TextStyle::Small);
  if (!ui::begin_menu(label, place.clicked, 250)) return;

  if (const auto name = ui::text_field("Joint name", joint.name, ui::room()))
    commands.edit(edit::RenameJoint{index, *name});
  if (const auto type =
          ui::segmented({{"Revolute", "It turns about its axis"}, {"Prismatic", "It slides along its axis"}},
                        joint.is_prismatic() ? 1 : 0, ui::room()))
    commands.edit(edit::SetJointPrismatic{index, *type == 1});
  if (!joint.mimic) limits_switch(context, commands, link.variable);
  if (!joint.mimic && has_own_limits(context, link.variable)) limit_fields(context, commands, link.variable);
  const int joints = count(context.chain.joints);
  if (ui::menu_item("Insert a joint after it")) commands.edit(edit::InsertJoint{index});
  if (ui::menu_item("Move toward the base", {}, {}, false, index > 0)) commands.edit(edit::SwapWithNext{index - 1});
  if (ui::menu_item("Move toward the tool", {}, {}, false, index + 1 < joints))
    commands.edit(edit::SwapWithNext{index});
  if (ui::menu_item("Remove", "Take out this joint and its link", {}, false, joints > 1))
    commands.edit(edit::RemoveJoint{index});
  ImGui::EndPopup();
}

void chain_panel(const FrameContext& context, Commands& commands) {
  const Chain& chain = context.chain;
  if (!chain.plane && context.view.panels.chain_tab == ChainTab::Links) commands.view.panels.chain_tab = ChainTab::Dh;
  const bool as_links = context.view.panels.chain_tab == ChainTab::Links;
  if (ui::section(as_links ? "Chain" : "Chain, in " + units_note(context),
                  !chain.plane ? ""
                  : as_links   ? "Show tables"
                               : "Show links",
                  "The same chain as link lengths, or as a DH table, screw axes and URDF origins"))
    commands.view.panels.chain_tab = as_links ? ChainTab::Dh : ChainTab::Links;

  const int spare_links = gripper_opening(*context.scene.robot) > 0 ? 4 : 2;  // the base, the tool, and any jaws
  if (count(context.scene.robot->links) > count(chain.joints) + spare_links || has_own_shapes(*context.scene.robot))
    ends_menus(context, commands);
  if (!as_links) tab_choice(context, commands);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(4)});
  if (as_links) {
    link_cards(context, commands);
  } else if (context.view.panels.chain_tab == ChainTab::Limits) {
    limit_rows(context, commands);
  } else {
    chain_tables(context, commands);
  }
  named_length_sliders(context, commands);
  ImGui::PopStyleVar();
  if (ui::button("+ Add joint", Emphasis::Link, "Put another joint and link on the end",
                 count(chain.joints) < kMaxJoints))
    commands.edit(edit::InsertJoint{count(chain.joints) - 1});
  if (context.view.panels.chain_tab == ChainTab::Dh || context.view.panels.chain_tab == ChainTab::Modified) {
    const std::string label = context.view.panels.shows_end_rows ? "Hide base and tool" : "Base and tool";
    ImGui::SameLine(ImGui::GetCursorPosX() + ui::room() - ui::button_width(label, Emphasis::Link));
    if (ui::button(label, Emphasis::Link, "The fixed frames before the first row and after the last"))
      commands.view.panels.shows_end_rows = !context.view.panels.shows_end_rows;
  }
  if (!as_links) ui::caption(context.analysis->structure);
}

}  // namespace iklab
