#include "core/derivation/loop_formulas.h"

#include <fmt/format.h>

#include "core/derivation/formula.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

/// The symbols of a leg with a crank, once it has been solved in the plane in which the crank swings.
struct CrankSymbols {
  Expr u, v;        ///< the leg's end, from the motor
  Expr crank, rod;  ///< the rod as it is seen in that plane
  Expr reach, motor, bend;

  /// The direction of that rod in the plane.
  [[nodiscard]] Expr heading() const { return motor + bend; }
};

/// The triangle of the crank, the rod and the line from the motor to the leg's end. `part` is 0 for its sides and 1 for
/// its angles.
Construction crank_triangle(const CrankSymbols& leg, const Pose& frame, int part) {
  return [=](const SymbolicChain& /*chain*/, const Values& values) {
    const auto term = [](const Expr& side) { return side->symbol->term; };
    const double angle = leg.motor.at(values);
    const Vec3 end = frame * Vec3(leg.u.at(values), leg.v.at(values), 0);
    const Vec3 along = frame.R * Vec3(std::cos(angle), std::sin(angle), 0);
    const Vec3 elbow = frame.p + leg.crank.at(values) * along;
    const std::string number = subscript(leg.motor->symbol->number);
    using Kind = Figure::Kind;
    if (part == 0)
      return Figures{{Kind::Segment, term(leg.reach), "ρ" + number, frame.p, end - frame.p},
                     {Kind::Circle, term(leg.crank), "", frame.p, leg.crank.at(values) * frame.x(), frame.z()},
                     {Kind::Circle, term(leg.rod), "", end, leg.rod.at(values) * frame.x(), frame.z()}};
    return Figures{{Kind::Angle, term(leg.motor), "θ" + number, frame.p, frame.x(), frame.z(), wrap_angle(angle)},
                   {Kind::Angle, term(leg.bend), "β" + number, elbow, along, frame.z(), leg.bend.at(values)}};
  };
}

class LoopWriter {
 public:
  LoopWriter(const MechanismSpec& spec, const Mechanism& mechanism) : lengths_(spec.lengths), mechanism_(mechanism) {
    SymbolicInverse& inverse = made_.inverse;
    inverse.task.kind = mechanism.turns() ? TaskKind::Pose : TaskKind::Position;
    inverse.chain.size = *std::ranges::max_element(lengths_);
    inverse.rotation.resize(3);
    for (int i = 0; i < 3; ++i) {
      const std::string letter(1, "xyz"[i]);
      inverse.position[i] = declare({"p" + letter, letter, Dimension::Length});
    }
    for (int k = 0; k < 9; ++k)
      inverse.rotation[k / 3].push_back(declare(numbered("r", "r", 10 * (k / 3) + k % 3 + 11, Dimension::Number)));
    inverse.angle = declare({"phi", "\\varphi", Dimension::Angle});
    const size_t n = mechanism.motors().size();
    B_.assign(n, std::vector<Expr>(n));
  }

  void four_bar() {
    const auto& [x, y, z] = made_.inverse.position;
    const Expr ground = length("d", "d", lengths_[0]), rocker = length("c", "c", lengths_[3]);
    step("The rocker", "The rocker is c long, and turns about the point (d, 0). The target gives its angle.");
    const Expr angle = let({"psi", "\\psi", Dimension::Angle}, atan2_of(y, x - ground));
    step("The crank and the coupler", "The crank is a long and the coupler b. Their far end is ρ₁ from the motor.");
    const CrankSymbols leg = crank_leg(1, {x, y, length("a", "a", lengths_[1]), length("b", "b", lengths_[2])});
    A_ = {{rocker * sin_of(leg.heading() - angle)}};
    B_[0][0] = leg.crank * sin_of(leg.bend);
  }

  void five_bar() {
    const auto& [x, y, z] = made_.inverse.position;
    const Expr ground = length("d", "d", lengths_[0]);
    for (int i = 1; i <= 2; ++i) {
      step(i == 1 ? "The left leg" : "The right leg",
           fmt::format(
               "Its motor is half of d to the {0} of the origin. Its crank is a{1} long and its rod b{1}, and the "
               "tool is ρ{1} from the motor.",
               i == 1 ? "left" : "right", subscript(i)));
      const Expr u = let(numbered("u", "u", i), i == 1 ? x + ground / 2 : x - ground / 2);
      const CrankSymbols leg = crank_leg(i, {u, y, length(numbered("a", "a", i), lengths_[2 * i - 1]),
                                             length(numbered("b", "b", i), lengths_[2 * i])});
      A_.push_back({cos_of(leg.heading()), sin_of(leg.heading())});
      B_[i - 1][i - 1] = leg.crank * sin_of(leg.bend);
    }
  }

