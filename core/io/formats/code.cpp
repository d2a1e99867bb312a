// Forward and inverse kinematics for one arm, as source code. The generator is exports/arm_code.cpp.

#include "core/io/exports/exports.h"
#include "core/motion/servo_bank.h"

namespace iklab {
namespace {

Result<Exported> write_python_module(const Scene& scene, const ExportSettings& /*settings*/) {
  return as_exported(arm_code(scene, Language::Python));
}

Result<Exported> write_c_header(const Scene& scene, const ExportSettings& settings) {
  Result<Exported> header = as_exported(arm_code(scene, Language::C, settings.prefix));
  if (header && uses_serial_pins(scene.variables())) header->warnings.emplace_back(kSerialPinsWarning);
  return header;
}

}  // namespace

Format code_format() {
  const Format c{.name = "c",
                 .extension = ".h",
                 .group = "Code",
                 .title = "C, Arduino",
                 .about = "FK, IK and servos for this robot, as one header.",
                 .holds = {.loops = true},
                 .write = write_c_header,
                 .takes_prefix = true};
  return {.name = "python",
          .extension = ".py",
          .group = "Code",
          .title = "Python, MicroPython",
          .about = "FK, IK and servos for this robot, with no dependencies.",
          .holds = {.loops = true},
          .write = write_python_module,
          .variants = {c},
          .order = 50};
}

}  // namespace iklab
