#pragma once

// A teacher's assignment, from its draft in the window to its file.

#include "app/views/lessons/course/assignment/goals.h"
#include "app/views/lessons/course/course.h"

namespace iklab {

/// A scene as an assignment holds it. Its text is kept, since reading and writing it again could change a last digit,
/// and with that the assignment's name.
struct QuestionScene {
  Scene scene;
  Json json;
};
/// It is without its meshes, which students do not have, and without the teacher's own workings and poses.
[[nodiscard]] std::shared_ptr<const QuestionScene> scene_for_question(Scene scene);

struct QuestionDraft {
  static constexpr double kMaxJointDegrees = 90, kMaxLengthShare = 0.5;
  static constexpr int kMaxOptions = 8;

  const Goal* goal = nullptr;
  std::shared_ptr<const QuestionScene> scene;
  std::string text, hint;
  double points = 1;
  std::vector<std::string> options = {"", ""};  ///< of a choice; the first is the right one
  int number = 1;                               ///< of the joint or the frame, for a goal that is `numbered`
  Permissions controls;
  DhConvention convention = DhConvention::Standard;
  double vary_joints = 15;    ///< degrees
  double vary_lengths = 0.1;  ///< a share

  /// Whether each student can have numbers of their own.
  [[nodiscard]] bool is_varied() const;
  /// Takes a goal, with the controls and the variation that suit it.
  void choose(const Goal& chosen);
  bool operator==(const QuestionDraft&) const = default;
};

struct AssignmentDraft {
  std::string title = "Assignment";
  bool gives_feedback = true;
  std::vector<QuestionDraft> questions;
  bool operator==(const AssignmentDraft&) const = default;
};

/// The question as the assignment would have it, or why it would be no fair one. It is solved on the way, with the
/// teacher's own numbers.
[[nodiscard]] Result<Step> proven_question(const QuestionDraft& question);
/// It tells an answer to this assignment from an answer to another. It follows from what is asked, so the words, the
/// points and the order can be changed after answers have come in.
[[nodiscard]] std::string assignment_name(const AssignmentDraft& draft);
/// The assignment as a lesson file, once every question has been proved so.
[[nodiscard]] Result<std::string> assignment_text(const AssignmentDraft& draft);
/// The way back, for an assignment or an exercise that the window has made.
[[nodiscard]] Result<AssignmentDraft> draft_of(const Lesson& lesson, std::string_view source);

/// A draft is written only for recovery, since it may not be a sound assignment yet.
inline constexpr int kDraftVersion = 2;
[[nodiscard]] std::string draft_text(const AssignmentDraft& draft);
/// One of version 1 is a single question about `own_scene`.
[[nodiscard]] Result<AssignmentDraft> parse_draft(std::string_view text, const std::string& file,
                                                  const Scene& own_scene);

}  // namespace iklab
