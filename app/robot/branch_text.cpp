#include "app/robot/branch_text.h"

#include <algorithm>
#include <numeric>

#include "core/ik/parallel/mechanism.h"
#include "core/ik/serial/wording.h"
#include "core/model/limits.h"

namespace iklab {

const JointVector& configuration_of(const FrameContext& context, int index) {
  return index == context.result.active ? context.scene.q : context.result.branches[index].solution.q;
}

BranchRemark contact_remark(const FrameContext& context, const Contact& contact) {
  const Palette& p = context.palette;
  const Units& units = context.scene.units;
  if (contact.is_pending) return {"… pending", "…", p.muted};
  if (contact.clearance < 0)
    return {"✕ " + describe_contact(*context.collisions.collider, contact, units, false), "✕ hits", p.bad};
  if (!std::isfinite(contact.clearance)) return {"", "", p.good};
  return {"✓ " + format_gap(contact.clearance, units.length) + " clear", "✓", p.good};
}

BranchRemark remark_on(const FrameContext& context, int index) {
  const Palette& p = context.palette;
  const Scene& scene = context.scene;
  const Solution& solution = context.result.branches[index].solution;
  if (context.result.partial) {
    const std::string off = format_gap(solution.orientation_error, scene.units.angle) + " off";
    return {"✕ turned " + off, "✕ " + off, p.bad};
  }
  const Violations broken =
      scene.limits_on ? violations(context.chain, configuration_of(context, index)) : Violations();
  if (!broken.empty()) {
    const Violation worst = worst_of(context.chain, broken);
    const std::string badge = describe_violation(context.chain, worst, scene.units);
    return {"✕ " + badge, "✕ " + badge, p.bad};
  }
  if (solution.contact.is_pending || solution.contact.clearance < 0) return contact_remark(context, solution.contact);
  if (!context.analysis)
    return solution.family_dimension > 0 ? BranchRemark{"∞ family", "∞", p.warning}
                                         : contact_remark(context, solution.contact);
  if (solution.exactness != Exactness::Exact)
    return {"≈ " + describe_errors(solution, scene.units) + " off", "≈ not exact", p.warning};
  if (solution.family_dimension > context.derived.solver().redundancy()) return {"∞ family", "∞", p.warning};
  if (solution.singular) return {"singular", "!", p.warning};
  if (std::isfinite(solution.contact.clearance)) return contact_remark(context, solution.contact);
  const auto limited = [](const Variable& variable) { return variable.limits.has_value(); };
  if (!scene.limits_on || std::ranges::none_of(context.chain.variables, limited)) return {"", "", p.good};
  return {"✓ allowed", "✓", p.good};
}

std::vector<int> listed_joints(const FrameContext& context) {
  std::vector<int> joints;
  if (const Mechanism* mechanism = context.derived.mechanism())
    return {mechanism->motors().begin(), mechanism->motors().end()};
  joints.resize(context.chain.dof());
  std::iota(joints.begin(), joints.end(), 0);
  return joints;
}

std::string joint_value_text(const FrameContext& context, int variable, double value, bool has_sign) {
  const Unit& unit = context.scene.units.of_joint(context.chain.variables[variable].is_prismatic);
  return with_minus(format_fixed(value / unit.in_si, unit.decimals)) + (has_sign && unit == kDegree ? "°" : "");
}

Bends bends_in_slot(Bends bends, int slot) {
  for (int k = 0; k < bends.size(); ++k) bends[k].sine = (slot >> (bends.size() - 1 - k) & 1) == 0 ? 1 : -1;
  return bends;
}

std::string leading_words(Bends bends) {
  if (!bends.empty()) bends.pop_back();
  return name_of(bends, " · ");
}

}  // namespace iklab
