#include <fmt/format.h>

#include "app/views/explore/explore.h"
#include "app/views/explore/frame_product.h"
#include "app/views/math_bar.h"
#include "app/views/matrix_text.h"
#include "app/views/symbols_job.h"
#include "core/derivation/symbolic_jacobian.h"

namespace iklab {
namespace {

using ui::px;

struct FrameSymbols {
  SymbolicChain chain;
  ExprMatrix link, pose;
  std::string tex_link, tex_pose;
  std::vector<Expr> lengths;
};

Result<FrameSymbols> frame_symbols(const SymbolicKinematics& symbols, const FrameProduct& product) {
  const auto number = [&](int place) {
    return place == 0 ? SymbolicChain::kBase : frame_number(symbols.chain(), product.name(place));
  };
  const Result<ExprMatrix> link = symbols.pose(number(product.to - 1), number(product.to));
  const Result<ExprMatrix> pose = symbols.pose(number(product.from), number(product.to));
  if (!link || !pose) return (link ? pose : link).error();
  ExprMatrix terms = *pose;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) terms[row][column] = marked(column_term(column), terms[row][column]);
  }
  return FrameSymbols{symbols.chain(),           *link, *pose, tex_symbols(*link), tex_symbols(terms),
                      lengths_in({*link, *pose})};
}

void draw_frame_steps(const FrameContext& context, const FrameProduct& product, LabelPlacer& labels, Marks& marks) {
  const int to = product.to;
  // The letters are for the two frames that the pose is between, or from the base for the two of the last link.
  const int other = product.from > 0 ? product.from : to - 1;
  for (int place = 0; place <= std::max(to, product.from); ++place) {
    if (place != to && place >= std::min(product.from, to - 1))
      draw_frame(context, product.pose(place), 40, place == other ? 0.75F : 0.35F, marks);
  }
  const Pose frame = product.pose(to);
  if (context.view.hover.term == "origin")
    add_arrow(marks, context.camera.project(product.pose(product.from).p), context.camera.project(frame.p),
              context.palette.highlight, context.px(2.6F));
  marks.emplace_back(Stroke{context.project({product.pose(to - 1).p, frame.p}), context.palette.text, context.px(1.3F),
                            false, context.px(4)});
  draw_frame(context, frame, 64, 1, marks);
  AxisLetters letters;
  letters.add(context, frame, product.name(to), 64, "xyz", labels, marks);
  if (other != to) letters.add(context, product.pose(other), product.name(other), 40, "xz", labels, marks);
  // The layer of joint frames names all the others.
  for (int place = to; place >= to - 1; --place) {
    labels.add(marks, context.camera.project(product.pose(place).p), context.px(14), {-1, 1},
               "{" + product.name(place) + "}", place == to ? context.palette.text : context.palette.muted,
               place == to ? TextStyle::Bold : TextStyle::Small);
  }
}

void convention_choice(const FrameContext& context, Commands& commands) {
  const std::array<std::optional<DhConvention>, 3> conventions = {DhConvention::Standard, DhConvention::Modified,
                                                                  std::nullopt};
  if (const auto chosen =
          ui::segmented({{"DH##DH frames", "Standard DH: frame i is at the far end of link i"},
                         {"Modified##Modified frames", "Craig's convention: frame i is on joint i"},
                         {"URDF##URDF frames", "The links' own frames, as the robot's file has them"}},
                        static_cast<int>(std::find(conventions.begin(), conventions.end(), context.view.convention) -
                                         conventions.begin()),
                        px(186)))
    commands.view.convention = conventions[*chosen];
}

