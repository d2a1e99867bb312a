#include "app/shell/film.h"

#include <chrono>

#include "app/widgets/snapshot.h"

namespace iklab {
namespace {

/// A pause is cut to this many seconds, which is enough to read a branch's name. The last frame is held as long.
constexpr double kLongestPause = 1.5;

bool looks_alike(const ViewState& a, const ViewState& b) {
  return a.camera.centre == b.camera.centre && a.camera.half_span == b.camera.half_span &&
         a.camera.orientation() == b.camera.orientation() && a.gallery.is_on == b.gallery.is_on && a.page == b.page &&
         a.layers == b.layers;
}

}  // namespace

void Recording::take(const EditorState& state, double time) {
  if (is_full()) return;
  if (!moments_.empty() && moments_.back().scene == state.editor.scene() &&
      looks_alike(moments_.back().view, state.view))
    return;
  // One that comes too soon after the last takes its place, so that the end of a gesture is never lost.
  if (moments_.size() > 1 && time - moments_.back().time < 1.0 / Film::kFramesPerSecond) {
    moments_.back() = {state.editor.scene(), state.view, moments_.back().time};
  } else {
    moments_.push_back({state.editor.scene(), state.view, time});
  }
}

FigureStyle Film::adapted(FigureStyle style) {
  style.label_size *= std::max(1.0F, 0.9F / for_print({}, {style.width, style.height}).scale);
  if (style.ground == Ground::Clear) style.ground = Ground::White;
  return style;
}

Film::Film(std::unique_ptr<EditorState> state, const FigureStyle& style)
    : state_(std::move(state)), style_(adapted(style)), gif_(style.width, style.height) {}

Film::Film(Recording recording, const FigureStyle& style) : Film(std::move(recording.stage_), style) {
  moments_ = std::move(recording.moments_);
  frames_ = count(moments_);
}

double Film::stage_moment() {
  const Recording::Moment& moment = moments_[shot_];
  state_->editor.document().record(moment.scene);
  state_->editor.revisit();
  state_->view = moment.view;
  state_->finish();
  return shot_ + 1 < frames_ ? std::min(moments_[shot_ + 1].time - moment.time, kLongestPause) : kLongestPause;
}

Result<> Film::shoot(double seconds) {
  if (state_->busy()) return {};
  state_->update();
  const Result<Reel> reel = moments_.empty() ? state_->reel() : Reel();
  if (!reel) return reel.error();
  if (moments_.empty()) frames_ = 2 + static_cast<int>(kFramesPerSecond * std::min(reel->seconds, kLongest));
  const auto start = std::chrono::steady_clock::now();
  const ViewState look = for_print(state_->view, style_);
  Offscreen darkroom(style_.width, style_.height, look.dark, look.scale);
  do {
    double lasts = shot_ + 1 == frames_ ? kLongestPause : 1.0 / kFramesPerSecond;
    if (moments_.empty()) {
      reel->wind(static_cast<double>(shot_) / (frames_ - 1));
    } else {
      lasts = stage_moment();
    }
    const Result<Bitmap> frame =
        darkroom.draw([&] { return state_->picture(for_print(state_->view, style_), ui::measure); });
    if (!frame) return frame.error();
    ++shot_;
    gif_.add(*frame, std::max(2, static_cast<int>(std::lround(100 * lasts))));
  } while (shot_ < frames_ &&
           std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() < seconds);
  return {};
}

}  // namespace iklab
