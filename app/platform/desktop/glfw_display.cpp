#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <cmath>

#include "app/platform/system.h"

namespace iklab {
namespace {

using WindowPointer = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

std::string glfw_reason() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason was given";
}

Result<WindowPointer> create_window(std::optional<std::array<int, 2>> size, GlLoader load) {
#ifdef GLFW_PLATFORM_X11
  // From 3.4 on GLFW tries Wayland first, which complains on standard error where there is none.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE)
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
  if (glfwInit() == GLFW_FALSE)
    return Error{"cannot open a window, because there is no display (" + glfw_reason() +
                 "). Run iklab from a desktop, or over ssh -X. The commands solve, fk, describe, export and render "
                 "need no display: see iklab --help"};
  if (!size) {
    int width = 1600, height = 900;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
      glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
    size = width >= 1600 && height >= 900 ? std::array{1600, 900}
                                          : std::array{std::min(width, 1280), std::min(height, 720)};
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, width >= 3200 ? GLFW_TRUE : GLFW_FALSE);
    // On a small screen the title bar would have no room.
    glfwWindowHint(GLFW_MAXIMIZED, height < (*size)[1] + 40 ? GLFW_TRUE : GLFW_FALSE);
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  // By these a desktop finds the program's entry and its icon. GLFW 3.3 has no way to tell Wayland.
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "iklab");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "iklab");
#endif
  glfwWindowHint(GLFW_DEPTH_BITS, 24);  // for the solids, which go straight into the window while things move
  glfwWindowHint(GLFW_STENCIL_BITS, 8);
  const auto [width, height] = *size;
  GLFWwindow* created = glfwCreateWindow(width, height, "iklab", nullptr, nullptr);
  const std::string reason = glfw_reason();
  if (created == nullptr) {
    // An X server with no GLX, such as conda-forge's Xvfb, can still be drawn to through EGL.
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
    created = glfwCreateWindow(width, height, "iklab", nullptr, nullptr);
  }
  WindowPointer window(created, [](GLFWwindow* w) {
    glfwDestroyWindow(w);
    glfwTerminate();
  });
  if (window) glfwMakeContextCurrent(window.get());
  if (!window || !load(glfwGetProcAddress))
    return Error{"the window needs OpenGL 3.3, which this display does not offer (" + reason +
                 "). Update the graphics driver, or use iklab in a browser. On Linux you can also install "
                 "libgl1-mesa-dri and draw in software: LIBGL_ALWAYS_SOFTWARE=1 iklab"};
  glfwSetWindowSizeLimits(window.get(), kSmallestWindow[0], kSmallestWindow[1], GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSwapInterval(1);
  return window;
}

int as_layout_has_it(int key, int scancode) {
  const char* name = glfwGetKeyName(key, scancode);
  if (name == nullptr || name[0] == '\0' || name[1] != '\0') return key;
  if (name[0] == '+') return GLFW_KEY_EQUAL;
  if (name[0] == '-') return GLFW_KEY_MINUS;
  if (name[0] >= 'a' && name[0] <= 'z') return GLFW_KEY_A + (name[0] - 'a');
  // A French keyboard has its comma and its question mark where an American one has M.
  return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? GLFW_KEY_UNKNOWN : key;
}

Display& display_of(GLFWwindow* window) { return *static_cast<Display*>(glfwGetWindowUserPointer(window)); }

