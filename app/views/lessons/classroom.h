#pragma once

#include "app/views/lessons/course/answer.h"
#include "app/views/lessons/course/exercise.h"
#include "app/views/lessons/course/record.h"
#include "app/views/lessons/course/slides.h"
#include "app/views/lessons/works.h"

namespace iklab {

struct Show {
  /// With no file, it is work if there is any slide.
  Document<std::shared_ptr<const Slides>> deck{std::make_shared<const Slides>(), /*max_steps=*/200,
                                               [](const auto& now, const auto& saved, bool has_file) {
                                                 return has_file ? !saved || now != *saved : !now->empty();
                                               }};
  bool shows_list = false;
  int at = 0;  ///< the slide on screen, or −1 for a scene that is presented by itself
  bool hides_answer = false;

  [[nodiscard]] const Slides& slides() const { return *deck.value(); }
  void change(Slides slides) { deck.record(std::make_shared<const Slides>(std::move(slides))); }
};

/// The lesson in hand and the teacher's work. There is one for the whole window.
struct Classroom {
  Classroom() = default;
  Classroom(const Classroom&) = delete;
  Classroom& operator=(const Classroom&) = delete;

  std::optional<Record> record;  ///< it is read when the window starts
  std::optional<Course> course;
  std::optional<Lesson> exercise;  ///< opened, and waiting for the student's name
  std::string exercise_source, student;
  bool asks_name = false;
  std::optional<Document<StudentAttempt>> attempt;  ///< while the course is an exercise
  bool scrolls_to_verdict = false;
  std::optional<bool> wants_replay;  ///< after a check: whether what was handed in is to be played

  bool shows_glossary = false, scrolls_to_term = false;
  int term = 0;
  std::string term_filter;

  bool shows_draft = false;
  Document<ExerciseDraft> draft{blank_draft(), /*max_steps=*/200};
  std::string draft_error;

  Show show;

  DeckWork deck_work{*this};
  DraftWork draft_work{*this};
  AttemptWork attempt_work{*this};

  // Going into a lesson, through it, and out again. These are in classroom.cpp.

  /// A lesson gets fresh numbers, and an exercise gets the student's.
  void start_lesson(Host& host, const Lesson& lesson);
  void check_step(Host& host);
  void next_step(Host& host);
  /// Asks first, if an answer to an exercise is not saved.
  void leave_lesson(Host& host);
  void open_exercise(Host& host, const std::string& name);
  [[nodiscard]] LinkedTask task_in_hand(const Scene& on_screen) const;
  void open_task(Host& host, const LinkedTask& task);
  /// Offers the exercise, which starts once the student has given their name.
  void offer_exercise(Host& host, const Lesson& offered, const std::string& source);
  /// Puts the attempt's document on screen.
  void show_attempt(Host& host);
  void resume_attempt(Host& host, const KeptAttempt& kept);
  void open_glossary(const std::string& words);

  // Slides. These are in presenting.cpp.

  void add_slide(Host& host);
  /// Puts the slides of a file after those that there are.
  void add_slides_from(Host& host, const std::filesystem::path& file);
  void open_deck(Host& host, const std::string& name);
  /// From slide `first`; with none, the scene as it is.
  void present(Host& host, std::optional<int> first);
  /// Forward, a hidden answer is revealed first.
  void step_slide(Host& host, int step);

 private:
  void show_step(Host& host);
  void show_as_left(Host& host, const Scene& scene) const;
  void enter_course(Host& host, const Course& begun);
  void end_lesson(Host& host);
  void put_on_screen(Host& host, const Slide& slide);
  [[nodiscard]] Result<> append_slides(const Slides& more);
};

}  // namespace iklab
