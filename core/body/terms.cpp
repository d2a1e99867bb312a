#include "core/body/terms.h"

namespace iklab {
namespace {

constexpr double kRadianWeight = 0.3;

/// A link's pose, and if asked its Jacobian over all of the body's variables.
struct LinkMotion {
  Pose pose;
  Jacobian J;

  LinkMotion(const BodyModel& model, int link, const JointVector& q, bool with_jacobian) {
    const Limb& way = model.way_to(link);
    const Posture posture = posture_at(way.chain, way.gather(q));
    pose = posture.tool;
    if (!with_jacobian) return;
    const Jacobian own = geometric_jacobian(way.chain, posture);
    J.setZero(6, q.size());
    for (int i = 0; i < way.chain.dof(); ++i) J.col(way.columns[i]) = own.col(i);
  }
};

/// The angle about the line from shoulder to hand, from the elbow to the pole. Moving that line turns both.
double swivel_error(const BodyModel& model, const Term& term, const JointVector& q, LinkMotion& hand) {
  const bool moves = hand.J.cols() > 0;
  const LinkMotion shoulder(model, term.other, q, moves), elbow(model, term.elbow, q, moves);
  const Vec3 line = hand.pose.p - shoulder.pose.p, axis = line.normalized();
  const Vec3 to_elbow = elbow.pose.p - shoulder.pose.p, to_pole = term.target.p - shoulder.pose.p;
  const bool is_defined =
      std::min({across(axis, to_elbow).norm(), across(axis, to_pole).norm(), line.norm()}) > 1e-4 * model.size();
  for (int i = 0; i < hand.J.cols() && is_defined; ++i) {
    const auto turning = [&](const Vec3& arm, const Vec3& velocity) {
      const Vec3 of_line =
          shoulder.J.col(i).tail<3>() + arm.dot(axis) / line.norm() * (hand.J.col(i) - shoulder.J.col(i)).tail<3>();
      return axis.cross(arm).dot(velocity - of_line) / across(axis, arm).squaredNorm();
    };
    hand.J(0, i) = turning(to_elbow, elbow.J.col(i).tail<3>()) - turning(to_pole, Vec3::Zero());
  }
  if (!is_defined) hand.J.setZero();
  return is_defined ? angle_about(axis, to_elbow, to_pole) : 0;
}

}  // namespace

double measure_term(const BodyModel& model, const Term& term, const JointVector& q, Rows* rows) {
  LinkMotion link(model, term.link, q, rows != nullptr);
  Vec6 error = Vec6::Zero(), weights = term.weights;
  switch (term.kind) {
    case Term::Kind::Match:
      error = task_error(model.way_to(term.link).chain,
                         {weights.head<3>().isZero() ? TaskKind::Position : TaskKind::Pose}, {term.target}, link.pose);
      break;
    case Term::Kind::Gaze: {
      const Vec3 sight = term.target.p - link.pose.p,
                 way = sight.norm() > 1e-9 ? Vec3(sight.normalized()) : link.pose.x();
      error.head<2>() = (link.pose.R.transpose() * turn_between(link.pose.x(), way)).tail<2>();
      // Moving the eye sideways turns the line of sight too.
      for (int i = 0; i < link.J.cols(); ++i)
        link.J.col(i).head<2>() =
            (link.pose.R.transpose() *
             (link.J.col(i).head<3>() + way.cross(link.J.col(i).tail<3>()) / (sight.norm() + 1e-9)))
                .tail<2>();
      weights.tail<4>().setZero();
      break;
    }
    case Term::Kind::Closure: {
      const LinkMotion other(model, term.other, q, rows != nullptr);
      error.tail<3>() = other.pose.p - link.pose.p;
      link.J -= other.J;
      weights.head<3>().setZero();
      break;
    }
    case Term::Kind::Pole:
      error[0] = swivel_error(model, term, q, link);
      weights.tail<5>().setZero();
      break;
    case Term::Kind::Centre:
      error.tail<3>() = term.target.p - model.centre_of_mass(q, rows != nullptr ? &link.J : nullptr);
      weights.head<3>().setZero();
      weights[5] = 0;
      break;
  }
  weights.head<3>() *= kRadianWeight;
  weights.tail<3>() /= model.size();
  for (int i = 0; i < 6 && rows != nullptr; ++i) {
    if (weights[i] > 0) rows->add(weights[i] * link.J.row(i).transpose(), weights[i] * error[i]);
  }
  return weights.cwiseProduct(error).squaredNorm();
}

JointSet variables_of(const BodyModel& model, const Term& term) {
  if (term.kind == Term::Kind::Centre) return model.whole().every_joint();
  JointSet variables;
  for (const int link : {term.link, term.kind == Term::Kind::Closure ? term.other : term.link}) {
    for (const int column : model.way_to(link).columns) variables.set(column);
  }
  return variables;
}

}  // namespace iklab
