#include "app/robot/dexterity_text.h"
#include "app/robot/panels/panels.h"
#include "core/derivation/digits.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

/// The verdict, and where the arm's branches have names, the bend that is nearest to vanishing.
std::string singularity_sentence(const FrameContext& context) {
  const Derived& derived = context.derived;
  const std::string verdict(derived.analysis->dexterity.verdict());
  const Bend* flattest = nullptr;
  for (const Bend& bend : derived.analysis->bends) {
    if (bend.kind != Bend::Kind::Tool && (flattest == nullptr || std::abs(bend.sine) < std::abs(flattest->sine)))
      flattest = &bend;
  }
  const bool is_clear = derived.analysis->dexterity.clearance >= Dexterity::kNearSingular;
  const int ways = derived.analysis->dexterity.singular_values.size();
  if (ways < (context.chain.plane ? 2 : 3)) return "This arm only ever moves in " + counted(ways, "direction") + ".";
  if (flattest == nullptr ||
      (!is_clear && std::abs(flattest->sine) > (flattest->kind == Bend::Kind::Shoulder ? 0.3 : 0.6)) ||
      (is_clear && (derived.analysis->bends.size() > 1 || flattest->kind == Bend::Kind::Prismatic)))
    return verdict + (is_clear                                            ? ": it moves freely every way."
                      : derived.analysis->dexterity.clearance < kSingular ? ": one direction is lost."
                                                                          : ": one direction is slow.");
  if (flattest->kind == Bend::Kind::Shoulder) return verdict + ": the shoulder. The arm ends near axis 1.";
  if (flattest->kind == Bend::Kind::Prismatic) return verdict + ": the prismatic joint is drawn in to its axis.";
  const std::string part = flattest->kind == Bend::Kind::Wrist ? "wrist" : "elbow",
                    flat = flattest->words[2].ends_with("folded") ? "folded" : "straight";
  if (flattest->side() == 2) return verdict + ": the " + part + " is " + flat + ".";
  const double angle = std::asin(std::min(1.0, std::abs(flattest->sine)));
  const Unit& unit = context.scene.units.angle;
  return verdict + ": the " + part + " is " + format_gap(angle, unit) + " from " + flat + ".";
}

/// Only for a position in a plane are they the radii of the ellipse that is drawn.
bool explains_sigma(const FrameContext& context) {
  return context.chain.plane && context.scene.target().task == TaskKind::Position &&
         context.analysis->dexterity.singular_values.size() == 2 && context.shown.links_to_pages;
}

constexpr float kBarHeight = 16;

/// Many values go in two columns, to leave the room to the list of branches.
int bar_rows(int values) { return values > 3 ? (values + 1) / 2 : values; }

}  // namespace

void singularity_gauge(const std::string& label, double clearance, const std::string& tip) {
  const Palette& p = ui::palette();
  const Rect place = ui::area(label, {ui::room(), px(18)}, tip).rect;
  // A square root spreads out the end that matters.
  const auto at = [&](double value) {
    return Pixel(std::lerp(place.min.x + px(8), place.max.x - px(8), static_cast<float>(std::sqrt(value))),
                 place.centre().y);
  };
  const Pixel apart(px(5), 0);
  ui::draw_marks({Fill{capsule(at(0) - apart, at(Dexterity::kAlmostSingular) - apart, px(4)), rgb(0xD9645C)},
                  Fill{capsule(at(Dexterity::kAlmostSingular) + apart, at(Dexterity::kNearSingular) - apart, px(4)),
                       rgb(0xEDB23F)},
                  Fill{capsule(at(Dexterity::kNearSingular) + apart, at(1) + apart, px(4)), rgb(0x57A77F)},
                  Disc{at(clearance), px(7.5F), p.panel, p.text, px(2)}},
                 place);
}

float singularity_panel_height(const FrameContext& context) {
  return px(explains_sigma(context) ? 150 : 84) +
         px(kBarHeight) * static_cast<float>(bar_rows(context.analysis->dexterity.singular_values.size()));
}

void singularity_panel(const FrameContext& context, Commands& commands) {
  const Palette& p = ui::palette();
  const auto& sigma = context.analysis->dexterity.singular_values;
  if (ui::section("Singularity", !context.shown.links_to_pages ? "" : "Why?##Explain the singularity",
                  "Name it, and show the joints at fault and the direction that is lost"))
    commands.view.page = "singularity";
  ui::gap(-3);
  const std::string sentence = singularity_sentence(context);
  const TextStyle style = ui::measure(sentence, TextStyle::Body).x > ui::room() ? TextStyle::Small : TextStyle::Body;
  ui::text_in(ui::area("Singularity verdict", {ui::room(), px(19)}, sentence).rect, 0, sentence, p.text,
              ui::measure(sentence, style).x > ui::room() ? TextStyle::Script : style);
  const double clearance = context.analysis->dexterity.clearance;
  singularity_gauge(
      "Singularity gauge", clearance,
      "The least singular value over the greatest, with lengths scaled by the arm's size: " +
          with_minus(format_significant(context.analysis->dexterity.is_singular() ? 0 : clearance, 2)) +
          ". At 0 the tool has lost a direction, and near 0 the joints must turn very fast to move it that way.");

  const int rows = bar_rows(sigma.size());
  const Rect place = ui::area("Singular values", {ui::room(), px(kBarHeight) * static_cast<float>(rows)},
                              "The Jacobian's singular values: the tool's speed along each of its principal "
                              "directions, in metres and radians, for joint speeds of unit length.")
                         .rect;
  const float width = rows < sigma.size() ? place.size().x / 2 - px(8) : place.size().x;
  for (int i = 0; i < sigma.size(); ++i) {
    const Pixel corner(i < rows ? place.min.x : place.max.x - width,
                       place.min.y + px(kBarHeight) * static_cast<float>(i % rows));
    const Rect row{corner, corner + Pixel(width, px(kBarHeight))};
    const Pixel start(row.min.x + px(27), row.centre().y);
    const float length =
        (width - px(sigma[0] < 0.1 ? 84 : 76)) * static_cast<float>(sigma[0] > 0 ? sigma[i] / sigma[0] : 0);
    ui::text_in(row, 0, "σ" + subscript(i + 1), p.muted, TextStyle::Small);
    ui::draw_marks({Fill{capsule(start, start + Pixel(length, 0), px(4)), mixed(p.panel, p.accent, 0.62F)}}, row);
    ui::text_in(row, 1, singular_value_text(context.analysis->dexterity, i), p.text, TextStyle::Small);
  }
  if (explains_sigma(context))
    ui::caption(
        "σ₁ and σ₂ are the half-axes of the velocity ellipse: the tool's fastest and slowest speeds, in m/s, when the "
        "joints together move at 1 rad/s.");
}

}  // namespace iklab
