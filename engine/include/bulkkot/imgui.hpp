#pragma once

// Dear ImGui, for `Callbacks::panel` and `Scene::draw_controls`, with the overlay's theme and widgets.
// Pass text with emoji or a complex script through `bulkkot::widgets::encode_text`.

#include <imgui.h>

#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/ui_context.hpp"
#include "bulkkot/ui/widgets.hpp"
