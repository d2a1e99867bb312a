#include <fmt/format.h>

#include "app/frame/host.h"
#include "app/views/lessons/panels/teaching.h"

namespace iklab {
namespace {

using ui::px;

void lesson_row(Commands& commands, Classroom& state, int index) {
  const Palette& p = ui::palette();
  const Lesson& lesson = lessons()[index];
  const int passed = state.record->steps_passed(lesson);
  const bool done = state.record->is_done(lesson);
  const ui::Area row =
      ui::area("Lesson " + std::to_string(index + 1), {ui::room(), px(43)},
               fmt::format("{} About {} minutes, with new numbers each time.", lesson.about, lesson.minutes));
  ui::gap(-3);
  ui::box(row.rect, row.hovered ? p.field : Colour(0), p.border);
  const Rect badge{row.rect.min + px(9), row.rect.min + px(34)};
  ui::draw_marks({Disc{badge.centre(), px(12), done ? p.good : p.field_hovered}}, badge);
  ui::text_in(badge, 0.5F, done ? "✓" : std::to_string(index + 1), done ? p.panel : p.text, TextStyle::SmallBold);
  const Rect title = ui::inset({row.rect.min + Pixel(0, px(3)), {row.rect.max.x, row.rect.min.y + px(23)}}, 43, 8);
  ui::text_in(title, 0, lesson.title, p.text, TextStyle::Bold);
  if (passed > 0 && !done)
    ui::text_in(title, 1, fmt::format("{} of {}", passed, lesson.steps.size()), p.accent, TextStyle::Small);
  ui::text_in({title.min + Pixel(0, px(18)), title.max + Pixel(0, px(18))}, 0, lesson.about, p.muted, TextStyle::Small);
  if (row.clicked) commands.later([&state, index](Host& host) { state.start_lesson(host, lessons()[index]); });
}

void name_card(Commands& commands, Classroom& state) {
  ui::paragraph(state.exercise->title, ui::palette().text, TextStyle::Title);
  ui::paragraph("Type your name. Your numbers follow from it, and it goes into your answer file.", ui::palette().text);
  if (std::exchange(state.asks_name, false)) ui::give_keyboard_to("Your name");
  const bool entered = ui::text_input("Your name", state.student, ui::room(), "Your name");
  const bool named = !trimmed(state.student).empty();
  if (ui::button("Start##Start the exercise", ui::Emphasis::Primary, {}, named) || (entered && named))
    commands.later([&state, exercise = *state.exercise](Host& host) { state.start_lesson(host, exercise); });
  ImGui::SameLine();
  if (ui::button("Cancel", ui::Emphasis::Quiet, {})) commands.later([&state](Host& host) { state.leave_lesson(host); });
}

void welcome(const FrameContext& context, Commands& commands, Classroom& state) {
  const Palette& p = ui::palette();
  const auto done = std::count_if(lessons().begin(), lessons().end(),
                                  [&](const Lesson& lesson) { return state.record->is_done(lesson); });
  ui::paragraph(done == 0 ? "A course in kinematics" : fmt::format("{} of {} lessons done", done, lessons().size()),
                p.text, TextStyle::Title);
  linked_text(context, state,
              "Pick a lesson on the left. Each takes about five minutes: you predict, try it on a live arm, and see "
              "why. The numbers are new each time.\nYour own scene is kept meanwhile.",
              p.text);
  ui::section("Look it up");
  for (const char* term : {"Kinematics and dynamics", "Where IK is used", "What iklab leaves out"}) {
    if (ui::button(term, ui::Emphasis::Link, {})) state.open_glossary(term);
  }
  ui::section("From your teacher");
  if (ui::button("Open an exercise…", ui::Emphasis::Plain, "A .iklesson file"))
    commands.later([](Host& host) {
      host.pick_file({"Open an exercise", "Open", "", {".iklesson"}},
                     [](Host& window, const std::filesystem::path& path) { window.open_file(path.string()); });
    });
}

}  // namespace

void lesson_column(const FrameContext& context, Commands& commands, Classroom& state) {
  if (state.course) return lesson_card(context, commands, state);
  if (state.exercise) return name_card(commands, state);
  welcome(context, commands, state);
}

void lesson_list(Commands& commands, Classroom& state) {
  for (int i = 0; i < count(lessons()); ++i) lesson_row(commands, state, i);
}

void first_lesson_offer(Commands& commands, Classroom& state) {
  const float height = px(84);
  if (!state.record->is_empty() || ImGui::GetContentRegionAvail().y < height + px(120)) return;
  ImGui::SetCursorPosY(ImGui::GetWindowHeight() - height);
  ui::caption("New to kinematics? Short lessons start from nothing, and check your answers.");
  if (ui::button("Start the first lesson", ui::Emphasis::Link,
                 "About five minutes. This scene will be here when you come back."))
    commands.later([&state](Host& host) { state.start_lesson(host, lessons()[0]); });
}

}  // namespace iklab