  void delta() {
    const auto& [x, y, z] = made_.inverse.position;
    const Expr base = length("R", "R", lengths_[0]), upper = length("a", "a", lengths_[1]);
    const Expr forearm = length("b", "b", lengths_[2]), platform = length("r", "r", lengths_[3]);
    for (int i = 1; i <= 3; ++i) {
      const Expr bearing = angle_constant(kTurn * (i - 1) / 3);
      const Expr c = i == 1 ? Expr(1) : cos_of(bearing), s = i == 1 ? Expr(0) : sin_of(bearing);
      step(fmt::format("Leg {}", i),
           fmt::format(
               "Its motor is R from the middle, at a bearing of {0}°, and it holds the platform r from the tool. "
               "From the motor, that point is u{1} outward, v{1} down, and w{1} beside the upper arm's plane.",
               120 * (i - 1), subscript(i)));
      const Expr u = let(numbered("u", "u", i), c * x + s * y + platform - base), v = let(numbered("v", "v", i), -z);
      const Expr w = let(numbered("w", "w", i), c * y - s * x);
      step("",
           fmt::format("The forearm is b long, and seen in that plane it is ℓ{0}. With the upper arm a, that leaves "
                       "two links in a plane, which must reach ρ{0}.",
                       subscript(i)))
          .if_unreachable =
          "A negative number has no root: the point is further from the plane than the forearm is long.";
      const Expr seen = let(numbered("l", "\\ell", i), root_of(squared(forearm) - squared(w)));
      const CrankSymbols leg = crank_leg(i, {u, v, upper, seen});
      const Expr outward = seen * cos_of(leg.heading());
      A_.push_back({(c * outward - s * w) / forearm, (s * outward + c * w) / forearm,
                    -(seen * sin_of(leg.heading()) / forearm)});
      B_[i - 1][i - 1] = upper * seen * sin_of(leg.bend) / forearm;
    }
  }

  void stewart() {
    for (int i = 1; i <= 6; ++i) prismatic_leg(i);
  }

  LoopFormulas finish() {
    for (int slot = 0; slot < count_working_slots(mechanism_); ++slot) {
      // An elbow that bends forward leaves its crank behind the line to the leg's end.
      std::vector<int> signs = crank_sides(mechanism_, slot);
      for (int& sign : signs) sign = -sign;
      made_.modes.push_back({signs.empty() ? "only" : working_mode_name(mechanism_, slot), signs});
    }
    made_.jacobians = {"The Jacobians",
                       "A times the platform's velocity equals B times the motors' speeds. B loses rank at a type I "
                       "singularity, and A at type II.",
                       {{"A", "A", A_}, {"B", "B", B_}}};
    return std::move(made_);
  }

 private:
  static Symbol numbered(const std::string& name, const std::string& tex, int number,
                         Dimension dimension = Dimension::Length) {
    return {name + std::to_string(number), fmt::format("{}_{{{}}}", tex, number), dimension};
  }
  Expr declare(Symbol symbol, double value = 0) {
    if (symbol.dimension != Dimension::Number && symbol.term.empty()) symbol.term = "loop " + symbol.name;
    return made_.inverse.chain.algebra.declare(std::move(symbol), value);
  }
  Expr length(Symbol symbol, double value) {
    symbol.role = Symbol::Role::Constant;
    return made_.inverse.chain.lengths.emplace_back(declare(std::move(symbol), value));
  }
  Expr length(const std::string& name, const std::string& tex, double value) {
    return length({name, tex, Dimension::Length}, value);
  }
  Expr motor(int number, Dimension dimension) {
    Symbol symbol = numbered("q", dimension == Dimension::Angle ? "\\theta" : "d", number, dimension);
    symbol.role = Symbol::Role::Joint;
    symbol.number = number;
    made_.inverse.chain.variables.push_back({declare(std::move(symbol))});
    return made_.inverse.chain.variables.back().symbol;
  }

  InverseStep& step(std::string title, std::string says) {
    return made_.inverse.steps.emplace_back(InverseStep{.title = std::move(title), .says = std::move(says)});
  }
  InverseStep& latest() { return made_.inverse.steps.back(); }
  Expr let(Symbol symbol, const Expr& formula) {
    latest().lines.push_back({declare(std::move(symbol)), formula});
    return latest().lines.back().name;
  }
  [[nodiscard]] const Mechanism::Leg& driven_leg(int number) const {
    return mechanism_.legs()[number - 1 + (mechanism_.hinge() ? 1 : 0)];
  }

