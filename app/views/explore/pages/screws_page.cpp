#include <fmt/format.h>

#include "app/robot/picture/arms.h"
#include "app/views/explore/screws.h"
#include "app/views/math_bar.h"
#include "app/views/matrix_text.h"
#include "app/views/symbols_job.h"

namespace iklab {
namespace {

using ui::px;

void screw_choices(const Chain& chain, ScrewsState& state) {
  const int n = count(chain.joints);
  if (const auto frame = ui::segmented({{"Space##Space form", "Each axis as the base's frame {s} sees it"},
                                        {"Body##Body form", "Each axis as the tool's frame {b} sees it"}},
                                       static_cast<int>(state.frame), px(112)))
    state.frame = static_cast<ScrewFrame>(*frame);
  ImGui::SameLine();
  const float wanted = px(52 + 34 * static_cast<float>(n));
  if (wanted > ui::room()) {
    if (const auto applied = ui::slider({"Exponentials",
                                         "",
                                         {"", Dimension::Number, 1, -1},
                                         0.05,
                                         0,
                                         "How many exponentials are multiplied into M"},
                                        state.applied, {0, static_cast<double>(n)}))
      state.applied = static_cast<int>(std::clamp<double>(std::round(*applied), 0, n));
    return;
  }
  std::vector<ui::Choice> choices = {{"Home##Exponentials 0", "Every joint at zero: the screw axes, and M"}};
  for (int k = 1; k <= n; ++k)
    choices.push_back({fmt::format("{}##Exponentials {}", ScrewsState{state.frame, k}.last_joint(chain) + 1, k),
                       "Apply the joints up to this one, and leave the others at zero"});
  state.applied = ui::segmented(choices, state.applied, std::min(ui::room(), 1.3F * wanted)).value_or(state.applied);
}

/// Such as S₂ = (0, 1, 0, −H, 0, L₁).
std::string tex_screw(const Chain& chain, const ScrewsState& state, const ExprMatrix& screws, int joint) {
  std::vector<std::string> entries;
  for (const std::vector<Expr>& row : screws)
    entries.push_back(row[joint].is_number() ? format_short(row[joint]->number, 5)
                                             : print(row[joint], {Syntax::Latex}));
  return tex_term(screw_term(chain, joint),
                  fmt::format(R"(\mathcal{{{}}}_{{{}}} = ({}, {}, {},\ \ {{{}}}, {}, {}))", state.letter(), joint + 1,
                              entries[0], entries[1], entries[2], entries[3], entries[4], entries[5]));
}

void screw_formulas(const FrameContext& context, Commands& commands, const ScrewsState& state,
                    const WrittenScrewForm& form) {
  const Chain& chain = context.chain;
  const int last = state.last_joint(chain);

  for (int i = 0; i < count(chain.joints); ++i) {
    if (last >= 0 && i != last) continue;
    const ui::FormulaPointer pointer =
        ui::formulas({tex_screw(chain, state, form.screws, i)}, context.view.last_hover.term);
    light(commands, pointer);
    if (!pointer.term.empty()) commands.view.hover.joint = i;
  }
  std::vector<std::string> matrices;
  if (last < 0) matrices.push_back("M = " + tex_entries(form.M));
  if (last >= 0) matrices.push_back(tex_exponential(chain, state, last) + " = " + tex_entries(form.factor));
  if (!form.product.empty())
    matrices.push_back(tex_exponential_product(chain, state) + " = " + tex_entries(form.product));
  for (std::string& matrix : matrices) matrix = in_books_letters(matrix, context.view.book);
  light(commands, ui::formulas(matrices));
}

std::string screw_caption(const FrameContext& context, const ScrewsState& state) {
  const Chain& chain = context.chain;
  const bool is_space = state.frame == ScrewFrame::Space;
  if (state.applied == 0)
    return fmt::format(
        "With every joint at zero, M is the tool's pose. Each screw is (ω, v) in the frame {}: ω is along the axis, "
        "and v = −ω × q for a point q on it. A prismatic joint has ω = 0, and v along it.",
        is_space ? "{s}" : "{b}");
  const ChainJoint& joint = chain.joints[state.last_joint(chain)];
  return fmt::format("Screw {} moves the dashed arm by {}. {}", state.last_joint(chain) + 1,
                     format_quantity(std::abs(joint.multiplier) * context.scene.q[joint.variable],
                                     context.scene.units.of_joint(joint.is_prismatic), 3),
                     state.applied == count(chain.joints) ? "All have now moved, so the product is the tool's pose."
                     : is_space
                         ? "The space form starts from the last joint, since moving that shifts no earlier axis."
                         : "The body form starts from the first joint, since the tool sees no later axis shift.");
}

class ScrewsPage final : public Page, public Stateful<ScrewsState> {
 public:
  void update(const FrameContext& context, Executor& jobs) override {
    if (is_open(context.view)) state_.applied = std::min(state_.applied, count(context.chain.joints));
    if (!is_open(context.view) || context.view.math_style.value_or(MathStyle::Numbers) == MathStyle::Numbers)
      return symbols_.drop();
    symbols_.update(context, jobs, {}, [convention = context.view.convention] {
      return [convention](const SymbolicKinematics& /*kinematics*/, const Scene& scene) {
        return screw_symbols(scene, convention);
      };
    });
  }
  [[nodiscard]] bool busy() const override { return symbols_.busy(); }

