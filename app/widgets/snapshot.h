#pragma once

#include "app/viewport/stage.h"

namespace iklab {

/// The view as a PNG file of this size, without its handles. It needs a current OpenGL context, and must not be
/// called during a frame. Labels and lines grow with the picture.
[[nodiscard]] Result<std::string> png_of(const Scene& scene, const Derived& derived, const ViewState& shown, int width,
                                         int height);

/// A plot as a PNG file, on the same terms.
[[nodiscard]] Result<std::string> png_of_plot(const Plot& plot, bool dark);

}  // namespace iklab
