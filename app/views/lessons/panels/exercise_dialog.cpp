#include <imgui.h>
#include <imgui_stdlib.h>

#include "app/views/lessons/panels/teaching.h"

namespace iklab {
namespace {

using ui::px;

void text_fields(ExerciseDraft& draft) {
  ui::section("Title");
  ui::text_input("Exercise title", draft.title, ui::room());
  ui::section("The goal");
  const bool clicked = ui::button(std::string(goal_kind(draft.goal).label) + "##Exercise goal", ui::Emphasis::Menu,
                                  "What iklab checks", true, ui::room());
  if (ui::begin_menu("goal", clicked, 340)) {
    for (int i = 0; i < kGoalKinds; ++i) {
      const auto goal = static_cast<ExerciseDraft::Goal>(i);
      if (ui::menu_item(std::string(goal_kind(goal).label), {}, {}, goal == draft.goal)) draft.choose(goal);
    }
    ImGui::EndPopup();
  }
  ui::section("What the student reads");
  ImGui::InputTextMultiline("##text", &draft.text, {ui::room(), px(84)});
  ui::describe_last("Exercise text", {});
  ui::caption("If you write nothing: \"" + std::string(goal_kind(draft.goal).text) +
              "\" The student's own numbers are listed below it.");
  ui::text_input("Exercise hint", draft.hint, ui::room(), "A hint, if you like");
}

void choices(ExerciseDraft& draft) {
  ui::section("Each student's numbers differ by up to");
  if (const auto angle = ui::number({"Vary joints", "joint angles ±", kDegree, 0, 0,
                                     "How far each joint may be from this scene's. The target moves with them."},
                                    to_radians(draft.vary_joints)))
    draft.vary_joints = std::clamp(to_degrees(*angle), 0.0, ExerciseDraft::kMaxJointDegrees);
  draft.vary_links = std::clamp(
      ui::number({"Vary links", "link lengths ±", {"%", Dimension::Number, 0.01, 0}, 0.002}, draft.vary_links)
          .value_or(draft.vary_links),
      0.0, ExerciseDraft::kMaxLinkShare);
  if (goal_kind(draft.goal).controls.empty())
    return ui::caption("For this goal the arm is hidden, and every control is locked.");
  ui::section("The student may use");
  constexpr std::array<std::pair<Control, const char*>, 9> kOffered = {
      {{Control::Joints, "The joints"},
       {Control::Target, "The target"},
       {Control::Ghosts, "The other branches"},
       {Control::Orientation, "The orientation switch"},
       {Control::Links, "The link lengths"},
       {Control::Table, "The DH table"},
       {Control::SolutionList, "The list of solutions"},
       {Control::Pose, "The tool's readout"},
       {Control::Gauge, "The singularity gauge"}}};
  for (const auto& [control, label] : kOffered) {
    if (ui::toggle(label, draft.controls.has(control), "Off, it is locked and not shown"))
      draft.controls.set(control, !draft.controls.has(control));
  }
}

}  // namespace

void exercise_dialog(const FrameContext& context, Commands& commands, Classroom& state) {
  if (!ui::begin_dialog("Make an exercise of this scene", state.shows_draft, {820, 570})) return;
  ExerciseDraft draft = state.draft.value();
  if (ImGui::IsWindowAppearing()) state.draft_error.clear();
  ImGui::BeginChild("words", {0.55F * ui::room(), -px(72)});
  text_fields(draft);
  ImGui::EndChild();
  ImGui::SameLine(0, px(24));
  ImGui::BeginChild("choices", {0, -px(72)});
  choices(draft);
  ImGui::EndChild();
  state.draft.record(draft);
  const bool has_error = !state.draft_error.empty();
  ui::paragraph(has_error
                    ? "✕ " + state.draft_error
                    : "Students save answer files. In a terminal, \"iklab grade\" rechecks a folder of them. This is "
                      "practice, not an exam: Explore can show the answers.",
                has_error ? ui::palette().bad : ui::palette().muted, TextStyle::Small);
  ImGui::SetCursorPosY(ImGui::GetWindowHeight() - px(44));
  const bool saves = ui::button("Save the exercise…", ui::Emphasis::Primary, "One file, to give to every student");
  ImGui::SameLine();
  const bool links = ui::button("Copy link##Copy a link to the exercise", ui::Emphasis::Plain,
                                "The whole exercise, for your course's page. \"iklab grade\" takes the link too.");
  ImGui::SameLine();
  const bool tries = ui::button("Try it as a student", ui::Emphasis::Plain, "Your scene and this draft are kept");
  if (saves || links || tries) {
    const Result<std::string> text = exercise_text(draft, context.scene);
    state.shows_draft = !text;
    state.draft_error = text ? "" : text.error().message;
    if (text && saves) commands.later([&state](Host& host) { host.save(state.draft_work, false); });
    if (text && links)
      commands.later([source = *text](Host& host) { host.copy_link({.exercise = source}, std::nullopt); });
    if (text && tries)
      commands.later([&state, source = *text](Host& host) {
        host.unless_unsaved(state.attempt_work, [&state, source](Host& window) {
          state.offer_exercise(window, *parse_lesson(source, ""), source);
        });
      });
  }
  history_buttons(commands, state.draft, "the exercise");
  ImGui::EndPopup();
}

}  // namespace iklab
