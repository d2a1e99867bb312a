#include "tests/benchmark/learning.h"

#include <fmt/format.h>

#include <chrono>

#include "core/formats/model_file.h"
#include "core/kinematics/mobility.h"
#include "core/learned/scoreboard.h"
#include "core/learned/trainer.h"
#include "tests/support/arms.h"

namespace iklab {
namespace {

/// One line: the time to train, the raw answers' score, and hybrid's against random starts.
void print_training(const std::string& name, const Pupil& pupil, const Recipe& recipe) {
  const auto start = std::chrono::steady_clock::now();
  const auto model = std::make_shared<const Model>(*train(pupil, recipe));
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const std::vector<Score> scores = score_models(pupil, {model}, 1000);
  const Score& raw = scores[0];
  fmt::print("{:<14} {:<22} seed {}{:>6.1f} s  error {:>5.2f}%  near {:>5.1f}%  violations {:>4.1f}%", name, raw.name,
             recipe.seed, seconds, 100 * raw.median_error, 100 * raw.solved, 100 * raw.violations);
  if (recipe.kind == Recipe::Kind::Mixture && raw.every_branch)
    fmt::print("  every branch {:.1f}%  hybrid finds {:.1f}%", 100 * *raw.every_branch,
               100 * scores[1].branches.value_or(0));
  if (recipe.kind == Recipe::Kind::Mixture)
    fmt::print("  steps {:.1f} against {:.1f}", scores[1].steps.value_or(0), scores[2].steps.value_or(0));
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace

void print_learning_figures(const std::string& part) {
  const Pupil planar = pupil_of(preset_scene("planar-2r"));
  Scene cluttered = preset_scene("planar-2r");
  cluttered.surroundings.obstacles = {{.origin = {.xyz = {1.2, 0.9, 0}}, .size = Vec3::Constant(0.3)}};
  for (unsigned seed = 1; seed <= 5; ++seed) {
    const Recipe mixture{.kind = Recipe::Kind::Mixture, .seed = seed};
    if (part.empty() || part == "2r") {
      for (const Recipe& recipe : {Recipe{.seed = seed}, Recipe{.data = Recipe::Data::OneBranch, .seed = seed},
                                   Recipe{.through_fk = true, .seed = seed}, mixture})
        print_training("2R", planar, recipe);
    }
    if (Rng rng(seed); part.empty() || part == "3r") {
      print_training("cuspidal 3R", pupil_of(preset_scene("cuspidal-3r")), mixture);
      const Chain chain = chain_from(random_rig(rng, "RRR", TaskKind::Position, seed % 2 == 0));
      print_training("a random 3R", {chain, task_for(chain, TaskKind::Position), chain.zeros()}, mixture);
    }
    if (part.empty() || part == "panda") print_training("Panda", pupil_of(preset_scene("panda")), mixture);
    if (Recipe policy{.kind = Recipe::Kind::Policy, .seed = seed}; part.empty() || part == "policy") {
      print_training("2R", planar, policy);
      print_training("2R, obstacle", pupil_of(cluttered), policy);
      policy.rewards[static_cast<int>(Reward::Collisions)] = 0;
      print_training("2R, obstacle", pupil_of(cluttered), policy);
    }
  }
}

}  // namespace iklab
