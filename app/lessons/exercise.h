#pragma once

// A teacher's exercise, a student's answer to it, and the grading of one by the other.

#include <filesystem>

#include "app/lessons/course.h"

namespace iklab {

/// What a teacher chooses in the window.
struct ExerciseDraft {
  enum class Goal {
    Reach,
    ReachOnBranch,
    ReachEveryWay,
    ToolPosition,
    JointValues,
    Count,
    OneAllowed,
    Singular,
    Cover
  };
  std::string title = "Exercise", text, hint;
  Goal goal = Goal::Reach;
  Controls controls;
  double vary_joints = 15;  ///< degrees
  double vary_links = 0;    ///< a share
};

struct GoalKind {
  std::string_view label, text;   ///< the second is the task, for a teacher who writes none
  std::vector<Control> controls;  ///< that suit it
};
[[nodiscard]] const GoalKind& goal_kind(ExerciseDraft::Goal goal);
inline constexpr int kGoalKinds = 9;

/// The exercise as a lesson file, or why it would be no exercise: it cannot be done, or is done already.
[[nodiscard]] Result<std::string> exercise_text(const ExerciseDraft& draft, const Scene& scene);

/// A student's numbers follow from their name, however they space or capitalise it.
[[nodiscard]] std::uint64_t student_seed(const Lesson& exercise, std::string_view student);

inline constexpr int kAnswerVersion = 1;
/// What was handed in at each step. It holds no mark.
[[nodiscard]] std::string answer_text(const Course& course, const std::string& student);

struct Grade {
  std::string student;
  int passed = 0;  ///< steps
  bool is_right = false;
  std::string remark;
};
[[nodiscard]] Result<Grade> grade(const Lesson& exercise, std::string_view answer, const std::string& file);

}  // namespace iklab
