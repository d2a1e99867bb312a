#include "app/shell/window.h"

#include <chrono>

#include "app/platform/system.h"
#include "app/shell/application.h"
#include "app/shell/input.h"
#include "app/shell/report.h"
#include "app/widgets/context.h"
#include "app/widgets/file_dialog.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

using Clock = std::chrono::steady_clock;

/// ImGui lays a new menu out in one frame and shows it in the next, and panels show their own edits a frame late.
constexpr int kFramesToSettle = 3;

/// Window pixels per point. The zoom is cut down to what fits.
float interface_scale(const Display::Metrics& display, Application& app) {
  // Never so large that the panels leave no room for the scene. In steps, since each new scale rebuilds the fonts.
  const Pixel times = Pixel(display.width, display.height) / app.smallest_layout();
  const float fitting = std::floor(16 * std::min(times.x, times.y)) / 16;
  const float natural = display.content_scale / display.density;
  app.largest_zoom = fitting / natural;
  app.zoom = std::min(app.zoom, std::max(1.0F, app.largest_zoom));
  return std::clamp(std::min(std::max(app.zoom, app.owner() == Owner::Slide ? 1.75F : 0) * natural, fitting), 0.5F,
                    6.0F);
}

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

std::unique_ptr<FilePicker> file_picker_for(const FileStore& files, Executor& jobs) {
  std::unique_ptr<FilePicker> picker = system_file_picker(jobs);
  return picker ? std::move(picker) : std::make_unique<FileDialog>(files.home_folder());
}

/// The application on a display.
class MainLoop final : public FrameLoop {
 public:
  MainLoop(std::unique_ptr<Display> display, const WindowSetup& setup)
      : display_(std::move(display)),
        app_(setup.opened.scene, {*files_, *picker_, *jobs_, system_serial_ports(), *display_}),
        report_(setup.report) {
    app_.state().view.dark = setup.dark;
    app_.state().view.gallery.is_on = setup.gallery;
    app_.zoom = setup.zoom;
    app_.start(setup.opened, setup.name, setup.file, setup.stream);
  }

  /// Opens what the program was started with, if that is more than a robot.
  Result<> open_start(const std::string& name) {
    if (const Arrival page = arrival(); !page.address.empty()) {
      app_.start_at(page.address, page.snapshot);
      return {};  // a page shows its errors, since it has nowhere else to print them
    }
    if (name.empty()) return {};
    is_link(name) ? app_.start_at(name, "") : app_.open_file(name);
    const std::optional<Notice>& notice = app_.state().editor.notice;
    return notice && notice->kind == Notice::Kind::Error ? Error{notice->text} : Result<>();
  }

  [[nodiscard]] double seconds_until_due() const override {
    return frames_owed_ > 0 || input_.is_pending() || display_->has_news ? 0 : seconds_until_woken();
  }

  Result<> frame() override {
    if (input_.is_pending() || display_->has_news.exchange(false)) frames_owed_ = kFramesToSettle;
    if (app_.run_actions()) frames_owed_ = kFramesToSettle;
    if (seconds_until_woken() <= 0) frames_owed_ = std::max(frames_owed_, 1);
    if (app_.quits) app_.works().drop_copies();
    if (frames_owed_ == 0 || app_.quits) return {};
    // While a button is held nothing is being laid out, and a slow renderer has no frames to spare.
    frames_owed_ = app_.is_dragging() && !input_.is_pending() ? 0 : frames_owed_ - 1;
    return draw(frames_owed_ == 0);
  }

  [[nodiscard]] bool has_ended() const override { return app_.quits; }

  [[nodiscard]] std::string suspend() override {
    app_.works().record();
    app_.works().keep_copies();
    return app_.snapshot();
  }

  [[nodiscard]] std::string report() const override {
    return json_line(report_json(app_.state(), facts_, context_.controls));
  }

 private:
  [[nodiscard]] double seconds_until_woken() const {
    return context_.wake_time - ImGui::GetTime() - milliseconds_since(last_frame_) / 1000;
  }

  void take_window_events() {
    // One at a time, since each may raise a question, and none while one is being answered.
    if (std::vector<std::string>& names = display_->to_open; !names.empty() && !app_.is_occupied()) {
      app_.platform().picker.cancel();
      app_.later([name = names.front()](Host& host) { host.open_file(name); });
      names.erase(names.begin());
    }
    if (std::exchange(display_->is_asked_to_close, false)) app_.perform(MenuCommand::Quit);
  }

  /// Keeps a copy of unsaved work that is never more than a second old.
  void guard_work() {
    (void)files_->flush_state();  // for progress and recent files; a failure is told when it would lose work
    Works& works = app_.works();
    if (!works.are_copies_stale()) return;
    if (ImGui::GetTime() < next_copy_) {
      context_.wake_time = std::min(context_.wake_time, next_copy_);
      return;
    }
    const std::string error = works.copy_error;
    works.keep_copies();
    next_copy_ = ImGui::GetTime() + 1;
    if (works.copy_error != error) display_->wake();
  }

  Result<> draw(bool is_last) {
    last_frame_ = Clock::now();
    const Display::Metrics metrics = display_->metrics();
    context_.set_look(app_.state().view.dark, interface_scale(metrics, app_), metrics.density);
    if (input_.is_pending()) facts_.last_input = facts_.frame + 1;
    const std::vector<Shortcut> shortcuts = input_.begin_frame();
    context_.begin_frame();
    take_window_events();
    app_.draw(shortcuts);
    facts_.work_ms = milliseconds_since(last_frame_);
    context_.end_frame(0, !slow_renderer_ || (is_last && !ImGui::IsAnyMouseDown() && !app_.is_changing()));
    display_->end_frame();  // what came in while this frame was drawn means that another will follow
    facts_.frame_ms = milliseconds_since(last_frame_);

    if (app_.has_actions()) frames_owed_ = std::max(frames_owed_, 1);
    facts_.settled = is_last && !input_.is_pending() && app_.is_settled() && !display_->has_news;
    guard_work();
    ++facts_.frame;
    if (const std::string title = app_.title(); std::exchange(title_, title) != title) display_->set_title(title);
    return report_.empty() ? Result<>() : write_file(report_, report() + "\n", /*durable=*/false);
  }

  // The display goes last, once the jobs that wake it have ended.
  std::unique_ptr<Display> display_;
  std::unique_ptr<FileStore> files_ = system_files();
  std::unique_ptr<Executor> jobs_ = system_executor([this] { display_->wake(); });
  std::unique_ptr<FilePicker> picker_ = file_picker_for(*files_, *jobs_);
  Application app_;
  std::string report_, title_;
  ui::Context context_{false, interface_scale(display_->metrics(), app_), display_->metrics().density};
  Input input_{*display_};
  FrameFacts facts_;
  int frames_owed_ = 0;
  Clock::time_point last_frame_ = Clock::now();
  bool slow_renderer_ = is_software_renderer();
  double next_copy_ = 0;
};

}  // namespace

Result<> run_main_loop(const WindowSetup& setup) {
  Result<std::unique_ptr<Display>> display = open_display(setup.size, load_opengl);
  if (!display) return display.error();
  auto loop = std::make_unique<MainLoop>(std::move(*display), setup);
  if (Result<> opened = loop->open_start(setup.opens_later); !opened) return opened;
  return run_frames(std::move(loop));
}

}  // namespace iklab
