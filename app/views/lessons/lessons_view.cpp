#include <GLFW/glfw3.h>
#include <fmt/ranges.h>

#include "app/views/lessons/lesson_picture.h"
#include "app/views/lessons/panels/teaching.h"
#include "core/io/text/text_file.h"

namespace iklab {

// The Lessons view, and the teacher's slides and exercises.
namespace {

class LessonsView final : public View, public Stateful<Classroom> {
 public:
  LessonsView(const Views& siblings, const LessonsView* users_own)
      : siblings_(siblings), shared_(users_own != nullptr ? users_own->shared_ : std::make_shared<Classroom>()) {}

  [[nodiscard]] bool is_shown(const Scene& /*scene*/, const ViewState& view) const override {
    return view.owner != Owner::User;
  }
  void update(const FrameContext& context, Executor& /*jobs*/) override {
    overlay_ = {};
    if (context.view.owner != Owner::Lesson) return;
    LearnerWork work;
    for (const std::unique_ptr<View>& view : siblings_) {
      view->hand_in(work);
      if (state_.wants_replay) view->replay(*state_.wants_replay);
    }
    state_.wants_replay.reset();
    state_.course->response.guess = work.guess;
    state_.course->response.model = work.network;
    overlay_ = state_.course->overlay(context.scene);
  }

  void restrict(const ViewState& view, Permissions& allowed) const override {
    if (view.owner == Owner::Lesson) allowed = state_.course->step().controls;
    allowed.set(Control::OwnScene, false);
  }
  void present(const FrameContext& context, Presentation& shown) const override {
    shown.hides_arm = context.view.owner == Owner::Slide ? state_.show.hides_answer : overlay_.hides_arm;
    if (overlay_.is_crowded()) shown.shows_angles = false;
    if (!overlay_.pins.empty()) shown.shows_waypoint_numbers = false;
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Markers) draw_lesson_overlay(context, overlay_, labels, picture.over);
  }
  void add_markers(const FrameContext& context, Handles& handles) override {
    const auto take = [this, scene = context.scene](const LessonOverlay& moved) {
      state_.course->take_dragged(moved, scene);
    };
    add_lesson_markers(context, overlay_, take, handles);
  }
  void fit_camera(const FrameContext& /*context*/, Camera& camera) const override { make_room_for(overlay_, camera); }

  void panel(Slot slot, const FrameContext& context, Commands& commands) override {
    switch (slot) {
      case Slot::Left:
        state_.course ? lesson_controls(context, commands, state_, siblings_) : lesson_list(commands, state_);
        break;
      case Slot::Right: lesson_column(context, commands, state_); break;
      case Slot::Menu: teach_menu(commands, state_); break;
      case Slot::MoreMenu:
        if (ui::menu_item("Glossary", "What the terms mean. Point at any term, and press G.", "G"))
          state_.open_glossary("");
        break;
      case Slot::Offer: first_lesson_offer(commands, state_); break;
      case Slot::Caption: slide_caption(context, state_); break;
      case Slot::Dialogs:
        exercise_dialog(context, commands, state_);
        slides_dialog(commands, state_);
        glossary_dialog(context, state_);
        break;
      default: break;
    }
  }
  [[nodiscard]] bool is_empty(Slot slot, const FrameContext& context) const override {
    return slot == Slot::Left && (state_.course ? !has_lesson_controls(context) : state_.exercise.has_value());
  }
  [[nodiscard]] float extent(Slot slot, const FrameContext& context) const override {
    if (slot == Slot::Menu && context.allows(Control::Extras)) return ui::button_width("Teach", ui::Emphasis::Quiet);
    return slot == Slot::Caption ? slide_caption_height(state_) : 0;
  }
  [[nodiscard]] std::string hint(const FrameContext& context) const override {
    if (context.view.owner == Owner::Slide) return presenter_hint(state_);
    return std::string("Click an underlined term to look it up · ") +
           (context.flat() ? "" : "drag the background to orbit · ") + "wheel to zoom · F to fit the view";
  }

