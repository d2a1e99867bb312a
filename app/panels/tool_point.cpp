// Where the window offers to move the tool point to the end of the hand.

#include "app/panels/panels.h"

namespace iklab {

std::string describe_overhang(const App& app) {
  return "The hand reaches " + format_gap(app.derived().fingertips->overhang, app.scene().units.length) +
         " beyond the tool point";
}

void tool_point_items(App& app) {
  const Derived& derived = app.derived();
  if (derived.fingertips && ui::menu_item("Between the fingertips", describe_overhang(app) + "."))
    app.edits.emplace_back(edit::SetToolPoint{derived.fingertips->T_tip_point});
  if (has_own_shapes(*app.scene().robot) &&
      ui::menu_item("Click a point on the hand…", "Such as the tip of a pen, or of one finger"))
    app.view.tool = Tool::PickToolPoint;
}

void pen_offer(App& app) {
  if (!app.derived().fingertips || app.chain().plane || app.is_borrowed()) return;
  ui::paragraph(describe_overhang(app) + ", so it would go through the paper.", ui::palette().warning);
  if (ui::button("Use the fingertips", ui::Emphasis::Primary,
                 "Put the tool point between the fingertips, and lay the paper where they can draw", true,
                 ui::share(2)))
    app.edits.emplace_back(edit::SetToolPoint{app.derived().fingertips->T_tip_point});
  ImGui::SameLine();
  if (ui::button("Click the pen's tip", ui::Emphasis::Plain, "Choose a point on the hand, in the view", true,
                 ui::room()))
    app.view.tool = Tool::PickToolPoint;
}

}  // namespace iklab
