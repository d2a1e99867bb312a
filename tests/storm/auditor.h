#pragma once

#include <map>
#include <set>

#include "app/views/lessons/classroom.h"
#include "tests/hand/hand.h"

namespace iklab {

/// Fails the storm.
void require(bool holds, const std::string& otherwise);

/// Watches the working folder and all that the user has made, and fails if any of it is lost. It judges by the text of
/// things, and not by what the window believes is saved.
class Auditor {
 public:
  /// Puts a few scenes, slides and exercises in the working folder.
  Auditor(Program& program, Hand& hand);

  void before_action();
  void after_action();
  /// With `after_action` still to come: a change of the slides, the exercise or the answer can be taken back.
  void try_undo();
  /// As another window on the same file would.
  void write_from_elsewhere();
  /// Starts a second program on what a crash would now leave.
  void try_crash();
  /// Quits, saving all that it is asked about, and then carries on.
  void try_quit();

  [[nodiscard]] std::string summary() const;

 private:
  using Texts = std::map<std::string_view, std::string>;  ///< by the extension of each kind of work
  [[nodiscard]] static Texts texts_of(Application& app);
  [[nodiscard]] std::string answerer() const { return classroom_.student.name + "\n" + classroom_.student.id; }
  [[nodiscard]] bool is_in_a_file(const std::string& text) const;
  /// Whether it has been touched, and no file holds it.
  [[nodiscard]] bool is_at_risk(Work& work);
  [[nodiscard]] const std::optional<KnownFile>& scene_file() const { return app_.own_state().editor.document().file(); }
  void require_nothing_at_risk();
  void check_files();

  Application& app_;
  FileDialog& picker_;
  Works& works_ = app_.works();
  Classroom& classroom_ = app_.own_state().state_of<Classroom>();
  Hand& hand_;
  std::map<std::string, std::string> files_;
  std::set<std::string> written_elsewhere_;
  Texts before_;
  std::string answerer_;
  std::string asked_, named_;  ///< the question on screen before the action, and the name in the file dialog
  bool was_answer_at_risk_ = false;
  std::map<std::string, int> seen_;
};

}  // namespace iklab