void queue_events(GLFWwindow* window) {
  glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
    display_of(w).events.emplace_back(input::Motion{x, y});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int mods) {
    display_of(w).events.emplace_back(input::Button{button, action == GLFW_PRESS, mods});
  });
  glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
    display_of(w).events.emplace_back(input::Wheel{x, y});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int code, int action, int mods) {
    display_of(w).events.emplace_back(input::Key{key, code, action, mods, as_layout_has_it(key, code)});
  });
  glfwSetCharCallback(window,
                      [](GLFWwindow* w, unsigned code) { display_of(w).events.emplace_back(input::Character{code}); });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
    const bool dragging = glfwGetMouseButton(w, 0) + glfwGetMouseButton(w, 1) + glfwGetMouseButton(w, 2) > 0;
    input::Motion place = input::kPointerAway;
    if (entered != 0) glfwGetCursorPos(w, &place.x, &place.y);
    if (!dragging) display_of(w).events.emplace_back(place);
  });
  glfwSetDropCallback(window, [](GLFWwindow* w, int files, const char** paths) {
    display_of(w).to_open.assign(paths, paths + files);
    display_of(w).is_disturbed = true;
  });
  glfwSetWindowCloseCallback(window, [](GLFWwindow* w) {
    glfwSetWindowShouldClose(w, GLFW_FALSE);
    display_of(w).is_asked_to_close = display_of(w).is_disturbed = true;
  });
  const auto disturb = [](GLFWwindow* w, auto...) { display_of(w).is_disturbed = true; };
  glfwSetWindowRefreshCallback(window, disturb);
  glfwSetFramebufferSizeCallback(window, disturb);
  glfwSetWindowContentScaleCallback(window, disturb);
}

class GlfwDisplay final : public Display {
 public:
  explicit GlfwDisplay(WindowPointer window) : window_(std::move(window)) {
    glfwSetWindowUserPointer(window_.get(), static_cast<Display*>(this));
    queue_events(window_.get());
  }

  [[nodiscard]] Metrics metrics() const override {
    Metrics now;
    int framebuffer_width = 0;
    glfwGetWindowSize(window_.get(), &now.width, &now.height);
    glfwGetFramebufferSize(window_.get(), &framebuffer_width, nullptr);
    glfwGetWindowContentScale(window_.get(), &now.content_scale, nullptr);
    if (now.width > 0 && framebuffer_width > 0)
      now.density = static_cast<float>(framebuffer_width) / static_cast<float>(now.width);
    return now;
  }

  [[nodiscard]] std::shared_ptr<void> serve_widgets() override {
    ImGui_ImplGlfw_InitForOpenGL(window_.get(), /*install_callbacks=*/false);
    return {this, [](void*) { ImGui_ImplGlfw_Shutdown(); }};
  }
  void begin_frame() override { ImGui_ImplGlfw_NewFrame(); }
  void feed(const input::Event& event) override {
    GLFWwindow* window = window_.get();
    if (const auto* wheel = std::get_if<input::Wheel>(&event))
      ImGui_ImplGlfw_ScrollCallback(window, wheel->x, wheel->y);
    if (const auto* typed = std::get_if<input::Character>(&event)) ImGui_ImplGlfw_CharCallback(window, typed->code);
    if (const auto* key = std::get_if<input::Key>(&event))
      ImGui_ImplGlfw_KeyCallback(window, key->key, key->scancode, key->action, key->mods);
  }
  void end_frame() override {
    glfwSwapBuffers(window_.get());
    glfwPollEvents();
  }
  void set_title(const std::string& title) override { glfwSetWindowTitle(window_.get(), title.c_str()); }
  void wake() override {
    has_news = true;
    glfwPostEmptyEvent();
  }

 private:
  WindowPointer window_;
};

}  // namespace

Result<std::unique_ptr<Display>> open_display(std::optional<std::array<int, 2>> size, GlLoader load) {
  Result<WindowPointer> window = create_window(size, load);
  if (!window) return window.error();
  return std::unique_ptr<Display>(std::make_unique<GlfwDisplay>(std::move(*window)));
}

Result<> run_frames(std::unique_ptr<FrameLoop> loop) {
  while (!loop->has_ended()) {
    const double seconds = loop->seconds_until_due();
    if (seconds <= 0) {
      glfwPollEvents();
    } else {
      std::isfinite(seconds) ? glfwWaitEventsTimeout(seconds) : glfwWaitEvents();
    }
    if (Result<> drawn = loop->frame(); !drawn) return drawn;
  }
  return {};
}

Arrival arrival() { return {}; }

}  // namespace iklab
