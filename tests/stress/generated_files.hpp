#pragma once

#include <glm/glm.hpp>

#include <functional>
#include <string>

// Generators of input files that are too large to store as samples.

namespace test {

/// Joins the results of `generate_item` for the indices in [0, `count`).
std::string join_generated(int count, const std::function<std::string(int)>& generate_item,
                           std::string_view separator = "");

/// Returns a one-pixel PNG whose header declares `size`.
std::string create_png_header(glm::ivec2 size);
/// Returns a GIF with a logical screen of `size` and one-pixel frames.
std::string create_gif(glm::ivec2 size, int frame_count);
/// Returns a base64-encoded gzip stream that inflates to `mebibytes` MiB of zeros.
std::string create_gzip_bomb(int mebibytes);

/// Every frame of these atlases refers to page.png, which must be at least 8x8.
std::string create_json_atlas(int frame_count);
std::string create_xml_atlas(int frame_count);
std::string create_gdx_atlas(int frame_count);

std::string create_show(int cue_count);
std::string create_replay(int event_count);

}  // namespace test
