#pragma once

// An answer holds what a student did, and no mark. Grading draws their numbers again, and judges by the kinematics.

#include "app/views/lessons/course/assignment/roster.h"
#include "core/io/archive/zip_file.h"

namespace iklab {

inline constexpr const char* kNotAnswered = "Not answered";

struct Grade {
  struct Score {
    double points = 0;
    std::string mistake;  ///< empty for a right answer
  };
  Student student;
  int passed = 0;  ///< steps or questions that are wholly right
  bool is_right = false;
  std::string remark;
  double points = 0;
  std::vector<Score> scores;
  bool has_other_numbers = false;  ///< the file claims a draw that the program would not have given this student
  StudentAttempt work;             ///< with each question's verdict
};
[[nodiscard]] Result<Grade> grade(const Lesson& exercise, std::string_view answer, const std::string& file);

struct ClassGrades {
  /// For a file, or for someone on the roster who has none.
  struct Row {
    std::string file;
    Student student;
    std::optional<Grade> grade;
    std::string error;  ///< why the file has no grade
    std::vector<std::string> flags;
    int roster_entry = -1;
    bool counts = false;  ///< it is the best of its student's

    /// "right", "partly", "wrong", "unreadable" or "absent".
    [[nodiscard]] std::string_view result() const;
  };
  struct CommonMistake {
    int question = 0;
    std::string mistake;
    std::vector<int> rows;  ///< of those who made it
  };

  Lesson lesson;
  std::optional<Roster> roster;
  std::vector<Row> rows;
  std::vector<CommonMistake> mistakes;  ///< the commonest first

  /// "120 answers: 61 right, 50 partly right, 8 wrong, 1 unreadable. 2 duplicates. 3 absent."
  [[nodiscard]] std::string summary() const;
  /// A row for each file and each absentee, with the points for each question and the remarks.
  [[nodiscard]] std::string table_csv() const;
  /// A row for each student, under the roster's own headings if there is one.
  [[nodiscard]] std::string gradebook_csv() const;
};

[[nodiscard]] ClassGrades grade_class(
    const Lesson& exercise, const std::vector<NamedFile>& answers, const std::optional<Roster>& roster,
    const std::function<bool()>& cancelled = [] { return false; });

/// "2.5"
[[nodiscard]] inline std::string points_text(double points) { return format_short(points, 2); }
/// "1 point", "2.5 points"
[[nodiscard]] inline std::string points_in_words(double points) {
  return points_text(points) + (points == 1 ? " point" : " points");
}

}  // namespace iklab
