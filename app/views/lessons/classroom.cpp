#include "app/views/lessons/classroom.h"

#include <fmt/ranges.h>

#include <chrono>

#include "app/widgets/glossary.h"
#include "core/io/text/escape.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

void open_page(Host& host, const std::string& page) {
  host.run([&](const FrameContext&, Commands& commands) { commands.view.page = page; });
}

}  // namespace

void Classroom::show_step(Host& host) {
  const Step& step = course->step();
  const Puzzle& puzzle = course->puzzle();
  host.borrow(Owner::Lesson, puzzle.start);
  host.load_settings({{"page", step.page.empty() ? "none" : step.page},
                      {"run", {{"method", puzzle.method->id}, {"guess", json_list(puzzle.guess)}}}});
  host.run([&](const FrameContext&, Commands& commands) {
    commands.view.layers = step.layers;
    commands.view.panels.chain_tab = ChainTab::Dh;
    commands.view.needs_framing = true;
  });
}

void Classroom::end_lesson(Host& host) {
  host.drop_borrowed();
  course.reset();
  attempt.reset();
  exercise.reset();
  host.show_view("lessons");
}

void Classroom::enter_course(Host& host, const Course& begun) {
  end_lesson(host);
  course = begun;
  show_step(host);
  if (!begun.lesson().is_exercise) return;
  attempt.emplace(StudentAttempt{*course, host.scene()}, /*max_steps=*/500,
                  [](const StudentAttempt& now, const auto& saved, bool /*has_file*/) {
                    return !saved || now.answer() != saved->answer();
                  });
}

void Classroom::leave_lesson(Host& host) {
  host.unless_unsaved(attempt_work, [this](Host& window) { end_lesson(window); });
}

void Classroom::start_lesson(Host& host, const Lesson& lesson) {
  const std::uint64_t seed =
      lesson.is_exercise ? student_seed(lesson, student) : std::chrono::system_clock::now().time_since_epoch().count();
  const Result<Course> begun = Course::begin(lesson, seed);
  if (!begun) {
    host.show_error(begun.error());
    return;
  }
  host.unless_unsaved(attempt_work, [this, first = *begun](Host& window) { enter_course(window, first); });
}

void Classroom::open_exercise(Host& host, const std::string& name) {
  host.replace(attempt_work, [this, name]() -> Result<Action> {
    const Result<std::string> text = read_text(name);
    const Result<Lesson> lesson = text ? parse_lesson(*text, name) : text.error();
    if (!lesson) return lesson.error();
    return Action([this, opened = *lesson, source = *text](Host& window) { offer_exercise(window, opened, source); });
  });
}

LinkedTask Classroom::task_in_hand(const Scene& on_screen) const {
  if (course && !course->lesson().is_exercise)
    return {.lesson = course->lesson().name, .place = place_in_lesson({*course, on_screen})};
  return {.exercise = course || exercise ? exercise_source : ""};
}

void Classroom::open_task(Host& host, const LinkedTask& task) {
  if (!task.exercise.empty()) {
    const Result<Lesson> lesson = parse_lesson(task.exercise, "the link's exercise");
    if (!lesson) return host.show_error(lesson.error());
    return host.unless_unsaved(
        attempt_work, [this, opened = *lesson, task](Host& window) { offer_exercise(window, opened, task.exercise); });
  }
  std::vector<std::string> names;
  for (const Lesson& lesson : lessons()) {
    names.push_back(lesson.name);
    if (task.lesson != lesson.name && task.lesson != std::to_string(names.size())) continue;
    const Result<StudentAttempt> left = task.place.empty() ? Error{} : return_to_place(lesson, task.place);
    if (!left) return start_lesson(host, lesson);
    enter_course(host, left->course);
    return show_as_left(host, left->scene);
  }
  host.show_error({fmt::format("The link asks for the lesson \"{}\", but the lessons are {}.", printable(task.lesson),
                               fmt::join(names, ", "))});
}

void Classroom::offer_exercise(Host& host, const Lesson& offered, const std::string& source) {
  end_lesson(host);
  exercise = offered;
  exercise_source = source;
  asks_name = true;
}

void Classroom::show_attempt(Host& host) {
  const StudentAttempt& kept = attempt->value();
  const bool is_another_step = kept.course.index() != course->index();
  course = kept.course;
  if (is_another_step) show_step(host);
  show_as_left(host, kept.scene);
}

void Classroom::show_as_left(Host& host, const Scene& scene) const {
  host.rewind_borrowed(scene);
  open_page(host, course->is_passed() ? course->step().page_after : course->step().page);
}

void Classroom::resume_attempt(Host& host, const KeptAttempt& kept) {
  enter_course(host, kept.attempt.course);
  exercise_source = kept.exercise_source;
  student = kept.student;
  attempt->open(kept.attempt, std::nullopt);
  show_attempt(host);
}

void Classroom::check_step(Host& host) {
  course->check(host.scene());
  scrolls_to_verdict = true;
  wants_replay = course->step().check.kind == Check::Kind::Guesses;
  if (!course->is_passed()) return;
  open_page(host, course->step().page_after);
  if (course->lesson().is_exercise) return;
  if (const Result<> noted = record->note(course->lesson(), course->index() + 1); !noted)
    host.tell({Notice::Kind::Warning, "Your progress could not be kept: " + noted.error().message});
}

void Classroom::next_step(Host& host) {
  const Result<> moved = course->next();
  moved ? show_step(host) : host.show_error(moved.error());
}

void Classroom::open_glossary(const std::string& words) {
  if (const std::vector<Mention> terms = mentions_in(words); !terms.empty()) term = terms[0].term;
  term_filter.clear();
  shows_glossary = true;
  scrolls_to_term = true;
}

}  // namespace iklab
