#include <gmock/gmock.h>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "game/character/character_provider.hpp"
#include "game/sheet_viewer/sheet_document.hpp"
#include "tests/support/temporary_directory.hpp"
#include "tests/support/test_character.hpp"

namespace game {
namespace {

using namespace std::chrono_literals;
using bulkkot::Image;
using bulkkot::pi;
using bulkkot::Sheet;
using test::create_grid_sheet;
using test::create_run_frames;
using testing::HasSubstr;

std::shared_ptr<Sheet> make_sheet(const std::vector<Image>& poses, int columns) {
    return std::make_shared<Sheet>(bulkkot::slice_image(create_grid_sheet(poses, columns), "hero"));
}

CharacterClips::Pose get_running_pose(const CharacterClips& clips, float heading) {
    return clips.get_pose({.heading = heading, .faces_left = std::abs(heading) > pi / 2}, {});
}

TEST(CharacterClips, MirrorsAccordingToDetectedFacing) {
    std::vector<Image> poses = create_run_frames(8);
    EXPECT_FALSE(get_running_pose({make_sheet(poses, 8), "", "auto"}, 0).flip_x);
    EXPECT_TRUE(get_running_pose({make_sheet(poses, 8), "", "auto"}, pi).flip_x);
    std::ranges::transform(poses, poses.begin(), test::flip_horizontally);
    const auto leftward = make_sheet(poses, 8);
    EXPECT_TRUE(get_running_pose({leftward, "", "auto"}, 0).flip_x);
    EXPECT_FALSE(get_running_pose({leftward, "", "auto"}, pi).flip_x);
    EXPECT_FALSE(get_running_pose({leftward, "", "right"}, 0).flip_x);
    EXPECT_FALSE(get_running_pose({leftward, "", "front"}, pi).flip_x);
    EXPECT_FLOAT_EQ(get_running_pose({leftward, "", "up"}, 0).rotation, pi / 2);
}

TEST(CharacterClips, SelectsRunClipByNameOrFootMotion) {
    std::vector<Image> poses(4, create_run_frames(1)[0]);
    for (const Image& pose : create_run_frames(4)) poses.push_back(pose);
    const auto sheet = make_sheet(poses, 4);
    EXPECT_EQ(CharacterClips(sheet, "", "auto").get_clip_name(), "row 2");
    sheet->is_sliced = false;
    sheet->clips = {{"runner_idle", {4, 5}}, {"runner_walk", {2, 3}}, {"RunnerRunning", {0, 1}}};
    EXPECT_EQ(CharacterClips(sheet, "", "auto").get_clip_name(), "RunnerRunning");
    EXPECT_THAT(test::get_exception_message([&] { CharacterClips(sheet, "runer_walk", "auto"); }),
                HasSubstr("Did you mean runner_walk?"));
}

TEST(CharacterClips, UsesDirectionalClips) {
    const auto sheet = make_sheet(create_run_frames(8), 8);
    sheet->is_sliced = false;
    sheet->clips = {{"idle_up", {6, 7}}, {"walkUp", {0, 1}}, {"walkLeft", {2, 3}}, {"walkDown", {4, 5}}};
    const CharacterClips clips(sheet, "", "auto");
    EXPECT_EQ(get_running_pose(clips, -pi / 2).frame, 0U);
    EXPECT_EQ(get_running_pose(clips, pi / 2).frame, 4U);
    EXPECT_EQ(std::pair(get_running_pose(clips, pi).frame, get_running_pose(clips, pi).flip_x),
              std::pair(std::size_t{2}, false));
    EXPECT_EQ(std::pair(get_running_pose(clips, 0).frame, get_running_pose(clips, 0).flip_x),
              std::pair(std::size_t{2}, true));
}

TEST(CharacterClips, DetectsFourDirectionsInUnnamedRows) {
    Image back(test::character_cell_size);
    back.fill({{18, 8}, {30, 44}}, {40, 160, 90, 255});
    Image front = back;
    for (const int x : {21, 26}) front[{x, 12}] = test::character_eye_color;
    std::vector<Image> poses(4, front);
    for (const Image& pose : create_run_frames(4)) poses.push_back(test::flip_horizontally(pose));
    for (const Image& pose : create_run_frames(4)) poses.push_back(pose);
    poses.insert(poses.end(), 4, back);
    const CharacterClips clips(make_sheet(poses, 4), "", "auto");
    for (std::size_t frame = 0; const float heading : {pi / 2, pi, 0.0F, -pi / 2}) {
        EXPECT_EQ(get_running_pose(clips, heading).frame, std::exchange(frame, frame + 4));
        EXPECT_FALSE(get_running_pose(clips, heading).flip_x);
    }
}

struct SheetViewer : testing::Test {
    test::TemporaryDirectory directory;
    std::filesystem::path file = save_poses(8);
    SheetDocument document{file};

