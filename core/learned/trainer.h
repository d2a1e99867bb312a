#pragma once

#include "core/learned/policy.h"

namespace iklab {

/// How a training has gone.
struct Progression {
  struct Point {
    int step;
    double loss;                       ///< for a policy, its reward
    double reached = 0, collided = 0;  ///< the shares of a policy's trials
  };
  std::vector<Point> curve;
  /// Some of the data; or a policy's latest trials.
  std::vector<JointVector> examples;
  std::vector<Episode> trials;
  int step = 0, steps = 1;
};

/// Trains one step at a time, so that its owner can watch it, pause it or drop it.
class Trainer {
 public:
  [[nodiscard]] static Result<Trainer> begin(
      Pupil pupil, const Recipe& recipe, const std::function<bool()>& cancelled = [] { return false; });

  /// Fails if the training has diverged.
  [[nodiscard]] Result<> step();
  [[nodiscard]] bool is_done() const { return progression_.step == progression_.steps; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Progression& progression() const { return progression_; }

 private:
  Trainer(Pupil pupil, const Recipe& recipe);
  [[nodiscard]] Network supervised_gradient(Progression::Point& point);
  [[nodiscard]] Network trial_gradient(Progression::Point& point);

  Pupil pupil_;
  Model model_;
  Rng rng_;
  JointSeries examples_;
  Adam adam_;
  Progression progression_;
  Progression::Point sum_{};
};

/// All of it at once.
[[nodiscard]] Result<Model> train(const Pupil& pupil, const Recipe& recipe);

}  // namespace iklab
