#pragma once

// Each kind of check judges from the kinematics. None of them holds an answer.

#include "app/views/lessons/course/lesson_overlay.h"
#include "app/views/lessons/course/puzzle.h"
#include "core/derivation/check/check.h"
#include "core/ik/parallel/parallel_ik.h"
#include "core/ik/serial/tracking.h"
#include "core/learning/ik_network.h"

namespace iklab {

/// What the learner has said, beside the scene.
struct Response {
  std::vector<std::string> typed;  ///< as it was typed, in the scene's units
  std::vector<JointVector> kept;   ///< configurations that were handed in one at a time
  std::optional<Vec3> direction;
  int choice = -1;  ///< an option, or an entry of `kCounts`
  bool exported = false;
  Vec2 placement = Vec2::Zero();           ///< of a frame, from where it started: along its z, and about it
  std::shared_ptr<const IkNetwork> model;  ///< the last that they trained
  JointVector guess;                       ///< the one on screen, which a check of guesses adds to `kept`

  /// In all that an answer file holds. A box that is empty is as good as none.
  [[nodiscard]] bool says_the_same_as(const Response& other) const;
};

/// The answers that are offered to "how many?". −1 stands for infinitely many.
inline constexpr std::array kCounts = {0, 1, 2, 3, 4, 6, 8, 16, -1};

struct Verdict {
  enum class Kind { Wrong, Partly, Right };
  Kind kind = Kind::Wrong;
  std::string says;
  std::vector<OverlaidArm> arms;  ///< what a wrong answer looks like
  double credit = 0;              ///< the share of the points that it earns
  std::string tally;    ///< what was right in an answer that is not wholly so: "5 of the 6 entries are right."
  std::string mistake;  ///< in words that are the same for all who make it
  std::vector<std::optional<bool>> right_boxes;  ///< nothing for one that has been changed since
  std::vector<Pin> pins;
  std::vector<OverlaidFrame> frames;
  bool is_outdated = false;  ///< the answer has been changed since

  /// Gives credit for so many parts out of so many, and says so.
  void count_right(int right, int parts, std::string_view plural);
};

/// Null for any other robot.
[[nodiscard]] std::shared_ptr<const ParallelIk> closed_chain_of(const Scene& scene);

struct Attempt {
  const Check& check;
  const Puzzle& puzzle;
  const Scene& scene;
  const Response& response;
  /// For a closed chain, the chain is its variables, a branch is a working mode, and a configuration is the whole one.
  std::shared_ptr<const ParallelIk> loops = closed_chain_of(scene);
  Chain chain = loops ? loops->variables() : scene.chain();
  std::shared_ptr<const Collider> collider = scene.collider();

  /// A closed chain's size is the span of two legs.
  [[nodiscard]] double tolerance() const { return check.within * (loops ? chain.size / 2 : puzzle.start.chain().size); }
  [[nodiscard]] Pose tool_at(const JointVector& q) const;
  [[nodiscard]] const FrameTarget& target() const { return loops ? scene.targets[0] : scene.target(); }
  [[nodiscard]] std::string gap(double metres) const;
  [[nodiscard]] OverlaidArm drawn(const JointVector& q, std::string label) const;
  /// Every solution for a place, with the scene's limits.
  [[nodiscard]] Branches branches_at(const Target& target, TaskKind task) const;
  /// The limit that a configuration breaks or the thing that it hits, in words; nothing if it is allowed.
  [[nodiscard]] std::optional<std::string> fault_of(JointVector q) const;
  [[nodiscard]] bool meets(const JointVector& q, const Target& target, TaskKind task) const;
};

[[nodiscard]] Verdict judge(const Attempt& attempt);

/// The names that a check of this kind must have one of; none if it may have any.
[[nodiscard]] std::vector<std::string_view> names_for(Check::Kind kind);
/// Why this arm has nothing for the check to be about, if it has not.
[[nodiscard]] std::optional<std::string> why_unfit(const Check& check, const Puzzle& puzzle);

/// A check's boxes to type in: a row of them under each name. Those of a matrix have no names.
struct Blanks {
  std::vector<std::string> rows, columns;
  std::vector<Unit> units;  ///< of each box, by rows
  std::string title;        ///< what goes into them, as prose

