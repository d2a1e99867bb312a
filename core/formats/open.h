#pragma once

#include "core/model/dh.h"
#include "core/scene/scene.h"

namespace iklab {

struct OpenOptions {
  std::string base;  ///< link names; empty for the usual choice
  std::string tip;
};

struct Opened {
  Scene scene;
  std::vector<std::string> notes;     ///< what was assumed
  std::vector<std::string> warnings;  ///< what is wrong but does not matter here
};

/// Opens a preset by its name, or a file by its kind.
[[nodiscard]] Result<Opened> open_robot(const std::string& name, const OpenOptions& options = {});

}  // namespace iklab
