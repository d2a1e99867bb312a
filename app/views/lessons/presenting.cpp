#include "app/views/lessons/classroom.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

Slide slide_on_screen(Host& host) {
  Slide slide;
  host.run([&](const FrameContext& context, Commands&) {
    slide = {staged_as_seen(context.scene, context.view, host.save_settings())};
  });
  return slide;
}

}  // namespace

void Classroom::put_on_screen(Host& host, const Slide& slide) {
  show.hides_answer = slide.hides_answer;
  host.borrow(Owner::Slide, slide.scene);
  look_as_staged(host, slide);
}

Result<> Classroom::append_slides(const Slides& more) {
  Slides slides = show.slides();
  if (count(slides) + count(more) > kMaxSlides) return Error{"There may be " + counted(kMaxSlides, "slide") + "."};
  slides.insert(slides.end(), more.begin(), more.end());
  show.change(std::move(slides));
  return {};
}

void Classroom::add_slide(Host& host) {
  const Result<> added = append_slides({slide_on_screen(host)});
  added ? host.tell({Notice::Kind::News, "Added as slide " + std::to_string(show.slides().size()) +
                                             ". Give it a caption under Teach, Slides."})
        : host.show_error(added.error());
}

void Classroom::add_slides_from(Host& host, const std::filesystem::path& file) {
  const Result<Slides> slides = read_slides(file.string());
  if (const Result<> added = slides ? append_slides(*slides) : slides.error(); !added) host.show_error(added.error());
}

void Classroom::open_deck(Host& host, const std::string& name) {
  host.replace(deck_work, [this, name]() -> Result<Action> {
    const KnownFile file = KnownFile::at(name);
    const Result<Slides> slides = read_slides(name);
    if (!slides) return slides.error();
    return Action([this, file, opened = std::make_shared<const Slides>(*slides)](Host& window) {
      window.return_to_own_scene();
      show.deck.open(opened, file);
      show.shows_list = true;
      window.remember(file.path());
    });
  });
}

void Classroom::present(Host& host, std::optional<int> first) {
  host.return_to_own_scene();
  show.at = first.value_or(-1);
  put_on_screen(host, first ? show.slides()[*first] : slide_on_screen(host));
}

void Classroom::step_slide(Host& host, int step) {
  if (step > 0 && std::exchange(show.hides_answer, false)) return;
  if (show.at < 0 || show.at + step < 0 || show.at + step >= count(show.slides())) return;
  show.at += step;
  put_on_screen(host, show.slides()[show.at]);
}

}  // namespace iklab
