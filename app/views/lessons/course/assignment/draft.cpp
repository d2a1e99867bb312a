#include "app/views/lessons/course/assignment/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/views/settings.h"
#include "core/editor/editor.h"
#include "core/ik/prioritized/body_model.h"
#include "core/io/scene/scene_file.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

using Asked = Check::Kind;

/// The parts of a setup that depend on the scene, or on the controls that the teacher has chosen.
void fit_setup(const QuestionDraft& question, Json& setup) {
  const Scene& scene = question.scene->scene;
  const Asked kind = question.goal->kind;
  if (!scene.body && (kind == Asked::Reach || kind == Asked::Singular))
    setup["forward"] = !question.controls.has(Control::Target) && !question.controls.has(Control::Ghosts);
  if (kind == Asked::Clear && scene.world.obstacles.empty()) setup["obstacle_at"] = (scene.chain().dof() + 1) / 2;
  if (kind == Asked::PlantedReach && scene.body && !scene.targets.empty()) {
    const Vec3& hand = scene.targets[0].goal.pose.p;
    const double step = BodyModel(*scene.robot).size() / 100;
    setup["points"][0]["at"] = {{hand.x() + 10 * step, hand.x() + 16 * step, step}, hand.y(), hand.z()};
  }
  if (question.is_varied())
    setup.update({{"vary_joints", question.vary_joints}, {"vary_lengths", question.vary_lengths}});
  setup["scene"] = question.scene->json;
}

Json question_json(const QuestionDraft& question) {
  const Goal& goal = *question.goal;
  const Scene& scene = question.scene->scene;
  Json step = goal.step;
  Json& check = step["check"];
  if (goal.kind == Asked::ToolPosition && !scene.body && !is_plain_planar(scene))
    check = {{"kind", "numbers"}, {"name", "position"}};
  if (!goal.numbered.empty()) check["number"] = question.number;
  if (question.convention == DhConvention::Modified) check["convention"] = "modified";
  for (const std::string& option : question.options) {
    if (goal.kind == Asked::Choice && !trimmed(option).empty()) check["options"].push_back({{"text", option}});
  }
  step["text"] = trimmed(question.text).empty() ? goal.text(question.number) : question.text;
  if (!trimmed(question.hint).empty()) step["hints"] = {question.hint};
  step["points"] = question.points;
  step["controls"] = controls_json(question.controls);
  step["show"].push_back("shapes");
  if (question.controls.has(Control::Ghosts)) step["show"].push_back("ghosts");
  fit_setup(question, step["setup"]);
  return step;
}

/// Of what is asked, which leaves out the words and the points.
std::vector<std::uint64_t> question_hashes(const AssignmentDraft& draft) {
  std::vector<std::uint64_t> hashes;
  for (const QuestionDraft& question : draft.questions) {
    const nlohmann::json step = question_json(question);  // with its keys in order
    hashes.push_back(text_hash(json_line(nlohmann::json{step["setup"], step["check"], step["controls"]})));
  }
  return hashes;
}

std::string name_from(std::vector<std::uint64_t> hashes) {
  std::ranges::sort(hashes);
  return fmt::format("assignment-{:08x}", text_hash(fmt::format("{}", fmt::join(hashes, " "))) >> 32);
}

std::string lesson_text(const AssignmentDraft& draft) {
  const std::vector<std::uint64_t> hashes = question_hashes(draft);
  Json questions = Json::array();
  for (int i = 0; i < count(hashes); ++i) {
    questions.push_back(question_json(draft.questions[i]));
    questions.back()["slot"] = std::ranges::count_if(hashes, [&](std::uint64_t other) { return other < hashes[i]; }) +
                               std::count(hashes.begin(), hashes.begin() + i, hashes[i]);
  }
  return json_document({{"format", "iklab-lesson"},
                        {"version", kLessonVersion},
                        {"name", name_from(hashes)},
                        {"title", draft.title},
                        {"feedback", draft.gives_feedback},
                        {"questions", questions}});
}

