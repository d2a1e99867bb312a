#pragma once

// The Lessons view, and the teacher's dialogs.

#include "app/robot/panels/body_panels.h"
#include "app/robot/panels/panels.h"
#include "app/views/lessons/classroom.h"
#include "app/views/lessons/course/givens.h"
#include "app/widgets/formulas.h"

namespace iklab {

void lesson_list(Commands& commands, Classroom& state);
/// The step of the lesson in hand, or with none a welcome.
void lesson_column(const FrameContext& context, Commands& commands, Classroom& state);
void lesson_card(const FrameContext& context, Commands& commands, Classroom& state);
/// What the learner answers in. Returns whether Enter was pressed there.
bool answer_fields(const FrameContext& context, Course& course, bool is_locked);
/// Runs `content` inside a tinted box.
void boxed(Colour tint, const std::function<void()>& content);
void givens_box(const std::vector<GivenLine>& lines);

[[nodiscard]] bool has_lesson_controls(const FrameContext& context);
/// A table would crowd the card, so it goes where a step with no controls has room.
[[nodiscard]] bool has_givens_at_left(const FrameContext& context, const Course& course);
/// Only the controls that the step needs.
void lesson_controls(const FrameContext& context, Commands& commands, Classroom& state, const Views& views);
/// For someone who has done no lesson yet, if the column has room.
void first_lesson_offer(Commands& commands, Classroom& state);

/// Prose whose terms open the glossary. `own_term` is not linked.
void linked_text(const FrameContext& context, Classroom& state, const std::string& text, Colour colour,
                 int own_term = -1);
void glossary_dialog(const FrameContext& context, Classroom& state);

void assignment_dialog(const FrameContext& context, Commands& commands, Classroom& state);
/// The middle and the right of that dialog.
void question_fields(const FrameContext& context, Commands& commands, Classroom& state, QuestionDraft& question);
void question_preview(Drafting& drafting, const QuestionDraft& question);
/// Opens under the last control if `clicked`. Returns the goal that was chosen, or null.
const Goal* goal_menu(bool clicked, const Goal* present, const Scene& scene);
void grading_dialog(Commands& commands, Classroom& state);
/// Asks for an assignment's file, and gives `then` what it holds.
void pick_assignment(Host& host,
                     const std::function<void(Host&, const Result<Lesson>&, const std::string& source)>& then);

void teach_menu(Commands& commands, Classroom& state);
/// Undo and Redo, for a dialog that covers those of the top bar.
void history_buttons(Commands& commands, const AnyDocument& document, const std::string& of_what);

}  // namespace iklab
