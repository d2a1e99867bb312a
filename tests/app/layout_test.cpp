// Walks the real window, with no display, and reads where each piece of its text was drawn.
#include <fmt/format.h>

#include <set>

#include "app/draw/primitives.h"
#include "app/robot/gallery/gallery.h"
#include "app/robot/handles/handles.h"
#include "app/robot/picture/arms.h"
#include "app/robot/picture/compose.h"
#include "app/views/lessons/panels/teaching.h"
#include "app/views/motion/motion.h"
#include "tests/app/learner.h"
#include "tests/hand/hand.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"

namespace iklab {
namespace {

using DrawnText = ui::Context::DrawnText;

constexpr float kLeastRobotSide = 300;

/// A line of type has some air above and below its letters.
Rect inked(const DrawnText& drawn) {
  const Pixel air(0.5F, 2.5F);
  return {drawn.rect.min + air, drawn.rect.max - air};
}

Rect visible_part(const DrawnText& drawn) {
  return {glm::max(inked(drawn).min, drawn.clip.min), glm::min(inked(drawn).max, drawn.clip.max)};
}

bool is_within(const Rect& inner, const Rect& outer) {
  return glm::all(glm::greaterThanEqual(inner.min, outer.min)) && glm::all(glm::lessThanEqual(inner.max, outer.max));
}

/// Text that is cut off, or over other text.
std::set<std::string> faults_in(const std::vector<DrawnText>& texts) {
  std::set<std::string> faults;
  for (auto one = texts.begin(); one != texts.end(); ++one) {
    if (one->text.empty()) continue;
    if (!is_within(inked(*one), one->reached)) faults.insert("cut off: " + one->text);
    const Rect seen = visible_part(*one);
    for (auto other = texts.begin(); other != one && glm::all(glm::lessThan(seen.min, seen.max)); ++other) {
      const Rect also = visible_part(*other);
      if (!other->text.empty() && glm::all(glm::lessThan(also.min, also.max)) && seen.overlaps(also))
        faults.insert(fmt::format("{} is over {}", one->text, other->text));
    }
  }
  return faults;
}

/// The picture's labels that cover a joint or one of the view's buttons.
std::set<std::string> faults_in_picture(const EditorState& state) {
  std::set<std::string> faults;
  const FrameContext context = state.context();
  const std::vector<Disc> joints = shows_gallery(context) ? std::vector<Disc>() : joint_spots(context);
  for (const Mark& mark : state.picture(state.view, ui::measure).over) {
    const auto* label = std::get_if<Label>(&mark);
    if (label == nullptr) continue;
    const Rect box = inked({.rect = {label->top_left, label->top_left + ui::measure(label->text, label->style)}});
    if (label->text.ends_with("…")) faults.insert("cut off: " + label->text);
    for (const Rect& buttons : state.view.buttons) {
      if (box.overlaps(buttons)) faults.insert(label->text + " is over the view's buttons");
    }
    for (const Disc& joint : joints) {
      if (glm::distance(glm::clamp(joint.centre, box.min, box.max), joint.centre) < joint.radius - 1)
        faults.insert(label->text + " is over a joint");
    }
  }
  return faults;
}

/// That of the part of the active branch which is in the view, from its triangles or its line.
float longer_side_of_robot(const FrameContext& context) {
  DrawList picture = blank_picture(context);
  draw_arms(context, picture);
  Outline points = context.project(drawn_skeleton(context, context.q).line());
  // In the Solvers view, a guess stands beside the robot, and may be folded up.
  for (const Pixel point : context.project(drawn_skeleton(context, context.scene.q).line())) {
    if (context.is_iterate()) points.push_back(point);
  }
  // An arm that writes shares the view with its paper.
  for (const Vec3& corner : sheet_corners(context.scene.path)) {
    if (context.is_playback()) points.push_back(context.camera.project(corner));
  }
  for (const Solid& solid : picture.solids) {
    if (solid.layer != 0) continue;
    for (const MeshVertex& corner : triangles_of(solid).fine)
      points.push_back(context.camera.project(
          solid.pose * solid.scale.cwiseProduct(Vec3(corner.position.x, corner.position.y, corner.position.z))));
  }
  Rect box{Pixel(INFINITY), Pixel(-INFINITY)};
  for (const Pixel point : points) box = {glm::min(box.min, point), glm::max(box.max, point)};
  const Pixel size = glm::min(box.max, context.camera.rect.max) - glm::max(box.min, context.camera.rect.min);
  return std::max(size.x, size.y);
}

class Walk {
 public:
  explicit Walk(const Scene& scene) : program_(scene, state_folder_.path) {
    ui::context().drawn_texts.emplace();
    settle();
  }

