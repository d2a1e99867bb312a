// The Learned view: its two columns, and its pages in the drawer.
#pragma once

#include "app/panels/app.h"

namespace iklab {

void recipe_column(App& app);
void guesses_column(App& app);

void training_page(App& app);
void examples_page(App& app);
void scoreboard_page(App& app);

void open_model(App& app, const std::filesystem::path& file);

}  // namespace iklab