/// Returns the index of the step that is chosen.
std::optional<int> frame_choice(const FrameProduct& product, float width) {
  const std::vector<FrameStep>& steps = product.steps;
  if (static_cast<float>(steps.size()) * px(34) < width) {
    std::vector<ui::Choice> choices;
    choices.reserve(steps.size());
    for (const FrameStep& step : steps)
      choices.push_back({step.name + "##Frame " + step.name, "Multiply up to this frame"});
    return ui::segmented(choices, product.to - 1, std::min(width, px(56) * static_cast<float>(steps.size())));
  }
  const auto frame =
      ui::slider({"Frame", "", {"", Dimension::Number, 1, -1}, 0.05, width, "How many frames are multiplied"},
                 product.to, {1, static_cast<double>(steps.size())});
  if (!frame) return std::nullopt;
  return static_cast<int>(std::clamp<double>(std::round(*frame), 1, count(steps))) - 1;
}

/// Returns the place that is chosen.
std::optional<int> seen_from_menu(const FrameProduct& product, float width) {
  const bool clicked = ui::button("seen from {" + product.name(product.from) + "}##Seen from", ui::Emphasis::Menu,
                                  "The frame that the product starts from", true, width);
  if (!ui::begin_menu("Seen from", clicked, 150)) return std::nullopt;
  std::optional<int> chosen;
  for (int place = 0; place <= count(product.steps); ++place) {
    if (ui::menu_item(fmt::format("{{{0}}}##From frame {0}", product.name(place)), {}, {}, place == product.from))
      chosen = place;
  }
  ImGui::EndPopup();
  return chosen;
}

/// The pose and the link's matrix, or the one matrix if they are the same.
void frame_matrices(const FrameContext& context, Commands& commands, const FrameProduct& product,
                    const std::string& link, const std::string& pose) {
  std::vector<std::string> formulas = {product.tex_between(product.from, product.to) + " = " + pose};
  if (!product.is_one_link()) formulas.push_back(product.tex_link(product.to) + " = " + link);
  for (std::string& formula : formulas) formula = in_books_letters(formula, product.book);
  light(commands, ui::formulas(formulas, context.view.last_hover.term));
}

void frame_numbers(const FrameContext& context, Commands& commands, const FrameProduct& product) {
  const Unit& length = context.scene.units.length;
  const std::string link = tex_frame_matrix(product.between(product.to - 1, product.to), length, false);
  const std::string pose = tex_frame_matrix(product.between(product.from, product.to), length, true);
  // A wide page has room for the multiplication itself.
  if (product.to <= product.from + 1 || ui::room() < px(780))
    return frame_matrices(context, commands, product, link, pose);
  const std::string before = tex_frame_matrix(product.between(product.from, product.to - 1), length, false);
  light(commands, ui::formulas({before + "\\ " + link + " = " + pose}, context.view.last_hover.term));
}

class FramesPage final : public Page {
 public:
  void update(const FrameContext& context, Executor& jobs) override {
    const ViewState& view = context.view;
    product_ = {};
    if (is_open(view))
      product_.steps = frame_steps(context.scene, context.chain, context.scene.q, view.convention, view.book);
    product_.book = view.book;
    product_.to = std::min(frame_ + 1, count(product_.steps));
    product_.from = from_ <= count(product_.steps) ? from_ : 0;
    if (product_.steps.empty() || style(context) == MathStyle::Numbers) return symbols_.drop();
    symbols_.update(context, jobs, CacheKey().with(product_.from, product_.to, count(product_.steps)), [&] {
      return [product = product_](const SymbolicKinematics& symbols, const Scene& /*scene*/) {
        return frame_symbols(symbols, product);
      };
    });
  }
  [[nodiscard]] bool busy() const override { return symbols_.busy(); }
  void present(const FrameContext& /*context*/, Presentation& shown) const override {
    shown.is_diagram = true;
    shown.explained_frame = product_.to - 1;
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Annotations && !product_.steps.empty()) draw_frame_steps(context, product_, labels, picture.over);
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override { fit_diagram(context, camera, false); }

