# What differs between the systems. IKLAB_SYSTEM names the folder in core/platform and app/platform that is compiled.
set(IKLAB_LIGHT_OPTIMISATION -O1)
if(EMSCRIPTEN)
  set(IKLAB_SYSTEM web)
  set(IKLAB_LIGHT_OPTIMISATION -Os)  # it is downloaded
  # A job is a fiber, which Asyncify makes possible, and that cannot take WebAssembly's own exceptions. The other kind
  # slows every call, so packaging/web.cmake gives it only to the code that catches any.
  add_compile_options(-msimd128)
elseif(WIN32)
  set(IKLAB_SYSTEM windows)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _USE_MATH_DEFINES)
  add_compile_options(-Wa,-mbig-obj)
  # Threads get the same stack as the first, and Linux's 8 MB is what the solvers are tested with.
  add_link_options(-static LINKER:--stack,8388608)
  # std::codecvt<wchar_t, char>::do_in. See core/platform/windows/utf8_paths.cpp.
  set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  add_compile_definitions(IKLAB_WIDENING_SYMBOL="${widening}")
  add_link_options(LINKER:--wrap,${widening})
else()
  set(IKLAB_SYSTEM posix)
endif()
