// MJCF, the model format of the MuJoCo simulator. It calls a revolute joint a hinge and a prismatic joint a slide.
#pragma once

#include "core/io/format.h"

namespace iklab {

[[nodiscard]] Result<Opened> open_mjcf(std::string_view text, const std::string& file, const OpenOptions& options);
[[nodiscard]] Result<Exported> write_mjcf(const Scene& scene, const ExportSettings& settings);

}  // namespace iklab
