#include "tests/storm/auditor.h"

#include <fmt/format.h>

#include "app/views/learning/learning.h"
#include "core/io/scene/presets.h"
#include "core/io/scene/scene_file.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> documents_in_folder() {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(".")) {
    if (extension_of(entry.path()).starts_with(".ik")) files[entry.path().filename()] = *read_bytes(entry.path());
  }
  return files;
}

/// A scene is marked by its mesh folder, which no edit changes.
Scene marked_scene(const std::string& preset, const std::string& mark) {
  Scene scene = find_preset(preset)->scene();
  Robot robot = *scene.robot;
  robot.mesh_folder = mark;
  scene.robot = std::make_shared<const Robot>(robot);
  return scene;
}

std::string mark_of(const std::string& text) { return parse_scene(text, "")->robot->mesh_folder; }

void put(const std::string& name, const std::string& text) {
  require(static_cast<bool>(write_file(name, text, false)), "cannot write " + name);
}

}  // namespace

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

Auditor::Auditor(Program& program, Hand& hand) : app_(program.app), picker_(program.picker), hand_(hand) {
  for (const std::string preset : {"planar-3r", "scara", "desk-3r"})
    put(preset + ".iklab", scene_text(marked_scene(preset, preset)));
  const auto staged = [&](const char* preset) {
    return std::make_shared<const StagedScene>(
        StagedScene{.scene = marked_scene(preset, ""), .settings = app_.save_settings()});
  };
  put("talk.ikslides", slides_text({{staged("planar-2r"), "One"}, {staged("scara")}}));
  AssignmentDraft draft;
  for (const char* goal : {"reach", "tool-position"}) {
    draft.questions.push_back({.scene = scene_for_question(marked_scene("planar-2r", ""))});
    draft.questions.back().choose(*goal_named(goal));
    put(fmt::format("week{}.iklesson", draft.questions.size()), *assignment_text(draft));
  }
  files_ = documents_in_folder();
}

Auditor::Texts Auditor::texts_of(Application& app) {
  const EditorState& own = app.own_state();
  const Classroom& classroom = own.state_of<Classroom>();
  const LearningState& learning = own.state_of<LearningState>();
  const auto& network =
      dynamic_cast<Document<std::shared_ptr<const TrainingStatus>>&>(*learning.network->document()).value();
  return {{".iklab", scene_text(own.editor.scene())},
          {".ikslides", slides_text(classroom.show.slides())},
          {".iklesson", draft_text(classroom.drafting.draft.value())},
          {".ikmodel", network ? fmt::format("{}", network->model->network.layers.back().biases.sum()) : ""},
          {".ikanswer", classroom.attempt ? answer_text(classroom.attempt->value(), classroom.student) : ""}};
}

bool Auditor::is_in_a_file(const std::string& text) const {
  // A lecture that nobody has changed is in the program itself.
  for (const EmbeddedFile& lecture : deck_files()) {
    if (slides_text(*parse_slides(lecture.bytes, "")) == text) return true;
  }
  return std::any_of(files_.begin(), files_.end(), [&](const auto& file) {
    return file.second == text ||
           (file.first.ends_with(".ikslides") && slides_text(*parse_slides(file.second, "")) == text);
  });
}

bool Auditor::is_at_risk(Work& work) {
  const AnyDocument* document = work.document();
  if (document == nullptr || !document->can_undo()) return false;
  // What another window has written over is that window's to ask about.
  if (document->file() && document->file()->has_changed()) return false;
  if (&work == &works_.scene_work()) return document->is_unsaved();
  if (&work == &classroom_.deck_work && classroom_.show.slides().empty()) return false;
  if (&work == &classroom_.draft_work) return !document->file() && document->is_unsaved();
  if (&work == &classroom_.attempt_work && !document->is_unsaved()) return false;  // it is kept as it is made
  return !is_in_a_file(*work.file_text(app_.own_state().editor.scene()));
}

void Auditor::require_nothing_at_risk() {
  for (Work* work : works_.all()) require(!is_at_risk(*work), fmt::format("quitting dropped {}", work->kind.noun));
}

void Auditor::before_action() {
  before_ = texts_of(app_);
  answerer_ = answerer();
  asked_ = works_.question ? works_.question->title : "";
  named_ = picker_.pending() != nullptr && picker_.pending()->writes() ? picker_.typed_name() : "";
  was_answer_at_risk_ = is_at_risk(classroom_.attempt_work);
}

void Auditor::check_files() {
  const std::map<std::string, std::string> now = documents_in_folder();
  for (const auto& [name, text] : files_) {
    require(now.contains(name), name + " has gone");
    if (now.at(name) == text) continue;
    const bool was_agreed = name == named_ || asked_ == "The file has changed";
    ++seen_[asked_ == "The file has changed" ? "replaced on request" : "saved again"];
    require(was_agreed || !written_elsewhere_.contains(name), "what another window saved in " + name + " was erased");
    require(was_agreed || name.ends_with(".ikslides") ||
                (name.ends_with(".iklab") && mark_of(now.at(name)) == mark_of(text)),
            name + " now holds another document");
    written_elsewhere_.erase(name);
  }
  files_ = now;
}

