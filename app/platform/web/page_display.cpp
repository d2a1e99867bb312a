#include <GLFW/glfw3.h>
#include <emscripten/html5.h>
#include <imgui.h>

#include <utility>

#include "app/platform/system.h"
#include "app/platform/web/page.h"
#include "core/platform/web/fiber.h"

// clang-format off
EM_JS_DEPS(iklab_page, "$stringToNewUTF8,$UTF8ToString");
EM_JS(double, page_metric, (const char* name), { return Module.page.screen[UTF8ToString(name)]; });
EM_JS(void, page_fit_canvas, (), { Module.page.screen.fitCanvas(); });
EM_JS(void, page_show_frame, (int cursor, bool takes_text), { Module.page.showFrame(cursor, takes_text); });
EM_JS(void, page_set_title, (const char* title), { document.title = UTF8ToString(title); });
EM_JS(void, page_schedule, (double frame, double jobs), { Module.page.schedule(frame, jobs); });
EM_JS(void, page_answer, (const char* text), { Module.page.answer = UTF8ToString(text); });
EM_JS(void, page_fail, (const char* text), { Module.page.fail(UTF8ToString(text)); });
EM_JS(void, page_copy, (const char* text), { Module.page.keyboard.copy(UTF8ToString(text)); });
EM_JS(void, page_ask_for_clipboard, (), { Module.page.keyboard.askForClipboard(); });
EM_JS(void*, page_pasted, (), { return stringToNewUTF8(Module.page.keyboard.pasted); });
EM_JS(void*, page_address, (), { return stringToNewUTF8(location.href); });
EM_JS(void*, page_snapshot, (), { return stringToNewUTF8(Module.page.state.snapshot); });
// clang-format on

namespace iklab {
namespace {

/// How long the jobs run before the page looks for input again: half of a frame at 60 Hz, and at the most two frames.
constexpr double kShortestTurn = 0.008, kLongestTurn = 0.032;

/// The canvas has one pixel for each of the screen's, so that it is sharp at any scale.
class PageDisplay final : public Display {
 public:
  [[nodiscard]] Metrics metrics() const override {
    return {.width = static_cast<int>(page_metric("width")),
            .height = static_cast<int>(page_metric("height")),
            .content_scale = static_cast<float>(page_metric("ratio"))};
  }

  [[nodiscard]] std::shared_ptr<void> serve_widgets() override {
    ImGuiIO& io = ImGui::GetIO();
    // These are in the order of ImGui's own keys, from Tab to Z.
    constexpr std::array<int, ImGuiKey_COUNT> kKeys = {
        GLFW_KEY_TAB,       GLFW_KEY_LEFT,  GLFW_KEY_RIGHT,  GLFW_KEY_UP,       GLFW_KEY_DOWN,   GLFW_KEY_PAGE_UP,
        GLFW_KEY_PAGE_DOWN, GLFW_KEY_HOME,  GLFW_KEY_END,    GLFW_KEY_INSERT,   GLFW_KEY_DELETE, GLFW_KEY_BACKSPACE,
        GLFW_KEY_SPACE,     GLFW_KEY_ENTER, GLFW_KEY_ESCAPE, GLFW_KEY_KP_ENTER, GLFW_KEY_A,      GLFW_KEY_C,
        GLFW_KEY_V,         GLFW_KEY_X,     GLFW_KEY_Y,      GLFW_KEY_Z};
    std::ranges::copy(kKeys, io.KeyMap);
    io.SetClipboardTextFn = [](void*, const char* text) { page_copy(text); };
    io.GetClipboardTextFn = [](void*) {
      static std::string text;
      return (text = taken_text(page_pasted())).c_str();
    };
    return nullptr;
  }

  void begin_frame() override {
    page_fit_canvas();
    const Metrics now = metrics();
    const double time = emscripten_get_now() / 1000;
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(now.width), static_cast<float>(now.height)};
    io.DeltaTime = static_cast<float>(std::max(time - std::exchange(last_frame_, time), 1e-4));
  }

  void feed(const input::Event& event) override {
    ImGuiIO& io = ImGui::GetIO();
    if (const auto* wheel = std::get_if<input::Wheel>(&event)) {
      io.MouseWheelH += static_cast<float>(wheel->x);
      io.MouseWheel += static_cast<float>(wheel->y);
    }
    if (const auto* typed = std::get_if<input::Character>(&event)) io.AddInputCharacter(typed->code);
    if (const auto* key = std::get_if<input::Key>(&event)) io.KeysDown[key->key] = key->action != GLFW_RELEASE;
  }

  void end_frame() override { page_show_frame(ImGui::GetMouseCursor(), ImGui::GetIO().WantTextInput); }
  void set_title(const std::string& title) override { page_set_title(title.c_str()); }
  void wake() override { has_news = true; }

  /// A browser asks the user first, unless they have just pressed Ctrl+V.
  void read(Reader reader) override {
    clipboard_reader = std::move(reader);
    page_ask_for_clipboard();
  }

