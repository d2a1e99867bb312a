#include <fmt/format.h>

#include <set>

#include "app/views/lessons/course/assignment/draft.h"
#include "app/views/lessons/course/assignment/grading.h"
#include "app/views/lessons/course/givens.h"
#include "core/io/text/text_file.h"
#include "tests/support/checks.h"

namespace iklab {
namespace {

QuestionDraft question_on(const Scene& scene, const char* goal, double points = 1) {
  QuestionDraft question{.scene = scene_for_question(scene), .points = points};
  question.choose(*goal_named(goal));
  return question;
}

Scene without_limits(const char* preset) { return *edited(preset_scene(preset), edit::SwitchLimits{false}); }

Lesson assignment_of(const std::vector<QuestionDraft>& questions) {
  const Result<std::string> text = assignment_text({.questions = questions});
  EXPECT_TRUE(text) << refusal(text);
  return *parse_lesson(*text, "a");
}

/// A student at work, who can copy from the key and then spoil that.
struct Sitting {
  Sitting(const Lesson& lesson_, const std::string& id) : lesson(lesson_), student{"Student " + id, id} {}

  const Lesson& lesson;
  Student student;
  Course course = *Course::begin(lesson, student_seed(lesson, student));
  Scene scene = course.puzzle().start;

  std::vector<std::string>& answers(int question) {
    (void)course.go_to(question, scene);
    scene = course.take_up(proven_answer(course.step(), course.puzzle())->work);
    return course.response.typed;
  }
  [[nodiscard]] std::string file() const { return answer_text({course, scene}, student); }
  [[nodiscard]] Grade graded() const { return *grade(lesson, file(), "a"); }
};

/// A scene that the goal can be asked about.
Scene scene_to_ask_about(const Goal& goal) {
  if (goal.id == "planted-reach") return preset_scene("humanoid");
  if (goal.is_for_closed_chain) return preset_scene("five-bar");
  if (goal.id == "wrist-centre") return preset_scene("puma560");
  if (goal.id == "clear") return *edited(without_limits("planar-3r"), edit::SetTask{TaskKind::Position});
  Scene scene = preset_scene("planar-2r");
  if (goal.id == "follow")
    return Course::begin(*std::ranges::find(lessons(), "good-move", &Lesson::name), 1)->puzzle().start;
  if (goal.id == "failing-guess") {
    scene = *edited(*edited(scene, edit::SetLimits{0, Interval{-2.9, 2.9}}), edit::SwitchLimits{true});
    return *edited(scene, edit::SetJoints{Vec2(1.4, 1.2)});
  }
  if (goal.id != "one-allowed" && goal.id != "cover") return scene;
  scene = *edited(*edited(scene, edit::SetLimits{1, Interval{-2.6, 2.6}}), edit::SetLimits{0, Interval{-1.2, 2.6}});
  scene.limits_on = true;
  scene.reach_set.targets = {{"far", {translation({3, 0, 0})}}, {"near", {translation({0, 1.5, 0})}}};
  return scene;
}

TEST(Assignments, OfEveryGoalAreWrittenAnsweredGradedAndOpenedToEditAgain) {
  std::set<Check::Kind> kinds;
  for (const Goal& goal : goals()) {
    SCOPED_TRACE(goal.id);
    kinds.insert(goal.kind);
    AssignmentDraft draft{"Week \"3\"", true, {question_on(scene_to_ask_about(goal), goal.id.c_str(), 2.5)}};
    draft.questions[0].text = "Do {it} <now>";
    if (goal.kind == Check::Kind::Choice) draft.questions[0].options = {"Yes", "No"};
    const Result<std::string> text = assignment_text(draft);
    EXPECT_TRUE(text) << refusal(text);
    if (!text) continue;
    const Lesson lesson = *parse_lesson(*text, "a");
    EXPECT_EQ(lesson.steps[0].text, "Do {it} <now>");
    Sitting sitting(lesson, "17");
    EXPECT_EQ(sitting.graded().points, 0);
    sitting.answers(0);
    EXPECT_EQ(sitting.graded().points, 2.5) << sitting.graded().remark;
    if (goal.kind == Check::Kind::Trained) continue;
    const Result<AssignmentDraft> again = draft_of(lesson, *text);
    ASSERT_TRUE(again) << refusal(again);
    EXPECT_EQ(*assignment_text(*parse_draft(draft_text(*again), "d", {})), *text);
  }
  EXPECT_EQ(kinds.size(), Check::kNames.size());
}

TEST(Assignments, OnPaperAreSolvedFromTheirGivensOnEveryArmInEitherConvention) {
  for (const char* preset :
       {"planar-3r", "planar-rp", "scara", "desk-3r", "desk-4r", "puma560", "ur5", "stanford", "panda"}) {
    for (const char* goal : {"tool-position", "pose", "screws", "joint-values", "whole-jacobian", "torques",
                             "position-formula", "jacobian-formula", "inverse-formula"}) {
      for (const DhConvention convention : {DhConvention::Standard, DhConvention::Modified}) {
        QuestionDraft question = question_on(preset_scene(preset), goal);
        question.convention = convention;
        const Result<Step> step = proven_question(question);
        // The Panda's inverse has more lines than may be typed.
        if (std::string_view(preset) == "panda" && question.goal->id == "inverse-formula") continue;
        EXPECT_TRUE(step) << preset << " " << goal << " " << static_cast<int>(convention) << ": " << refusal(step);
      }
    }
  }
}

TEST(Assignments, AreRefusedIfAGivenIsMissingOrNothingIsLeftToDo) {
  for (const char* goal : {"tool-position", "joint-values"}) {
    const Step whole = *proven_question(question_on(without_limits("puma560"), goal));
    for (const Given given : whole.given) {
      Step lacking = whole;
      std::erase(lacking.given, given);
      EXPECT_EQ(static_cast<bool>(proven_answer(lacking, *question_puzzle(lacking, 1, 0))), given == Given::Limits);
    }
  }
  const auto why = [](const Scene& scene, const char* goal) {
    return refusal(assignment_text({.questions = {question_on(scene, goal)}}));
  };
  const Scene planar = preset_scene("planar-2r");
  EXPECT_THAT(why(*edited(planar, edit::SetJoints{Vec2(1, 0)}), "singular"),
              HasSubstr("Question 1: A student who does nothing"));
  EXPECT_THAT(why(*edited(planar, edit::MoveTarget{{translation({5, 0, 0})}}), "joint-values"),
              HasSubstr("No allowed solution"));
  EXPECT_THAT(why(preset_scene("ur5"), "wrist-centre"), HasSubstr("no wrist centre"));
  EXPECT_THAT(why(preset_scene("panda"), "every-solution"), HasSubstr("infinitely many"));
  EXPECT_THAT(why(preset_scene("humanoid"), "pose"), HasSubstr("whole body"));
  EXPECT_THAT(why(planar, "choice"), HasSubstr("its right answer"));
  // Whatever is asked of whatever robot, it is proved or refused.
  for (const Goal& goal : goals()) {
    for (const char* preset : {"planar-rp", "five-bar", "hand"})
      EXPECT_THAT(goal.id == "trained" ? "" : why(preset_scene(preset), goal.id.c_str()),
                  testing::Not(HasSubstr("the question:")));
  }
}

TEST(Assignments, GiveEachStudentOneArmOfTheirOwnAndKeepTheirNameWhenOnlyWordsOrPointsChange) {
  std::vector questions = {question_on(without_limits("puma560"), "tool-position"),
                           question_on(without_limits("puma560"), "wrist-centre")};
  const Lesson lesson = assignment_of(questions);
  std::set<std::string> tables;
  for (int id = 0; id < 10; ++id) {
    const Sitting sitting(lesson, std::to_string(id));
    const std::vector<Course::Turn> turns = sitting.course.turns(sitting.scene);
    const std::string table = given_lines(lesson.steps[0], *turns[0].puzzle)[1].text;
    EXPECT_EQ(given_lines(lesson.steps[1], *turns[1].puzzle)[1].text, table);
    tables.insert(table);
  }
  EXPECT_EQ(tables.size(), 10U);
  EXPECT_EQ(student_seed(lesson, {"Ann", " 00417"}), student_seed(lesson, {"Anne", "#417"}));
  questions[0].text = "Other words";
  questions[1].points = 7;
  EXPECT_EQ(assignment_of(questions).name, lesson.name);
  questions[0].vary_joints = 20;
  EXPECT_NE(assignment_of(questions).name, lesson.name);
}

TEST(Assignments, PutInAnotherOrderStillGradeTheAnswersThatWereGiven) {
  const Scene arm = preset_scene("planar-2r");
  std::vector<QuestionDraft> questions = {question_on(arm, "jacobian", 1), question_on(arm, "tool-position", 2),
                                          question_on(arm, "every-solution", 4)};
  const Lesson first = assignment_of(questions);
  Sitting sitting(first, "1");
  sitting.answers(0);
  sitting.answers(2);
  for (int turns = 0; turns < 3; ++turns) {
    std::rotate(questions.begin(), questions.begin() + 1, questions.end());
    EXPECT_EQ(grade(assignment_of(questions), sitting.file(), "a")->points, 5);
  }
}

TEST(Assignments, DoNotLetAChoiceBeFoundByCheckingEachOption) {
  const Lesson lesson = assignment_of(
      {question_on(preset_scene("planar-2r"), "count"), question_on(preset_scene("planar-2r"), "jacobian")});
  EXPECT_FALSE(lesson.lets_check(lesson.steps[0].check));
  EXPECT_TRUE(lesson.lets_check(lesson.steps[1].check));
}

TEST(PartialCredit, SaysWhatWasRight) {
  const Lesson lesson = assignment_of({question_on(without_limits("planar-3r"), "jacobian", 6),
                                       question_on(preset_scene("planar-2r"), "every-solution", 4),
                                       question_on(preset_scene("planar-2r"), "jacobian-formula", 8),
                                       question_on(preset_scene("planar-2r"), "inverse-formula", 4),
                                       question_on(without_limits("puma560"), "joint-values", 6)});
  Sitting sitting(lesson, "1");
  sitting.answers(0)[4] = "9";
  sitting.answers(1).resize(2);
  sitting.answers(2) = {"-L1 s1 - L2 s12, L2 s12; L1 c1 + L2 c12, L2 c12"};
  sitting.answers(3) = {"q2 = acos((x^2 + y^2 - L1^2 - L2^2)/(2 L1 L2))\nq1 = atan2(y, x) - atan2(L2 s2, L1 + L2 c2)"};
  sitting.answers(4)[5] += "+30";
  const Grade result = sitting.graded();
  std::vector<double> points;
  std::ranges::transform(result.scores, std::back_inserter(points), &Grade::Score::points);
  EXPECT_THAT(points, testing::ElementsAre(5, 2, 6, 3, 5));
  for (const char* words :
       {"1: 5 of the 6 entries are right. Look again at row 2, column 2.", "2: 1 of the 2 solutions is right",
        "3: 3 of the 4 entries are right", "4: 1 of the 2 branches is right", "5: 5 of the 6 joints are right"})
    EXPECT_THAT(result.remark, HasSubstr(words));
  EXPECT_THAT(result.remark, testing::Not(HasSubstr("should give")));
}

TEST(PartialCredit, IsNotGivenForZerosOrForOneSolutionTwice) {
  const Lesson lesson = assignment_of(
      {question_on(preset_scene("scara"), "whole-jacobian"), question_on(preset_scene("planar-2r"), "every-solution")});
  Sitting sitting(lesson, "1");
  std::ranges::fill(sitting.answers(0), "0");
  std::vector<std::string>& both = sitting.answers(1);
  both = {both[0], both[1], both[0] + "+360", both[1]};
  EXPECT_EQ(sitting.graded().points, 0.5);
}

TEST(Answers, AreGradedFromTheKinematicsWhateverTheFileClaims) {
  QuestionDraft question = question_on(preset_scene("planar-2r"), "reach");
  question.vary_joints = 40;
  const Lesson lesson = assignment_of({question});
  Sitting honest(lesson, "1"), cheat(lesson, "1"), hasty(lesson, "1");
  honest.answers(0);
  EXPECT_TRUE(honest.graded().is_right);
  // What is on screen counts, though Check was never pressed.
  hasty.scene = *edited(hasty.scene, edit::SetJoints{honest.course.response.kept[0]});
  EXPECT_TRUE(hasty.graded().is_right);
  honest.student.id = "2";
  EXPECT_FALSE(honest.graded().is_right);  // a copied file
  // Moving the whole arm onto the point is not among the controls.
  Layout layout = layout_of(cheat.scene.arm());
  layout.move_from(0, translation(cheat.course.puzzle().points[0].target.pose.p - cheat.scene.target().goal.pose.p));
  cheat.scene = *edited(cheat.scene, edit::PlaceFrames{layout.frames});
  cheat.course.check(cheat.scene);
  EXPECT_TRUE(cheat.course.is_passed());
  EXPECT_FALSE(cheat.graded().is_right);
  // The last draw is the same for everybody.
  cheat.course = *Course::begin(lesson, cheat.course.seed(), {Course::kOwnNumbers});
  EXPECT_TRUE(cheat.graded().has_other_numbers);
  EXPECT_THAT(refusal(grade(lessons()[0], honest.file(), "a")), HasSubstr("a:4: this answers another exercise"));
}

TEST(Answers, ComeBackFromAKeptAttemptAndFromACodeThatAWebPageHasBrokenUp) {
  const std::string source = *assignment_text({.questions = {question_on(preset_scene("planar-2r"), "tool-position"),
                                                             question_on(preset_scene("ur5"), "pose")}});
  const Lesson lesson = *parse_lesson(source, "a");
  Sitting sitting(lesson, "Zoë");
  sitting.answers(0);
  sitting.course.check(sitting.scene);
  sitting.answers(1) = {"12", "", "\"pi"};
  const Result<KeptAttempt> back =
      parse_attempt(attempt_text({source, sitting.student, {sitting.course, sitting.scene}}), "copy");
  ASSERT_TRUE(back) << refusal(back);
  EXPECT_EQ(back->student, sitting.student);
  EXPECT_EQ(back->attempt.course.index(), 1);
  EXPECT_EQ(answer_text(back->attempt, back->student), sitting.file());
  EXPECT_TRUE(back->attempt.course.turns(back->attempt.scene)[0].is_passed());

  const std::string code = *answer_code({sitting.course, sitting.scene}, sitting.student);
  EXPECT_LT(code.size(), 400U);
  const auto found = answers_in_codes("<p>Here: " + code.substr(0, 60) + "<wbr>&nbsp;\n</p><p>" + code.substr(60) +
                                      "</p> and " + code.substr(0, 90));
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(grade(lesson, *found[0], "c")->points, 1);
  EXPECT_THAT(refusal(found[1]), HasSubstr("The code has been cut short"));
}

TEST(Answers, ToAReleasedExerciseHaveItsDollarSignsInTheirRemark) {
  const Lesson exercise =
      *parse_lesson(R"({"format": "iklab-lesson", "version": 1, "name": "n", "title": "t", "steps": [
      {"phase": "try", "text": "?", "setup": {"robot": "planar-2r"},
       "check": {"kind": "choice", "options": [{"text": "a"}, {"text": "b", "reply": "$5 or $x$"}]}}]})",
                    "e");
  Sitting sitting(exercise, "1");
  sitting.course.response.choice = 1;
  EXPECT_EQ(sitting.graded().remark, "$5 or $x$");
}

