// Going into a lesson, through it, and out again.

#include <chrono>

#include "app/lessons/glossary.h"
#include "app/panels/panels.h"
#include "core/formats/text_file.h"

namespace iklab {
namespace {

void show_step(App& app) {
  const Course& course = *app.classroom.course;
  app.bench = Workbench(course.puzzle().start);
  app.view.layers = course.step().layers;
  app.view.study = {.topic = course.step().page,
                    .run = {.scheme = course.puzzle().scheme, .guess = course.puzzle().guess}};
  app.view.tool = Tool::Explore;
  app.view.invites_drag = false;
  app.chain_tab = ChainTab::Dh;
  app.needs_framing = true;
  app.apply_edits();
}

}  // namespace

void swap_desks(App& app, Desk& other) {
  other.view.dark = app.view.dark;
  other.view.scale = app.view.scale;
  other.view.camera.rect = app.view.camera.rect;
  std::swap(app.bench, other.bench);
  std::swap(app.view, other.view);
  std::swap(app.in_space, other.in_space);
  app.framed_topic = first_page(app.view.study.topic);
  app.studies.forget_runs();
  app.needs_framing = app.may_have_left_view = false;
  app.grab.reset();
  app.edits.clear();
}

void switch_tab(App& app, MainTab tab) {
  const bool was_in_lesson = app.in_lesson();
  app.tab = tab;
  if (app.in_lesson() != was_in_lesson) swap_desks(app, *app.classroom.other_desk);
  app.chain_tab = app.in_lesson() ? ChainTab::Dh : ChainTab::Links;
  if (!app.in_lesson()) app.view.study.topic = kFirstPages[static_cast<int>(tab)];
  if (app.in_own_view()) app.edits.emplace_back(edit::SetMode{Mode::Inverse});
  if (tab == MainTab::Lessons && !app.classroom.record.trouble.empty())
    app.bench.notice = {
        Notice::Kind::Warning,
        app.classroom.record.trouble + ". Your progress starts afresh, and that file will be kept beside the new one."};
  app.apply_edits();
}

void return_to_own_desk(App& app) {
  if (app.is_presenting()) swap_desks(app, *app.show.own_desk);
  app.show.own_desk.reset();
  if (app.tab == MainTab::Lessons) switch_tab(app, MainTab::Explore);
  app.apply_edits();
}

void end_lesson(App& app) {
  return_to_own_desk(app);
  app.classroom.course.reset();
  app.classroom.other_desk.reset();
  app.classroom.exercise.reset();
  switch_tab(app, MainTab::Lessons);
}

void start_lesson(App& app, const Lesson& lesson) {
  const std::uint64_t seed = lesson.is_exercise ? student_seed(lesson, app.classroom.student)
                                                : std::chrono::system_clock::now().time_since_epoch().count();
  Result<Course> course = Course::begin(lesson, seed);
  if (!course) {
    app.bench.notice = {Notice::Kind::Error, course.error().message};
    return;
  }
  end_lesson(app);
  app.classroom.course = std::move(*course);
  app.classroom.other_desk = Desk{Workbench(app.classroom.course->puzzle().start)};
  swap_desks(app, *app.classroom.other_desk);
  show_step(app);
}

void check_step(App& app) {
  Course& course = *app.classroom.course;
  course.check(app.scene());
  app.classroom.scrolls_to_verdict = true;
  app.view.study.run.playing = shows_a_run(app.view.study.topic) && course.step().check.kind == Check::Kind::Guesses;
  app.view.study.run.at = 0;
  if (!course.is_passed()) return;
  app.view.study.topic = course.step().page_after;
  if (course.lesson().is_exercise) return;
  if (const Result<> noted = app.classroom.record.note(course.lesson(), course.index() + 1); !noted)
    app.bench.notice = {Notice::Kind::Warning, "Your progress could not be kept: " + noted.error().message};
}

void next_step(App& app) {
  const Result<> moved = app.classroom.course->next();
  if (moved) return show_step(app);
  app.bench.notice = {Notice::Kind::Error, moved.error().message};
}

bool open_teaching_file(App& app, const std::string& name) {
  const std::string extension = extension_of(name);
  if (extension != ".iklesson" && extension != ".ikslides") return false;
  const auto refuse = [&](const Error& error) {
    app.bench.notice = {Notice::Kind::Error, error.message};
    return true;
  };
  const Result<std::string> text = read_text(name);
  if (!text) return refuse(text.error());
  if (extension == ".iklesson") {
    const Result<Lesson> lesson = parse_lesson(*text, name);
    if (!lesson) return refuse(lesson.error());
    end_lesson(app);
    app.classroom.exercise = *lesson;
    return true;
  }
  const Result<Slides> opened = parse_slides(*text, name);
  if (!opened) return refuse(opened.error());
  // Slides that are in no file yet must not be lost, so the new ones go after them.
  Slides& slides = slides_of(app);
  if (app.show.is_saved) slides.clear();
  if (count(slides) + count(*opened) > kMostSlides)
    return refuse({"With the slides that are not saved yet, that would be too many. Save those first."});
  const bool was_empty = slides.empty();
  slides.insert(slides.end(), opened->begin(), opened->end());
  app.show.is_saved = was_empty;
  keep_slides(app);
  app.show.shows_list = true;
  return true;
}

void open_glossary(App& app, const std::string& words) {
  Classroom& classroom = app.classroom;
  if (const std::vector<Mention> terms = mentions_in(words); !terms.empty()) classroom.term = terms[0].term;
  classroom.term_filter.clear();
  classroom.shows_glossary = classroom.scrolls_to_term = true;
}

}  // namespace iklab