void Auditor::after_action() {
  check_files();
  if (works_.question && works_.question->title != asked_) ++seen_["\"" + works_.question->title + "\""];
  // Once it has been opened again, this window has seen what the other one saved.
  if (const std::optional<KnownFile>& file = scene_file();
      file && written_elsewhere_.contains(file->path().filename()) &&
      mark_of(files_.at(file->path().filename())) == app_.own_state().editor.scene().robot->mesh_folder)
    written_elsewhere_.erase(file->path().filename());
  if (was_answer_at_risk_ && !classroom_.attempt)
    require(!asked_.empty() || is_in_a_file(before_.at(".ikanswer")), "an answer was dropped unasked");
  if (!std::exchange(app_.quits, false) || !asked_.empty() || !named_.empty()) return;
  require_nothing_at_risk();
}

void Auditor::try_undo() {
  Texts after = texts_of(app_);
  for (Work* each : std::array<Work*, 3>{&classroom_.deck_work, &classroom_.draft_work, &classroom_.attempt_work}) {
    Work& work = *each;
    const std::string_view kind = work.kind.extension;
    if (after[kind] == before_[kind] || after[kind].empty() || before_[kind].empty()) continue;
    AnyDocument& document = *work.document();
    // Another attempt has begun. One that comes from another student's file starts with a step of its own.
    if (&work == &classroom_.attempt_work &&
        (answerer_ != answerer() || (!document.can_undo() && !document.can_redo())))
      continue;
    const auto comes_back_by = [&](bool undoing) {
      int steps = 0;
      for (; texts_of(app_)[kind] != before_[kind] && (undoing ? document.can_undo() : document.can_redo()); ++steps)
        undoing ? document.undo() : document.redo();
      const bool is_back = texts_of(app_)[kind] == before_[kind];
      for (; steps > 0; --steps) undoing ? document.redo() : document.undo();
      return is_back;
    };
    // The action may itself have been an undo.
    require(comes_back_by(true) || comes_back_by(false),
            fmt::format("a change to {} cannot be undone. It was\n{}\nand is\n{}", work.kind.noun, before_[kind],
                        after[kind]));
    ++seen_[fmt::format("undos of {}", work.kind.noun)];
  }
}

void Auditor::write_from_elsewhere() {
  const std::optional<KnownFile>& file = scene_file();
  if (!file) return;
  const std::string name = file->path().filename();
  put(name, files_[name] =
                scene_text(marked_scene("planar-rp", fmt::format("elsewhere {}", ++seen_["saves by another window"]))));
  written_elsewhere_.insert(name);
}

void Auditor::try_crash() {
  works_.record();
  works_.keep_copies();
  require(works_.copy_error.empty(), works_.copy_error);
  fs::remove_all("crashed");
  if (fs::exists(works_.autosave.folder())) fs::copy(works_.autosave.folder(), "crashed");
  Program second(presets().front().scene(), "crashed");
  Application& next = second.app;
  next.works().restore_abandoned();
  next.run_actions();
  if (const std::optional<Notice>& notice = next.state().editor.notice)
    require(notice->kind != Notice::Kind::Error, notice->text);
  const Classroom& restored = next.own_state().state_of<Classroom>();
  Texts ours = texts_of(app_), theirs = texts_of(next);
  if (classroom_.attempt && app_.owner() == Owner::Lesson) {
    const Result<KeptAttempt> kept =
        restored.kept->attempt_in(KeptWork::file_for(classroom_.course->lesson(), classroom_.student));
    require(kept && kept->attempt.course.response.says_the_same_as(classroom_.course->response),
            "a crash lost an answer");
    ++seen_["answers that were kept"];
  }
  for (size_t index = 0; index < works_.all().size(); ++index) {
    Work& work = *works_.all()[index];
    if (!is_at_risk(work)) continue;
    const std::string_view kind = work.kind.extension;
    // Reading a scene rounds its quaternions, so it is compared with what its file would give.
    const bool is_same =
        &work == &works_.scene_work() ? *next.own_state().editor.scene().robot == *app_.own_state().editor.scene().robot
        : &work == &classroom_.deck_work ? theirs[kind] == slides_text(*parse_slides(ours[kind], ""))
        : &work == &classroom_.attempt_work
            ? restored.attempt && restored.course->response.says_the_same_as(classroom_.course->response)
            : theirs[kind] == ours[kind];
    require(is_same && next.works().all()[index]->is_unsaved(), fmt::format("a crash lost {}", work.kind.noun));
    ++seen_[fmt::format("recoveries of {}", work.kind.noun)];
  }
}

void Auditor::try_quit() {
  if (works_.question || picker_.pending() != nullptr) return;
  app_.own_state().state_of<LearningState>().job.cancel();
  app_.perform(MenuCommand::Quit);
  app_.run_actions();
  for (int turn = 0; turn < 20 && !app_.quits && (works_.question || picker_.pending() != nullptr); ++turn) {
    before_action();
    if (works_.question) {
      std::exchange(works_.question, {})->safe(app_);
    } else {
      const FileRequest request = *picker_.pending();
      picker_.cancel();
      request.accept(fmt::format("kept{}{}", ++seen_["saves on quitting"], request.extensions[0]));
    }
    app_.run_actions();
    check_files();
  }
  // A draft that is no sound exercise cannot be saved, and then the program must stay.
  require(app_.quits || (app_.state().editor.notice && app_.state().editor.notice->kind == Notice::Kind::Error),
          "quitting did not end");
  if (!std::exchange(app_.quits, false)) return;
  require_nothing_at_risk();
  ++seen_["quits"];
  hand_.frame();
}

std::string Auditor::summary() const {
  std::string text;
  for (const auto& [what, times] : seen_) text += fmt::format("  {:>5} {}\n", times, what);
  return text;
}

}  // namespace iklab
