#include "app/panels/panels.h"
#include "core/formats/text_file.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

std::filesystem::path kept_slides_file() { return Keeper::usual_folder() / "unsaved.ikslides"; }

Slide slide_of_view(const App& app) {
  return {app.scene(), app.view.camera, app.in_space, app.view.layers, app.view.study};
}

void put_on_screen(App& app, const Slide& slide) {
  const Rect rect = app.view.camera.rect;
  app.bench = Workbench(slide.scene);
  app.in_space = slide.in_space;
  app.view.camera = slide.camera;
  app.view.camera.rect = rect;
  app.view.camera.plane = slide.in_space ? std::nullopt : app.chain().plane;
  app.view.layers = slide.layers;
  app.view.study = slide.study;
  app.view.sketch.hides_arm = slide.hides_answer;
  app.view.invites_drag = false;
  app.framed_topic = first_page(slide.study.topic);
  app.apply_edits();
}

}  // namespace

Slides& slides_of(App& app) {
  Show& show = app.show;
  std::error_code none;
  if (std::exchange(show.was_loaded, true) || !std::filesystem::exists(kept_slides_file(), none)) return show.slides;
  const Result<std::string> text = read_text(kept_slides_file());
  const Result<Slides> kept = text ? parse_slides(*text, kept_slides_file().string()) : text.error();
  if (kept) show.slides = *kept;
  show.is_saved = show.slides.empty();
  if (kept) return show.slides;
  std::filesystem::rename(kept_slides_file(), kept_slides_file().string() + ".unread", none);
  app.bench.notice = {Notice::Kind::Warning, kept.error().message};
  return show.slides;
}

void keep_slides(App& app) {
  std::error_code ignored;
  if (app.show.is_saved && !app.show.slides.empty()) {
    std::filesystem::remove(kept_slides_file(), ignored);
    return;
  }
  std::filesystem::create_directories(Keeper::usual_folder(), ignored);
  (void)write_file(kept_slides_file(), slides_text(app.show.slides), /*durable=*/false);
}

void add_slide(App& app) {
  Slides& slides = slides_of(app);
  if (count(slides) == kMostSlides) {
    app.bench.notice = {Notice::Kind::Error, "There may be " + counted(kMostSlides, "slide") + "."};
    return;
  }
  slides.push_back(slide_of_view(app));
  app.show.is_saved = false;
  keep_slides(app);
  app.bench.notice = {Notice::Kind::News,
                      "Added as slide " + std::to_string(slides.size()) + ". Give it a caption under Teach, Slides."};
}

void present(App& app, std::optional<int> first) {
  return_to_own_desk(app);
  const Slide slide = first ? slides_of(app)[*first] : slide_of_view(app);
  app.show.at = first.value_or(-1);
  app.show.own_desk = Desk{Workbench(slide.scene)};
  swap_desks(app, *app.show.own_desk);
  put_on_screen(app, slide);
}

void step_slide(App& app, int step) {
  Show& show = app.show;
  if (step > 0 && std::exchange(app.view.sketch.hides_arm, false)) return;
  if (show.at >= 0 && show.at + step >= 0 && show.at + step < count(show.slides))
    put_on_screen(app, show.slides[show.at += step]);
}

}  // namespace iklab