  [[nodiscard]] bool is_matrix() const { return !columns.empty() && columns[0].empty(); }
};
/// In metres and radians; NaN for a box that is empty.
[[nodiscard]] Result<Eigen::MatrixXd> typed_values(const Response& response, const Blanks& blanks);
/// The solutions that a check of joint values may be answered with.
[[nodiscard]] Branches wanted_branches(const Attempt& attempt);
/// How many solutions the scene's target has, and how many are allowed; −1 for infinitely many.
[[nodiscard]] std::pair<int, int> counts_at_target(const Attempt& attempt);
/// Whether all its joints turn in the x–y plane, with the first at the origin and each link along x at zero. Its
/// lengths then say all that there is to say.
[[nodiscard]] bool is_plain_planar(const Scene& scene);
[[nodiscard]] Blanks blanks_of(const Attempt& attempt);
/// Whether a "reach" check still wants another configuration at this point.
[[nodiscard]] bool is_still_wanted(const Attempt& attempt, int point);

[[nodiscard]] Verdict judge_tool_position(const Attempt& attempt);
[[nodiscard]] Verdict judge_typed_solutions(const Attempt& attempt);
[[nodiscard]] Verdict judge_reach(const Attempt& attempt);

// In number_checks.cpp.
/// A vector or a matrix that is to be worked out.
struct Sought {
  struct Slip {
    Eigen::MatrixXd value;
    std::string says;
  };
  Blanks blanks;
  Eigen::MatrixXd value, tolerance;  ///< in metres and radians
  std::vector<Slip> slips;           ///< what the usual mistakes give
};
[[nodiscard]] std::vector<std::string_view> quantity_names();
[[nodiscard]] Result<Sought> sought_in(const Attempt& attempt);
/// Round numbers for `Puzzle::vector`, if the check is about one, and that vector as it is stated.
[[nodiscard]] JointVector drawn_vector(const Check& check, const Scene& scene, Rng& rng);
[[nodiscard]] std::string vector_text(const Check& check, const Puzzle& puzzle);
[[nodiscard]] Verdict judge_numbers(const Attempt& attempt);

// In formula_check.cpp.
/// Its first form is the one that is asked for.
[[nodiscard]] Result<AnswerKey> formula_key(const Check& check, const Scene& scene);
struct FormulaRequest {
  std::string what, how;  ///< the second is only about typing it
};
[[nodiscard]] FormulaRequest formula_request(const Check& check, const Scene& scene);
[[nodiscard]] Verdict judge_formula(const Attempt& attempt);

// In geometry_checks.cpp.
/// The way that the learner's arrow should point.
[[nodiscard]] Vec3 sought_direction(const Attempt& attempt);
[[nodiscard]] PlacedFrame placed_frame(const Attempt& attempt);
[[nodiscard]] Verdict judge_lost_direction(const Attempt& attempt);
[[nodiscard]] Verdict judge_direction(const Attempt& attempt);
[[nodiscard]] Verdict judge_frame(const Attempt& attempt);
[[nodiscard]] Verdict judge_no_torque(const Attempt& attempt);

// In loop_checks.cpp.
/// The right answer to a closed chain's check of joint values or of the tool's position: a row for each mode.
[[nodiscard]] Eigen::MatrixXd mode_answers(const Attempt& attempt);
[[nodiscard]] Blanks mode_blanks(const Attempt& attempt);
[[nodiscard]] Verdict judge_modes(const Attempt& attempt);
[[nodiscard]] SingularityType wanted_singularity(const Check& check);
[[nodiscard]] Verdict judge_loop_singularity(const Attempt& attempt);
[[nodiscard]] std::optional<std::string> why_unfit_for_closed_chain(const Check& check, const Scene& scene);

[[nodiscard]] Verdict judge_guesses(const Attempt& attempt);
[[nodiscard]] Verdict judge_planted_reach(const Attempt& attempt);
[[nodiscard]] Verdict judge_other_assembly(const Attempt& attempt);

}  // namespace iklab
