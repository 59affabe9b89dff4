#pragma once

#include <string_view>

namespace bulkkot {

/// Throws Error, naming the format, if the text is a particle effect in a format that has no reader. Such
/// files share their extensions with sprite sheets.
void reject_foreign_effect(std::string_view text);

}  // namespace bulkkot
