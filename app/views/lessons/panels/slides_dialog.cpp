#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/draw/thumbnail.h"
#include "app/views/lessons/panels/teaching.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

/// Returns whether the slides were changed.
bool slide_row(Commands& commands, Classroom& state, Slides& slides, int index) {
  Slide& slide = slides[index];
  const std::string name = "Slide " + std::to_string(index + 1), caption = slide.caption;
  const ui::Area picture = ui::area(name, {px(76), px(58)}, "Present from here");
  ui::box(picture.rect, ui::palette().canvas, picture.hovered ? ui::palette().accent : ui::palette().border);
  if (ImGui::IsItemVisible())
    ui::draw_marks(thumbnail(slide.scene.chain(), slide.scene.chain_configuration(), picture.rect, ui::palette()),
                   picture.rect);
  ui::draw_text(picture.rect.min + px(3), std::to_string(index + 1), ui::palette().muted, TextStyle::SmallBold);
  if (picture.clicked) {
    state.show.shows_list = false;
    commands.later([&state, index](Host& host) { state.present(host, index); });
  }
  ImGui::SameLine();
  ImGui::BeginGroup();
  ui::text_input(name + " caption", slide.caption, ui::room(), "A caption or a question");
  bool changed = slide.caption != caption;
  if (const auto chosen =
          ui::segmented({{"Answer shown##" + name + " shown", ""},
                         {"Hidden at first##" + name + " hidden", "The arm appears at the next press of →"}},
                        slide.hides_answer ? 1 : 0, px(240))) {
    slide.hides_answer = *chosen == 1;
    changed = true;
  }
  ImGui::SameLine(0, ui::room() - px(240 + 3 * 34));
  const bool up = ui::button("↑##" + name + " earlier", ui::Emphasis::Quiet, "Earlier", index > 0, px(32));
  ImGui::SameLine(0, 0);
  const bool down =
      ui::button("↓##" + name + " later", ui::Emphasis::Quiet, "Later", index + 1 < count(slides), px(32));
  ImGui::SameLine(0, 0);
  const bool removes = ui::button("✕##Remove " + name, ui::Emphasis::Quiet, "Remove this slide", true, px(32));
  ImGui::EndGroup();
  if (up || down) std::swap(slide, slides[index + (up ? -1 : 1)]);
  if (removes) slides.erase(slides.begin() + index);
  return changed || up || down || removes;
}

std::string caption_of(const Classroom& state) {
  return state.show.at >= 0 ? state.show.slides()[state.show.at].caption : "";
}

/// The question while the answer is hidden, and then the answer.
std::string question_or_answer(const FrameContext& context, bool is_hidden) {
  const Scene& scene = context.scene;
  const bool forward = scene.mode == Mode::Forward;
  if (scene.body) return is_hidden ? "" : context.derived.ik->headline(context.result, scene.units);
  if (!is_hidden)
    return forward ? "The tool is at " + place_text(scene, context.chain, scene.target().goal, TaskKind::Position)
                   : context.derived.ik->headline(context.result, scene.units);
  Step step{.given = {forward ? Given::Joints : Given::Target}};
  if (context.chain.plane) step.given.insert(step.given.begin(), Given::Links);
  return fmt::format("{}", fmt::join(given_lines(step, {scene}), "   ·   "));
}

}  // namespace

void slides_dialog(Commands& commands, Classroom& state) {
  const std::optional<KnownFile>& file = state.show.deck.file();
  const std::string title =
      (file ? file->path().filename().string() : "Slides") + (state.show.deck.is_unsaved() ? " •" : "");
  if (!ui::begin_dialog(title + "###slides", state.show.shows_list, {720, 540})) return;
  Slides slides = state.show.slides();
  ImGui::BeginChild("slides", {0, -px(38)});
  if (slides.empty())
    ui::caption(
        "None yet. Set up a scene, with the camera, the layers and the drawer's page that you want, and add it. Each "
        "slide stays live: you can drag it while you talk.");
  for (int i = 0; i < count(slides); ++i) {
    if (slide_row(commands, state, slides, i)) state.show.change(slides);
  }
  ImGui::EndChild();
  if (ui::button("Present##Present the slides", ui::Emphasis::Primary,
                 kInBrowser ? "From the first" : "From the first (Shift+F5)", !slides.empty())) {
    state.show.shows_list = false;
    commands.later([&state](Host& host) { state.present(host, 0); });
  }
  ImGui::SameLine();
  if (ui::button("Add this scene", ui::Emphasis::Plain, "With its camera, its layers and the drawer's page"))
    commands.later([&state](Host& host) { state.add_slide(host); });
  ImGui::SameLine();
  if (ui::button("Add a file…", ui::Emphasis::Plain, "Put the slides of a file after these"))
    commands.later([&state](Host& host) {
      host.pick_file(
          {"Add slides from a file", "Add", "", {".ikslides"}},
          [&state](Host& window, const std::filesystem::path& path) { state.add_slides_from(window, path); });
    });
  ImGui::SameLine();
  if (ui::button(file ? "Save##Save the slides" : "Save…##Save the slides", ui::Emphasis::Plain,
                 "As one file, which Open reads (Ctrl+S)", file || !slides.empty()))
    commands.later([&state](Host& host) { host.save(state.deck_work, false); });
  if (file) ImGui::SameLine();
  if (file && ui::button("Save as…##Save the slides as", ui::Emphasis::Plain, "Under another name"))
    commands.later([&state](Host& host) { host.save(state.deck_work, true); });
  history_buttons(commands, state.show.deck, "the slides");
  ImGui::EndPopup();
}

float slide_caption_height(const Classroom& state) { return px(caption_of(state).empty() ? 42 : 66); }

void slide_caption(const FrameContext& context, const Classroom& state) {
  const std::string caption = caption_of(state);
  if (!caption.empty())
    ui::text_in(ui::area("Caption", {ui::room(), px(20)}).rect, 0.5F, caption, ui::palette().text, TextStyle::Title);
  ui::text_in(ui::area("Answer", {ui::room(), px(18)}).rect, 0.5F, question_or_answer(context, state.show.hides_answer),
              caption.empty() ? ui::palette().text : ui::palette().muted,
              caption.empty() ? TextStyle::Bold : TextStyle::Body);
}

std::string presenter_hint(const Classroom& state) {
  const bool hidden = state.show.hides_answer;
  return (state.show.at >= 0 ? fmt::format("{} of {} · ← → to step · ", state.show.at + 1, state.show.slides().size())
                             : "") +
         (hidden ? "H or → reveals the answer" : "H hides the answer") + " · Esc ends";
}

}  // namespace iklab
