#include <fmt/format.h>
#include <imgui_internal.h>

#include "app/views/lessons/panels/teaching.h"

namespace iklab {
namespace {

using ui::px;

void step_heading(Commands& commands, Classroom& state, const Course& course) {
  const Palette& p = ui::palette();
  if (ui::section(fmt::format("Step {} of {} · {}", course.index() + 1, course.lesson().steps.size(),
                              std::array{"Predict", "Try", "Explain"}[static_cast<int>(course.step().phase)]),
                  "All lessons", "Leave this one"))
    commands.later([&state](Host& host) { state.leave_lesson(host); });
  ui::gap(-3);
  ui::paragraph(course.lesson().title, p.text, TextStyle::Title);
}

/// Runs `content` inside a tinted box.
void boxed(Colour tint, const std::function<void()>& content) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Pixel corner = ui::pixel(ImGui::GetCursorScreenPos());
  const float width = ui::room();
  ImVec2& edge = ImGui::GetCurrentWindow()->ContentRegionRect.Max;
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  ui::gap(8);
  ImGui::Indent(px(10));
  edge.x -= px(8);
  content();
  edge.x += px(8);
  ImGui::Unindent(px(10));
  list.ChannelsSetCurrent(0);
  ui::box({corner, {corner.x + width, ImGui::GetCursorScreenPos().y + px(1)}}, faded(tint, 0.1F));
  list.ChannelsMerge();
  ImGui::Dummy({width, px(2)});
}

void option_rows(Course& course) {
  const Palette& p = ui::palette();
  for (const int option : course.puzzle().order) {
    const std::string& text = course.step().check.options[option].text;
    const bool chosen = course.response.choice == option;
    if (course.is_passed() && !chosen) continue;
    const float wrap = ui::room() - px(38);
    ImGui::PushFont(ui::context().font(TextStyle::Body));
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap).y + px(12);
    const ui::Area row = ui::area("##Option: " + text, {ui::room(), height});
    ui::box(row.rect, chosen ? faded(p.accent, 0.1F) : row.hovered ? p.field : Colour(0), chosen ? p.accent : p.border);
    ui::draw_marks({Disc{{row.rect.min.x + px(16), row.rect.centre().y},
                         px(5),
                         chosen ? p.accent : p.panel,
                         chosen ? p.accent : p.muted,
                         px(1.5F)}},
                   row.rect);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, ui::im(row.rect.min + Pixel(px(32), px(6))), ui::ink(p.text),
                                        text.c_str(), nullptr, wrap);
    ui::note_text(text, ui::inset(row.rect, 32, 0));
    ImGui::PopFont();
    if (!row.clicked || course.is_passed()) continue;
    course.response.choice = option;
    course.verdict.reset();
  }
}

void count_choice(Course& course) {
  std::vector<ui::Choice> choices;
  for (const int number : kCounts) {
    const std::string text = number < 0 ? "∞" : std::to_string(number);
    choices.push_back({fmt::format("{0}##Count {0}", text), number < 0 ? "Infinitely many" : ""});
  }
  const std::optional<int> chosen = ui::segmented(choices, course.response.choice, ui::room());
  if (!chosen || course.is_passed()) return;
  course.response.choice = *chosen;
  course.verdict.reset();
}

/// Returns whether Enter was pressed in one of them.
bool typed_blanks(Course& course, const Blanks& blanks) {
  const int columns = count(blanks.columns), across = std::min(columns, columns == 4 ? 2 : 3);
  course.response.typed.resize(blanks.rows.size() * columns);
  bool entered = false;
  ImGui::BeginDisabled(course.is_passed());  // the tick is for these numbers
  for (int row = 0; row < count(blanks.rows); ++row) {
    if (!blanks.rows[row].empty()) ui::paragraph(blanks.rows[row], ui::palette().text, TextStyle::SmallBold);
    const float width = ui::share(across);
    for (int column = 0; column < columns; ++column) {
      if (column % across > 0) ImGui::SameLine();
      const std::string label = fmt::format("Answer {}", row * columns + column + 1);
      ui::text_in(ui::area(label + " name", {px(20), px(27)}).rect, 0.5F, blanks.columns[column], ui::palette().text);
      ImGui::SameLine(0, px(2));
      const Unit& unit = blanks.units[column];
      entered = ui::text_input(label, course.response.typed[row * columns + column], width - px(22),
                               unit == kDegree ? "degrees" : std::string(unit.symbol)) ||
                entered;
    }
  }
  ImGui::EndDisabled();
  return entered;
}

