#include <fmt/format.h>

#include "app/views/lessons/panels/teaching.h"
#include "app/views/staged_scene.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

void option_fields(std::vector<std::string>& options) {
  ui::section("The answers to choose from, which are shuffled");
  // There is always an empty one to add another in.
  if (!options.back().empty() && count(options) < QuestionDraft::kMaxOptions) options.emplace_back();
  for (int i = 0; i < count(options); ++i)
    ui::text_input(fmt::format("Option {}", i + 1), options[i], ui::room(),
                   i == 0 ? "The right answer" : "A wrong answer");
  while (options.size() > 2 && options.back().empty()) options.pop_back();
}

void scene_fields(const FrameContext& context, Commands& commands, Classroom& state, QuestionDraft& question) {
  ui::section("Its scene: " + question.scene->scene.robot->name);
  if (ui::button("Take the scene on screen", Emphasis::Plain, "Ask this about the scene behind this dialog instead"))
    question.scene = scene_for_question(context.scene);
  ImGui::SameLine();
  if (ui::button("Edit its scene##Edit the question's scene", Emphasis::Plain,
                 "Put it in the window. Change it there, come back, and take it again."))
    commands.later([&state, scene = question.scene->scene](Host& host) {
      state.drafting.is_open = false;
      host.adopt_staged({.scene = scene, .settings = Json::object()}, true, {});
    });
  if (!question.is_varied()) return;
  const bool states_table = !question.scene->scene.body && question.goal->step.contains("given") &&
                            question.goal->kind != Check::Kind::Choice && Check{question.goal->kind}.is_on_paper() &&
                            !is_plain_planar(question.scene->scene);
  if (const auto chosen = states_table ? ui::segmented({{"Standard DH", "As Spong and Siciliano have it"},
                                                        {"Modified DH", "As Craig has it"}},
                                                       static_cast<int>(question.convention), ui::room())
                                       : std::nullopt)
    question.convention = static_cast<DhConvention>(*chosen);
  if (question.goal->kind == Check::Kind::Formula) return;  // symbols are the same for everybody
  ui::section("Each student's numbers differ by up to");
  if (const auto angle = ui::number({"Vary joints", "joints ±", kDegree, 0, ui::share(2),
                                     "How far each joint may be from this scene's. The target moves with them."},
                                    to_radians(question.vary_joints)))
    question.vary_joints = std::clamp(to_degrees(*angle), 0.0, QuestionDraft::kMaxJointDegrees);
  ImGui::SameLine();
  if (const auto share = ui::number({"Vary links",
                                     "lengths ±",
                                     {"%", Dimension::Number, 0.01, 0},
                                     0.002,
                                     0,
                                     "Each a and d of the DH table, or each of a closed chain's lengths. A student has "
                                     "the same robot in every question."},
                                    question.vary_lengths))
    question.vary_lengths = std::clamp(*share, 0.0, QuestionDraft::kMaxLengthShare);
}

void control_toggles(QuestionDraft& question) {
  const Check::Kind kind = question.goal->kind;
  if (kind != Check::Kind::Reach && kind != Check::Kind::AllowedCount && kind != Check::Kind::Singular &&
      kind != Check::Kind::Choice)
    return;
  if (question.scene->scene.body) return;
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
    if (ui::toggle(label, question.controls.has(control), "Off, it is locked and not shown"))
      question.controls.set(control, !question.controls.has(control));
  }
}

Drafting::Preview preview_of(const QuestionDraft& question, int sample, int slot) {
  Drafting::Preview preview{question, sample, slot};
  Result<Step> step = proven_question(question);
  if (step) step->slot = slot;
  preview.course = step ? Course::begin({.kind = Lesson::Kind::Assignment, .steps = {*step}}, sample) : step.error();
  const Result<ModelAnswer> answer = preview.course ? proven_answer(*step, preview.course->puzzle()) : Error{};
  if (answer) preview.answer = answer->text;
  return preview;
}

}  // namespace

void question_fields(const FrameContext& context, Commands& commands, Classroom& state, QuestionDraft& question) {
  ui::section("What is asked");
  const bool clicked = ui::button(question.goal->label + "##Question goal", Emphasis::Menu, "What iklab checks", true,
                                  ui::room() - px(106));
  if (const Goal* goal = goal_menu(clicked, question.goal, question.scene->scene)) question.choose(*goal);
  ImGui::SameLine();
  if (const auto points = ui::number(
          {"Points", "points", {"", Dimension::Number, 1, 1}, 0.05, 0, "An answer that is partly right gets its share"},
          question.points))
    question.points = std::clamp(std::round(*points * 100) / 100, 0.0, 1000.0);
  if (const std::string& what = question.goal->numbered; !what.empty()) {
    if (const auto number = ui::number({what + " number", what, {"", Dimension::Number, 1, 0}, 0.03}, question.number))
      question.number = static_cast<int>(std::clamp(std::round(*number), 1.0, 16.0));
  }
  ui::section("What the student reads");
  ui::prose_box("Question text", question.text, px(66),
                question.goal->kind == Check::Kind::Choice ? "Your question" : "Your own words, if you like");
  ui::text_input("Question hint", question.hint, ui::room(), "A hint, if you like");
  ui::caption("Put a formula between dollar signs, as in $\\theta_1$.");
  if (question.goal->kind == Check::Kind::Choice) option_fields(question.options);
  scene_fields(context, commands, state, question);
  control_toggles(question);
}

void question_preview(Drafting& drafting, const QuestionDraft& question) {
  const Palette& p = ui::palette();
  if (ui::section("As one student gets it", "Another student", "With other numbers")) ++drafting.sample;
  ui::prose(
      trimmed(question.text).empty() ? question.goal->text(question.number) : question.text.substr(0, kLongestText),
      p.text);
  if (question.goal->kind == Check::Kind::Trained)
    return ui::caption("A network is trained when you save, to prove that this can be done.");
  // Its words and its points make no difference to the proof.
  QuestionDraft asked = question;
  asked.text = trimmed(asked.text).empty() ? "" : "?";
  asked.hint.clear();
  asked.points = 1;
  Drafting::Preview& preview = drafting.preview;
  if (preview.of != asked || preview.sample != drafting.sample || preview.slot != drafting.chosen)
    preview = preview_of(asked, drafting.sample, drafting.chosen);
  if (!preview.course) return ui::paragraph("✕ " + preview.course.error().message, p.bad);

  const Course& course = *preview.course;
  const Check& check = course.step().check;
  ui::paragraph(check.kind == Check::Kind::Choice ? "✓ It is complete."
                : check.is_on_paper()             ? "✓ Solved from these givens alone."
                                                  : "✓ Solved with the student's controls.",
                p.good, TextStyle::SmallBold);
  if (course.turns(course.puzzle().start)[0].draw == Course::kOwnNumbers)
    ui::paragraph("No other numbers could be answered, so this student gets the scene's own. Vary them less.",
                  p.warning, TextStyle::Small);
  givens_box(given_lines(course.step(), course.puzzle()));
  for (const int option : course.puzzle().order) ui::prose("•  " + check.options[option].text, p.text);
  if (!trimmed(question.hint).empty()) ui::prose("Hint: " + question.hint.substr(0, kLongestText), p.muted);
  ui::section("The right answer");
  ui::prose(preview.answer, p.text);
}

}  // namespace iklab
