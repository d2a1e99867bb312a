#include "app/widgets/snapshot.h"

#include <stb_image_write.h>

#include "app/viewport/compose.h"
#include "app/widgets/context.h"

namespace iklab {

Result<std::string> png_of(const Scene& scene, const Derived& derived, const ViewState& shown, int width, int height) {
  const ViewState view = for_print(shown, width, height);
  const RenderTarget target(width, height, 1);
  if (!target.is_usable()) return Error{"the graphics driver cannot draw a picture this large"};
  // Glyphs are drawn from a texture, which past this size would be too large; they are stretched instead.
  ui::Context context(view.dark, std::min(view.scale, 8.0F), 1);
  ImGui::GetIO().FontGlobalScale = view.scale / context.scale();
  ImGui::GetIO().DisplaySize = ui::im(view.camera.rect.size());
  context.begin_frame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("picture", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground);
  ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
  const Stage stage(scene, derived, view);
  context.paint(compose(stage, handles_of(stage), "", ui::measure));
  ImGui::PopClipRect();
  ImGui::End();
  context.end_frame(target.framebuffer(), static_cast<long>(width) * height <= 20'000'000);

  std::string png;
  const auto append = [](void* text, void* bytes, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
  };
  if (stbi_write_png_to_func(append, &png, width, height, 3, target.read_pixels().data(), 3 * width) == 0)
    return Error{"there is not enough memory for the picture"};
  return png;
}

}  // namespace iklab
