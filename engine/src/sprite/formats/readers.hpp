#pragma once

#include <string_view>

#include "sprite/formats/sheet_builder.hpp"

// One reader per format family. Each throws Error without the builder's file name.

namespace bulkkot {

/// Aseprite, TexturePacker, Pixi, Phaser and Flash.
void read_json_sheet(std::string_view text, SheetBuilder& builder);
/// Sparrow and Starling. The XML declares its own encoding.
void read_sparrow(std::string_view bytes, SheetBuilder& builder);
/// libGDX and Spine, in both the old and the new syntax.
void read_gdx_atlas(std::string_view text, SheetBuilder& builder);
void read_image_directory(SheetBuilder& builder);

std::string read_sheet_text(const std::filesystem::path& path);

}  // namespace bulkkot
