#include <fmt/format.h>

#include "app/cli/arguments.h"
#include "app/platform/system.h"
#include "app/shell/links/link.h"
#include "app/views/lessons/course/answer.h"
#include "app/views/lessons/course/record.h"
#include "core/ik/serial/wording.h"
#include "core/io/result_json.h"
#include "core/io/tables/table.h"
#include "core/io/text/escape.h"
#include "core/io/text/json_writer.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

/// From its file, or from a link to it.
Result<Lesson> read_exercise(const std::string& name) {
  if (!is_link(name)) {
    const Result<std::string> text = read_text(name);
    return text ? parse_lesson(*text, name) : text.error();
  }
  const Result<SceneLink> link = parse_link(name);
  if (!link) return link.error();
  if (link->task.exercise.empty()) return Error{"this link holds no exercise"};
  return parse_lesson(link->task.exercise, "the link's exercise");
}

}  // namespace

Result<int> run_lessons(bool as_json) {
  const Record record(system_files()->state_folder() / "progress.json");
  if (!record.error.empty()) print_warning(record.error);
  std::vector<std::vector<std::string>> rows;
  for (int i = 0; i < count(lessons()); ++i) {
    const Lesson& lesson = lessons()[i];
    rows.push_back({std::to_string(i + 1), lesson.title, lesson.about, record.is_done(lesson) ? "done" : ""});
    if (as_json)
      fmt::print("{}\n", json_line({{"number", i + 1},
                                    {"name", lesson.name},
                                    {"title", lesson.title},
                                    {"about", lesson.about},
                                    {"minutes", lesson.minutes},
                                    {"steps", lesson.steps.size()},
                                    {"steps_passed", record.steps_passed(lesson)}}));
  }
  return write_output("-", as_json ? "" : table_text(rows, "rl"));
}

Result<int> run_grade(const GradeOptions& options) {
  namespace fs = std::filesystem;
  if (const Result<> spared = spare_input(options.output, options.exercise); !spared) return spared.error();
  const Result<Lesson> exercise = read_exercise(options.exercise);
  if (!exercise) return exercise.error();
  std::vector<fs::path> files;
  std::error_code error;
  // Course sites put each student's upload in a folder of its own.
  for (fs::recursive_directory_iterator entry(options.folder, fs::directory_options::skip_permission_denied, error),
       end;
       entry != end && !error; entry.increment(error)) {
    const std::string name = lower_case(entry->path().filename().string());
    std::error_code unknown;
    if (!name.starts_with('.') && name.find(".ikanswer") != std::string::npos && entry->is_regular_file(unknown))
      files.push_back(entry->path());
  }
  if (error) return error_at(options.folder, 0, error.message());
  if (files.empty()) return error_at(options.folder, 0, "there is no .ikanswer file in this folder");
  std::sort(files.begin(), files.end());

  std::string csv = "file,student,result,steps_passed,steps,remark\n";
  int right = 0, unread = 0;
  for (const fs::path& file : files) {
    if (const Result<> spared = spare_input(options.output, file.string()); !spared) return spared.error();
    const std::string name = file.lexically_relative(options.folder).string();
    const Result<std::string> answer = read_text(file);
    const Result<Grade> graded = answer ? grade(*exercise, *answer, name) : answer.error();
    if (!graded) print_warning(graded.error().message);
    const Grade row = graded ? *graded : Grade{.remark = graded.error().message};
    csv += fmt::format("{},{},{},{},{},{}\n", csv_text(name), csv_text(row.student),
                       !graded        ? "unreadable"
                       : row.is_right ? "right"
                                      : "wrong",
                       row.passed, exercise->steps.size(), csv_text(row.remark));
    right += row.is_right ? 1 : 0;
    unread += graded ? 0 : 1;
  }
  fmt::print(
      stderr,
      "iklab: {}: {} right, {} wrong, {} unreadable. This is practice, not an exam: Explore can show the answers.\n",
      counted(count(files), "answer"), right, count(files) - right - unread, unread);
  return write_output(options.output, csv);
}

}  // namespace iklab
