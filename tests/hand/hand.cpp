#include "tests/hand/hand.h"

namespace iklab {

void Hand::frame(const std::vector<Shortcut>& shortcuts, bool draws) {
  app_.run_actions();
  context_.set_look(app_.state().view.dark, scale, 1);
  ImGui::GetIO().DisplaySize = ui::im(size);
  ImGui::GetIO().DeltaTime = 1.0F / 30;
  ui::feed_pointer(ui::im(pointer_), buttons_, false, false);
  context_.begin_frame();
  app_.draw(shortcuts);
  if (draws) {
    canvas_.emplace(static_cast<int>(size.x), static_cast<int>(size.y));
    context_.end_frame(canvas_->framebuffer(), false);
  } else {
    ImGui::Render();
  }
  app_.run_actions();  // so that what a gesture asked for is audited with that gesture
}

void Hand::click(Pixel at) { drag(at, {0, 0}, 0); }

void Hand::drag(Pixel from, Pixel by, int button) {
  pointer_ = from;
  frame();
  buttons_[button] = true;
  frame();
  for (int step = 0; step < 2 && by != Pixel(0, 0); ++step) {
    pointer_ += by / 2.0F;
    frame();
  }
  buttons_[button] = false;
  frame();
}

void Hand::scroll(Pixel at, float notches) {
  pointer_ = at;
  frame();
  ImGui::GetIO().MouseWheel = notches;
  frame();
}

void Hand::type(const std::string& text) {
  ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
  frame();
}

void Hand::press(Key key, const Shortcut& as_shortcut) {
  ui::feed_key(key, true);
  frame({as_shortcut});
  ui::feed_key(key, false);
  frame();
}

}  // namespace iklab