  /// Two links in a plane, as for a planar arm. `leg` comes with its end and its two lengths.
  CrankSymbols crank_leg(int number, CrankSymbols leg) {
    const std::string index = subscript(number);
    leg.reach = let(numbered("rho", "\\rho", number), root_of(squared(leg.u) + squared(leg.v)));
    leg.bend = declare(numbered("beta", "\\beta", number, Dimension::Angle));
    leg.motor = motor(number, Dimension::Angle);
    const Pose frame = crank_of(driven_leg(number))->frame;

    step("", fmt::format("The two links and ρ{0} make a triangle, so the law of cosines gives the elbow's bend β{0}.",
                         index));
    const Expr cosine = let(numbered("k", "k", number, Dimension::Number),
                            (squared(leg.reach) - squared(leg.crank) - squared(leg.rod)) / (2 * leg.crank * leg.rod));
    latest().lines.back().meaning = "\\cos " + leg.bend->symbol->tex;
    latest().cosine = cosine;
    latest().constructions = {crank_triangle(leg, frame, 0)};

    step("", "One cosine, two angles: the elbow is out or in. Here the working modes part.").if_unreachable =
        "No angle has a cosine above 1 or below −1.";
    const Expr sign = made_.inverse.signs.emplace_back(
        made_.inverse.chain.algebra.declare({fmt::format("sign{}", number), "\\pm", Dimension::Number,
                                             fmt::format("sign {}", number - 1), Symbol::Role::Sign},
                                            1));
    latest().lines = {{leg.bend, sign * call(Function::Acos, {cosine})}};

    step("", "Aim the motor at the point, then turn it back by the bend's swing.");
    const Expr swing = atan2_of(leg.rod * sin_of(leg.bend), leg.crank + leg.rod * cos_of(leg.bend));
    latest().lines = {{leg.motor, atan2_of(leg.v, leg.u) - swing, leg.motor}};
    latest().constructions = {crank_triangle(leg, frame, 1)};
    latest().essential = mechanism_.plane() || number == 1;
    return leg;
  }

  /// The leg is the vector from its foot to its anchor, and the motor sets that vector's length.
  void prismatic_leg(int number) {
    const Mechanism::Leg& leg = driven_leg(number);
    const Vec3 at = leg.limb.chain.joints[0].origin.p;
    const auto coordinate = [&](char point, int axis, double value) {
      return length(fmt::format("{}{}{}", point, number, "xy"[axis]),
                    fmt::format("{}_{{{}{}}}", point, number, "xy"[axis]), value);
    };
    const std::array<Expr, 3> foot = {coordinate('a', 0, at.x()), coordinate('a', 1, at.y()), Expr(0)};
    const std::array<Expr, 2> anchor = {coordinate('b', 0, leg.anchor.x()), coordinate('b', 1, leg.anchor.y())};
    step(fmt::format("Leg {}", number),
         fmt::format("Its foot is at a{0} on the ground, and its anchor at b{0} on the platform. The vector between "
                     "them is p + R b{0} − a{0}, and the motor sets its length.",
                     subscript(number)));
    const SymbolicInverse& inverse = made_.inverse;
    std::array<Expr, 3> rod, arm;
    for (int k = 0; k < 3; ++k) {
      const std::string letter(1, "uvw"[k]);
      rod[k] = let(numbered(letter, letter, number), inverse.position[k] + inverse.rotation[k][0] * anchor[0] +
                                                         inverse.rotation[k][1] * anchor[1] - foot[k]);
      arm[k] = foot[k] - inverse.position[k];  // a line has the same moment from any of its points
    }
    const Expr d = motor(number, Dimension::Length);
    latest().lines.push_back({d, root_of(squared(rod[0]) + squared(rod[1]) + squared(rod[2]))});
    latest().constructions = {[=](const SymbolicChain& /*chain*/, const Values& values) {
      const Vec3 span(rod[0].at(values), rod[1].at(values), rod[2].at(values));
      return Figures{{Figure::Kind::Segment, d->symbol->term, "d" + subscript(number), at, span}};
    }};
    latest().essential = true;
    A_.push_back({rod[0] / d, rod[1] / d, rod[2] / d});
    for (int k = 0; k < 3; ++k)
      A_.back().push_back((arm[(k + 1) % 3] * rod[(k + 2) % 3] - arm[(k + 2) % 3] * rod[(k + 1) % 3]) / d);
    B_[number - 1][number - 1] = 1;
  }

  const std::vector<double>& lengths_;
  const Mechanism& mechanism_;
  LoopFormulas made_;
  ExprMatrix A_, B_;
};

JointVector motors_in(const Mechanism& mechanism, const JointVector& q) { return q(mechanism.motors()); }

const std::vector<int>& signs_of_mode(const LoopFormulas& formulas, const Mechanism& mechanism, const JointVector& q) {
  return formulas.modes[mechanism.turns() ? 0 : mechanism.working_slot(q)].sides;
}

