#include "app/cli/arguments.h"
#include "app/cli/posing.h"
#include "app/platform/system.h"
#include "app/shell/derivation_document.h"
#include "core/derivation/frames.h"
#include "core/io/exports/derivation_output.h"
#include "core/kinematics/mobility.h"

namespace iklab {
namespace {

std::string derivation_format(const DeriveOptions& options) {
  if (options.json) return "json";
  if (!options.format.empty()) return options.format;
  const std::string extension = extension_of(options.output);
  for (const auto& [ending, format] : Replacements{{".tex", "latex"},
                                                   {".md", "markdown"},
                                                   {".pdf", "pdf"},
                                                   {".py", "sympy"},
                                                   {".m", "matlab"},
                                                   {".json", "json"}}) {
    if (extension == ending) return std::string(format);
  }
  return "text";
}

/// Writes the picture beside a LaTeX file, and returns its name. That is kept to what LaTeX takes as it is.
Result<std::string> write_figure(const EditorState& state, const DeriveOptions& options) {
  const std::filesystem::path document(options.output);
  std::string name = document.stem().string() + "-figure";
  std::ranges::replace_if(
      name, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '-');
  const std::string path = (document.parent_path() / (name + ".pdf")).string();
  if (const Result<> spared = spare_input(path, options.robot.robot); !spared) return spared.error();
  const Result<int> written = write_output(path, state.pdf({1200, 760, Ground::White}));
  return written ? Result<std::string>(name + ".pdf") : written.error();
}

Syntax syntax_named(const std::string& format) {
  return static_cast<Syntax>(std::ranges::find(kSyntaxNames, format) - kSyntaxNames.begin());
}

/// As JSON, as text, or as a program.
Result<std::string> chain_formulas_text(const EditorState& state, const std::string& format) {
  const Result<WholeDerivation> whole = whole_derivation_of(state);
  if (!whole) return whole.error();
  if (format == "json") return derivation_json(*whole);
  if (format == "text") return derivation_plain_text(*whole);
  const Scene& scene = state.editor.scene();
  const SerialSolver& solver = state.editor.derived().able_solver();
  const Values values = whole->inverse ? whole->inverse->givens(target_for(scene, solver), scene.q,
                                                                whole->inverse->sides_at(solver.chain(), scene.q))
                                       : whole->kinematics.chain().values_at(scene.q);
  return derivation_script(*whole, syntax_named(format), values);
}

std::string loop_formulas_text(const Scene& scene, const Mechanism& mechanism, const std::string& format) {
  const LoopFormulas formulas = loop_formulas(*scene.body->mechanism, mechanism);
  if (format == "json") return derivation_json(formulas);
  if (format == "text") return derivation_plain_text(formulas);
  return derivation_script(formulas, syntax_named(format),
                           formulas.values_at(mechanism, scene.targets[0].goal.pose, scene.q));
}

Result<std::string> derivation_bytes(const EditorState& state, const DeriveOptions& options) {
  const std::string format = derivation_format(options);
  const Scene& scene = state.editor.scene();
  if (format == "pdf") return derivation_pdf(state);
  if (format != "markdown" && format != "latex") {
    const Mechanism* mechanism = state.editor.derived().mechanism();
    return mechanism != nullptr ? loop_formulas_text(scene, *mechanism, format) : chain_formulas_text(state, format);
  }
  const Result<Derivation> document = document_of(state);
  if (!document) return document.error();
  if (format == "markdown") return derivation_markdown(*document);
  const Result<std::string> figure = options.output == "-" ? std::string() : write_figure(state, options);
  return figure ? latex_document(*document, document_title(scene), *figure) : figure;
}

Result<Scene> scene_to_derive(const DeriveOptions& options) {
  Result<Scene> scene = load_scene(options.robot, /*takes_a_body=*/true);
  if (!scene) return scene;
  if (robot_kind_of(*scene) == RobotKind::Body)
    return error_at(options.robot.robot, 0, "this command is for one chain; choose one with --tip LINK");
  scene = with_typed_targets(*scene, options.robot, options.target);
  if (scene && !scene->body && !options.target.any() && scene->target().task != own_task(scene->chain())) {
    scene->target().task = own_task(scene->chain());
    target_the_tool(*scene);
  }
  return scene;
}

}  // namespace

Result<int> run_derive(const DeriveOptions& options) {
  if (const Result<> spared = spare_input(options.output, options.robot.robot); !spared) return spared.error();
  const Result<Scene> scene = scene_to_derive(options);
  if (!scene) return scene.error();
  const std::unique_ptr<Executor> jobs = system_executor();
  EditorState state(*scene, *jobs);
  ViewState& view = state.view;
  view.book = options.book;
  view.convention = scene->named_lengths.empty() ? own_convention(scene->arm()) : scene->named_lengths[0].convention;
  if (options.robot.open.dh.convention) view.convention = options.robot.open.dh.convention;
  if (options.book) view.convention = convention_of(*options.book);
  view.math_style = options.target.any() ? MathStyle::Both : MathStyle::Symbolic;
  const std::string format = derivation_format(options);
  if (format == "pdf" || (format == "latex" && options.output != "-")) {
    view.page = "working";
    view.layers.frames = true;
    state.finish();
    state.fit_camera();
  }
  const Result<std::string> bytes = derivation_bytes(state, options);
  return bytes ? write_output(options.output, *bytes) : error_at(options.robot.robot, 0, bytes.error().message);
}

}  // namespace iklab
