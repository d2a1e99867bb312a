#include "app/shell/derivation_document.h"

#include "app/draw/document.h"
#include "app/draw/pdf.h"
#include "app/draw/type.h"
#include "app/robot/chosen_limb.h"
#include "core/derivation/loop_formulas.h"

namespace iklab {

Result<WholeDerivation> whole_derivation_of(const EditorState& state) {
  return whole_derivation(state.editor.scene(), state.editor.derived().able_solver(),
                          state.view.convention.value_or(DhConvention::Standard), state.view.book);
}

Result<Derivation> document_of(const EditorState& state) {
  const Scene& scene = state.editor.scene();
  const DerivationOptions options{scene.units, state.view.math_style.value_or(MathStyle::Both)};
  if (const Mechanism* mechanism = state.editor.derived().mechanism()) {
    const LoopFormulas formulas = loop_formulas(*scene.body->mechanism, *mechanism);
    return document_of(formulas, work_out(formulas, *mechanism, scene.targets[0].goal.pose, scene.q, options),
                       scene.units);
  }
  const Result<WholeDerivation> whole = whole_derivation_of(state);
  if (!whole) return whole.error();
  const SerialSolver& solver = state.editor.derived().able_solver();
  std::optional<Derivation> worked;
  if (whole->inverse) worked = work_out(*whole->inverse, solver, target_for(scene, solver), scene.q, options);
  return document_of(*whole, worked, scene.units);
}

std::string document_title(const Scene& scene) { return "The kinematics of " + scene.robot->name; }

Result<std::string> derivation_pdf(const EditorState& state) {
  if (state.editor.derived().tree() != nullptr) {
    const std::unique_ptr<EditorState> limb = state.copy();
    const FrameContext context = state.context();
    limb->editor.apply(take_chosen_limb(context));
    if (limb->editor.scene().body) return Error{"this limb cannot be taken on its own"};
    // The page has the limb's own target, where it has one.
    if (const auto task = task_of_limb(context.scene, limb->editor.scene().tip()))
      limb->editor.apply(edit::SetTask{*task});
    limb->finish();
    limb->fit_camera();
    return derivation_pdf(*limb);
  }
  const Result<Derivation> document = document_of(state);
  if (!document) return document.error();
  ViewState print = for_print(state.view, {.ground = Ground::White});
  print.scale = 1;
  print.camera.margin = Pixel(24);
  print.camera.rect = {{kFigureLeft, kFigureTop}, {kFigureLeft + kFigureWidth, kFigureTop + kFigureHeight}};
  print.layers.frames = true;
  print.gallery.is_on = false;
  const std::string title = document_title(state.editor.scene());
  return pdf_of(document_pages(title, state.picture(print, text_measure(1)), *document), title, 1, kA4PointsPerPixel);
}

}  // namespace iklab
