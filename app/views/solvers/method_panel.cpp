#include <fmt/format.h>

#include "app/views/solvers/solvers.h"
#include "app/widgets/formulas.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

void restart(RunSettings& run) {
  run.at = 0;
  run.playing = false;
}

void method_choice(const FrameContext& context, SolversState& state) {
  RunSettings& run = state.run;
  ui::section("Method");
  const bool clicked = ui::button(std::string(run.method->title) + "##Method", ui::Emphasis::Menu,
                                  "How each step is worked out", true, ui::room());
  if (!ui::begin_menu("methods", clicked, 290)) return;
  for (const IterativeMethod& method : iterative_methods()) {
    const std::optional<std::string> unfit = method.why_unfit(context.chain, context.derived.solver().task());
    if (!ui::menu_item(std::string(method.title), unfit.value_or(std::string(method.about)),
                       unfit ? "cannot serve" : "", &method == run.method))
      continue;
    run.method = &method;
    restart(run);
  }
  ImGui::EndPopup();
}

void step_settings(SolversState& state, bool compares) {
  MethodSettings& steps = state.run.steps;
  const auto setting = [](const char* label, const char* prefix, int decimals, double per_point, const char* tip,
                          double value, Interval range, int columns) {
    return range.clamp(
        ui::number({label, prefix, {"", Dimension::Number, 1, decimals}, per_point, ui::share(columns), tip}, value)
            .value_or(value));
  };
  const auto gradient_step = [&](const char* label, const char* prefix, int columns) {
    steps.gradient_step = setting(label, prefix, 3, 0.001,
                                  "The gradient method's α, in metres and radians. It overshoots once α is above 2 / "
                                  "σ², for J's largest singular value σ.",
                                  steps.gradient_step, RunSettings::kGradientSteps, columns);
  };
  if (state.run.method->takes_gradient_step && !compares) {
    gradient_step("Step size", "step size", 2);
  } else {
    steps.step_size =
        setting("Step size", "step size", 2, 0.005,
                "The share of each step that is taken. Above 2, every method overshoots by more than it gains.",
                steps.step_size, {0.01, 100}, 2);
  }
  ImGui::SameLine();
  steps.max_iterations = static_cast<int>(setting("Most steps", "most steps", 0, 1, "The most steps before it gives up",
                                                  steps.max_iterations, {1, RunSettings::kMaxIterations}, 1));
  const double digits =
      setting("Tolerance digits", "digits", 0, 0.05,
              "The tolerance: it has converged when the error is this many powers of ten below the arm's size",
              std::round(-std::log10(steps.tolerance)), {1, 13}, 2);
  steps.tolerance = std::pow(10, -std::round(digits));
  if (!compares && !state.run.method->is_damped) return;
  ImGui::SameLine();
  steps.damping = setting("Damping", "damping", 3, 0.001,
                          "λ, in arm sizes. More is calmer and slower. With none, this is the pseudoinverse.",
                          steps.damping, {0, 100}, 1);
  if (compares) gradient_step("Gradient step", "the gradient's step size", 1);
}

}  // namespace

void method_panel(const FrameContext& context, SolversState& state) {
  const IterativeMethod& facts = *state.run.method;
  const bool compares = state.wanted == SolversState::Runs::Compared;
  if (compares) {
    ui::section("For every method");
  } else {
    method_choice(context, state);
    if (!facts.formula.empty()) ui::formulas({std::string(facts.formula)});
    ui::caption(std::string(facts.about));
  }
  step_settings(state, compares);
}

void guess_panel(const FrameContext& context, SolversState& state) {
  RunSettings& run = state.run;
  if (run.guess.size() != context.chain.dof()) return;
  if (ui::section("Starting guess", "Random##Random guess", "Another configuration to start from")) {
    Rng rng(ImGui::GetFrameCount());
    run.guess = random_joints(context.chain, rng, context.scene.limits_on);
    restart(run);
  }
  for (int i = 0; i < context.chain.dof(); ++i) {
    const std::optional<double> value =
        ui::slider(joint_field(context, i, "Guess " + std::to_string(i + 1)), run.guess[i],
                   usual_range(context.chain, i, context.scene.limits_on));
    if (!value) continue;
    run.guess[i] = std::clamp(*value, -kLongestLength, kLongestLength);
    restart(run);
  }
}

void outcome_panel(const FrameContext& context, SolversState& state) {
  if (!state.playback) return;
  const Playback& playback = *state.playback;
  const bool converged = playback.run.stop_reason == StopReason::Converged;
  const Collider* collider = context.collisions.collider.get();
  const bool collides = converged && collider != nullptr && collider->collides(playback.run.q);
  const bool is_good = converged && !collides, is_pending = is_good && context.collisions.is_pending;
  ui::paragraph((is_pending ? "… "
                 : is_good  ? "✓ "
                            : "✕ ") +
                    describe_run(playback, context.result.branches) +
                    (collides ? ", but " + describe_contact(*collider, collider->closest(playback.run.q),
                                                            context.scene.units, false)
                              : ""),
                is_pending ? ui::palette().muted
                : is_good  ? ui::palette().good
                           : ui::palette().bad,
                TextStyle::Bold);
  // A lesson, a slide or a figure may list no solutions, and does its own explaining.
  if (!context.allows(Control::OwnScene)) return;
  ui::gap(-3);
  if (!converged) ui::caption(describe_final_error(playback, context.scene, context.derived.solver()));
  // A book's target is rounded to about a thousandth, and the book stops there.
  constexpr double kRoundedTarget = 1e-3;
  if (playback.run.stop_reason == StopReason::LocalMinimum && playback.run.error < kRoundedTarget &&
      context.derived.solver().has_too_few_joints())
    return ui::caption(
        fmt::format("The arm has too few joints to come closer to these rounded numbers. With digits at {:.0f}, this "
                    "counts as converged.",
                    std::floor(-std::log10(playback.run.error))));
  if (playback.run.stop_reason == StopReason::LocalMinimum && context.result.status == Status::Solved)
    ui::caption("The error has no slope here: a minimum, or a saddle like a straight arm's. Bend the guess a little.");
  ui::caption(converged ? (collides ? "These methods know nothing of obstacles."
                                    : "One guess leads to one solution. The exact ones are below.")
              : context.result.status == Status::Solved
                  ? "That does not mean out of reach: here are the solutions that it missed."
                  : "The method cannot tell why. The exact solver can:");
  ui::gap(6);
}

}  // namespace iklab
