#ifdef IKLAB_HAS_EGL
#include <EGL/egl.h>
#include <EGL/eglext.h>
#else
#include <GLFW/glfw3.h>
#endif

#include "app/platform/system.h"

namespace iklab {

#ifdef IKLAB_HAS_EGL

Result<std::shared_ptr<void>> open_headless_context(GlLoader load) {
  const Error failure{
      "cannot draw without a window: EGL offers no OpenGL 3.3 here. On Debian or Ubuntu, install libegl-mesa0 and "
      "libgl1-mesa-dri"};
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (display == EGL_NO_DISPLAY) display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return failure;
  const std::shared_ptr<void> connection(display, [](EGLDisplay open) {
    eglMakeCurrent(open, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(open);
  });
  eglBindAPI(EGL_OPENGL_API);
  constexpr std::array kWanted = {
      EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  EGLContext context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, kWanted.data());
  if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
    return failure;
  if (!load(eglGetProcAddress)) return failure;
  return connection;
}

#else

Result<std::shared_ptr<void>> open_headless_context(GlLoader load) {
  const Error failure{"cannot draw: this build has no EGL, and a hidden window with OpenGL 3.3 did not open"};
  if (glfwInit() == GLFW_FALSE) return failure;
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(16, 16, "iklab", nullptr, nullptr);
  const std::shared_ptr<void> connection(window, [](void*) { glfwTerminate(); });
  glfwMakeContextCurrent(window);
  if (window == nullptr || !load(glfwGetProcAddress)) return failure;
  return connection;
}

#endif

}  // namespace iklab