  void panel(const FrameContext& context, Commands& commands) override {
    if (product_.steps.empty()) return;
    const MathStyle shown = style(context);
    choices(context, commands);
    ImGui::BeginChild("matrices");
    std::vector<std::string> line;
    if (shown != MathStyle::Symbolic)
      line.push_back(product_.tex_link(product_.to) + " = " + product_.steps[product_.to - 1].recipe);
    if (std::string product = product_.tex_product(); !product.empty()) line.push_back(std::move(product));
    if (!line.empty()) ui::formulas(line);
    const FrameSymbols* symbols = symbols_.made();
    if (symbols != nullptr) frame_matrices(context, commands, product_, symbols->tex_link, symbols->tex_pose);
    if (symbols == nullptr && shown != MathStyle::Numbers) ui::caption(symbols_.excuse());
    if (symbols != nullptr) ui::caption(symbols_legend(context, symbols->lengths, symbols->chain.algebra.values()));
    if (shown != MathStyle::Symbolic) frame_numbers(context, commands, product_);
    const bool is_tools = product_.from == 0 && product_.to == count(product_.steps);
    ui::caption(fmt::format(
        "Each link's matrix moves one frame to the next. The product's columns are frame {{{}}}'s x, y and z axes and "
        "its origin (in {}), seen from {}: point at one.{} {}",
        product_.name(product_.to), context.scene.units.length.symbol,
        product_.from == 0 ? "the base" : "frame {" + product_.name(product_.from) + "}",
        is_tools ? " This last one is the tool's pose." : "",
        symbols != nullptr ? rounding_remark(symbols->chain) : ""));
    ImGui::EndChild();
  }

  void save(Json& settings) const override {
    settings["frame"] = frame_;
    if (from_ > 0) settings["from_frame"] = from_;
  }
  void load(const JsonNode& settings) override {
    frame_ = settings.has("frame") ? settings["frame"].index(kMaxJoints + 2) : 0;
    from_ = settings.has("from_frame") ? settings["from_frame"].index(kMaxJoints + 3) : 0;
  }

 private:
  [[nodiscard]] static MathStyle style(const FrameContext& context) {
    return context.view.math_style.value_or(MathStyle::Numbers);
  }

  void choices(const FrameContext& context, Commands& commands) {
    const bool has_bar = context.allows(Control::Extras);
    if (has_bar) {
      const bool fits = ui::room() > math_bar_width(context) + px(206);
      convention_choice(context, commands);
      if (fits) ImGui::SameLine(0, px(20));
      math_bar(context, commands, style(context), [&](Syntax syntax) { return script(context, syntax); });
    }
    const float last = px(has_bar ? 160 : 186);
    frame_ = frame_choice(product_, ui::room() - last - px(18)).value_or(frame_);
    ImGui::SameLine(0, px(10));
    if (!has_bar) return convention_choice(context, commands);
    from_ = seen_from_menu(product_, last).value_or(from_);
  }

  [[nodiscard]] std::string script(const FrameContext& context, Syntax syntax) const {
    const FrameSymbols* symbols = symbols_.made();
    std::vector<Equation> equations;
    if (symbols != nullptr) {
      equations = product_.equations(symbols->link, symbols->pose, "");
      equations[0].comment = symbols_comment(syntax);
    }
    if (style(context) != MathStyle::Symbolic) {
      const auto numbers = [&](int in) {
        return numbers_to_copy(matrix_in(product_.between(in, product_.to), context.scene.units.length));
      };
      std::vector<Equation> here =
          product_.equations(numbers(product_.to - 1), numbers(product_.from), symbols != nullptr ? "_here" : "");
      here[0].comment = units_comment(context.scene.units);
      std::ranges::move(here, std::back_inserter(equations));
    }
    return page_script(context, equations, syntax,
                       symbols != nullptr ? symbols->chain.values_at(context.scene.q) : Values());
  }

  int frame_ = 0;  ///< the last step that has been multiplied
  int from_ = 0;   ///< the place of the frame that the product starts from
  FrameProduct product_;
  SymbolsJob<FrameSymbols> symbols_;
};

}  // namespace

ExplorePageType frames_page() {
  return {.info = {.id = "frames",
                   .title = "Link frames",
                   .tip = "Forward kinematics: the frames multiplied one at a time",
                   .suits_a_limb = true},
          .make = make_page<FramesPage>,
          .order = 2};
}

}  // namespace iklab