  void start(Host& host, const std::optional<StreamSettings>& /*stream*/) override {
    state_.record.emplace(host.platform().files.state_folder() / "progress.json");
  }
  void enter(Host& host) override {
    if (!state_.record->error.empty())
      host.tell(
          {Notice::Kind::Warning,
           state_.record->error + ". Your progress starts afresh, and that file will be kept beside the new one."});
  }
  bool key(Host& host, const Shortcut& shortcut) override;
  void open_file(Host& host, const std::string& name) override {
    if (extension_of(name) == ".iklesson") {
      state_.open_exercise(host, name);
    } else if (extension_of(name) == ".ikslides") {
      state_.open_deck(host, name);
    } else {
      host.show_error(
          error_at(name, 0, "this is a student's answer, to hand in as it is. A teacher reads it with iklab grade"));
    }
  }
  [[nodiscard]] LinkedTask task(const Scene& on_screen) const override { return state_.task_in_hand(on_screen); }
  void open_task(Host& host, const LinkedTask& linked) override { state_.open_task(host, linked); }
  /// A lesson may be waiting for code to go to a board.
  void exported(const FrameContext& context, std::string_view format) override {
    if (context.view.owner == Owner::Lesson && (format == "python" || format == "c"))
      state_.course->response.exported = true;
  }
  [[nodiscard]] std::vector<Work*> works() override {
    return {&state_.deck_work, &state_.draft_work, &state_.attempt_work};
  }

  void report(const FrameContext& context, Json& report) const override {
    report["lesson"] = nullptr;
    if (context.view.owner != Owner::Lesson) return;
    const Course& course = *state_.course;
    report["lesson"] = {
        {"name", course.lesson().name},
        {"step", course.index() + 1},
        {"given", fmt::format("{}", fmt::join(given_lines(course.step(), course.puzzle()), "\n"))},
        {"verdict",
         course.verdict ? std::array{"wrong", "partly", "right"}[static_cast<int>(course.verdict->kind)] : ""},
        {"says", course.verdict ? course.verdict->says : ""}};
  }
  [[nodiscard]] Classroom& state() override { return state_; }

 private:
  const Views& siblings_;
  std::shared_ptr<Classroom> shared_;
  Classroom& state_ = *shared_;
  LessonOverlay overlay_;
};

/// Returns whether the key was one of a presentation's.
bool presenter_key(Host& host, Classroom& classroom, int key) {
  switch (key) {
    case GLFW_KEY_RIGHT:
    case GLFW_KEY_DOWN:
    case GLFW_KEY_PAGE_DOWN: classroom.step_slide(host, 1); return true;
    case GLFW_KEY_LEFT:
    case GLFW_KEY_UP:
    case GLFW_KEY_PAGE_UP: classroom.step_slide(host, -1); return true;
    case GLFW_KEY_H: classroom.show.hides_answer = !classroom.show.hides_answer; return true;
    case GLFW_KEY_ESCAPE:
    case GLFW_KEY_F5: host.return_to_own_scene(); return true;
    default: return false;
  }
}

bool LessonsView::key(Host& host, const Shortcut& shortcut) {
  Classroom& classroom = state_;
  if (host.owner() == Owner::Slide && presenter_key(host, classroom, shortcut.key)) return true;
  if (shortcut.key == GLFW_KEY_G) classroom.open_glossary(ui::context().pointed_words);
  if (shortcut.key == GLFW_KEY_F5)
    classroom.present(host, shortcut.shift && !classroom.show.slides().empty() ? std::optional(0) : std::nullopt);
  return shortcut.key == GLFW_KEY_G || shortcut.key == GLFW_KEY_F5;
}

}  // namespace

ViewType lessons_view() {
  return {.id = "lessons",
          .title = "Lessons",
          .tip = "A course of five-minute lessons",
          .make = [](const ViewSetup& setup) -> std::unique_ptr<View> {
            return std::make_unique<LessonsView>(setup.siblings, dynamic_cast<const LessonsView*>(setup.users_own));
          },
          .brings_scenes = true,
          .extensions = {".iklesson", ".ikslides"},
          .refused_extensions = {".ikanswer"},
          .order = 10000};
}

}  // namespace iklab
