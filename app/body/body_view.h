// The Explore view's panels for a whole body: a tree with several targets, or a closed chain.
#pragma once

#include "app/panels/app.h"
#include "app/widgets/fields.h"

namespace iklab {

void body_column(App& app);
void body_results(App& app);
/// The way in from a chain. A robot with several limbs has it near the top, and a plain arm at the bottom.
void whole_body_offer(App& app, bool near_top);
/// The way back to a chain, for the views that need one.
void one_limb_offer(App& app);

// Parts of those.

/// The targets, and the chosen link.
void aims_panel(App& app);
void rigging_panel(App& app);
void performance_panel(App& app);

void change_body(App& app, const Body& body);
/// Takes a body that was made for the user, or tells them why there is none.
void adopt_body(App& app, const Result<Body>& body);

}  // namespace iklab