  void present(const FrameContext& context, Presentation& shown) const override {
    shown.is_diagram = true;
    shown.shows_velocity = false;
    if (state_.applied >= count(context.chain.joints)) return;
    shown.source = Presentation::Source::Iterate;
    shown.q = applied_joints(context.chain, context.scene.q, state_);
    shown.is_demonstration = true;
    shown.poses_links = shown.shows_angles = false;
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Annotations) draw_screws(context, state_, labels, picture.over);
  }
  [[nodiscard]] std::string term_under(const FrameContext& context, Pixel pointer) const override {
    return screw_under(context, state_, pointer);
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override {
    std::vector<Vec3> points = {context.target()};
    for (int applied = 0; applied <= count(context.chain.joints); ++applied)
      std::ranges::copy(arm_extent(context, applied_joints(context.chain, context.scene.q, {state_.frame, applied})),
                        std::back_inserter(points));
    camera.frame(points);
    camera.half_span *= 1.2;
  }
  /// The wrist's axes and their names stand out round the tool.
  [[nodiscard]] std::vector<Vec3> kept_in_sight(const FrameContext& context) const override {
    const Vec3 aside = 0.2 * context.chain.size * context.camera.orientation().col(0);
    return {context.arm.tool.p - aside, context.arm.tool.p + aside};
  }

  void panel(const FrameContext& context, Commands& commands) override {
    const Chain& chain = context.chain;
    const MathStyle style =
        math_bar(context, commands, MathStyle::Numbers, [&](Syntax syntax) { return copied(context, syntax); });
    screw_choices(chain, state_);
    ImGui::BeginChild("screws");
    ui::caption(screw_caption(context, state_));
    if (style != MathStyle::Numbers) in_symbols(context, commands);
    if (style != MathStyle::Symbolic) {
      ui::section(fmt::format("With lengths in {}", context.scene.units.length.symbol));
      screw_formulas(context, commands, state_,
                     screws_in_numbers(chain, context.scene.q, state_, context.scene.units.length));
    }
    ImGui::EndChild();
  }

  void save(Json& settings) const override {
    if (state_.applied > 0) settings["exponentials"] = state_.applied;
    if (state_.frame == ScrewFrame::Body) settings["body_screws"] = true;
  }
  void load(const JsonNode& settings) override {
    state_ = {settings.flag("body_screws", false) ? ScrewFrame::Body : ScrewFrame::Space,
              settings.has("exponentials") ? settings["exponentials"].index(kMaxJoints) : 0};
  }
  void report(const FrameContext& context, Json& report) const override {
    if (is_open(context.view)) report["screws"] = {{"q", json_list(context.q)}, {"lit", context.view.last_hover.term}};
  }
  [[nodiscard]] ScrewsState& state() override { return state_; }

 private:
  void in_symbols(const FrameContext& context, Commands& commands) const {
    const ScrewSymbols* symbols = symbols_.made();
    if (symbols == nullptr) return ui::caption(symbols_.excuse());
    const WrittenScrewForm form = screws_in_symbols(context.chain, *symbols, state_);
    screw_formulas(context, commands, state_, form);
    if (state_.applied > 0 && form.product.empty())
      ui::caption(symbols->products[0].empty() ? "With mimic joints, the running product is given only in numbers."
                                               : "The running product is too large to write in symbols.");
    ui::caption(symbols_legend(context, lengths_in({form.M, form.screws}), symbols->chain.algebra.values()));
    if (const std::string remark = rounding_remark(symbols->chain); !remark.empty()) ui::caption(remark);
  }

  [[nodiscard]] std::string copied(const FrameContext& context, Syntax syntax) const {
    const Chain& chain = context.chain;
    const ScrewSymbols* symbols = symbols_.made();
    std::vector<Equation> equations;
    if (symbols != nullptr) equations = screw_equations(chain, state_, screws_in_symbols(chain, *symbols, state_), "");
    if (context.view.math_style != MathStyle::Symbolic)
      std::ranges::copy(screw_equations(chain, state_, screws_in_numbers(chain, context.scene.q, state_, kMetre),
                                        symbols != nullptr ? "_here" : ""),
                        std::back_inserter(equations));
    return page_script(context, equations, syntax,
                       symbols != nullptr ? symbols->chain.values_at(context.scene.q) : Values());
  }

  ScrewsState state_;
  SymbolsJob<ScrewSymbols> symbols_;
};

}  // namespace

ExplorePageType screws_page() {
  return {.info = {.id = "screws",
                   .title = "Screws",
                   .tip = "Screw axes, and forward kinematics as a product of exponentials",
                   .prefers_side = true,
                   .suits_a_limb = true},
          .make = make_page<ScrewsPage>,
          .order = 2};
}

}  // namespace iklab