  Reader clipboard_reader;

 private:
  double last_frame_ = emscripten_get_now() / 1000;
};

// The page has one of each, for as long as it lasts.
PageDisplay* page_display = nullptr;
FrameLoop* page_loop = nullptr;
double last_frame_seconds = 0;

void queue(const input::Event& event) {
  page_display->events.push_back(event);
  schedule_page();
}

}  // namespace

void schedule_page() { page_schedule(page_loop->seconds_until_due(), Fiber::seconds_until_due()); }

void disturb_page() {
  page_display->is_disturbed = true;
  schedule_page();
}

Result<std::unique_ptr<Display>> open_display(std::optional<std::array<int, 2>> /*size*/, GlLoader /*load*/) {
  EmscriptenWebGLContextAttributes wanted;
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.alpha = wanted.antialias = false;
  wanted.depth = wanted.stencil = true;  // for the solids, which go straight into the canvas while things move
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#view", &wanted);
  if (context == 0) return Error{"WebGL 2 did not start"};
  emscripten_webgl_make_context_current(context);
  emscripten_webgl_enable_extension(context, "WEBGL_debug_renderer_info");
  auto display = std::make_unique<PageDisplay>();
  page_display = display.get();
  return std::unique_ptr<Display>(std::move(display));
}

Result<> run_frames(std::unique_ptr<FrameLoop> loop) {
  page_loop = loop.release();
  schedule_page();
  return {};
}

Result<std::shared_ptr<void>> open_headless_context(GlLoader /*load*/) {
  return Error{"in a browser, pictures are made with Export"};
}

Arrival arrival() { return {taken_text(page_address()), taken_text(page_snapshot())}; }

// What the page calls. None returns a value, since that would be lost if it waited for a job.
extern "C" {

EMSCRIPTEN_KEEPALIVE void iklab_frame() {
  const double start = emscripten_get_now();
  const Result<> drawn = page_loop->frame();
  last_frame_seconds = (emscripten_get_now() - start) / 1000;
  drawn ? schedule_page() : page_fail(drawn.error().message.c_str());
}
EMSCRIPTEN_KEEPALIVE void iklab_run_jobs() {
  // Slow frames must not starve the jobs, but a drag comes first.
  Fiber::take_turns(ImGui::IsAnyMouseDown() ? kShortestTurn
                                            : std::clamp(2 * last_frame_seconds, kShortestTurn, kLongestTurn));
  schedule_page();
}
EMSCRIPTEN_KEEPALIVE void iklab_report() { page_answer(page_loop->report().c_str()); }
EMSCRIPTEN_KEEPALIVE void iklab_suspend() { page_answer(page_loop->suspend().c_str()); }
EMSCRIPTEN_KEEPALIVE void iklab_resized() { disturb_page(); }

EMSCRIPTEN_KEEPALIVE void iklab_open(void* name) {
  page_display->to_open.push_back(taken_text(name));
  disturb_page();
}
/// `text` is null if the browser has refused.
EMSCRIPTEN_KEEPALIVE void iklab_clipboard(void* text) {
  const Error refusal{"The browser keeps the clipboard from this button. Press Ctrl+V, or Cmd+V on a Mac."};
  const Result<std::string> read = text != nullptr ? Result<std::string>(taken_text(text)) : refusal;
  if (const Clipboard::Reader reader = std::exchange(page_display->clipboard_reader, {})) reader(read);
  disturb_page();
}

EMSCRIPTEN_KEEPALIVE void iklab_motion(double x, double y) { queue(input::Motion{x, y}); }
EMSCRIPTEN_KEEPALIVE void iklab_button(int button, bool is_down, int mods) {
  queue(input::Button{button, is_down, mods});
}
EMSCRIPTEN_KEEPALIVE void iklab_wheel(double x, double y) { queue(input::Wheel{x, y}); }
EMSCRIPTEN_KEEPALIVE void iklab_glide(double x, double y, double zoom) { queue(input::Glide{x, y, zoom}); }
EMSCRIPTEN_KEEPALIVE void iklab_character(unsigned code) { queue(input::Character{code}); }
EMSCRIPTEN_KEEPALIVE void iklab_touch(int finger, input::Touch::Phase phase, double x, double y) {
  queue(input::Touch{finger, phase, x, y});
}
EMSCRIPTEN_KEEPALIVE void iklab_key(int key, bool is_down, int mods) {
  queue(input::Key{key, 0, is_down ? GLFW_PRESS : GLFW_RELEASE, mods, key});
}
/// A whole stroke of a key. One that is held down repeats no faster than frames are drawn.
EMSCRIPTEN_KEEPALIVE void iklab_stroke(int key, int mods, int mods_after, bool repeats) {
  if (repeats && !page_display->events.empty()) return;
  iklab_key(key, true, mods);
  iklab_key(key, false, mods_after);
}
}

}  // namespace iklab
