#include "core/learned/examples.h"

#include "core/kinematics/differential.h"
#include "core/kinematics/forward.h"
#include "core/model/limits.h"
#include "core/solve/branch_names.h"
#include "core/solve/solver.h"

namespace iklab {
namespace {

JointVector draw_posture(const Model& model, Rng& rng) {
  JointVector q(model.dof());
  for (int i = 0; i < model.dof(); ++i) q[i] = rng.uniform(model.ranges[i].min, model.ranges[i].max);
  return q;
}

/// Between two saved poses and a little off, with the first joint swung further.
JointVector draw_in_style(const Pupil& pupil, const Model& model, Rng& rng) {
  const JointVector &a = pupil.poses[rng.below(count(pupil.poses))], &b = pupil.poses[rng.below(count(pupil.poses))];
  JointVector q = a + rng.uniform(0, 1) * (turns_near(pupil.chain, b, a, pupil.limits_on) - a);
  for (int i = 0; i < q.size(); ++i) {
    q[i] += (pupil.chain.variables[i].slides ? 0.1 * pupil.chain.size : i == 0 ? 0.9 : 0.25) * normal(rng);
    q[i] = model.ranges[i].clamp(pupil.chain.variables[i].periodic
                                     ? model.ranges[i].middle() + wrap_angle(q[i] - model.ranges[i].middle())
                                     : q[i]);
  }
  return q;
}

}  // namespace

JointVector draw_clear_posture(const Pupil& pupil, const Model& model, Rng& rng) {
  JointVector q = draw_posture(model, rng);
  for (int attempt = 0; attempt < 100 && pupil.collider && pupil.collider->collides(q); ++attempt)
    q = draw_posture(model, rng);
  return q;
}

Result<JointSeries> draw_examples(const Pupil& pupil, const Model& model, Rng& rng,
                                  const std::function<bool()>& cancelled) {
  const Recipe& recipe = model.recipe;
  const Chain& chain = pupil.chain;
  if (recipe.data == Recipe::Data::SavedPoses && pupil.poses.empty())
    return Error{"there are no saved poses to learn from; save some under Poses"};
  const Solver solver(chain, model.task);
  const BranchNamer namer(solver, pupil.q);
  const auto branch_of = [&](const JointVector& q) {
    return std::pair(name_of(namer.bends_at(q)),
                     solver.spare() == 0 && signed_manipulability(chain, model.task, q) < 0);
  };
  const auto kept = branch_of(pupil.q);

  const int wanted = chain.dof() <= 2 ? 30000 : chain.dof() <= 4 ? 100000 : 400000;
  JointSeries examples;
  for (int attempt = 0; attempt < 8 * wanted && examples.size() < wanted && (attempt % 1024 != 0 || !cancelled());
       ++attempt) {
    JointVector q =
        recipe.data == Recipe::Data::SavedPoses ? draw_in_style(pupil, model, rng) : draw_posture(model, rng);
    // With spare joints, one branch is one value of each of them too.
    for (int i = 0; i < chain.dof() && recipe.data == Recipe::Data::OneBranch; ++i)
      q[i] = solver.free_joints()[i] ? pupil.q[i] : q[i];
    if (!recipe.region.empty() && !recipe.covers(tool_pose(chain, q).p)) continue;
    if ((recipe.data != Recipe::Data::OneBranch || branch_of(q) == kept) &&
        !(pupil.collider && pupil.collider->collides(q)))
      examples.push_back(q);
  }
  if (examples.size() < 50)
    return Error{
        "almost no posture is left to learn from; paint more of what the arm can reach, or keep more branches"};
  return examples;
}

}  // namespace iklab
