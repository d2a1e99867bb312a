#pragma once

#include <array>

#include "app/platform/display.h"

namespace iklab {

// The parts of the platform that this build is for. Their source is in desktop/ with posix/ or windows/, or in web/.

using GlFunction = void (*)();
/// Loads OpenGL's functions, given the means to find them.
using GlLoader = Result<> (*)(GlFunction (*)(const char*));

inline constexpr std::array<int, 2> kSmallestWindow = {640, 400};

/// There is one at a time. With no `size`, it suits the screen.
[[nodiscard]] Result<std::unique_ptr<Display>> open_display(std::optional<std::array<int, 2>> size, GlLoader load);
/// On a desktop it returns when the loop has ended. In a browser it returns at once, and the page goes on with it.
[[nodiscard]] Result<> run_frames(std::unique_ptr<FrameLoop> loop);

/// Makes an OpenGL context current with no window. The context lasts as long as the pointer does.
[[nodiscard]] Result<std::shared_ptr<void>> open_headless_context(GlLoader load);

/// `on_wake` is called from the jobs.
[[nodiscard]] std::unique_ptr<Executor> system_executor(std::function<void()> on_wake = [] {});
/// With no `state_folder`, it is where the system keeps such things.
[[nodiscard]] std::unique_ptr<FileStore> system_files(std::filesystem::path state_folder = {});
/// Null if the system has none to offer, so that the window must draw its own.
[[nodiscard]] std::unique_ptr<FilePicker> system_file_picker(Executor& jobs);
[[nodiscard]] SerialPorts& system_serial_ports();

/// What a page was opened with. On a desktop it is empty.
struct Arrival {
  std::string address;
  std::string snapshot;  ///< of what was on screen, if the page was reloaded
};
[[nodiscard]] Arrival arrival();

}  // namespace iklab
