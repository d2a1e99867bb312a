#include "app/views/settings.h"
#include "app/views/solvers/solvers.h"

namespace iklab {
namespace {

RunSettings read_run(const JsonNode& node) {
  RunSettings run{read_method(node["method"])};
  MethodSettings& steps = run.steps;
  steps.tolerance = std::clamp(node.number("tolerance", steps.tolerance), 1e-13, 0.1);
  steps.step_size = std::clamp(node.number("step_size", steps.step_size), 0.01, 100.0);
  steps.gradient_step = RunSettings::kGradientSteps.clamp(node.number("gradient_step", steps.gradient_step));
  steps.damping = std::clamp(node.number("damping", steps.damping), 0.0, 100.0);
  if (node.has("budget")) steps.max_iterations = node["budget"].index(RunSettings::kMaxIterations);
  const std::vector<JsonNode> guess = node["guess"].items();
  run.guess.resize(std::min(count(guess), kMaxJoints));
  for (int i = 0; i < run.guess.size(); ++i)
    run.guess[i] = std::clamp(guess[i].number(), -kLongestLength, kLongestLength);
  run.at = std::clamp<double>(node.number("at", 0), 0, RunSettings::kMaxIterations);
  if (node.has("racing")) run.compared = node["racing"].index((1 << count(iterative_methods())) - 1);
  return run;
}

void solvers_choices(const FrameContext& context, Commands& commands, SolversState& state) {
  context.inverse() ? target_panel(context, commands) : joints_panel(context, commands);
  if (context.is_iterate()) {
    method_panel(context, state);
    guess_panel(context, state);
  }
  constraints_panel(context, commands);
  obstacles_panel(context, commands);
}

void solvers_results(const FrameContext& context, Commands& commands, SolversState& state) {
  if (context.is_iterate()) {
    outcome_panel(context, state);
    solutions_panel(context, commands, ImGui::GetWindowHeight() - ui::px(28));
  } else {
    chain_results(context, commands);
  }
}

class SolversView final : public View, public Stateful<SolversState> {
 public:
  SolversView() { add_pages(solvers_pages(), state_); }

  void update(const FrameContext& context, Executor& /*jobs*/) override {
    if (dynamic_cast<const RunPage*>(open_page(context.view)) == nullptr) state_.forget_runs();
  }

  void present(const FrameContext& /*context*/, Presentation& shown) const override {
    shown.shows_velocity = false;
    if (state_.wanted == SolversState::Runs::None) return;
    shown.source = Presentation::Source::Iterate;
    shown.q = state_.playback ? state_.playback->configuration_at(state_.run.at) : state_.run.guess;
    shown.is_demonstration = true;
    shown.poses_links = false;
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Annotations && context.is_iterate()) draw_run(context, state_, labels, picture.over);
  }
  void add_handles(const FrameContext& context, Handles& handles) override {
    if (context.is_iterate() && context.allows(Control::Guess)) add_guess_handles(context, state_, handles);
  }

  void panel(Slot slot, const FrameContext& context, Commands& commands) override {
    if (slot == Slot::Left) solvers_choices(context, commands, state_);
    if (slot == Slot::Right) solvers_results(context, commands, state_);
  }
  [[nodiscard]] std::string hint(const FrameContext& context) const override {
    return context.is_iterate() ? "Drag the grey arm to change the starting guess · drag the target · Play or scrub to "
                                  "watch each step · F to fit the view"
                                : "";
  }

  /// The first steps are the ones to watch. After them it gathers speed, so that a long run ends too.
  void begin_frame(const FrameContext& /*context*/, Commands& /*commands*/, double seconds) override {
    RunSettings& run = state_.run;
    if (!is_animating()) return;
    const int moves = state_.playback ? state_.playback->moves_per_step() : 1;
    run.at =
        std::min<double>(run.at + seconds * (1.3 + 0.35 * std::floor(run.at)) / std::sqrt(moves), state_.last_step());
    run.playing = run.at < state_.last_step();
  }
  [[nodiscard]] bool is_animating() const override {
    return state_.run.playing && state_.wanted != SolversState::Runs::None;
  }
  [[nodiscard]] std::optional<Reel> reel() override {
    const int steps = state_.last_step();
    if (steps == 0) return std::nullopt;
    // A run's first steps are its long ones, so they get the most time.
    return Reel{std::min(0.7 * steps, 8.0),
                [this, steps](double share) { state_.run.at = steps * std::pow(share, steps > 12 ? 2 : 1); }};
  }
  void robot_opened() override {
    state_.run.guess = {};
    state_.run.at = 0;
  }

  void control_panel(Control control, const FrameContext& context, Commands& /*commands*/) override {
    if (!context.is_iterate()) return;
    if (control == Control::Guess) guess_panel(context, state_);
    if (control == Control::Method) method_panel(context, state_);
    // A lesson has the guess alone, and shows the outcome under that.
    if (control != (context.view.owner == Owner::Lesson ? Control::Guess : Control::Method)) return;
    ui::gap(8);
    outcome_panel(context, state_);
  }
  void hand_in(LearnerWork& work) const override { work.guess = state_.run.guess; }
  void replay(bool plays) override {
    state_.run.at = 0;
    state_.run.playing = plays && state_.wanted != SolversState::Runs::None;
  }

  void save(Json& settings) const override {
    const RunSettings& run = state_.run;
    settings["run"] = {{"method", run.method->id},         {"tolerance", run.steps.tolerance},
                       {"step_size", run.steps.step_size}, {"gradient_step", run.steps.gradient_step},
                       {"damping", run.steps.damping},     {"budget", run.steps.max_iterations},
                       {"guess", json_list(run.guess)},    {"at", run.at},
                       {"racing", run.compared.to_ulong()}};
  }
  void load(const JsonNode& settings) override {
    state_.run = settings.has("run") ? read_run(settings["run"]) : RunSettings();
  }
  void report(const FrameContext& context, Json& report) const override {
    report["run"] = nullptr;
    if (!state_.playback) return;
    report["run"] = {{"at", state_.run.at},
                     {"steps", state_.playback->run.steps},
                     {"outcome", describe_run(*state_.playback, context.result.branches)},
                     {"q", json_list(context.q)}};
  }
  [[nodiscard]] SolversState& state() override { return state_; }

 private:
  SolversState state_;
};

std::string_view why_no_solvers(const Scene& scene) {
  if (!scene.body) return "";
  return scene.body->mechanism
             ? "These methods move each joint of a serial chain freely, which would pull a closed chain's loops apart."
             : "These methods bring one serial chain to one target, and a whole body has several of each.";
}

}  // namespace

ViewType solvers_view() {
  return {.id = "solvers",
          .title = "Solvers",
          .tip = "Watch numerical methods find a solution, or fail to",
          .make = [](const ViewSetup&) -> std::unique_ptr<View> { return std::make_unique<SolversView>(); },
          .why_not = why_no_solvers,
          .keeps_page_open = true,
          .order = 2};
}

}  // namespace iklab
