#include <fmt/format.h>

#include <regex>
#include <set>

#include "app/views/lessons/course/assignment/draft.h"
#include "app/views/lessons/course/givens.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

Result<Course> closed_chain_question(const char* preset, const std::string& goal, std::uint64_t student) {
  QuestionDraft question{.scene = scene_for_question(preset_scene(preset))};
  question.choose(*goal_named(goal));
  const Result<Step> step = proven_question(question);
  return step ? Course::begin({.kind = Lesson::Kind::Assignment, .steps = {*step}}, student) : step.error();
}

/// The numbers in the card's lines, but for its notes.
std::vector<double> numbers_on_the_card(const Course& course) {
  const std::regex number(R"(-?[0-9]+\.?[0-9]*)");
  std::vector<double> found;
  for (const GivenLine& line : given_lines(course.step(), course.puzzle())) {
    const std::string text = line.is_note ? "" : with_replaced(line.text, {{"−", "-"}});
    for (std::sregex_iterator at(text.begin(), text.end(), number), end; at != end; ++at)
      found.push_back(std::stod(at->str()));
  }
  return found;
}

Verdict verdict_on_typing(Course course, const std::vector<double>& values) {
  for (const double value : values) course.response.typed.push_back(fmt::format("{:.3f}", value));
  course.check(course.puzzle().start);
  return *course.verdict;
}

TEST(ClosedChainQuestions, OfMotorAnglesAreAnsweredFromTheCardByTheLawOfCosines) {
  std::set<std::vector<double>> cards;
  for (int student = 0; student < 12; ++student) {
    const Course course = *closed_chain_question("five-bar", "loop-motors", student);
    const std::vector<double> card = numbers_on_the_card(course);
    ASSERT_EQ(card.size(), 7);
    ASSERT_EQ(course.puzzle().branch, "out out");
    cards.insert(card);
    const auto motor = [&](double side, double way) {
      const Vec2 span(card[5] - side * card[0] / 2, card[6]);
      const double cosine = (square(card[1]) + span.squaredNorm() - square(card[2])) / (2 * card[1] * span.norm());
      return to_degrees(std::atan2(span.y(), span.x()) - side * way * std::acos(cosine));
    };
    EXPECT_EQ(verdict_on_typing(course, {motor(-1, 1), motor(1, 1) - 360}).kind, Verdict::Kind::Right);
    const Verdict other = verdict_on_typing(course, {motor(-1, 1), motor(1, -1)});
    EXPECT_THAT(other.says, HasSubstr("working mode out in"));
    EXPECT_EQ(other.credit, 0.5);
    EXPECT_EQ(verdict_on_typing(course, {motor(-1, 1) + 1, motor(1, 1) - 1}).credit, 0);
    EXPECT_THAT(verdict_on_typing(course, {to_radians(motor(-1, 1)), to_radians(motor(1, 1))}).says,
                HasSubstr("radians"));
  }
  EXPECT_GT(cards.size(), 10);
}

TEST(ClosedChainQuestions, OfAssemblyModesAreAnsweredByMeetingTwoCircles) {
  const Course course = *closed_chain_question("five-bar", "loop-assembly-modes", 5);
  const std::vector<double> card = numbers_on_the_card(course);
  const auto elbow = [&](double side, double degrees) -> Vec2 {
    return {side * card[0] / 2 + card[1] * std::cos(to_radians(degrees)), card[1] * std::sin(to_radians(degrees))};
  };
  const Vec2 left = elbow(-1, card[5]), apart = elbow(1, card[6]) - left;
  const Vec2 half = std::sqrt(square(card[2]) - apart.squaredNorm() / 4) * apart.unitOrthogonal();
  const Vec2 one = left + apart / 2 + half, other = left + apart / 2 - half;
  EXPECT_EQ(verdict_on_typing(course, {one.x(), one.y(), other.x(), other.y()}).credit, 1);
  EXPECT_EQ(verdict_on_typing(course, {other.x(), other.y(), one.x(), one.y()}).credit, 1);
  EXPECT_EQ(verdict_on_typing(course, {one.x(), one.y(), one.x(), one.y()}).credit, 0.5);
}

TEST(ClosedChainQuestions, OfReachingWantTheNamedModeAndAClosedLoop) {
  const Course course = *closed_chain_question("five-bar", "loop-reach", 3);
  const Mechanism mechanism = ParallelIk(*course.puzzle().start.robot).mechanism();
  const auto verdict_at = [&](const JointVector& q) {
    const Response response{.kept = {q}};
    return judge({course.step().check, course.puzzle(), course.puzzle().start, response}).kind;
  };
  for (const Branch& mode : mechanism.working_modes(course.puzzle().points[0].target.pose, course.puzzle().start.q)) {
    EXPECT_EQ(verdict_at(mode.solution.q) == Verdict::Kind::Right, mode.name() == "out out");
    JointVector torn = mode.solution.q;
    torn[mechanism.motors()[1]] += 0.1;
    EXPECT_NE(verdict_at(torn), Verdict::Kind::Right);
  }
}

TEST(ClosedChainQuestions, OnPaperGiveStudentsTheirOwnNumbersOnEveryMechanism) {
  for (const char* preset : {"four-bar", "five-bar", "delta", "stewart"}) {
    for (const std::string goal : {"loop-motors", "loop-working-modes", "loop-count", "loop-assembly-modes"}) {
      SCOPED_TRACE(preset + goal);
      const Result<Course> course = closed_chain_question(preset, goal, 1);
      if (preset + goal == "stewartloop-assembly-modes") {
        EXPECT_THAT(refusal(course), HasSubstr("only by search"));
        continue;
      }
      ASSERT_TRUE(course) << refusal(course);
      EXPECT_LT(course->turns(course->puzzle().start)[0].draw, Course::kOwnNumbers);
    }
  }
}

}  // namespace
}  // namespace iklab
