#include "app/views/lessons/course/answer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/views/settings.h"
#include "core/io/result_json.h"
#include "core/io/scene/scene_file.h"
#include "core/io/text/escape.h"
#include "core/io/text/json_reader.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

Response read_response(const JsonNode& node, int dof) {
  constexpr size_t kMaxItems = 2000;
  Response response{.choice = node.has("choice") ? node["choice"].index(1000) : -1,
                    .exported = node.flag("exported", false)};
  if (node.items("typed").size() + node.items("kept").size() > kMaxItems)
    node.fail("this is far more than any step asks for");
  for (const JsonNode& item : node.items("typed")) response.typed.push_back(item.text());
  for (const JsonNode& item : node.items("kept")) {
    const JointVector& q = response.kept.emplace_back(Eigen::Map<const JointVector>(item.numbers(dof).data(), dof));
    if (q.cwiseAbs().maxCoeff() >= kLongestLength) item.fail("a joint's value is too large");
  }
  if (node.has("direction")) response.direction = node["direction"].vec3();
  return response;
}

std::vector<Handed> read_steps(const JsonNode& list, const Lesson& exercise) {
  std::vector<Handed> steps;
  for (const JsonNode& item : list.items()) {
    if (steps.size() == exercise.steps.size()) item.fail("it has more steps than the exercise");
    const Scene scene = read_scene(item["scene"]);
    steps.push_back({scene, read_response(item, static_cast<int>(scene.q.size()))});
  }
  return steps;
}

Json steps_json(const std::vector<Handed>& handed) {
  Json steps = Json::array();
  for (const auto& [scene, response] : handed) {
    Json kept = Json::array();
    for (const JointVector& q : response.kept) kept.push_back(json_list(q));
    steps.push_back({{"typed", response.typed},
                     {"kept", kept},
                     {"choice", response.choice < 0 ? Json() : Json(response.choice)},
                     {"direction", response.direction ? json_list(*response.direction) : Json()},
                     {"exported", response.exported},
                     {"scene", Json::parse(scene_text(scene))}});
  }
  return steps;
}

void write_steps_so_far(const StudentAttempt& attempt, Json& root) {
  const Course& course = attempt.course;
  const int passed = course.index() + (course.is_passed() ? 1 : 0);
  std::vector<Handed> steps(course.handed().begin(), course.handed().begin() + passed);
  if (!course.is_passed()) steps.push_back({attempt.scene, course.response});
  root["passed"] = passed;
  root["steps"] = steps_json(steps);
}

/// Takes the lesson again, through the steps that `write_steps_so_far` wrote.
StudentAttempt replayed(const JsonNode& root, const Lesson& lesson, std::uint64_t seed) {
  Result<Course> course = Course::begin(lesson, seed);
  if (!course) root.fail(course.error().message);
  const std::vector<Handed> steps = read_steps(root["steps"], lesson);
  const int passed = root["passed"].index(count(steps));
  if (steps.empty()) root["steps"].fail("it has no step");
  Scene scene;
  for (int i = 0; i < count(steps); ++i) {
    // A step that no longer passes is where the student goes on from.
    if (i > 0 && !(course->is_passed() && course->next())) break;
    if (steps[i].scene.q.size() != course->puzzle().start.q.size()) root["steps"].fail("this is for another arm");
    scene = steps[i].scene;
    course->response = steps[i].response;
    if (i < passed) course->recheck(steps[i]);
  }
  return {std::move(*course), std::move(scene)};
}

}  // namespace

std::string answer_text(const StudentAttempt& attempt, const std::string& student) {
  return json_document({{"format", "iklab-answer"},
                        {"version", kAnswerVersion},
                        {"exercise", attempt.course.lesson().name},
                        {"student", student},
                        {"steps", steps_json(attempt.answer())}});
}

bool StudentAttempt::is(const Course& other, const Scene& shown) const {
  return course.index() == other.index() && course.is_passed() == other.is_passed() &&
         course.response.says_the_same_as(other.response) && scene == shown;
}

std::uint64_t student_seed(const Lesson& exercise, std::string_view student) {
  std::string name = lower_case(trimmed(student));
  std::erase(name, ' ');
  return text_hash(name, text_hash(exercise.name));
}

std::string attempt_text(const KeptAttempt& kept) {
  Json root = {{"format", "iklab-attempt"},
               {"version", kAttemptVersion},
               {"student", kept.student},
               {"exercise", kept.exercise_source}};
  write_steps_so_far(kept.attempt, root);
  return json_document(root);
}

Result<KeptAttempt> parse_attempt(std::string_view text, const std::string& file) {
  KeptAttempt kept;
  const Result<> read = read_json(text, file, [&](const JsonNode& root) {
    root.expect_format("iklab-attempt", kAttemptVersion, "attempt at an exercise");
    kept.exercise_source = root["exercise"].text();
    kept.student = root["student"].text();
    const Result<Lesson> exercise = parse_lesson(kept.exercise_source, "its exercise");
    if (!exercise) root["exercise"].fail(exercise.error().message);
    kept.attempt = replayed(root, *exercise, student_seed(*exercise, kept.student));
  });
  return read ? Result<KeptAttempt>(std::move(kept)) : read.error();
}

std::string place_in_lesson(const StudentAttempt& attempt) {
  Json root = {{"seed", std::to_string(attempt.course.seed())}};
  write_steps_so_far(attempt, root);
  return json_line(root);
}

Result<StudentAttempt> return_to_place(const Lesson& lesson, std::string_view place) {
  StudentAttempt attempt;
  const Result<> read = read_json(place, "the lesson in hand", [&](const JsonNode& root) {
    attempt = replayed(root, lesson, std::strtoull(root["seed"].text().c_str(), nullptr, 10));
  });
  return read ? Result<StudentAttempt>(std::move(attempt)) : read.error();
}

Result<Grade> grade(const Lesson& exercise, std::string_view answer, const std::string& file) {
  Grade result;
  std::vector<Handed> steps;
  const Result<> read = read_json(answer, file, [&](const JsonNode& root) {
    root.expect_format("iklab-answer", kAnswerVersion, "answer");
    result.student = root["student"].text();
    if (root["exercise"].text() != exercise.name)
      root["exercise"].fail("this answers another exercise, or another version of this one");
    steps = read_steps(root["steps"], exercise);
  });
  if (!read) return read.error();
  Result<Course> course = Course::begin(exercise, student_seed(exercise, result.student));
  if (!course) return error_at(file, 0, course.error().message);
  result.remark = "Not every step was answered.";
  for (const Handed& handed : steps) {
    course->recheck(handed);
    if (!course->is_passed()) return Grade{result.student, result.passed, false, course->verdict->says};
    ++result.passed;
    if (course->is_last()) return Grade{result.student, result.passed, true};
    if (const Result<> moved = course->next(); !moved) return error_at(file, 0, moved.error().message);
  }
  return result;
}

}  // namespace iklab
