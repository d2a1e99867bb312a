// A program for a board, which lets iklab drive the servos over a serial port.

#include "core/io/exports/board_programs.h"
#include "core/io/format.h"

namespace iklab {

Format listener_format() {
  constexpr std::string_view kAbout = "Put it on the board, and the real arm can follow the one on screen.";
  const Format arduino{
      .name = "listen-arduino",
      .extension = ".ino",
      .group = "Motion",
      .title = "Listener, Arduino",
      .about = kAbout,
      .holds = {.tree = true, .loops = true, .servo_program = true},
      .write = [](const Scene& scene, const ExportSettings&) { return listener_program(scene, Language::C); }};
  return {.name = "listen-python",
          .extension = ".py",
          .group = "Motion",
          .title = "Listener, MicroPython",
          .about = kAbout,
          .holds = {.tree = true, .loops = true, .servo_program = true},
          .write = [](const Scene& scene, const ExportSettings&) { return listener_program(scene, Language::Python); },
          .variants = {arduino},
          .order = 110};
}

}  // namespace iklab