TEST(Answers, PastTheLimitOfCodesAreSaidToBeUnread) {
  std::string text;
  for (int i = 0; i < 5002; ++i) text += kCodeStart;
  EXPECT_THAT(refusal(answers_in_codes(text).back()), HasSubstr("may have 5000 codes"));
}

TEST(Rosters, AreReadAsCourseSitesExportThemAndTheGradebookGoesBackUnderTheirHeadings) {
  const Lesson lesson = assignment_of({question_on(preset_scene("planar-2r"), "tool-position", 3)});
  Sitting sitting(lesson, "417");
  sitting.answers(0);
  const auto gradebook = [&](const std::string& text) {
    const Result<Roster> roster = parse_roster(text, "r.csv");
    return roster ? grade_class(lesson, {{"a", sitting.file()}}, *roster).gradebook_csv() : refusal(roster);
  };
  EXPECT_EQ(gradebook("Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n    Points Possible,,,,,5\n\"One, "
                      "A\",9,0417,a1,S,4\n\"Two, B\",417,52,b2,S,\n"),
            "Student,ID,SIS User ID,SIS Login ID,Section,Assignment\nPoints Possible,,,,,3\n\"One, "
            "A\",9,0417,a1,S,3\n\"Two, B\",417,52,b2,S,\n");
  EXPECT_EQ(gradebook("OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#417,#a1,One,A,#\n"),
            "OrgDefinedId,Username,Last Name,First Name,Assignment Points Grade,End-of-Line "
            "Indicator\n\"#417\",\"#a1\",One,A,3,\"#\"\n");
  EXPECT_EQ(gradebook("First name;Surname;ID number;Department\nA;One;417;Maths\n"),
            "First name,Surname,ID number,Assignment\nA,One,417,3\n");
  EXPECT_EQ(gradebook("Name\n417 student\n=Other\n"), "Name,Assignment\n417 student,3\n'=Other,\n");
  EXPECT_THAT(gradebook("Name,ID\nA,1\nB,01\n"),
              HasSubstr("r.csv:3: this student has the same id as the one in line 2"));
  EXPECT_THAT(gradebook("A,1\nB,2\n"), HasSubstr("a roster has a column called Name or ID"));
}

