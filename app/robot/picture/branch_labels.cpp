// The names of the branches in the overlaid view.
#include <algorithm>
#include <set>

#include "app/robot/branch_text.h"
#include "app/robot/picture/annotations.h"
#include "app/robot/picture/arms.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

/// The joint at which this arm stands furthest from all the others, where its name is least in doubt; and the way out.
std::pair<Pixel, Pixel> naming_spot(const Outline& line, const std::vector<Outline>& others) {
  Pixel spot = line[line.size() / 2];
  float best = 0;
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    float room = INFINITY;
    for (const Outline& other : others) room = other == line ? room : std::min(room, distance_to(other, line[i]));
    if (room <= best || room == INFINITY) continue;
    best = room;
    spot = line[i];
  }
  return {spot, spot - (line.front() + line.back()) / 2.0F + Pixel(0, 0.01F)};
}

/// A ring on each joint that the switch has moved, with how far.
void mark_changes(const FrameContext& context, const JointVector& from, LabelPlacer& labels, Marks& marks) {
  constexpr double kUnchanged = 1e-3;  // in radians or arm sizes: less than a decimal of a degree shows
  const Skeleton arm = drawn_skeleton(context, context.q);
  const Colour colour = context.palette.highlight;
  const JointVector difference = context.q - from;
  for (int i = 0; i < context.chain.dof(); ++i) {
    if (std::abs(difference[i]) < kUnchanged * context.chain.unit(i)) continue;
    const int joint = context.chain.joint_of(i);
    const Vec3& at = arm.bones[joint].carriage;
    const auto radius = static_cast<float>(1.5 * link_radius(context, joint) / context.camera.metres_per_pixel(at));
    const Unit& unit = context.scene.units.of_joint(context.chain.variables[i].is_prismatic);
    marks.emplace_back(Disc{context.camera.project(at), radius, Colour(0), faded(colour, 0.8F), context.px(1.6F)});
    labels.add(marks, context.camera.project(at), radius, {1, 0.4F},
               "Δ" + joint_symbol(context.chain, i) + (difference[i] > 0 ? " +" : " ") +
                   with_minus(format_quantity(difference[i], unit)),
               colour, TextStyle::SmallBold);
    labels.back_with(marks, faded(context.palette.panel, 0.8F));
  }
}

}  // namespace

void name_branches(const FrameContext& context, LabelPlacer& labels, Marks& marks) {
  const Branches& branches = context.result.branches;
  const std::optional<BranchSwitch>& last = context.view.last_switch;
  const bool has_switched = last && context.active >= 0 && last->to.size() == context.q.size() && last->to == context.q;
  std::vector<int> named = drawn_ghosts(context);
  if (context.active >= 0 && (branches.size() > 1 || !branches[0].bends.empty()) &&
      (!context.shown.is_diagram || context.flat() || has_switched))
    named.insert(named.begin(), context.active);
  if (context.lifted() >= 0) named.insert(named.begin(), context.lifted());
  std::vector<Outline> lines;
  for (const int i : named) {
    lines.push_back(context.project(drawn_skeleton(context, configuration_of(context, i)).line()));
    labels.avoid(lines.back());
  }

  // Among many, a ghost stands for all that differ from it only in the wrist, and the list says why it is excluded.
  std::set<std::string> groups;
  for (int k = 0; k < count(named); ++k) {
    const int i = named[k];
    const Branch& branch = branches[i];
    const bool is_main = i == context.active || i == context.lifted(),
               is_whole = is_main || branches.size() <= (context.flat() ? 4U : 2U);
    const std::string group = branch.bends.size() > 2 ? leading_words(branch.bends) : branch.name(" · ");
    if ((!groups.insert(group).second && !is_whole) || (context.lifted() >= 0 && !is_whole)) continue;
    std::string text = is_whole ? branch.name(" · ") : group;
    Colour colour = context.palette.branch_text(branch.slot);
    if (is_whole && i != context.active && !context.result.partial &&
        !is_allowed(branch.solution, context.scene.limits_on) && !branch.solution.contact.is_pending) {
      const Violations broken = context.scene.limits_on ? violations(context.chain, branch.solution.q) : Violations();
      for (const Violation& violation : broken)
        mark_violation(context, drawn_skeleton(context, branch.solution.q), violation, marks);
      text += " · " +
              (broken.empty()
                   ? describe_contact(*context.collisions.collider, branch.solution.contact, context.scene.units, false)
                   : describe_violation(context.chain, worst_of(context.chain, broken), context.scene.units));
      colour = context.palette.bad;
    }
    const auto [spot, outward] = naming_spot(lines[k], lines);
    const bool is_long = branch.bends.size() > 2;
    labels.add(marks, spot, context.px(context.flat() ? 14 : 18), outward, text, colour,
               !is_whole && !branch.bends.empty() ? TextStyle::Small
               : is_long                          ? TextStyle::SmallBold
                                                  : TextStyle::Bold);
    if (!context.flat()) labels.back_with(marks, faded(context.palette.panel, is_main ? 0.88F : 0.75F));
  }
  if (has_switched && context.lifted() < 0) mark_changes(context, last->from, labels, marks);
}

}  // namespace iklab
