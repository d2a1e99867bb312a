#pragma once

#include "app/platform/system.h"
#include "app/shell/application.h"
#include "app/widgets/compatibility.h"
#include "app/widgets/context.h"
#include "app/widgets/file_dialog.h"

namespace iklab {

/// The application with a platform of its own.
struct Program {
  Program(const Scene& scene, const std::filesystem::path& state_folder)
      : files(system_files(state_folder)), app(scene, {*files, picker, *jobs, serial, clipboard}) {
    app.start({scene}, "", std::nullopt, std::nullopt);
  }

  /// No port is ever opened.
  struct NoPorts final : SerialPorts {
    [[nodiscard]] std::vector<std::string> list() const override { return {}; }
    [[nodiscard]] Result<std::unique_ptr<SerialPort>> open(const std::string& path) override {
      return Error{"there is no " + path};
    }
  };

  std::unique_ptr<FileStore> files;
  FileDialog picker{files->home_folder()};
  std::unique_ptr<Executor> jobs = system_executor();
  NoPorts serial;
  Clipboard clipboard;
  Application app;
};

/// A pointer and a keyboard on the real panels, with no window. Time goes by a thirtieth of a second each frame.
class Hand {
 public:
  using Key = decltype(ImGuiKey_Tab);

  explicit Hand(Application& app) : app_(app) {}

  /// With `draws`, OpenGL draws it too, which takes far longer than all the rest.
  void frame(const std::vector<Shortcut>& shortcuts = {}, bool draws = false);
  void click(Pixel at);
  void drag(Pixel from, Pixel by, int button);
  void scroll(Pixel at, float notches);
  void type(const std::string& text);
  void press(Key key, const Shortcut& as_shortcut = {});

  [[nodiscard]] const std::map<std::string, Rect>& controls() const { return context_.controls; }

  Pixel size{1280, 720};
  float scale = 1;

 private:
  Application& app_;
  ui::Context context_{false, 1, 1};
  Pixel pointer_{0, 0};
  std::array<bool, 3> buttons_{};
  std::optional<RenderTarget> canvas_;
};

}  // namespace iklab
