#include "core/library/chain_request.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ik/iterative/method.h"

namespace iklab {
namespace {

MethodSettings method_settings_of(const Kinematics::Options& options) {
  constexpr int kMostRecordedSteps = 10000;
  // A solution is exact to 1e-9 whatever finds it, which takes a method that creeps many steps.
  MethodSettings settings{.tolerance = 1e-10, .max_iterations = options.steps.value_or(kMostRecordedSteps)};
  settings.damping = options.damping.value_or(settings.damping);
  if (options.step_size) settings.step_size = settings.gradient_step = *options.step_size;
  if (settings.max_iterations < 1 || settings.max_iterations > kMostRecordedSteps)
    throw std::invalid_argument(fmt::format("a method may take from 1 to {} steps", kMostRecordedSteps));
  if (!(settings.step_size > 0 && is_moderate(settings.step_size)))
    throw std::invalid_argument("the step size must be a finite number above zero");
  if (!(settings.damping >= 0 && is_moderate(settings.damping)))
    throw std::invalid_argument("the damping must be finite, and cannot be negative");
  return settings;
}

}  // namespace

int checked_joint_name(const Chain& chain, const std::string& name) {
  const std::optional<int> joint = chain.find_variable(name);
  if (!joint)
    throw std::invalid_argument(fmt::format("there is no joint \"{}\"; the joints are {}", name, joint_names(chain)));
  return *joint;
}

ChainRequest::ChainRequest(const PreparedRobot& robot, const Kinematics::Options& options)
    : how(robot.scene.solver_options()) {
  query.q = options.near.empty() ? robot.scene.q : robot.checked_joints(options.near);
  query.limits_on = robot.scene.limits_on;
  query.collider = robot.collider();
  for (const auto& [name, value] : options.locks) {
    const int joint = checked_joint_name(robot.chain(), name);
    query.q[joint] = value;
    how.locked.set(joint);
  }
  if (!std::all_of(query.q.begin(), query.q.end(), is_moderate))
    throw std::invalid_argument("a joint's value must be finite, and within 1000 km or a million radians");
  if (options.tolerance) {
    query.tolerance = Tolerance{(*options.tolerance)[0], (*options.tolerance)[1]};
    if (!std::ranges::all_of(*options.tolerance, [](double value) { return value >= 0 && is_moderate(value); }))
      throw std::invalid_argument("a tolerance must be finite, and cannot be negative");
  }
  how.search_only = !options.method.empty() && options.method != "auto";
  how.method = method_named(options.method);
  if (how.search_only && how.method == nullptr && options.method != "search")
    throw std::invalid_argument(fmt::format("there is no method \"{}\"; the methods are search, {}", options.method,
                                            fmt::join(Kinematics::method_names(), ", ")));
  if (how.method != nullptr) {
    how.settings = method_settings_of(options);
  } else if (options.steps || options.step_size || options.damping) {
    throw std::invalid_argument("steps, a step size and damping are for a textbook method, such as dls");
  }
}

}  // namespace iklab
