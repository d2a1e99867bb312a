// Recording what the user does, and making a GIF of that or of a playback.
#include "app/shell/application.h"
#include "app/widgets/banner.h"
#include "app/widgets/context.h"

namespace iklab {

void Application::recording_banner(Banners& banners) {
  const std::string text =
      recording_->is_full() ? "The recording is full." : "● Recording. Drag the target, or switch branch.";
  const std::vector<std::string> buttons = {"Discard##Discard the recording", "Save…##Save the recording"};
  const int clicked = banners.add("recording", text, ui::palette().bad,
                                  {buttons.begin(), buttons.end() - (recording_->has_action() ? 0 : 1)});
  if (clicked == 0) recording_.reset();
  if (clicked == 1) ask_to_film();
}

void Application::ask_to_film() {
  const FileRequest request{"Save the animation", "Save", file_stem(scene().robot->name) + ".gif", {".gif"}};
  pick_file(request, [this](Host&, const std::filesystem::path& path) {
    if (recording_) {
      film_.emplace(std::move(*recording_), export_dialog_.style());
    } else {
      film_.emplace(state().copy(), export_dialog_.style());
    }
    recording_.reset();
    film_path_ = path;
  });
}

/// A little between each of the window's frames.
void Application::shoot_film() {
  if (!film_) return;
  Result<> done = film_->shoot(kInBrowser ? 0.1 : 0.4);
  if (done && film_->progress() < 1) return;
  if (done) done = platform_.files.write(film_path_, film_->finish());
  done ? tell({Notice::Kind::News, describe_written("Wrote", film_path_)}) : show_error(done.error());
  film_.reset();
}

}  // namespace iklab
