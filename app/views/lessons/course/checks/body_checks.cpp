#include <fmt/format.h>

#include "app/views/lessons/course/checks/checks.h"
#include "core/ik/parallel/parallel_ik.h"
#include "core/ik/prioritized/body_model.h"
#include "core/ik/prioritized/support.h"

namespace iklab {

Verdict judge_planted_reach(const Attempt& attempt) {
  const BodyModel model(*attempt.scene.robot);
  const Scene& scene = attempt.scene;
  const double tolerance = attempt.check.within * model.size();
  for (const FrameTarget& pin : attempt.puzzle.pins) {
    const std::string& name = attempt.scene.robot->links[pin.link].name;
    const double moved = (model.link_pose(pin.link, scene.q).p - pin.goal.pose.p).norm();
    if (moved > tolerance)
      return {Verdict::Kind::Wrong,
              fmt::format("The {} has moved by {}. Undo, and pin it before you reach.", name, attempt.gap(moved))};
    if (const int own = target_of_link(scene.targets, pin.link); own < 0 || !scene.targets[own].pinned)
      return {Verdict::Kind::Wrong, fmt::format("The {} is not pinned yet. Click it, and press Pin it.", name)};
  }
  const int hand = attempt.puzzle.start.targets[0].link;
  const double error = (model.link_pose(hand, scene.q).p - attempt.puzzle.points[0].target.pose.p).norm();
  if (error > tolerance)
    return {Verdict::Kind::Wrong, fmt::format("The feet are planted, but the {} is {} from A.",
                                              attempt.scene.robot->links[hand].name, attempt.gap(error))};
  if (attempt.check.name != "balanced" || !model.has_mass()) return {Verdict::Kind::Right};
  const double margin = support_of(model, scene.targets).margin(model.centre_of_mass(scene.q).head<2>());
  if (margin >= 0)
    return {Verdict::Kind::Right, "Its centre of mass is " + attempt.gap(margin) + " inside the outline of its feet."};
  return {.says = "It reaches A, but it would fall: its centre of mass is " + attempt.gap(-margin) +
                  " outside the outline of its feet.",
          .credit = 0.5,
          .tally = "The feet and the hand are right.",
          .mistake = "The body would fall"};
}

Verdict judge_other_assembly(const Attempt& attempt) {
  const ParallelIk& solver = *attempt.loops;
  const Mechanism& mechanism = solver.mechanism();
  const JointVector &q = attempt.scene.q, &start = attempt.puzzle.start.q;
  const auto has_moved = [&](int motor) {
    return std::abs(wrap_angle(q[motor] - start[motor])) > attempt.check.within;
  };
  if (std::any_of(mechanism.motors().begin(), mechanism.motors().end(), has_moved))
    return {Verdict::Kind::Wrong, "A motor has turned. Undo: the other assembly has the very same motor angles."};
  if (mechanism.gap(q) > 1e-6 * solver.model().size()) return {Verdict::Kind::Wrong, "The loop is not closed."};
  if (mechanism.assembly_slot(q) != mechanism.assembly_slot(start)) return {Verdict::Kind::Right};
  return {Verdict::Kind::Wrong, "That is the assembly that it started in. Where else could the two rods meet?"};
}

}  // namespace iklab