    [[nodiscard]] std::filesystem::path save_poses(int poses) const {
        save_png(create_grid_sheet(create_run_frames(poses), 4), directory / "hero.png");
        return directory / "hero.png";
    }
};

glm::vec2 find_eye_offset(const Sheet& sheet, std::size_t frame) {
    return glm::round(glm::vec2(test::find_eye(extract_frame_image(sheet, sheet.frames[frame]))) -
                      sheet.frames[frame].get_pivot_pixel());
}

TEST_F(SheetViewer, ExportAppliesEditsAndPreservesPixels) {
    const glm::vec2 before = find_eye_offset(document.get_sheet(), 0);
    document.set_edits({{0, 20},
                        {{document.get_frame_key(1), {-23, 2}}},
                        {{document.get_frame_key(2), 40ms}},
                        {{document.get_clip_key(1), {bulkkot::Direction::ping_pong, 0}}}});
    EXPECT_TRUE(document.has_unexported_edits());
    document.export_atlas();
    EXPECT_FALSE(document.has_unexported_edits() || document.would_overwrite());

    const Sheet reloaded = bulkkot::load_sheet(directory / "hero-atlas.json");
    EXPECT_EQ(find_eye_offset(reloaded, 0), before - glm::vec2(0, 20));
    EXPECT_EQ(find_eye_offset(reloaded, 1), find_eye_offset(reloaded, 0) + glm::vec2(-23, 2));
    EXPECT_EQ(find_content_bounds(reloaded, reloaded.frames[1]).size(),
              find_content_bounds(create_run_frames(2)[1]).size());
    EXPECT_EQ(reloaded.frames[1].size, reloaded.frames[0].size);
    EXPECT_EQ(reloaded.frames[2].duration, 40ms);
    EXPECT_EQ(reloaded.get_clip("row 1").get_cycle_frames().size(), 6U);
    EXPECT_TRUE(SheetDocument(file).would_overwrite());
}

TEST_F(SheetViewer, ReloadKeepsEditsAndLastValidSheet) {
    document.set_edits({.durations = {{document.get_frame_key(2), 40ms}}});
    ASSERT_EQ(directory.create_file("hero.png", "half written"), file);
    document.reload_if_changed();
    EXPECT_THAT(document.get_error(), HasSubstr("hero.png"));
    EXPECT_EQ(document.get_sheet().frames.size(), 8U);
    ASSERT_EQ(save_poses(12), file);
    document.reload_if_changed();
    EXPECT_EQ(document.get_error(), "");
    EXPECT_EQ(document.get_sheet().frames.size(), 12U);
    EXPECT_EQ(document.get_sheet().frames[2].duration, 40ms);
}

TEST_F(SheetViewer, EditsAreStoredPerGrid) {
    document.set_edits({.durations = {{document.get_frame_key(1), 40ms}}});
    document.export_atlas();
    document.set_grid(bulkkot::Grid{2, 1});
    EXPECT_TRUE(document.has_unexported_edits());
    EXPECT_EQ(document.get_sheet().frames[1].duration, 100ms);
    document.set_grid({});
    EXPECT_EQ(document.get_sheet().frames[1].duration, 40ms);
}

TEST_F(SheetViewer, DirectoryReloadsWhenImageIsAdded) {
    SheetDocument directory_document(directory.get_path());
    last_write_time(directory.get_path(), std::filesystem::file_time_type());
    directory_document.reload_if_changed();
    save_png(create_run_frames(1)[0], directory / "more.png");
    directory_document.reload_if_changed();
    EXPECT_EQ(directory_document.get_sheet().frames.size(), 2U);
}

TEST_F(SheetViewer, CharacterProviderReceivesEditedSheet) {
    bulkkot::Parameters parameters;
    CharacterProvider characters({parameters.group("wander")});
    document.set_grid(bulkkot::Grid{2, 1});
    characters.set_sheet(document.get_sheet(), "hero", document.get_grid());
    EXPECT_EQ(characters.get_tuning().columns, 2);
    EXPECT_EQ(characters.get_clips()->get_frames().size(), 2U);
    EXPECT_EQ(characters.get_tuning().sheet, file);
    parameters.reset();
    EXPECT_EQ(characters.get_clips()->get_frames().size(), 6U) << "the fox";
}

}  // namespace
}  // namespace game