/// A delta's forearm that lies along its motor's axis has no length in the leg's plane, and a cosine divides by that.
bool write_finite_steps(SymbolicInverse inverse, const DerivationOptions& options, Derivation& derivation) {
  Values values = derivation.values;
  inverse.evaluate(values);
  const auto is_undefined = [&](const InverseStep& step) {
    return step.cosine && !std::isfinite(step.cosine->at(values));
  };
  const auto undefined = std::ranges::find_if(inverse.steps, is_undefined);
  if (undefined == inverse.steps.end() || options.style == MathStyle::Symbolic)
    return write_steps(inverse, options, derivation);
  inverse.steps.erase(undefined, inverse.steps.end());
  if (write_steps(inverse, options, derivation))
    derivation.steps.push_back(
        {.says = "The forearm lies along the motor's axis, so there is no triangle to solve.", .fails = true});
  return false;
}

DerivationStep motors_answer(const SymbolicInverse& inverse, const JointVector& motors,
                             const DerivationOptions& options) {
  if (options.style == MathStyle::Symbolic) {
    if (inverse.signs.empty()) return {.says = "That gives every motor, with no choice of working mode."};
    return {.says = fmt::format("That gives every motor. Each ± is a choice, so there are up to {} working modes.",
                                1 << inverse.signs.size())};
  }
  DerivationStep answer{.title = "The answer", .says = "Each leg gives one motor."};
  for (int i = 0; i < motors.size(); ++i) {
    const Expr& symbol = inverse.chain.variables[i].symbol;
    const auto written = symbol->symbol->dimension == Dimension::Angle ? tex_angle : tex_length;
    answer.formulas.push_back(print(symbol, {.syntax = Syntax::Latex, .marks_terms = true}) + " = " +
                              written(motors[i], options.units));
  }
  return answer;
}

}  // namespace

LoopFormulas loop_formulas(const MechanismSpec& spec, const Mechanism& mechanism) {
  LoopWriter writer(spec, mechanism);
  switch (spec.kind) {
    case MechanismSpec::Kind::FourBar: writer.four_bar(); break;
    case MechanismSpec::Kind::FiveBar: writer.five_bar(); break;
    case MechanismSpec::Kind::Delta: writer.delta(); break;
    case MechanismSpec::Kind::Stewart: writer.stewart(); break;
  }
  return writer.finish();
}

Values LoopFormulas::values_at(const Mechanism& mechanism, const Pose& tool, const JointVector& q) const {
  Values values = inverse.givens({tool}, motors_in(mechanism, q), signs_of_mode(*this, mechanism, q));
  inverse.evaluate(values);
  return values;
}

Derivation work_out(const LoopFormulas& formulas, const Mechanism& mechanism, const Pose& target, const JointVector& q,
                    const DerivationOptions& options) {
  const SymbolicInverse& inverse = formulas.inverse;
  const JointVector near = motors_in(mechanism, q);
  Derivation derivation{.signs = options.signs.empty() ? signs_of_mode(formulas, mechanism, q) : options.signs};
  derivation.values = inverse.givens({target}, near, derivation.signs);
  const bool is_reached = write_finite_steps(inverse, options, derivation);
  if (!derivation.steps[0].fails)
    derivation.steps[0].says.insert(0, mechanism.turns()   ? "The target is at p = (x, y, z), with the rotation R. "
                                       : mechanism.plane() ? "The target is at (x, y). "
                                                           : "The target is at (x, y, z). ");
  if (!is_reached) return derivation;
  // The crank's steps know nothing of the rocker, which holds the tool on a circle.
  if (mechanism.hinge() && options.style != MathStyle::Symbolic && mechanism.working_modes(target, q).empty()) {
    derivation.steps.push_back(
        {.says = "The target is not on the rocker's circle, so the loop cannot close.", .fails = true});
    return derivation;
  }
  JointVector motors = inverse.joints(derivation.values);
  for (int i = 0; i < motors.size() && !mechanism.turns(); ++i) motors[i] = near[i] + wrap_angle(motors[i] - near[i]);
  derivation.q = motors;
  derivation.steps.push_back(motors_answer(inverse, motors, options));
  return derivation;
}

Derivation document_of(const LoopFormulas& formulas, Derivation worked, const Units& units) {
  Derivation document = std::move(worked);
  document.steps.insert(document.steps.begin(), symbols_step(formulas.inverse.chain, "", units));
  if (!formulas.inverse.signs.empty())
    document.steps.push_back(signs_step("The working modes", "working mode", formulas.modes));
  document.steps.push_back(part_step(formulas.jacobians, units));
  return document;
}

}  // namespace iklab
