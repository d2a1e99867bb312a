#pragma once

#include "app/views/lessons/course/checks.h"

namespace iklab {

/// A step's last attempt: all that is needed to judge it again.
struct Handed {
  Scene scene;
  Response response;
  bool operator==(const Handed& other) const {
    return response.says_the_same_as(other.response) && scene == other.scene;
  }
};

/// One learner's way through one lesson.
class Course {
 public:
  /// The seed decides all of the lesson's numbers.
  [[nodiscard]] static Result<Course> begin(Lesson lesson, std::uint64_t seed);

  [[nodiscard]] const Lesson& lesson() const { return lesson_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] int index() const { return index_; }
  [[nodiscard]] const Step& step() const { return lesson_.steps[index_]; }
  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] bool is_passed() const { return verdict && verdict->kind == Verdict::Kind::Right; }
  [[nodiscard]] bool is_last() const { return index_ + 1 == count(lesson_.steps); }
  /// One for each step that has been checked.
  [[nodiscard]] const std::vector<Handed>& handed() const { return handed_; }
  /// The same as if Check were pressed now, with `scene` on screen. A step that has been passed stays as it was then.
  [[nodiscard]] std::vector<Handed> handed_with(const Scene& scene) const;

  /// Judges the response and the scene. A "reach" check takes the arm's present configuration.
  void check(const Scene& scene);
  /// Judges what was handed in earlier, trusting only what the step's controls could have done.
  void recheck(const Handed& handed);
  /// Goes on from the scene as it was when the step was passed.
  [[nodiscard]] Result<> next();

  /// What the step adds to the view of `scene`.
  [[nodiscard]] LessonOverlay overlay(const Scene& scene) const;

  /// Takes the marker or the arrow, where the learner has dragged it, as their response.
  void take_dragged(const LessonOverlay& overlay, const Scene& scene);

  Response response;
  std::optional<Verdict> verdict;
  int hints_shown = 0;

 private:
  [[nodiscard]] Result<> enter_step();
  /// For a check that collects configurations one at a time, the one on screen.
  [[nodiscard]] std::optional<JointVector> configuration_to_keep(const Scene& scene) const;
  void hand_in(const Scene& scene);

  Lesson lesson_;
  std::uint64_t seed_ = 0;
  int index_ = 0;
  Puzzle puzzle_;
  std::vector<Handed> handed_;
};

}  // namespace iklab
