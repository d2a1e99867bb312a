#include "app/shell/unserved_tab.h"

#include <fmt/format.h>

#include "app/robot/chosen_limb.h"
#include "app/views/staged_scene.h"
#include "app/widgets/controls.h"

namespace iklab {
namespace {

bool offer_chosen_limb(const FrameContext& context, Commands& commands, const Action& open) {
  const std::string& name = context.scene.robot->links[chosen_limb_of(context).tip].name;
  ui::caption("Click a link to choose another limb. Undo brings the whole body back.");
  if (!ui::button("Take the limb of \"" + name + "\"##Take the limb", ui::Emphasis::Primary, {}, true, ui::room()))
    return false;
  commands.edit(take_chosen_limb(context));
  commands.later(open);
  return true;
}

/// The leg is another robot, so it is opened as one: saving it must not write over the closed chain's file.
bool offer_loose_leg(const FrameContext& context, Commands& commands, const Action& open) {
  ui::caption("A leg that is cut loose from the rest is a serial arm. Undo brings the closed chain back.");
  if (!ui::button("Take one leg on its own##Take the limb", ui::Emphasis::Primary, {}, true, ui::room())) return false;
  const StagedScene leg{.scene = loose_leg_of(context), .layers = context.view.layers, .settings = Json::object()};
  commands.later([leg, open](Host& host) { host.adopt_staged(leg, /*asks=*/true, open); });
  return true;
}

}  // namespace

Colour tab_colour(bool serves, bool is_lit) {
  const Palette& p = ui::palette();
  if (!serves) return faded(p.muted, 0.5F);
  return is_lit ? p.text : p.muted;
}

void explain_unserved_tab(const FrameContext& context, Commands& commands, std::string_view title,
                          std::string_view why_not, bool was_clicked, const Action& open) {
  if (!ui::begin_menu(fmt::format("why not {}", title), was_clicked, 330)) return;
  ui::paragraph(std::string(why_not), ui::palette().text);
  const RobotKind kind = robot_kind_of(context.scene);
  const bool is_taken = (kind == RobotKind::Body && offer_chosen_limb(context, commands, open)) ||
                        (kind == RobotKind::ClosedChain && offer_loose_leg(context, commands, open));
  if (is_taken) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace iklab