void verdict_box(const FrameContext& context, Classroom& state, const Course& course) {
  const Palette& p = ui::palette();
  const Verdict& verdict = *course.verdict;
  const Colour colour = verdict.kind == Verdict::Kind::Wrong ? p.bad : p.good;
  boxed(colour, [&] {
    ui::paragraph(std::array{"✕ Not yet", "✓ Good", "✓ Right"}[static_cast<int>(verdict.kind)], colour,
                  TextStyle::Bold);
    if (!verdict.says.empty()) linked_text(context, state, verdict.says, p.text);
    if (course.is_passed() && !course.step().explanation.empty())
      linked_text(context, state, course.step().explanation, p.text);
  });
}

void onward_buttons(Commands& commands, Classroom& state, const Course& course) {
  const auto next = std::find_if(lessons().begin(), lessons().end(),
                                 [&](const Lesson& lesson) { return lesson.name == course.lesson().name; });
  if (!course.is_last()) {
    if (ui::button("Next step", ui::Emphasis::Primary, {}))
      commands.later([&state](Host& host) { state.next_step(host); });
  } else if (!course.lesson().is_exercise) {
    const bool has_next = next + 1 != lessons().end();
    if (ui::button(has_next ? "Next lesson" : "Finish", ui::Emphasis::Primary, has_next ? (next + 1)->title : ""))
      commands.later([&state, next, has_next](Host& host) {
        has_next ? state.start_lesson(host, *(next + 1)) : state.leave_lesson(host);
      });
    ImGui::SameLine();
    if (ui::button("Again, with new numbers", ui::Emphasis::Quiet, {}))
      commands.later([&state, next](Host& host) { state.start_lesson(host, *next); });
  }
}

void answer_file_button(Commands& commands, Classroom& state, const Course& course) {
  if (ui::button("Save my answer…",
                 course.is_passed() && course.is_last() ? ui::Emphasis::Primary : ui::Emphasis::Plain,
                 course.is_passed() ? "A file to hand in, with the answer that was right (Ctrl+S)"
                                    : "A file to hand in, with what is on screen now, checked or not (Ctrl+S)"))
    commands.later([&state](Host& host) { host.save(state.attempt_work, false); });
  ui::caption("This is practice, not an exam: Explore can show the answers.");
}

}  // namespace

void lesson_card(const FrameContext& context, Commands& commands, Classroom& state) {
  const Palette& p = ui::palette();
  Course& course = *state.course;
  const Step& step = course.step();
  step_heading(commands, state, course);
  linked_text(context, state, step.text, p.text);
  if (const std::vector<std::string> lines = given_lines(step, course.puzzle()); !lines.empty()) {
    boxed(p.muted, [&] {
      for (const std::string& line : lines) ui::paragraph(line, p.text, TextStyle::Bold);
    });
  }
  if (step.check.kind == Check::Kind::Choice) option_rows(course);
  if (step.check.kind == Check::Kind::Count) count_choice(course);
  const bool entered = typed_blanks(course, blanks_of({step.check, course.puzzle(), context.scene, course.response}));
  ui::gap(2);
  if (!course.is_passed()) {
    if (ui::button("Check", ui::Emphasis::Primary, {}, true, px(96)) || entered)
      commands.later([&state](Host& host) { state.check_step(host); });
    if (course.hints_shown < count(step.hints)) {
      ImGui::SameLine();
      if (ui::button(course.hints_shown == 0 ? "Hint" : "Another hint##Hint", ui::Emphasis::Quiet, {})) {
        ++course.hints_shown;
        state.scrolls_to_verdict = true;
      }
    }
  }
  if (course.verdict) verdict_box(context, state, course);
  for (int i = 0; i < course.hints_shown && !course.is_passed(); ++i)
    boxed(p.warning, [&] { linked_text(context, state, step.hints[i], p.text); });
  if (course.is_passed()) onward_buttons(commands, state, course);
  if (course.lesson().is_exercise) answer_file_button(commands, state, course);
  if (std::exchange(state.scrolls_to_verdict, false)) ImGui::SetScrollHereY(1);
}

}  // namespace iklab
