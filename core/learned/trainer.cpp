#include "core/learned/trainer.h"

#include <fmt/format.h>

#include <numeric>

#include "core/kinematics/forward.h"
#include "core/learned/losses.h"

namespace iklab {
namespace {

int usual_steps(const Recipe& recipe, int dof) {
  if (recipe.kind == Recipe::Kind::Policy) return 2500;
  if (dof <= 2) return recipe.kind == Recipe::Kind::Mixture ? 5000 : 2200;
  return dof <= 4 ? 8000 : 5000;
}

}  // namespace

Trainer::Trainer(Pupil pupil, const Recipe& recipe)
    : pupil_(std::move(pupil)),
      model_(model_for(pupil_.chain, pupil_.task, recipe, pupil_.limits_on)),
      rng_(recipe.seed + 0x9E3779B9ULL) {
  model_.robot = pupil_.name;
  progression_.steps = recipe.steps > 0 ? recipe.steps : usual_steps(recipe, pupil_.chain.dof());
}

Result<Trainer> Trainer::begin(Pupil pupil, const Recipe& recipe, const std::function<bool()>& cancelled) {
  Trainer trainer(std::move(pupil), recipe);
  if (recipe.kind == Recipe::Kind::Policy) return trainer;
  Result<JointSeries> examples = draw_examples(trainer.pupil_, trainer.model_, trainer.rng_, cancelled);
  if (!examples) return examples.error();
  trainer.examples_ = std::move(*examples);
  for (int i = 0; i < std::min(trainer.examples_.size(), 500); ++i)
    trainer.progression_.examples.push_back(trainer.examples_[i]);
  return trainer;
}

Network Trainer::supervised_gradient(Progression::Point& point) {
  const int size = model_.dof() <= 2 ? 96 : model_.dof() <= 4 ? 128 : 256;
  std::vector<std::pair<JointVector, Target>> samples;
  samples.reserve(size);
  Batch inputs(model_.input_size(), size), gradient(model_.output_size(), size);
  for (int k = 0; k < size; ++k) {
    const JointVector q = examples_[rng_.below(examples_.size())];
    model_.encode(samples.emplace_back(q, target_at(pupil_.chain, model_.task.kind, tool_pose(pupil_.chain, q))).second,
                  inputs.col(k).data());
  }
  Network::Trace trace;
  const Batch outputs = model_.network.forward(inputs, &trace);
  if (!outputs.allFinite()) point.loss = INFINITY;
  for (int k = 0; k < size && std::isfinite(point.loss); ++k)
    point.loss += sample_loss(pupil_, model_, samples[k].first, samples[k].second, outputs.col(k).data(),
                              gradient.col(k).data()) /
                  size;
  return std::isfinite(point.loss) ? model_.network.backward(trace, gradient / static_cast<float>(size)) : Network();
}

Network Trainer::trial_gradient(Progression::Point& point) {
  std::vector<Episode>& trials = progression_.trials;
  // Bold at first, and careful in the end.
  Network gradient = policy_gradient(
      pupil_, model_, std::lerp(0.6, 0.2, static_cast<double>(progression_.step) / progression_.steps), rng_, trials);
  for (const Episode& trial : trials) {
    point.loss += std::accumulate(trial.rewards.begin(), trial.rewards.end(), 0.0) / count(trials);
    point.reached += trial.miss < kReached * model_.reach ? 1.0 / count(trials) : 0;
    point.collided += trial.collided ? 1.0 / count(trials) : 0;
  }
  return gradient;
}

Result<> Trainer::step() {
  const bool acts = model_.recipe.kind == Recipe::Kind::Policy;
  Progression::Point point{++progression_.step, 0};
  const Network gradient = acts ? trial_gradient(point) : supervised_gradient(point);
  const auto is_wild = [](const Network::Layer& layer) { return !(layer.weights.cwiseAbs().maxCoeff() < 100); };
  if (!(acts || point.loss < 1e3 * model_.dof()) ||
      std::any_of(model_.network.layers.begin(), model_.network.layers.end(), is_wild))
    return Error{fmt::format(
        "the training diverged at step {}: each step overshot by more than the last. Lower the learning rate",
        point.step)};
  const double rate = model_.recipe.rate * (acts ? 2e-3 : model_.dof() <= 4 ? 8e-3 : 4e-3);
  adam_.step(model_.network, gradient, scheduled(rate, static_cast<double>(point.step) / progression_.steps));

  sum_ = {sum_.step + 1, sum_.loss + point.loss, sum_.reached + point.reached, sum_.collided + point.collided};
  if (sum_.step <= progression_.steps / 200 && !is_done()) return {};
  progression_.curve.push_back(
      {point.step, sum_.loss / sum_.step, sum_.reached / sum_.step, sum_.collided / sum_.step});
  sum_ = {};
  return {};
}

Result<Model> train(const Pupil& pupil, const Recipe& recipe) {
  Result<Trainer> trainer = Trainer::begin(pupil, recipe);
  while (trainer && !trainer->is_done()) {
    if (const Result<> stepped = trainer->step(); !stepped) return stepped.error();
  }
  return trainer ? Result<Model>(trainer->model()) : trainer.error();
}

}  // namespace iklab
