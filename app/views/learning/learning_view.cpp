#include "app/frame/cache_key.h"
#include "app/views/learning/learning.h"
#include "app/views/learning/network_work.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

Guesses guesses_for(const Scene& scene, const TrainingProblem& problem, const TrainingStatus& status,
                    const LearningState& state) {
  Guesses guesses{status.model, fit_of(*status.model, problem.chain)};
  if (guesses.fit == Fit::Foreign) return guesses;
  const IkNetwork& model = *status.model;
  const Target target = problem.task.kind == scene.target().task
                            ? scene.target().goal
                            : target_at(problem.chain, problem.task.kind, scene.target().goal.pose);
  for (const Proposal& proposal : answers_of(problem, model, target, state.start))
    guesses.all.push_back(
        {proposal, task_error(problem.chain, problem.task, target, tool_pose(problem.chain, proposal.q))});
  if (model.config.kind == TrainingConfig::Kind::Policy) {
    std::vector<Episode> attempts = {{target.pose.p, {state.start}}};
    act(problem, model, attempts);
    guesses.attempt = attempts[0];
    const std::vector<Episode>& trials = status.progress.trials;
    for (size_t i = 0; i < std::min<size_t>(trials.size(), 12) && status.is_running; ++i) {
      std::vector<Vec3>& tool_path = guesses.trials.emplace_back();
      for (const JointVector& q : trials[i].configurations) tool_path.push_back(tool_pose(problem.chain, q).p);
    }
  } else if (state.refines) {
    Rng rng(1);
    std::vector<JointVector> starts(model.heads);
    for (JointVector& start : starts) start = random_joints(problem.chain, rng, problem.limits_on);
    guesses.hybrid = refine(problem, target, seeds_of(problem, model, target));
    guesses.random = refine(problem, target, starts);
  }
  return guesses;
}

class LearningView final : public View, public Stateful<LearningState> {
 public:
  LearningView() {
    state_.network = &network_;
    add_pages(learning_pages(), state_);
  }

  void update(const FrameContext& context, Executor& /*jobs*/) override {
    const auto last_status =
        std::exchange(state_.status, open_page(context.view) != nullptr ? state_.job.latest() : nullptr);
    if (!state_.status || !state_.status->model) {
      state_.guesses.reset();
      return;
    }
    const FrameTarget& target = context.scene.target();
    const CacheKey inputs = chain_cache_key(context.scene, target.task)
                                .with(target.goal.pose, target.goal.angle, context.scene.q, state_.start,
                                      state_.refines, context.collisions.is_pending);
    if (std::exchange(inputs_, inputs) == inputs && state_.status == last_status) return;
    const TrainingProblem problem = training_problem_of(context.scene);
    if (state_.start.size() != context.chain.dof()) {
      Rng rng(3);
      state_.start =
          draw_clear_configuration(problem, model_for(problem.chain, problem.task, {}, problem.limits_on), rng);
    }
    state_.guesses = guesses_for(context.scene, problem, *state_.status, state_);
  }

  void present(const FrameContext& /*context*/, Presentation& shown) const override {
    shown.shows_velocity = false;
    shown.shows_angles = !state_.guesses;
    shown.takes_pointer = state_.paints;
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Background) draw_region(context, state_, picture.under);
    if (pass == Pass::Annotations) draw_guesses(context, state_, labels, picture.over);
  }
  void add_markers(const FrameContext& context, Handles& handles) override {
    if (state_.paints) handles.push_back(paintbrush(context, state_));
  }

  void panel(Slot slot, const FrameContext& context, Commands& commands) override {
    if (slot == Slot::Left) training_column(context, commands, state_);
    if (slot == Slot::Right) guesses_column(context, commands, state_);
  }
  [[nodiscard]] bool is_empty(Slot slot, const FrameContext& context) const override {
    const TrainingStatus* status = state_.status.get();
    const bool is_untrained = status == nullptr || (!status->model && !status->is_running && status->error.empty());
    return is_untrained && (slot == Slot::Right || (slot == Slot::Page && context.view.page != "scoreboard"));
  }
  [[nodiscard]] bool is_changing() const override { return state_.job.is_busy(); }

  void robot_opened() override { state_.config.region.clear(); }
  void open_file(Host& host, const std::string& name) override {
    host.return_to_own_scene();
    network_.open(host, name);
  }
  [[nodiscard]] std::vector<Work*> works() override { return {&network_}; }

  void control_panel(Control control, const FrameContext& context, Commands& commands) override {
    if (control != Control::Training || open_page(context.view) == nullptr) return;
    training_column(context, commands, state_);
    ui::gap(14);
    guesses_column(context, commands, state_);
  }
  void hand_in(LearnerWork& work) const override {
    if (state_.guesses && !state_.status->is_running) work.network = state_.guesses->model;
  }

  void report(const FrameContext& /*context*/, Json& report) const override {
    report["learning"] = nullptr;
    if (!state_.status) return;
    const std::optional<Guesses>& guesses = state_.guesses;
    report["learning"] = {
        {"step", state_.status->progress.step},
        {"steps", state_.status->progress.steps},
        {"running", state_.status->is_running},
        {"stale", guesses && guesses->fit != Fit::Same},
        {"error", guesses && !guesses->all.empty() ? Json(guesses->all[0].error.tail<3>().norm()) : Json()}};
  }
  [[nodiscard]] LearningState& state() override { return state_; }

 private:
  LearningState state_;
  NetworkWork network_{state_};
  CacheKey inputs_;  ///< of the guesses
};

std::string_view why_no_learning(const Scene& scene) {
  if (!scene.body) return "";
  return scene.body->mechanism
             ? "A network learns from random values of all the joints, and those would not close this robot's loops."
             : "A network learns one serial chain with one target, and a whole body has several of each.";
}

}  // namespace

ViewType learning_view() {
  return {.id = "learning",
          .title = "Learned",
          .tip = "Train a network on this arm, and judge it against the truth",
          .make = [](const ViewSetup&) -> std::unique_ptr<View> { return std::make_unique<LearningView>(); },
          .why_not = why_no_learning,
          .keeps_page_open = true,
          .extensions = {".ikmodel"},
          .order = 4};
}

}  // namespace iklab
