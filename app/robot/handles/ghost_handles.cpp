#include "app/robot/handles/handles.h"
#include "app/robot/picture/arms.h"
#include "app/robot/picture/shown_body.h"

namespace iklab {
namespace {

/// A line that stands for a branch.
struct Ghost {
  const Branch* branch;
  std::vector<Vec3> line;
  int lit;  ///< the row of the list that it lights, or −1
};

std::vector<Ghost> arm_ghosts(const FrameContext& context) {
  std::vector<Ghost> ghosts;
  const Branches& branches = context.result.branches;
  for (int i = 0; i < count(branches) && context.inverse() && context.shows_ghosts(); ++i) {
    if (i != context.active)
      ghosts.push_back({&branches[i], drawn_skeleton(context, branches[i].solution.q).line(), i});
  }
  return ghosts;
}

std::vector<Ghost> limb_ghosts(const ShownBody& shown) {
  std::vector<Ghost> ghosts;
  for (int target = 0; target < count(shown.result.targets); ++target) {
    const Branches& branches = shown.result.targets[target].branches;
    for (int i = 0; i < count(branches); ++i) {
      if (!shown.shows_branch(target, i) || !is_allowed(branches[i].solution, shown.context.scene.limits_on)) continue;
      const OwnLimb& own = *shown.context.derived.tree()->own_limb(target);
      ghosts.push_back({&branches[i], ShownBody::line_of(own.limb, branches[i].solution.q, shown.poses[own.base]),
                        target == shown.chosen_target ? i : -1});
    }
  }
  return ghosts;
}

/// In Inverse a click on a leg's ghost turns that one leg over. In Forward, any rod that has moved stands for its mode.
std::vector<Ghost> leg_ghosts(const ShownBody& shown) {
  std::vector<Ghost> ghosts;
  const Mechanism& mechanism = *shown.context.derived.mechanism();
  const Branches& modes = shown.result.branches;
  for (int i = 0; i < count(modes); ++i) {
    if (!shown.shows_mode(i)) continue;
    if (mechanism.turns() && modes.size() > 2) {  // only its platform is drawn
      const Pose tool = mechanism.tool_at(modes[i].solution.q);
      std::vector<Vec3> rim = {tool * mechanism.legs().back().anchor};
      for (const Mechanism::Leg& leg : mechanism.legs()) rim.push_back(tool * leg.anchor);
      ghosts.push_back({&modes[i], rim, i});
      continue;
    }
    std::vector<Ghost> moved;
    for (const Mechanism::Leg& leg : mechanism.legs()) {
      if ((leg.limb.gather(modes[i].solution.q) - leg.limb.gather(shown.q)).norm() <= 1e-6) continue;
      std::vector<Vec3> line = ShownBody::line_of(leg.limb, modes[i].solution.q);
      if (!shown.context.inverse()) line.erase(line.begin(), line.end() - 2);
      moved.push_back({&modes[i], line, i});
    }
    if (moved.size() == 1 || !shown.context.inverse()) ghosts.insert(ghosts.end(), moved.begin(), moved.end());
  }
  return ghosts;
}

}  // namespace

void add_ghost_handles(const FrameContext& context, Handles& handles) {
  if (!context.allowed.permits(edit::TakeConfiguration{}, context.scene)) return;
  const std::vector<Ghost> ghosts = !context.scene.body             ? arm_ghosts(context)
                                    : context.scene.body->mechanism ? leg_ghosts(ShownBody(context))
                                                                    : limb_ghosts(ShownBody(context));
  for (const Ghost& ghost : ghosts) {
    handles.push_back({.name = "Ghost " + ghost.branch->name(),
                       .hint = "Click to switch to " + ghost.branch->name(" · "),
                       .outline = context.project(ghost.line),
                       .reach = context.px(11),
                       .branch = ghost.lit,
                       .edits = [q = ghost.branch->solution.q](const DragDelta&, const FrameContext&) {
                         return std::vector<Edit>{edit::TakeConfiguration{q}};
                       }});
  }
}

}  // namespace iklab