/// What can be said without solving it.
std::optional<std::string> why_unfinished(const QuestionDraft& question) {
  const Scene& scene = question.scene->scene;
  const Permissions& controls = question.controls;
  const Asked kind = question.goal->kind;
  const auto is_written = [](const std::string& text) { return !trimmed(text).empty(); };
  if (std::max(question.text.size(), question.hint.size()) > kLongestText)
    return fmt::format("A text may be {} bytes long.", kLongestText);
  if (kind == Asked::Choice && (!is_written(question.text) || !is_written(question.options[0]) ||
                                std::ranges::count_if(question.options, is_written) < 2))
    return "Write the question, its right answer and at least one wrong one.";
  if (kind == Asked::Choice) return std::nullopt;
  const bool has_loops = scene.body && scene.body->mechanism;
  if (question.goal->is_for_closed_chain != has_loops)
    return has_loops ? "The scene is of a closed chain. Choose what is asked again."
                     : "This needs a scene of a closed chain.";
  if (has_loops) return std::nullopt;
  const bool needs_body = kind == Asked::PlantedReach;
  if (needs_body != scene.body.has_value())
    return needs_body ? "This needs a scene of a whole body."
                      : "This is about one chain, and the scene is of a whole body.";
  if ((kind == Asked::Reach || kind == Asked::AllowedCount || kind == Asked::Singular) &&
      !controls.has(Control::Joints) && !controls.has(Control::Target))
    return "For this goal, the student must be able to move the joints or the target.";
  if (kind == Asked::Cover && scene.reach_set.targets.empty())
    return "Add the poses to cover first, on the drawer's Reach study page.";
  if (kind == Asked::Follow && scene.path.empty()) return "Make a path first, in the Motion view.";
  if (question.goal->id == "reach-on-branch") {
    const Editor editor(scene);
    const Branches& branches = editor.derived().result.branches;
    if (!branches.empty() && branches[0].bends.empty())
      return "This arm's branches have only letters, which change from one target to another.";
  }
  return std::nullopt;
}

std::string as_sentence(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text.ends_with('.') ? text : text + ".";
}

QuestionDraft read_question(const JsonNode& node, std::shared_ptr<const QuestionScene> scene) {
  QuestionDraft question{goal_named(node["goal"].text()), std::move(scene), node.text("text"), node.text("hint"),
                         std::clamp(node.number("points", 1), 0.0, 1000.0)};
  if (question.goal == nullptr) node["goal"].fail("there is no such goal");
  if (node.has("options")) question.options.clear();
  for (const JsonNode& item : node.items("options")) question.options.push_back(item.text());
  question.options.resize(std::clamp(count(question.options), 2, QuestionDraft::kMaxOptions));
  if (node.has("number")) question.number = node["number"].index(16);
  question.controls = read_controls(node, "controls");
  if (node.flag("modified", false)) question.convention = DhConvention::Modified;
  question.vary_joints = std::clamp(node["vary_joints"].number(), 0.0, QuestionDraft::kMaxJointDegrees);
  question.vary_lengths = std::clamp(node["vary_links"].number(), 0.0, QuestionDraft::kMaxLengthShare);
  return question;
}

}  // namespace

std::shared_ptr<const QuestionScene> scene_for_question(Scene scene) {
  Robot robot = *scene.robot;
  robot.mesh_folder.clear();
  for (Link& link : robot.links) {
    for (std::vector<Shape>* shapes : {&link.visuals, &link.collisions})
      std::erase_if(*shapes, [](const Shape& shape) { return shape.kind == Shape::Kind::Mesh; });
  }
  scene.robot = std::make_shared<const Robot>(std::move(robot));
  scene.workings.clear();
  scene.poses.clear();
  return std::make_shared<const QuestionScene>(QuestionScene{scene, Json::parse(scene_text(scene))});
}

bool QuestionDraft::is_varied() const {
  return !scene->scene.body || (goal->is_for_closed_chain && goal->kind != Asked::OtherAssembly);
}

void QuestionDraft::choose(const Goal& chosen) {
  const auto varies = [](const Goal* each) { return each == nullptr || !each->step["setup"].contains("vary_joints"); };
  if (varies(&chosen) != varies(goal)) {
    vary_joints = varies(&chosen) ? QuestionDraft().vary_joints : 0;
    vary_lengths = varies(&chosen) ? QuestionDraft().vary_lengths : 0;
  }
  goal = &chosen;
  controls = chosen.controls;
}

std::string assignment_name(const AssignmentDraft& draft) { return name_from(question_hashes(draft)); }

Result<Step> proven_question(const QuestionDraft& question) {
  if (const std::optional<std::string> why = why_unfinished(question)) return Error{*why};
  const Result<Lesson> alone = parse_lesson(lesson_text({.questions = {question}}), "the question");
  const Result<Puzzle> puzzle = alone ? question_puzzle(alone->steps[0], 0, Course::kOwnNumbers) : alone.error();
  const Result<ModelAnswer> answer = puzzle ? proven_answer(alone->steps[0], *puzzle) : puzzle.error();
  if (!answer) return Error{as_sentence(answer.error().message)};
  return alone->steps[0];
}

