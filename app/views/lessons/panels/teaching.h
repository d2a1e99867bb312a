#pragma once

// The Lessons view, and the teacher's dialogs.

#include "app/robot/panels/body_panels.h"
#include "app/robot/panels/panels.h"
#include "app/views/lessons/classroom.h"

namespace iklab {

void lesson_list(Commands& commands, Classroom& state);
/// The step of the lesson in hand, or with none a welcome.
void lesson_column(const FrameContext& context, Commands& commands, Classroom& state);
void lesson_card(const FrameContext& context, Commands& commands, Classroom& state);
[[nodiscard]] bool has_lesson_controls(const FrameContext& context);
/// Only the controls that the step needs.
void lesson_controls(const FrameContext& context, Commands& commands, Classroom& state, const Views& views);
/// For someone who has done no lesson yet, if the column has room.
void first_lesson_offer(Commands& commands, Classroom& state);

/// A paragraph whose terms open the glossary. `own_term` is not linked.
void linked_text(const FrameContext& context, Classroom& state, const std::string& text, Colour colour,
                 int own_term = -1);
void glossary_dialog(const FrameContext& context, Classroom& state);

void exercise_dialog(const FrameContext& context, Commands& commands, Classroom& state);
void slides_dialog(Commands& commands, Classroom& state);
[[nodiscard]] float slide_caption_height(const Classroom& state);
void slide_caption(const FrameContext& context, const Classroom& state);
[[nodiscard]] std::string presenter_hint(const Classroom& state);

void teach_menu(Commands& commands, Classroom& state);
/// Undo and Redo, for a dialog that covers those of the top bar.
void history_buttons(Commands& commands, const AnyDocument& document, const std::string& of_what);

}  // namespace iklab
