// A program for a board, which plays the scene's path on the servos with no computer attached.

#include "core/io/exports/board_programs.h"
#include "core/io/exports/motion_exports.h"

namespace iklab {
namespace {

Result<Exported> write_python_player(const Scene& scene, const Trajectory& trajectory) {
  return player_program(scene, trajectory, Language::Python);
}

Result<Exported> write_arduino_player(const Scene& scene, const Trajectory& trajectory) {
  return player_program(scene, trajectory, Language::C);
}

}  // namespace

Format player_format() {
  const Format arduino{.name = "play-arduino",
                       .extension = ".ino",
                       .group = "Motion",
                       .title = "Program, Arduino",
                       .about = "A whole sketch that plays the path on the servos.",
                       .holds = {.tree = true, .loops = true, .servo_program = true},
                       .write = write_scene_path<write_arduino_player>,
                       .write_timed = write_arduino_player};
  return {.name = "play-python",
          .extension = ".py",
          .group = "Motion",
          .title = "Program, MicroPython",
          .about = "A whole program that plays the path on the servos.",
          .holds = {.tree = true, .loops = true, .servo_program = true},
          .write = write_scene_path<write_python_player>,
          .write_timed = write_python_player,
          .variants = {arduino},
          .order = 90};
}

}  // namespace iklab
