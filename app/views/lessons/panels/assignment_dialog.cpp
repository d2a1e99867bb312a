#include <fmt/format.h>

#include "app/views/lessons/panels/teaching.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

void question_rows(Drafting& drafting, const AssignmentDraft& draft) {
  for (int i = 0; i < count(draft.questions); ++i) {
    const QuestionDraft& question = draft.questions[i];
    const ui::Area row = ui::titled_row(
        fmt::format("Edit question {}", i + 1), ui::room(), fmt::format("{}. {}", i + 1, question.goal->label),
        fmt::format("{} pt · {}", points_text(question.points), question.scene->scene.robot->name),
        i == drafting.chosen);
    if (row.clicked) drafting.chosen = i;
    ui::gap(-2);
  }
}

void order_buttons(Drafting& drafting, std::vector<QuestionDraft>& questions) {
  int& chosen = drafting.chosen;
  const bool up = ui::button("↑##Question earlier", Emphasis::Quiet, "Earlier", chosen > 0);
  ImGui::SameLine(0, 0);
  const bool down = ui::button("↓##Question later", Emphasis::Quiet, "Later", chosen + 1 < count(questions));
  ImGui::SameLine(0, 0);
  const bool copies =
      ui::button("Duplicate##Duplicate the question", Emphasis::Quiet, {}, count(questions) < kMaxSteps);
  ImGui::SameLine(0, 0);
  const bool removes = ui::button("Remove##Remove the question", Emphasis::Quiet, "Undo brings it back");
  const int index = chosen;
  if (up || down) std::swap(questions[index], questions[chosen += up ? -1 : 1]);
  if (copies) questions.insert(questions.begin() + ++chosen, QuestionDraft(questions[index]));
  if (removes) questions.erase(questions.begin() + index);
}

void question_list(const FrameContext& context, Drafting& drafting, AssignmentDraft& draft) {
  ui::section("Title");
  ui::text_input("Assignment title", draft.title, ui::room());
  if (ui::toggle("Students may check", draft.gives_feedback,
                 "On, a student can check each answer as often as they like, but for a choice or a count. Off, they "
                 "learn nothing until it is graded."))
    draft.gives_feedback = !draft.gives_feedback;
  double points = 0;
  for (const QuestionDraft& question : draft.questions) points += question.points;
  ui::section(draft.questions.empty() ? "Questions" : fmt::format("Questions · {} pt in all", points_text(points)));
  const bool adds = ui::button("Add a question", Emphasis::Menu, "About the scene behind this dialog",
                               count(draft.questions) < kMaxSteps, ui::room());
  if (const Goal* goal = goal_menu(adds, nullptr, context.scene)) {
    QuestionDraft& added = draft.questions.emplace_back();
    added.choose(*goal);
    added.scene = scene_for_question(context.scene);
    added.convention = context.view.convention.value_or(DhConvention::Standard);
    drafting.chosen = count(draft.questions) - 1;
  }
  question_rows(drafting, draft);
  if (draft.questions.empty()) return;
  order_buttons(drafting, draft.questions);
  ui::caption(
      "After it is handed out, the texts, hints, points and order can still change. Any other change makes it another "
      "assignment, which those answers do not fit.");
}

void assignment_buttons(Commands& commands, Classroom& state) {
  Drafting& drafting = state.drafting;
  const bool saves = ui::button("Save…##Save the assignment", Emphasis::Primary, "One file, to give to every student");
  ImGui::SameLine();
  const bool links = ui::button("Copy link##Copy a link to the assignment", Emphasis::Plain,
                                "The whole assignment, for your course's page. Keep it, or the file, to grade with.");
  ImGui::SameLine();
  const bool tries = ui::button("Try it as a student", Emphasis::Plain, "Your scene and this draft are kept");
  ImGui::SameLine();
  if (ui::button("Open…##Open an assignment to edit", Emphasis::Plain, "Edit one that you have saved"))
    commands.later([&state](Host& host) {
      pick_assignment(host, [&state](Host& window, const Result<Lesson>& lesson, const std::string& source) {
        const Result<AssignmentDraft> draft = lesson ? draft_of(*lesson, source) : lesson.error();
        state.drafting.error = draft ? "" : draft.error().message;
        if (draft) state.edit_assignment(window, *lesson, source);
      });
    });
  ImGui::SameLine();
  if (ui::button("New##New assignment", Emphasis::Plain, "Start another", !drafting.draft.value().questions.empty()))
    commands.later([&state](Host& host) {
      host.unless_unsaved(state.draft_work, [&state](Host&) {
        state.drafting.draft.open({}, std::nullopt);
        state.drafting.opened_file.clear();
      });
    });
  history_buttons(commands, drafting.draft, "the assignment");
  if (!saves && !links && !tries) return;
  const Result<std::string> text = assignment_text(drafting.draft.value());
  drafting.is_open = !text;
  drafting.error = text ? "" : text.error().message;
  if (!text) return;
  commands.later([&state, source = *text, saves, links](Host& host) {
    const Lesson lesson = *parse_lesson(source, "");
    if (!state.marking.answers) state.marking.take_assignment(lesson);
    if (saves) return host.save(state.draft_work, false);
    if (links) return host.copy_link({.exercise = source}, std::nullopt);
    host.unless_unsaved(state.attempt_work,
                        [&state, lesson, source](Host& window) { state.offer_exercise(window, lesson, source); });
  });
}

}  // namespace

