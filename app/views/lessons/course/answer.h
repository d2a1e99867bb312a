// A student's way through an exercise: as a file to hand in, as a copy to go on from, and as a grade.
#pragma once

#include "app/views/lessons/course/course.h"

namespace iklab {

/// An exercise as it stands on a student's screen.
struct StudentAttempt {
  Course course;
  Scene scene;

  [[nodiscard]] bool is(const Course& other, const Scene& shown) const;
  bool operator==(const StudentAttempt& other) const { return is(other.course, other.scene); }
  /// Each step that was passed as it was then, and the step in hand as it is now, checked or not.
  [[nodiscard]] std::vector<Handed> answer() const { return course.handed_with(scene); }
};

/// A student's numbers follow from their name, however they space or capitalise it.
[[nodiscard]] std::uint64_t student_seed(const Lesson& exercise, std::string_view student);

inline constexpr int kAnswerVersion = 1, kAttemptVersion = 1;
/// It holds no mark.
[[nodiscard]] std::string answer_text(const StudentAttempt& attempt, const std::string& student);

/// All that is needed to go on with an attempt, even if the exercise's own file has gone.
struct KeptAttempt {
  std::string exercise_source, student;
  StudentAttempt attempt;
};
[[nodiscard]] std::string attempt_text(const KeptAttempt& kept);
[[nodiscard]] Result<KeptAttempt> parse_attempt(std::string_view text, const std::string& file);

/// How far a learner has got in one of the course's lessons, and with which numbers, for a page that is reloaded.
[[nodiscard]] std::string place_in_lesson(const StudentAttempt& attempt);
[[nodiscard]] Result<StudentAttempt> return_to_place(const Lesson& lesson, std::string_view place);

struct Grade {
  std::string student;
  int passed = 0;  ///< steps
  bool is_right = false;
  std::string remark;
};
[[nodiscard]] Result<Grade> grade(const Lesson& exercise, std::string_view answer, const std::string& file);

}  // namespace iklab