TEST(Rosters, KeepANameWholeWhateverSeparatesTheColumns) {
  for (const char* text : {"Name\tStudent ID\nSecond Student\t7\n", "Name, Student ID\nSecond Student, 7\n",
                           "```\nStudent name;ID\nSecond Student;7\n```\n"}) {
    const Roster roster = *parse_roster(text, "r");
    ASSERT_EQ(roster.entries.size(), 1U) << text;
    EXPECT_EQ(roster.entries[0].student, (Student{"Second Student", "7"})) << text;
  }
}

TEST(Grading, FlagsDuplicatesAndAbsenteesAndCountsTheCommonestMistakes) {
  const Lesson lesson = assignment_of({question_on(without_limits("puma560"), "rotation", 9)});
  std::vector<NamedFile> files;
  for (const std::string id : {"1", "2", "3", "3", "9"}) {
    Sitting sitting(lesson, id);
    std::vector<std::string>& R = sitting.answers(0);
    if (files.size() < 3) R = {R[0], R[3], R[6], R[1], R[4], R[7], R[2], R[5], R[8]};
    files.push_back({id, sitting.file()});
  }
  files.push_back({"damaged", files[0].bytes->substr(0, 70)});
  const ClassGrades grades = grade_class(lesson, files, *parse_roster("ID,Name\n1,A\n2,B\n3,C\n4,D\n", "r"));
  EXPECT_EQ(grades.summary(),
            "6 answers: 2 right, 3 partly right, 0 wrong, 1 unreadable. 1 duplicate. 1 absent. 1 not on the roster.");
  EXPECT_EQ(grades.gradebook_csv(), "ID,Name,Assignment\n1,A,3\n2,B,3\n3,C,9\n4,D,\n");
  ASSERT_EQ(grades.mistakes.size(), 1U);
  EXPECT_THAT(grades.mistakes[0].mistake, HasSubstr("transpose"));
  EXPECT_THAT(grades.mistakes[0].rows, testing::ElementsAre(0, 1));
}