void pick_assignment(Host& host, const std::function<void(Host&, const Result<Lesson>&, const std::string&)>& then) {
  host.pick_file({"Open an assignment", "Open", "", {".iklesson"}},
                 [then](Host& window, const std::filesystem::path& path) {
                   const Result<std::string> text = read_text(path);
                   then(window, text ? parse_lesson(*text, path.string()) : text.error(), text ? *text : "");
                 });
}

const Goal* goal_menu(bool clicked, const Goal* present, const Scene& scene) {
  // A closed chain has questions of its own, and few of the others fit it.
  const bool has_loops = scene.body && scene.body->mechanism;
  if (!ui::begin_menu("goals", clicked, has_loops ? 320 : 1090)) return nullptr;
  const Goal* chosen = nullptr;
  ImGui::Columns(has_loops ? 1 : 4, nullptr, false);
  std::string group;
  for (const Goal& goal : goals()) {
    if (goal.is_for_closed_chain != has_loops && goal.kind != Check::Kind::Choice) continue;
    if (group != goal.group && (goal.id == "jacobian" || goal.id == "reach" || goal.id == "guesses"))
      ImGui::NextColumn();
    if (std::exchange(group, goal.group) != goal.group) ui::section(goal.group);
    if (ui::menu_item(goal.label, goal.text(1), {}, &goal == present)) chosen = &goal;
  }
  ImGui::Columns(1);
  ImGui::EndPopup();
  return chosen;
}

void assignment_dialog(const FrameContext& context, Commands& commands, Classroom& state) {
  Drafting& drafting = state.drafting;
  if (!ui::begin_dialog(
          std::string("Write an assignment") + (drafting.draft.is_unsaved() ? " •" : "") + "###assignment",
          drafting.is_open, {1120, 690}))
    return;
  AssignmentDraft draft = drafting.draft.value();
  const float foot = -px(drafting.error.empty() ? 38 : 76);
  ImGui::BeginChild("questions", {px(240), foot});
  drafting.chosen = std::clamp(drafting.chosen, 0, std::max(0, count(draft.questions) - 1));
  question_list(context, drafting, draft);
  ImGui::EndChild();
  ImGui::SameLine(0, px(20));
  ImGui::BeginChild("question", {0.48F * ui::room(), foot});
  const bool has_question = drafting.chosen < count(draft.questions);
  ImGui::PushID(drafting.chosen);
  if (has_question) question_fields(context, commands, state, draft.questions[drafting.chosen]);
  ImGui::PopID();
  if (draft.questions.empty())
    ui::caption(
        "A question is about the scene that is on screen when you add it, so each may have a robot of its own. Every "
        "student gets "
        "their own numbers, and iklab solves each question from those before the student sees it.\n\nThis is practice, "
        "not an exam: Explore can show the answers.");
  ImGui::EndChild();
  ImGui::SameLine(0, px(20));
  ImGui::BeginChild("preview", {0, foot});
  if (has_question) question_preview(drafting, draft.questions[drafting.chosen]);
  ImGui::EndChild();
  if (!drafting.error.empty()) ui::paragraph("✕ " + drafting.error, ui::palette().bad, TextStyle::Small);
  if (draft != drafting.draft.value()) drafting.error.clear();
  drafting.draft.record(draft);
  ImGui::SetCursorPosY(ImGui::GetWindowHeight() - px(44));
  assignment_buttons(commands, state);
  ImGui::EndPopup();
}

}  // namespace iklab
