#pragma once

#include "bulkkot/io/parameters.hpp"

namespace game {

struct WanderTuning {
    static constexpr float max_pose_rate = 60;

    bulkkot::Parameters::Group group;

    // clang-format off
    int& count = group.add("count", 1, {1, 100'000, "", "Number of characters."});
    float& speed = group.add("speed", 300.0F, {0, 1500, "px/s", "Running speed."});
    float& heading_time = group.add("heading_time", 0.5F, {0.05, 4, "s", "Interval between new headings."});
    float& turn_rate = group.add("turn_rate", 12.6F, {0, 60, "/s", "Rate of turning toward a new heading."});
    float& pose_rate = group.add("pose_rate", 11.0F, {0, max_pose_rate, "/s", "Mean animation frames per second."});
    float& scale = group.add("scale", 1.0F, {0.1, 4, "", "Character scale; 1 is 128 px tall."});
    bool& fit_crowd = group.add("fit_crowd", true, {.help = "Scales the characters down when they would fill the window."});
    bool& show_steering = group.add("show_steering", false, {.help = "Draws each character's heading in white and its target heading in yellow."});
    std::filesystem::path& sheet = group.add("sheet", std::filesystem::path(), {.help = "A sprite sheet that replaces the fox. Dropping a sheet on the scene sets it."});
    std::string& clip = group.add("clip", std::string(), {.max = 1024, .help = "The clip to play; if empty, a run cycle is detected."});
    std::string& faces = group.add("faces", std::string("auto"), {.help = "The direction that the art faces. Art that faces up or down is top-down and rotates; front is never mirrored.", .choices = {"auto", "right", "left", "up", "down", "front"}});
    int& columns = group.add("columns", 0, {0, 256, "", "Slices a bare image into this many columns; 0 detects the frames."});
    int& rows = group.add("rows", 1, {1, 256, "", "Row count of that grid."});
    // clang-format on
};

}  // namespace game