  [[nodiscard]] Application& app() { return program_.app; }
  [[nodiscard]] bool has(const std::string& control) const { return hand_.controls().contains(control); }

  void click(const std::string& control) {
    ASSERT_TRUE(has(control)) << control;
    hand_.click(hand_.controls().at(control).centre());
    hand_.scroll({2, hand_.size.y - 2}, 0);  // away, so that no tip shows
    settle();
  }
  void type(const std::string& text) {
    hand_.type(text);
    hand_.press(ImGuiKey_Tab);
    settle();
  }
  void press(char letter) {
    hand_.frame({{.key = letter}});
    settle();
  }

  void inspect(const std::string& where) {
    for (const Pixel size : {Pixel(1920, 1080), Pixel(1280, 720)}) {
      hand_.size = size;
      settle();
      const EditorState& state = app().state();
      std::set<std::string> faults = faults_in(ui::context().drawn_texts.value_or(std::vector<DrawnText>()));
      EXPECT_GT(ui::context().drawn_texts.value_or(std::vector<DrawnText>()).size(), 12) << where;
      ImGui::NewFrame();  // text is measured in a frame
      faults.merge(faults_in_picture(state));
      ImGui::EndFrame();
      const bool has_page = state.open_page() != nullptr && state.view.owner == Owner::User && !app().scene().body;
      if (has_page && !shows_gallery(state.context()) && longer_side_of_robot(state.context()) < kLeastRobotSide)
        faults.insert(fmt::format("the robot is only {:.0f} pixels", longer_side_of_robot(state.context())));
      for (const Vec3& knob : has_page && !shows_gallery(state.context()) ? state.knobs() : std::vector<Vec3>()) {
        if (!state.view.camera.rect.contains(state.view.camera.project(knob))) faults.insert("a knob is out of sight");
      }
      EXPECT_TRUE(faults.empty()) << fmt::format("{} at {}: {}", where, size.x, fmt::join(faults, " | "));
    }
  }

  void inspect_pages(const View& view, const std::string& where) {
    for (const Page* page : view.tabs()) {
      if (!page->serves()) continue;
      const std::string tab = fmt::format("{} page", page->info.title);
      if (!page->is_open(app().state().view)) click(tab);
      EXPECT_TRUE(page->is_open(app().state().view)) << tab;
      inspect(fmt::format("{}, {}", where, tab));
    }
  }

  void settle() {
    // A table takes a few frames to find its widths.
    for (int calm = 0; calm < 3; calm = app().state().busy() ? 0 : calm + 1) {
      app().state().finish();
      hand_.frame();
    }
  }

 private:
  ScratchFolder state_folder_;
  Program program_;
  Hand hand_{program_.app};
};

class WindowLayout : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(opengl_) << refusal(opengl_); }

 private:
  Result<std::shared_ptr<void>> opengl_ = open_headless_context(load_opengl);
};

class PresetLayout : public WindowLayout, public testing::WithParamInterface<int> {};

TEST_P(PresetLayout, NoTextIsCutOrCoveredAndTheRobotStaysLarge) {
  const Preset& preset = presets()[GetParam()];
  Walk walk(preset.scene());
  walk.inspect(preset.name);
  walk.press('V');
  walk.inspect(preset.name + ", gallery");
  walk.inspect_pages(*walk.app().state().views[0], preset.name + ", gallery");
  walk.press('V');
  for (int tab = 0; tab < count(view_types()); ++tab) {
    const std::string title(view_types()[tab].title), where = preset.name + ", " + title;
    if (!view_types()[tab].refusal(walk.app().scene()).empty()) continue;
    walk.click(title);
    walk.inspect(where);
    walk.inspect_pages(*walk.app().state().views[tab], where);
    if (title != "Motion" || preset.is_body) continue;
    walk.click("Text");
    walk.type("ik");
    ASSERT_FALSE(walk.app().scene().path.empty());
    walk.inspect_pages(*walk.app().state().views[tab], where + " with a path");
  }
}

INSTANTIATE_TEST_SUITE_P(Each, PresetLayout, testing::Range(0, count(presets())));

TEST_F(WindowLayout, EveryStepOfEveryLessonHasNoTextCutOrCoveredAndItsKnobsInSight) {
  Walk walk(presets().front().scene());
  Classroom& classroom = walk.app().own_state().state_of<Classroom>();
  walk.app().show_view("lessons");
  walk.inspect("the list of lessons");
  for (const Lesson& lesson : lessons()) {
    for (Learner learner(*Course::begin(lesson, 3));; learner.goes_on()) {
      classroom.leave_lesson(walk.app());
      ASSERT_TRUE(classroom.kept->keep_place({learner.course, learner.editor.scene()}));
      classroom.start_lesson(walk.app(), lesson);
      ASSERT_EQ(classroom.course->index(), learner.course.index());
      const std::string where = fmt::format("{}, step {}", lesson.title, learner.course.index() + 1);
      walk.inspect(where);
      const EditorState& state = walk.app().state();
      for (const Handle& handle : handles_of(state.context(), state.overlays()))
        EXPECT_TRUE(handle.shape != Handle::Shape::Knob || state.view.camera.rect.contains(handle.outline[0])) << where;
      if (learner.course.is_last()) break;
      learner.answers_rightly();
    }
  }
}

