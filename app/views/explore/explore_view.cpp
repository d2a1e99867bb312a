#include <GLFW/glfw3.h>

#include "app/robot/panels/body_panels.h"
#include "app/views/explore/explore.h"
#include "app/views/explore/limb_page.h"
#include "app/views/explore/walk.h"

namespace iklab {
namespace {

void mode_switch(const FrameContext& context, Commands& commands) {
  const std::optional<int> mode = ui::segmented(
      {{"Forward", "Forward kinematics: you set the joints, and there is exactly one place for the tool. (M)"},
       {"Inverse",
        "Inverse kinematics: you place the tool, and there may be no way to reach it, one, several or infinitely "
        "many. (M)"}},
      context.inverse() ? 1 : 0, ui::px(ImGui::GetWindowWidth() < ui::px(1200) ? 146 : 170));
  if (mode) commands.edit(edit::SetMode{*mode == 0 ? Mode::Forward : Mode::Inverse});
}

/// What the user holds comes first, so that a long chain never pushes it out of sight.
void explore_choices(const FrameContext& context, Commands& commands, WalkState& state) {
  if (context.scene.body) {
    body_column(context, commands);
    if (context.scene.body->mechanism) return;
    walk_panel(context, commands, state);
    take_limb_button(context, commands);
    return;
  }
  context.inverse() ? target_panel(context, commands) : joints_panel(context, commands);
  constraints_panel(context, commands);
  obstacles_panel(context, commands);
  whole_body_offer(context, commands, true);
  chain_panel(context, commands);
  layers_panel(context, commands);
  build_panel(context, commands);
  whole_body_offer(context, commands, false);
}

void explore_results(const FrameContext& context, Commands& commands, WalkState& state) {
  if (!context.scene.body) {
    Presentation shown = context.shown;
    shown.links_to_pages = true;
    chain_results(FrameContext(context.editor, context.view, context.allowed, shown), commands);
    return;
  }
  body_results(context, commands);
  walk_verdict(context, state);
  if (context.is_playback() && ui::button("Back to posing", ui::Emphasis::Link, "Rewind to the start"))
    state.playhead.go_to(0);
  limb_branches_panel(context, commands);
}

std::string_view unless_whole_body(const Scene& scene) {
  return robot_kind_of(scene) == RobotKind::Body ? "" : "This is about a limb of a whole body.";
}

class ExploreView final : public View {
 public:
  ExploreView() {
    for (const ExplorePageType& type : explore_pages()) {
      PageInfo info = type.info;
      if (info.why_not == nullptr) info.why_not = unless_serial_chain;
      add_page(type.make(shared_), info);
      if (!info.suits_a_limb) continue;
      info.why_not = unless_whole_body;
      add_page(page_for_limb(type.make(shared_), type.info, limb_), info);
    }
  }

  [[nodiscard]] bool is_shown(const Scene& scene, const ViewState& view) const override {
    return scene.body && (view.page.empty() || open_page(view) != nullptr);
  }
  void update(const FrameContext& context, Executor& jobs) override {
    state_.update(context, jobs);
    if (context.derived.tree() == nullptr || open_page(context.view) == nullptr) return limb_.forget();
    Presentation shown;
    state_.present(context, shown);
    limb_.follow(context, shown.source == Presentation::Source::Playback ? shown.q : context.scene.q);
  }
  [[nodiscard]] bool busy() const override { return state_.busy(); }
  void present(const FrameContext& context, Presentation& shown) const override { state_.present(context, shown); }
  void add_markers(const FrameContext& context, Handles& handles) override {
    add_footprint_handles(context, state_, handles);
  }

  void panel(Slot slot, const FrameContext& context, Commands& commands) override {
    if (slot == Slot::Left) explore_choices(context, commands, state_);
    if (slot == Slot::Right) explore_results(context, commands, state_);
    if (slot == Slot::Bar) mode_switch(context, commands);
    if (slot == Slot::Transport) playhead_controls(state_.playhead, state_.duration(), ui::room() - ui::px(12));
  }
  [[nodiscard]] float extent(Slot slot, const FrameContext& /*context*/) const override {
    return slot == Slot::Transport && state_.trajectory ? ui::px(46) : 0;
  }

  void begin_frame(const FrameContext& /*context*/, Commands& /*commands*/, double seconds) override {
    if (state_.playhead.playing && !busy()) state_.playhead.advance(seconds, state_.duration());
  }
  [[nodiscard]] bool is_animating() const override { return state_.playhead.playing; }
  [[nodiscard]] std::optional<Reel> reel() override {
    const double seconds = state_.duration();
    if (seconds == 0) return std::nullopt;
    return Reel{seconds, [this, seconds](double share) { state_.playhead.go_to(share * seconds); }};
  }

  /// What is typed into the Check page at one go is one step of undo.
  [[nodiscard]] bool continues_gesture(const FrameContext& context) const override {
    return context.view.page == "check" && ImGui::GetIO().WantTextInput;
  }

  void robot_opened() override {
    state_.playhead = {};
    state_.places_footprints = false;
  }
  bool key(Host& /*host*/, const Shortcut& shortcut) override {
    if (shortcut.key == GLFW_KEY_ESCAPE) state_.places_footprints = false;
    if (shortcut.key != GLFW_KEY_SPACE || state_.duration() == 0) return false;
    state_.playhead.play_or_pause(state_.duration());
    return true;
  }

  void save(Json& settings) const override { settings["walk_time"] = state_.playhead.time; }
  void load(const JsonNode& settings) override { state_.playhead = {std::max(0.0, settings.number("walk_time", 0))}; }

 private:
  ExploreState shared_;
  ChosenLimb limb_;
  WalkState state_;
};

}  // namespace

ViewType explore_view() {
  return {.id = "explore",
          .title = "Explore",
          .tip = "Drag a target, and see every way to reach it",
          .make = [](const ViewSetup&) -> std::unique_ptr<View> { return std::make_unique<ExploreView>(); },
          .order = 1};
}

}  // namespace iklab