TEST(AssignmentFiles, OfEachVersionOpenWholeAndDamagedOnesAreRefused) {
  const auto sample = [](const std::string& name) { return *read_text(std::filesystem::path(IKLAB_SAMPLES) / name); };
  const Scene scene = preset_scene("planar-2r");
  const AssignmentDraft first = *parse_draft(sample("version-1.ikdraft"), "d", scene);
  EXPECT_EQ(first.title, "Week 3");
  EXPECT_EQ(first.questions.at(0).goal->id, "reach-on-branch");
  EXPECT_EQ(parse_attempt(sample("version-1.ikattempt"), "a")->attempt.course.response.typed.at(0), "1.25");
  EXPECT_TRUE(
      assignment_text(*draft_of(*parse_lesson(sample("version-1.iklesson"), "e"), sample("version-1.iklesson"))));

  // These also hold each student's numbers still, without which no old answer could be graded.
  const Lesson lesson = *parse_lesson(sample("version-2.iklesson"), "e");
  EXPECT_EQ(grade(lesson, sample("version-2.ikanswer"), "a")->points, 7);
  EXPECT_EQ(parse_attempt(sample("version-2.ikattempt"), "a")->student.id, "1002");
  EXPECT_EQ(parse_draft(sample("version-2.ikdraft"), "d", scene)->questions.size(), 3U);
  EXPECT_EQ(return_to_place(lessons()[0], sample("place-1.json"))->course.index(), 1);

  const std::vector<std::pair<std::string, std::function<std::string(const std::string&)>>> readers = {
      {sample("version-1.ikdraft"), [&](const std::string& text) { return refusal(parse_draft(text, "copy", scene)); }},
      {sample("version-2.ikdraft"), [&](const std::string& text) { return refusal(parse_draft(text, "copy", scene)); }},
      {sample("version-1.ikattempt"), [](const std::string& text) { return refusal(parse_attempt(text, "copy")); }},
      {sample("version-2.ikanswer"), [&](const std::string& text) { return refusal(grade(lesson, text, "copy")); }},
      {"Name,ID\n\"One, A\",1\nB,2\n", [](const std::string& text) { return refusal(parse_roster(text, "copy")); }}};
  Rng rng(1);
  for (int round = 0; round < 600; ++round) {
    auto [text, read] = readers[round % readers.size()];
    text[rng.below(count(text))] = "0159-,:\"[]{}e"[rng.below(13)];
    const std::string said = read(text);
    EXPECT_TRUE(said.starts_with("copy:") || said == refusal(Result<>())) << said;
  }
}

}  // namespace
}  // namespace iklab
