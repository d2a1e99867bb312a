#pragma once

#include "app/views/lessons/course/lesson.h"

namespace iklab {

/// A kind of question that the editor offers.
struct Goal {
  std::string id, group, label;
  std::string numbered;  ///< what the teacher gives the number of, if anything: "Joint" or "Frame"
  Json step;             ///< the question as a file has it, but for its scene
  Check::Kind kind = Check::Kind::Choice;
  Permissions controls;  ///< that suit it
  bool is_for_closed_chain = false;

  /// What the student reads if the teacher writes nothing.
  [[nodiscard]] std::string text(int number) const;
};

[[nodiscard]] std::span<const EmbeddedFile> goal_files();
/// From assets/questions.json.
[[nodiscard]] const std::vector<Goal>& goals();
/// Null if there is none.
[[nodiscard]] const Goal* goal_named(std::string_view id);
[[nodiscard]] const Goal* goal_of(const Check& check, bool has_loops);

}  // namespace iklab
