#include "app/robot/chosen_limb.h"

#include "app/robot/picture/shown_body.h"

namespace iklab {
namespace {

std::optional<edit::ChooseChain> limb_to_chosen_link(const FrameContext& context) {
  const int link = chosen_link_of(context.scene, context.view);
  const int target = target_of_link(context.scene.targets, link);
  const PrioritizedIk& solver = *context.derived.tree();
  const bool has_own = target >= 0 && solver.own_limb(target);
  const int base = has_own ? solver.own_limb(target)->base : context.derived.body_model()->root();
  if (chain_flaws(*context.scene.robot, base, link).fatal) return std::nullopt;
  return edit::ChooseChain{base, link};
}

}  // namespace

edit::ChooseChain chosen_limb_of(const FrameContext& context) {
  return limb_to_chosen_link(context).value_or(edit::ChooseChain{context.scene.base, context.scene.tip()});
}

Edit take_chosen_limb(const FrameContext& context) {
  const std::optional<edit::ChooseChain> limb = limb_to_chosen_link(context);
  return limb ? Edit(*limb) : Edit(edit::TakeChain{});
}

std::optional<TaskKind> task_of_limb(const Scene& body, int tip) {
  const int target = target_of_link(body.targets, tip);
  if (target < 0 || body.targets[target].kind() == TargetKind::Gaze) return std::nullopt;
  return body.targets[target].task;
}

Scene loose_leg_of(const FrameContext& context) {
  const std::vector<Mechanism::Leg>& legs = context.derived.mechanism()->legs();
  const Mechanism::Leg& leg = *std::ranges::find_if(legs, [](const Mechanism::Leg& each) { return each.motor >= 0; });
  const Robot& whole = *context.scene.robot;
  Robot arm{.name = whole.name + ", one leg", .links = {whole.links[0]}};
  const std::vector<int> joints = *joints_between(whole, context.derived.body_model()->tree(), 0, leg.end);
  int tip = 0;
  for (const int index : joints) {
    Joint joint = whole.joints[index];
    joint.role = Role::Driven;
    tip = arm.attach(tip, joint, whole.links[joint.child].name);
  }
  Scene scene = scene_for({std::move(arm), 0, tip});
  scene.units = context.scene.units;
  scene.limits_on = context.scene.limits_on;
  scene.q = leg.limb.gather(context.scene.q);
  target_the_tool(scene);
  return scene;
}

}  // namespace iklab