TEST_F(WindowLayout, EverySlideOfTheLecturesHasNoTextCutOrCovered) {
  Walk walk(presets().front().scene());
  Classroom& classroom = walk.app().own_state().state_of<Classroom>();
  for (const EmbeddedFile& lecture : deck_files()) {
    classroom.show.open_lecture(walk.app(), classroom.deck_work, lecture);
    ASSERT_GE(classroom.show.slides().size(), 10U) << refusal(parse_slides(lecture.bytes, "lecture"));
    for (int i = 0; i < count(classroom.show.slides()); ++i) {
      classroom.show.present(walk.app(), i);
      classroom.show.hides_answer = false;
      walk.inspect(fmt::format("{}, slide {}", lecture.name, i + 1));
    }
  }
}

TEST_F(WindowLayout, TheJacobianAndTheFramesHoldTheirSymbolsAndFields) {
  for (const char* name : {"planar-3r", "desk-4r", "ur5", "panda", "sixteen"}) {
    Walk walk(preset_scene(name));
    walk.app().state().view.book = name[0] == 'p' ? Book::Craig : Book::LynchPark;
    for (const char* control : {"Jacobian page", "Inverse of J", "Null spaces", "Force", "Type numbers", "Done typing",
                                "Symbols", "Both", "Link frames page", "Symbols"}) {
      walk.click(control);
      walk.inspect(fmt::format("{}, after {}", name, control));
    }
  }
}

TEST_F(WindowLayout, TheScrewsTheRotationsAndTheIteratesHoldTheirSymbolsAndFields) {
  for (const char* name : {"planar-rp", "desk-4r", "ur5", "panda"}) {
    Walk walk(preset_scene(name));
    walk.app().state().view.book = name[0] == 'p' ? Book::Siciliano : Book::LynchPark;
    for (const char* control : {"Screws page", "Both", "Exponentials 2", "Body form", "Orientation page", "Moving axes",
                                "A typed rotation", "Solvers", "Steps as a table", "Iterate 1", "Numbers"}) {
      walk.click(control);
      walk.inspect(fmt::format("{}, after {}", name, control));
    }
  }
}

TEST_F(WindowLayout, TheJacobiansOfClosedChainsHoldTheirSymbols) {
  for (const char* name : {"four-bar", "delta", "stewart"}) {
    Walk walk(preset_scene(name));
    for (const char* control : {"Jacobian page", "Both", "Forward"}) {
      walk.click(control);
      walk.inspect(fmt::format("{}, after {}", name, control));
    }
  }
}

TEST_F(WindowLayout, TheTabsFitASmallWindow) {
  Program program(preset_scene("ur5"), {});
  Hand hand(program.app);
  hand.size = {1000, 600};
  program.app.state().view.page = "screws";
  for (int frame = 0; frame < 3; ++frame) hand.frame();
  for (const Page* page : program.app.state().views[0]->tabs())
    EXPECT_LE(hand.controls().at(fmt::format("{} page", page->info.title)).max.x,
              hand.controls().at("Enlarge the page").min.x);
}

TEST_F(WindowLayout, TheLearnedPagesHoldATrainedNetwork) {
  Walk walk(presets().front().scene());
  walk.click("Learned");
  walk.click("Train");
  walk.inspect_pages(*walk.app().state().views[3], "Learned with a network");
}

TEST(LayoutFaults, AreFoundWhereTheyAreMade) {
  const Rect panel{{0, 0}, {100, 100}}, scrolled{{0, -50}, {100, 150}};
  const auto text = [&](const char* words, Pixel at, const Rect& reached) {
    return DrawnText{words, {at, at + Pixel(40, 16)}, panel, reached};
  };
  EXPECT_THAT(faults_in({text("a", {0, 0}, panel), text("b", {0, 16}, panel), text("c", {0, 110}, scrolled)}),
              testing::IsEmpty());
  EXPECT_THAT(faults_in({text("a", {0, 0}, panel), text("b", {30, 8}, panel), text("c", {70, 50}, scrolled)}),
              testing::ElementsAre("b is over a", "cut off: c"));
}

}  // namespace
}  // namespace iklab
