#include "core/ik/batch/batch_answers.h"

namespace iklab {

void BatchAnswers::clear() {
  targets.clear();
  first.resize(1);
  solutions.clear();
  q.clear();
}

void BatchAnswers::append(const IkResult& result, const BatchNamer::Names& names) {
  targets.push_back(
      {static_cast<std::uint8_t>(result.status), static_cast<std::uint8_t>(result.method), result.complete});
  const size_t dof = names.empty() ? 0 : result.solutions[0].q.size();
  solutions.resize(solutions.size() + names.size());
  q.resize(q.size() + dof * names.size());
  OfSolution* facts = solutions.data() + solutions.size() - names.size();
  double* joints = q.data() + q.size() - dof * names.size();
  for (const auto& [index, code] : names) {
    const Solution& found = result.solutions[index];
    *facts++ = {found.position_error,
                found.orientation_error,
                code,
                static_cast<std::uint8_t>(found.family_dimension),
                found.exactness,
                found.within_limits,
                found.singular,
                found.contact.clearance < 0};
    joints = std::copy_n(found.q.data(), dof, joints);
  }
  first.push_back(static_cast<std::int64_t>(solutions.size()));
}

void BatchAnswers::append(const BatchAnswers& more) {
  const std::int64_t before = first.back();
  targets.insert(targets.end(), more.targets.begin(), more.targets.end());
  for (size_t i = 1; i < more.first.size(); ++i) first.push_back(before + more.first[i]);
  solutions.insert(solutions.end(), more.solutions.begin(), more.solutions.end());
  q.insert(q.end(), more.q.begin(), more.q.end());
}

}  // namespace iklab