Result<std::string> assignment_text(const AssignmentDraft& draft) {
  if (draft.questions.empty()) return Error{"Add a question first."};
  if (draft.title.size() > kLongestText) return Error{fmt::format("A title may be {} bytes long.", kLongestText)};
  for (int i = 0; i < count(draft.questions); ++i) {
    if (const Result<Step> proven = proven_question(draft.questions[i]); !proven)
      return Error{fmt::format("Question {}: {}", i + 1, proven.error().message)};
  }
  return lesson_text(draft);
}

Result<AssignmentDraft> draft_of(const Lesson& lesson, std::string_view source) {
  const Json root = Json::parse(source, nullptr, false, true);
  AssignmentDraft draft{lesson.title, lesson.gives_feedback};
  for (const Step& step : lesson.steps) {
    const Setup& setup = step.setup;
    const Json item =
        root.is_object() ? root[lesson.has_questions() ? "questions" : "steps"][draft.questions.size()] : Json();
    const Goal* goal = goal_of(step.check, setup.scene && setup.scene->body && setup.scene->body->mechanism);
    const bool has_own_draws =
        !setup.links.empty() || !setup.joints.empty() || !setup.limits.empty() || setup.target || !setup.vector.empty();
    if (goal == nullptr || !item.contains("setup") || !item["setup"].contains("scene") || has_own_draws ||
        !step.explanation.empty() || step.hints.size() > 1 || count(step.check.options) > QuestionDraft::kMaxOptions)
      return Error{fmt::format("Step {} was written by hand, and has more than the editor can show. Edit the file.",
                               draft.questions.size() + 1)};
    QuestionDraft& question = draft.questions.emplace_back(QuestionDraft{
        .goal = goal,
        .scene = std::make_shared<const QuestionScene>(QuestionScene{*setup.scene, item["setup"]["scene"]}),
        .text = step.text == goal->text(step.check.number) ? "" : step.text,
        .hint = step.hints.empty() ? "" : step.hints[0],
        .points = step.points,
        .number = goal->numbered.empty() ? 1 : step.check.number,
        .controls = step.controls,
        .convention = step.check.convention,
        .vary_joints = setup.vary_joints,
        .vary_lengths = std::max(setup.vary_lengths, setup.vary_links)});
    if (!lesson.has_questions()) question.scene = scene_for_question(*setup.scene);
    if (!step.check.options.empty()) question.options.clear();
    for (const Check::Option& option : step.check.options) question.options.push_back(option.text);
  }
  return draft;
}

std::string draft_text(const AssignmentDraft& draft) {
  Json questions = Json::array();
  for (const QuestionDraft& question : draft.questions) {
    questions.push_back({{"goal", question.goal->id},
                         {"text", question.text},
                         {"hint", question.hint},
                         {"points", question.points},
                         {"options", question.options},
                         {"number", question.number},
                         {"controls", controls_json(question.controls)},
                         {"modified", question.convention == DhConvention::Modified},
                         {"vary_joints", question.vary_joints},
                         {"vary_links", question.vary_lengths},
                         {"scene", question.scene->json}});
  }
  return json_document({{"format", "iklab-draft"},
                        {"version", kDraftVersion},
                        {"title", draft.title},
                        {"feedback", draft.gives_feedback},
                        {"questions", questions}});
}

Result<AssignmentDraft> parse_draft(std::string_view text, const std::string& file, const Scene& own_scene) {
  AssignmentDraft draft;
  const Result<> read = read_json(text, file, [&](const JsonNode& root) {
    root.expect_format("iklab-draft", kDraftVersion, "draft of an assignment");
    draft = {root.text("title"), root.flag("feedback", true)};
    if (root["version"].number() == 1) draft.questions = {read_question(root, scene_for_question(own_scene))};
    const Json whole = Json::parse(text, nullptr, false, true);
    for (const JsonNode& item : root.items("questions")) {
      if (count(draft.questions) == kMaxSteps) item.fail(fmt::format("an assignment may have {} questions", kMaxSteps));
      QuestionScene scene{read_scene(item["scene"])};
      scene.json = whole["questions"][draft.questions.size()]["scene"];
      draft.questions.push_back(read_question(item, std::make_shared<const QuestionScene>(std::move(scene))));
    }
  });
  return read ? Result<AssignmentDraft>(draft) : read.error();
}

}  // namespace iklab
