#pragma once

// The Lessons view, and the teacher's dialogs.

#include "app/panels/panels.h"

namespace iklab {

/// The list of lessons, or the card of the step in hand.
void lesson_column(App& app);
void lesson_card(App& app);
/// Only the controls that the step needs.
void lesson_controls(App& app);
/// For someone who has done no lesson yet, if the column has room.
void first_lesson_offer(App& app);

/// A paragraph whose terms open the glossary. `own_term` is not linked.
void linked_text(App& app, const std::string& text, Colour colour, int own_term = -1);
void glossary_dialog(App& app);

void exercise_dialog(App& app);
void slides_dialog(App& app);
[[nodiscard]] float slide_caption_height(const App& app);
void slide_caption(const App& app);
[[nodiscard]] std::string presenter_hint(const App& app);

}  // namespace iklab
