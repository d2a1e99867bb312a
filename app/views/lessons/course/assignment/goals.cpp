#include "app/views/lessons/course/assignment/goals.h"

namespace iklab {

std::string Goal::text(int number) const {
  return with_replaced(step.at("text").get<std::string>(), {{"#", std::to_string(number)}});
}

const std::vector<Goal>& goals() {
  static const std::vector<Goal> kGoals = [] {
    std::vector<Goal> all;
    for (const Json& item : Json::parse(goal_files()[0].bytes)) {
      Goal& goal = all.emplace_back(
          Goal{item.at("id"), item.at("group"), item.at("label"), item.value("numbered", ""), item.at("step")});
      goal.is_for_closed_chain = item.value("closed_chain", false);
      const std::string kind = goal.step["check"]["kind"];
      goal.kind = static_cast<Check::Kind>(std::ranges::find(Check::kNames, kind) - Check::kNames.begin());
      for (const Json& name : goal.step.value("controls", Json::array()))
        goal.controls.bits.set(std::ranges::find(kControlNames, name.get<std::string>()) - kControlNames.begin());
    }
    return all;
  }();
  return kGoals;
}

const Goal* goal_named(std::string_view id) {
  const auto goal = std::ranges::find(goals(), id, &Goal::id);
  return goal == goals().end() ? nullptr : &*goal;
}

const Goal* goal_of(const Check& check, bool has_loops) {
  if (check.kind == Check::Kind::Numbers && check.name == "position") return goal_named("tool-position");
  const auto goal = std::ranges::find_if(goals(), [&](const Goal& each) {
    const Json& own = each.step.at("check");
    const bool suits_the_robot = each.is_for_closed_chain == has_loops || each.kind == Check::Kind::Choice;
    return suits_the_robot && each.kind == check.kind && own.value("name", "") == check.name &&
           (!each.numbered.empty() || own.value("number", 1) == check.number);
  });
  return goal == goals().end() ? nullptr : &*goal;
}

}  // namespace iklab
